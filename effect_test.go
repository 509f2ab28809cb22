package mote_test

import (
	"io/fs"
	"maps"
	"math"
	"testing"
	"testing/fstest"

	"github.com/mote-engine/mote"
)

// swirl has no randomness, and a part of each kind: shared and own forces, children, motion and local space.
func swirl() mote.Effect {
	spark := func(name mote.MaterialName) mote.Material {
		return mote.Material{Name: name, Kind: mote.Spark, Lifetime: mote.Fixed(0.41), Drag: 0.5}
	}
	shell, up := spark("shell"), mote.Launch{Velocity: mote.FixedVec(vec{X: 1, Y: 3})}
	shell.Lifetime, shell.GravityScale = mote.Fixed(0.11), new(2.0)
	shell.OnDeath = []mote.Action{{Material: "star", InheritVelocity: 1, Launch: up}}
	return mote.Effect{
		Name: "swirl", Gravity: &vec{Y: -4}, Materials: []mote.Material{shell, spark("star"), spark("drawn"), spark("moon"), spark("flame")},
		Emitters: []mote.Emitter{
			{Material: "shell", Bursts: []mote.Burst{{Time: 0.055, Count: 1}}, Launch: up},
			{Material: "drawn", At: vec{Y: 1}, Rate: 47, Stop: new(0.5), Launch: up, Motion: mote.Motion{Velocity: vec{X: 1}}, InheritVelocity: 1},
			{Material: "moon", Rate: 47, Start: 0.1, Stop: new(0.5)},
			{Material: "flame", Rate: 47, Stop: new(0.5), Space: mote.SpaceLocal, MaxAlive: 5, Launch: up},
		},
		Forces: []mote.Force{
			{Drag: &mote.Drag{Rate: 1, Wind: vec{Y: 1}}},
			{Vortex: &mote.Vortex{Center: vec{X: 1, Y: 0.5}, Strength: 9, Pull: 3}, Materials: names("drawn")},
			{Acceleration: &vec{Y: 5}, Start: 0.2, In: mote.Plane{Normal: vec{X: -1}}, Materials: names("drawn")},
			{Orbit: &mote.Orbit{Radius: []mote.Range{mote.Fixed(1)}, Rate: mote.Fixed(200)}, Materials: names("moon")},
		},
	}
}

// asWorld makes the parts of an effect a world's own.
func asWorld(t *testing.T, dims int, e mote.Effect) rig {
	w := newRig(t, mote.Config{Dimensions: dims, Gravity: *e.Gravity})
	for _, m := range e.Materials {
		w.material(m)
	}
	for _, f := range e.Forces {
		sure(w.AddForce(f))
	}
	for _, emitter := range e.Emitters {
		sure(w.AddEmitter(emitter))
	}
	return w
}

// matches fails unless each particle of want has one of its material in got, where move takes it.
func matches(t *testing.T, got, want map[uint64]seen, move func(vec) vec) {
	t.Helper()
	for id, p := range want {
		least := math.Inf(1)
		for _, q := range got {
			if q.material == p.material {
				least = min(least, q.at.Sub(move(p.at)).Len())
			}
		}
		if least > 1e-3 {
			t.Fatalf("particle %d, of material %d, is %v from any like it", id, p.material, least)
		}
	}
}

func TestEachSpawningIsTheEffectAsIfAlone(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		early, late := asWorld(t, dims, swirl()), asWorld(t, dims, swirl())
		early.step(27)
		late.step(20)
		w := newRig(t, mote.Config{Dimensions: dims, Gravity: vec{X: 99}})
		name := sure(w.AddEffect(swirl()))
		w.step(7)
		sure(w.Spawn(name, mote.Pose{Offset: vec{X: 3}}))
		w.step(7)
		sure(w.Spawn(name, mote.Pose{Offset: vec{X: 2, Y: 1}}))
		if w.step(20); w.Len() != early.Len()+late.Len() || w.Len() < 50 {
			t.Fatalf("there are %d, want %d + %d", w.Len(), early.Len(), late.Len())
		}
		matches(t, see(w.Particles()), see(early.Particles()), vec{X: 3}.Add)
		matches(t, see(w.Particles()), see(late.Particles()), vec{X: 2, Y: 1}.Add)
	})
}

func TestAnEffectIsTurnedOverAndRound(t *testing.T) {
	weightless := swirl()
	weightless.Gravity, weightless.Forces = &vec{}, weightless.Forces[1:]
	for _, c := range []struct {
		effect mote.Effect
		yAxis  mote.YAxis
		turn   float64
		move   func(vec) vec
	}{
		{swirl(), mote.YDown, 0, func(p vec) vec { return vec{X: p.X - 1 + 5, Y: -(p.Y - 2)} }},
		{weightless, mote.YUp, 90, func(p vec) vec { return vec{X: -(p.Y - 2) + 5, Y: p.X - 1} }},
	} {
		if c.turn != 0 { // an action's launch is in the world's axes
			c.effect.Materials[0].OnDeath[0].Launch = mote.Launch{}
		}
		alone, w := asWorld(t, 2, c.effect), newRig(t, mote.Config{YAxis: c.yAxis})
		c.effect.YAxis, c.effect.Origin = mote.YUp, vec{X: 1, Y: 2}
		sure(w.Spawn(sure(w.AddEffect(c.effect)), mote.Pose{Offset: vec{X: 5}, Rotate: vec{Z: c.turn}}))
		alone.step(25)
		w.step(25)
		matches(t, see(w.Particles()), see(alone.Particles()), c.move)
	}
}

func TestFinishedEffectsLeaveNothingBehind(t *testing.T) {
	w := newRig(t, mote.Config{})
	torch := swirl()
	torch.Name, torch.Emitters[3].Stop = "torch", nil
	once, endless := sure(w.AddEffect(swirl())), sure(w.AddEffect(torch))
	size := func() int {
		var s mote.Snapshot
		w.Save(&s)
		return len(sure(s.MarshalBinary()))
	}
	cycle := func(count int) {
		var handles []mote.EffectHandle
		for range count {
			handles = append(handles, sure(w.Spawn(once, mote.Pose{})), sure(w.Spawn(endless, mote.Pose{})))
			w.step(1)
		}
		if emitters := maps.Collect(w.Emitters()); len(emitters) > 0 {
			t.Errorf("%d emitters of effects are listed", len(emitters))
		}
		w.step(60)
		if listed := maps.Collect(throughAFile(w).Effects()); len(listed) != count || maps.Collect(w.Effects())[handles[1]] != endless {
			t.Errorf("%d are listed as playing, want %d", len(listed), count)
		}
		for i, h := range handles {
			if w.Playing(h) != (i%2 == 1) || (w.StopEffect(h) == nil) != (i%2 == 1) || w.Playing(h) {
				t.Fatalf("spawning %d ended when it should not have, or the reverse", i)
			}
			w.gone("moving it", w.MoveEffect(h, mote.Pose{}))
		}
		if w.step(1); w.Len() == 0 {
			t.Error("stopping cut the particles short")
		}
		w.step(30)
	}
	cycle(1)
	before, materials := size(), len(w.Materials())
	if cycle(30); w.Len() > 0 || size() > before+16 || len(w.Materials()) != materials {
		t.Errorf("%d particles are left, and a snapshot has grown from %d bytes to %d", w.Len(), before, size())
	}
}

func TestAnEffectsForcesFollowIt(t *testing.T) {
	w := newRig(t, mote.Config{})
	e := swirl()
	e.Emitters = e.Emitters[2:3]
	h := sure(w.Spawn(sure(w.AddEffect(e)), mote.Pose{}))
	w.step(15)
	w.must(w.MoveEffect(h, mote.Pose{Offset: vec{X: 9}}))
	w.advance(2)
	for id, p := range see(w.Particles()) {
		if distance := p.at.Sub(vec{X: 9}).Len(); math.Abs(distance-1) > 1e-4 || w.Len() < 5 {
			t.Errorf("moon %d of %d is %v from the effect", id, w.Len(), distance)
		}
	}
}

func TestAnEffectBringsItsTextures(t *testing.T) {
	w := newRig(t, mote.Config{Files: fstest.MapFS{"art/dot.png": {Data: []byte("the world's")}}})
	e := swirl()
	e.Materials[0].Texture, e.Files = "./art/dot.png", fstest.MapFS{"art/dot.png": {Data: []byte("the effect's")}}
	sure(w.AddEffect(e))
	files := w.Clone().Config().Files
	if own, brought := sure(fs.ReadFile(files, "art/dot.png")), sure(fs.ReadFile(files, w.Materials()[4].Texture)); string(own) != "the world's" || string(brought) != "the effect's" {
		t.Errorf("the files hold %q and %q", own, brought)
	}
}

func TestABadEffectAddsNothing(t *testing.T) {
	w := newRig(t, mote.Config{})
	for key, spoil := range map[string]func(e *mote.Effect){
		"materials.star.drag":                 func(e *mote.Effect) { e.Materials[1].Drag = -1 },
		"materials.shell.on_death.0.material": func(e *mote.Effect) { e.Materials[0].OnDeath[0].Material = "stare" },
		"emitters.1.at":                       func(e *mote.Effect) { e.Emitters[1].At.Z = 1 },
		"emitters":                            func(e *mote.Effect) { e.Emitters = nil },
		"forces.0.materials.0":                func(e *mote.Effect) { e.Forces[0].Materials = names("steel") },
		"forces.2.materials":                  func(e *mote.Effect) { e.Materials[0].Kind, e.Forces[2].Materials = mote.Boid, names("shell") },
		"origin":                              func(e *mote.Effect) { e.Origin.X = math.NaN() },
		"gravity":                             func(e *mote.Effect) { e.Gravity.Y = math.Inf(1) },
		"scale":                               func(e *mote.Effect) { e.Scale = -1 },
		"y_axis":                              func(e *mote.Effect) { e.YAxis = "left" },
	} {
		e := swirl()
		spoil(&e)
		_, err := w.AddEffect(e)
		blames(t, err, key)
	}
	if forces := maps.Collect(w.Forces()); len(w.Materials()) != 4 || len(forces) > 0 {
		t.Errorf("%d materials and %d forces are there", len(w.Materials()), len(forces))
	}
	_, err := w.Spawn("swirl", mote.Pose{})
	blames(t, err, "")
	name := sure(w.AddEffect(swirl()))
	_, err = w.AddEffect(swirl())
	blames(t, err, "name")
	_, err = w.Spawn(name, mote.Pose{Offset: vec{X: math.NaN()}})
	blames(t, err, "offset")
	w.gone("another world's spawning", w.StopEffect(sure(w.Clone().Spawn(name, mote.Pose{}))))
	w.gone("no spawning", w.StopEffect(mote.EffectHandle{}))
}

// The scale is a power of two, so that the two runs round alike.
func TestAScaledEffectIsSimilar(t *testing.T) {
	const scale = 64
	off, speed := vec{X: 0.3, Y: 0.2}, mote.Launch{Speed: mote.Range{Min: 1, Max: 2}}
	inBothDimensions(t, func(t *testing.T, dims int) {
		e := swirl()
		e.Origin, e.Emitters[1].Motion.Oscillate = off, mote.Oscillation{Amplitude: off, Period: 1}
		e.Emitters[1].PerDistance, e.Materials[2].Radius = 9, mote.Fixed(0.02)
		for _, f := range []mote.Force{
			{Force: &off}, {Drag: &mote.Drag{Quadratic: 0.5}}, {Spring: &mote.Spring{Center: off, Stiffness: 3}}, {Turbulence: &mote.Turbulence{Strength: 2}},
			{Attractor: &mote.Attractor{Center: off, Strength: 1, Softening: 0.5}}, {Radial: &mote.Radial{Center: off, Outward: mote.Fixed(1), Around: mote.Fixed(2)}},
		} {
			f.Materials = names("drawn", "flame")
			e.Forces = append(e.Forces, f)
		}
		shapes := []mote.Shape{round(dims, off, 1), mote.Box{Min: cube(dims, 1).Min, Max: cube(dims, 2).Max}, mote.Segment{From: off, To: vec{X: 1}}}
		if dims == 2 {
			corners := []vec{off, {X: 1}, {X: 1, Y: 1}}
			shapes = append(shapes, mote.Polygon(corners), mote.Polyline(corners), mote.Grid{Rows: []string{"10"}, Origin: off})
			e.Forces = append(e.Forces, mote.Force{Follow: &mote.Follow{Grid: mote.Grid{Rows: []string{"00", "00"}}, Speed: 2}, Materials: names("drawn")})
		} else {
			shapes = append(shapes, mote.Cylinder{From: off, To: vec{Z: 1}, Radius: 1}, mote.Cone{From: off, To: vec{Z: 1}, Radii: [2]float64{1, 2}})
		}
		for _, shape := range shapes {
			e.Emitters = append(e.Emitters, mote.Emitter{Material: "drawn", In: shape, Rate: 20, Launch: speed})
		}
		var runs [2]map[uint64]seen
		for i, scale := range []float64{scale, 0} { // scaling must leave e as it was
			w := newRig(t, mote.Config{Dimensions: dims})
			e.Scale = scale
			sure(w.Spawn(sure(w.AddEffect(e)), mote.Pose{}))
			w.step(25)
			runs[i] = see(w.Particles())
		}
		for id, p := range runs[1] {
			if q := runs[0][id]; q.at.Scale(1.0/scale).Sub(p.at).Len() > 1e-4 || q.radius != scale*p.radius || len(runs[0]) != len(runs[1]) {
				t.Fatalf("particle %d is %+v, and scaled, %+v", id, p, q)
			}
		}
	})
}
