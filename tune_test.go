package mote_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/mote-engine/mote"
)

// changed returns one of the rig's materials after a change.
func (r rig) changed(name mote.MaterialName, change func(*mote.Material)) mote.Material {
	all := r.Materials()
	m := all[slices.IndexFunc(all, func(m mote.Material) bool { return m.Name == name })]
	change(&m)
	return m
}

func TestNewGravityActsOnEveryKindFromTheNextStep(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		w := newRig(t, mote.Config{Dimensions: dims, Gravity: vec{Y: -2}})
		w.material(mote.Material{Name: "water", Kind: mote.Liquid, Radius: mote.Fixed(0.1)})
		var all []mote.ParticleHandle
		for i, name := range names("steel", "spark", "water") {
			all = append(all, w.add(name, vec{X: 10 * float64(i)}, vec{}))
		}
		w.step(60)
		w.must(w.SetGravity(vec{X: 3}))
		w.step(60)
		for _, h := range all {
			w.near("the velocity of "+string(w.get(h).Material), w.get(h).Velocity, vec{X: 3, Y: -2})
		}
		w.near("the gravity in Config", w.Config().Gravity, vec{X: 3})
	})
}

func TestARestingStackFallsWhenGravityTurnsOver(t *testing.T) {
	w := newRig(t, mote.Config{Bounds: square(1), Gravity: vec{Y: -10}})
	var stack []mote.ParticleHandle
	for i := range 3 {
		stack = append(stack, w.add("clay", vec{Y: -0.9 + 0.2*float64(i)}, vec{}))
	}
	w.step(120)
	w.must(w.SetGravity(vec{Y: 10}))
	w.step(180)
	for i, h := range stack {
		if got, want := w.get(h).Position.Y, 0.5+0.2*float64(i); math.Abs(got-want) > 0.01 {
			t.Errorf("ball %d rests at %v, want %v", i, got, want)
		}
	}
}

func TestNewPropertiesActOnLivingParticles(t *testing.T) {
	for _, name := range names("steel", "spark") {
		w := newRig(t, mote.Config{Bounds: square(1)})
		h := w.add(name, vec{}, vec{X: 2})
		w.step(6)
		w.must(w.SetMaterial(w.changed(name, func(m *mote.Material) { m.Restitution = 0.25 })))
		w.step(54)
		w.near("after the bounce", w.get(h).Velocity, vec{X: -0.5})
		w.must(w.SetMaterial(w.changed(name, func(m *mote.Material) { m.Drag = 2 })))
		w.step(30)
		w.near("after the drag", w.get(h).Velocity, vec{X: -0.5 / math.E})
	}
}

// A sliding disc that gains friction ends up rolling at two thirds of its speed.
func TestNewFrictionMakesASlidingBallRoll(t *testing.T) {
	w := newRig(t, mote.Config{Gravity: vec{Y: -10}})
	w.wall(mote.Plane{Normal: vec{Y: 1}})
	h := w.add("clay", vec{Y: 0.1}, vec{X: 3})
	w.step(30)
	w.must(w.SetMaterial(w.changed("clay", func(m *mote.Material) { m.Friction = 0.5 })))
	w.step(60)
	if got := w.get(h).Velocity.X; math.Abs(got-2) > 0.02 {
		t.Errorf("it rolls at %v, want 2", got)
	}
}

func TestLivingParticlesKeepWhatTheyWereBornWith(t *testing.T) {
	w := newRig(t, mote.Config{})
	old := w.add("clay", vec{}, vec{})
	w.must(w.SetMaterial(mote.Material{Name: "clay", Radius: mote.Fixed(0.5), Mass: mote.Fixed(4), Lifetime: mote.Fixed(0.5)}))
	young := w.add("clay", vec{X: 5}, vec{})
	if a, b := w.get(old), w.get(young); a.Mass != 1 || a.Radius > 0.11 || b.Mass != 4 || b.Radius != 0.5 {
		t.Errorf("the old is %+v, and the young %+v", a, b)
	}
	w.step(40)
	_, err := w.Particle(young)
	w.gone("the young", err)
	w.get(old)
}

func TestTuningLastsThroughClonesSnapshotsAndRollback(t *testing.T) {
	w := newRig(t, mote.Config{Bounds: square(1.5), Gravity: vec{Y: -10}})
	w.material(mote.Material{Name: "water", Kind: mote.Liquid, Radius: mote.Fixed(0.05)})
	w.scatter("clay", 30)
	w.scatter("steel", 10)
	w.scatter("spark", 30)
	sure(w.AddEmitter(mote.Emitter{Material: "water", Rate: 60, At: vec{Y: 1}}))
	w.step(30)
	var before, after, read mote.Snapshot
	w.Save(&before)
	untuned := rig{w.Clone(), t}

	w.must(w.SetGravity(vec{X: 4, Y: -6}))
	w.must(w.SetMaterial(w.changed("clay", func(m *mote.Material) { m.Friction, m.PassThrough = 0.6, names("steel") })))
	w.must(w.SetMaterial(w.changed("spark", func(m *mote.Material) { m.GravityScale = new(-1.0) })))
	w.must(w.SetMaterial(w.changed("water", func(m *mote.Material) { m.Viscosity = 0.5 })))
	w.Save(&after)
	w.must(read.UnmarshalBinary(sure(after.MarshalBinary())))
	clone, resumed := rig{w.Clone(), t}, newRig(t, mote.Config{})
	w.must(resumed.Restore(&read))
	for _, each := range []rig{w, untuned, clone, resumed} {
		each.step(30)
	}
	tuned := w.Hash()
	if clone.Hash() != tuned || resumed.Hash() != tuned || untuned.Hash() == tuned {
		t.Errorf("tuned %x, its clone %x, resumed %x, untuned %x", tuned, clone.Hash(), resumed.Hash(), untuned.Hash())
	}
	for snapshot, want := range map[*mote.Snapshot]uint64{&before: untuned.Hash(), &after: tuned} {
		w.must(w.Restore(snapshot))
		w.step(30)
		if w.Hash() != want {
			t.Errorf("after a rollback the hash is %x, want %x", w.Hash(), want)
		}
	}
}

func TestBadTuningIsRefusedAndChangesNothing(t *testing.T) {
	w := newRig(t, mote.Config{Bounds: square(1), Gravity: vec{Y: -1}})
	size := mote.Fixed(0.05)
	w.material(mote.Material{Name: "water", Kind: mote.Liquid, Radius: size})
	w.material(mote.Material{Name: "oil", Kind: mote.Liquid, Radius: size})
	w.add("water", vec{}, vec{})
	w.scatter("clay", 5)
	untouched := rig{w.Clone(), t}

	blames(t, w.SetGravity(vec{Y: math.NaN()}), "gravity")
	blames(t, w.SetGravity(vec{Z: 1}), "gravity")
	blames(t, w.SetMaterial(mote.Material{Name: "nothing"}), "")
	blames(t, w.SetMaterial(mote.Material{Name: "clay", Kind: mote.Spark}), "kind")
	blames(t, w.SetMaterial(mote.Material{Name: "clay", Radius: size, Restitution: 2}), "restitution")
	blames(t, w.SetMaterial(mote.Material{Name: "clay", Radius: mote.Fixed(5)}), "radius")
	blames(t, w.SetMaterial(mote.Material{Name: "clay", Radius: size, PassThrough: names("oil")}), "pass_through")
	blames(t, w.SetMaterial(mote.Material{Name: "water", Kind: mote.Liquid, Radius: mote.Fixed(0.1)}), "radius")
	w.step(20)
	untouched.step(20)
	if w.Hash() != untouched.Hash() {
		t.Error("a refused change had an effect")
	}

	var during [2]error
	sure(w.AddForce(mote.Force{Func: func(float64, *mote.Batch, []float32, []float32, []float32) {
		during = [2]error{w.SetGravity(vec{}), w.SetMaterial(w.Materials()[0])}
	}}))
	w.step(1)
	if !errors.Is(during[0], mote.ErrStepping) || !errors.Is(during[1], mote.ErrStepping) {
		t.Errorf("during a step: %v", during)
	}
}
