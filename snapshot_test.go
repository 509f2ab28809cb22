package mote

import (
	"bytes"
	"errors"
	"image/color"
	"testing"
)

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func stepOn(t testing.TB, w *World, n int) {
	t.Helper()
	for range n {
		if err := w.Step(); err != nil {
			t.Fatal(err)
		}
	}
}

// busyWorld has a pile, a splash, every kind of part, and changes by hand that the next step has yet to carry out.
func busyWorld(t testing.TB) *World {
	w := sure(NewWorld(Config{Gravity: Vec{Y: -9.81}, Bounds: &Bounds{Max: Vec{X: 2, Y: 2}}, Capacity: 2000, Threads: 1}))
	red := color.NRGBA{R: 255, A: 255}
	sand := sure(w.AddMaterial(Material{Name: "sand", Radius: Range{0.04, 0.05}, Friction: 0.5, RollingFriction: 0.1}))
	spark := sure(w.AddMaterial(Material{
		Name: "spark", Kind: Spark, Lifetime: Range{0.2, 0.4}, Look: Look{Color: Solid(red)}, OnDeath: []Action{{Material: "ash"}},
		OnHit: []Action{{Stick: true, With: "paddle"}},
	}))
	sure(w.AddMaterial(Material{Name: "ash", Kind: Spark, Lifetime: Fixed(0.1), Look: Look{Color: Paint{Inherit: true}}}))
	local := Emitter{Material: spark, At: Vec{X: 1, Y: 1.5}, Rate: 23, PerDistance: 7, Space: SpaceLocal, Launch: Launch{Speed: Fixed(1)}}
	emitter := sure(w.AddEmitter(local))
	water := sure(w.AddMaterial(Material{Name: "water", Kind: Liquid, Radius: Fixed(0.03)}))
	paddle := sure(w.AddCollider(Collider{Name: "paddle", Shape: Box{Min: Vec{X: 0.8, Y: 0.9}, Max: Vec{X: 1.2, Y: 1}}}))
	gone := sure(w.AddCollider(Collider{Shape: Plane{Normal: Vec{Y: 1}}}))
	sure(w.AddCollider(Collider{Shape: Circle{Center: Vec{X: 0.2}, Radius: 0.05}, Motion: Motion{Spin: Vec{Z: 2}}, Repeat: []Repeat{{Count: 2, Offset: Vec{X: 0.2}}}}))
	sure(w.AddCollider(Collider{Shape: Polygon{{X: 0.1}, {X: 0.6}, {X: 0.3, Y: 0.1}}, Start: 0.6}))
	sure(w.AddZone(Zone{In: Grid{Rows: []string{"10", "01"}, Cell: 0.1, Origin: Vec{X: 1.2, Y: 1.2}}, Remove: true}))
	sure(0, errors.Join(
		w.RemoveCollider(gone),
		w.Place(Placement{Material: sand, In: Box{Min: Vec{Y: 0.1}, Max: Vec{X: 0.6, Y: 0.6}}}),
		w.Place(Placement{Material: water, In: Box{Min: Vec{X: 1.6, Y: 0.3}, Max: Vec{X: 2, Y: 0.8}}}),
	))
	stepOn(t, w, 10)
	sure(w.AddForce(Force{Turbulence: &Turbulence{Strength: 2}, Materials: []MaterialName{spark}}))
	sure(w.AddEmitter(Emitter{Material: spark, In: Segment{From: Vec{X: 0.9, Y: 1.1}, To: Vec{X: 1.4, Y: 1.4}}, Rate: 61, Bursts: []Burst{{Count: 2, Every: 0.2}}}))
	sure(0, w.MoveCollider(paddle, Pose{Offset: Vec{Y: -0.01}}))
	stepOn(t, w, 19)
	local.At.X += 0.2
	sure(0, w.SetEmitter(emitter, local))
	stepOn(t, w, 1)
	local.At.X += 0.1
	sure(0, errors.Join(w.SetEmitter(emitter, local), w.MoveCollider(paddle, Pose{Offset: Vec{X: 0.02}, Rotate: Vec{Z: 3}})))
	sure(w.AddCollider(Collider{Shape: Circle{Center: Vec{X: 1.8}, Radius: 0.1}}))
	return w
}

func fileOf(w *World) []byte {
	var s Snapshot
	w.Save(&s)
	return sure(s.MarshalBinary())
}

func worldFrom(file []byte) (*World, error) {
	var s Snapshot
	if err := s.UnmarshalBinary(file); err != nil {
		return nil, err
	}
	w := sure(NewWorld(Config{Dimensions: 3, Threads: 1}))
	return w, w.Restore(&s)
}

func TestRollbackAndFilesContinueWithTheSameBits(t *testing.T) {
	w, unbroken := busyWorld(t), busyWorld(t)
	var s Snapshot
	for round := range 25 {
		w.Save(&s)
		loaded := sure(worldFrom(sure(s.MarshalBinary())))
		// A future that is thrown away.
		sure(w.AddMaterial(Material{Kind: Spark}))
		sure(w.AddCollider(Collider{Shape: Circle{Center: Vec{X: 0.3}, Radius: 0.2}}))
		for h := range w.Emitters() {
			sure(0, w.RemoveEmitter(h))
		}
		stepOn(t, w, round%3)
		sure(0, w.Restore(&s))
		if len(w.Hits()) > 0 {
			t.Error("hits outlast a restore")
		}
		for _, each := range []*World{unbroken, w, loaded} {
			if stepOn(t, each, 2); each.Hash() != unbroken.Hash() || !bytes.Equal(fileOf(each), fileOf(unbroken)) {
				t.Fatalf("round %d differs (from a file: %v)", round, each == loaded)
			}
		}
	}
}

func TestHandlesAcrossARestore(t *testing.T) {
	w := sure(NewWorld(Config{}))
	dot := Particle{Material: sure(w.AddMaterial(Material{Kind: Spark}))}
	type pair struct {
		particle ParticleHandle
		force    ForceHandle
	}
	add := func() pair { return pair{sure(w.AddParticle(dot)), sure(w.AddForce(Force{Force: &Vec{}}))} }
	expect := func(what string, p pair, want error) {
		t.Helper()
		if _, err := w.Particle(p.particle); !errors.Is(err, want) || !errors.Is(w.SetForce(p.force, Force{Force: &Vec{}}), want) {
			t.Errorf("%s: want %v from both handles; the particle's gives %v", what, want, err)
		}
		if want == nil && w.ParticleHandle(p.particle.ID()) != p.particle {
			t.Errorf("%s: its handle has changed", what)
		}
	}
	var early, late Snapshot
	older := add()
	w.Save(&early)
	newer := add()
	w.Save(&late)
	sure(0, errors.Join(w.RemoveParticle(older.particle), w.RemoveForce(older.force), w.Restore(&early)))
	reborn := add()
	if reborn.particle.ID() != newer.particle.ID() {
		t.Error("ids were not rewound")
	}
	expect("older", older, nil)
	expect("newer", newer, ErrGone)
	expect("reborn", reborn, nil)
	sure(0, w.Restore(&late))
	expect("newer, in its own future", newer, nil)
	expect("reborn, in another", reborn, ErrGone)

	kept := add()
	for range 1000 {
		sure(0, w.RemoveParticle(sure(w.AddParticle(dot))))
		w.Save(&late)
		sure(0, w.Restore(&late))
	}
	expect("older, after many", older, nil)
	expect("kept", kept, nil)
	w.Clone().Save(&late)
	sure(0, w.Restore(&late))
	expect("older, after another world's", older, ErrGone)
	expect("new, after another world's", add(), nil)
}

func TestRollbackReusesMemory(t *testing.T) {
	w := busyWorld(t)
	var s Snapshot
	if n := testing.AllocsPerRun(10, func() { w.Save(&s); sure(0, w.Restore(&s)) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
	if _, err := new(Snapshot).MarshalBinary(); err == nil || w.Restore(new(Snapshot)) == nil || w.Restore(nil) == nil {
		t.Error("an empty snapshot passes")
	}
}
