package mote_test

import (
	"errors"
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

// spring is the acceleration -4 × position.
func spring(_ float64, b *mote.Batch, ax, ay, az []float32) {
	for i := range b.Len() {
		if ax[i], ay[i] = -4*b.X[i], -4*b.Y[i]; az != nil {
			az[i] = -4 * b.Z[i]
		}
	}
}

func TestAForceFuncIsOfSecondOrder(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		for _, m := range names("spark", "steel") {
			var errs []float64
			for _, steps := range []int{30, 60} {
				w, start := newRig(t, mote.Config{Dimensions: dims, Step: 1 / float64(steps)}), cube(dims, 1).Max
				sure(w.AddForce(mote.Force{Func: spring}))
				h := w.add(m, start, vec{})
				w.step(steps)
				errs = append(errs, w.get(h).Position.Sub(start.Scale(math.Cos(2))).Len()+w.get(h).Velocity.Sub(start.Scale(-2*math.Sin(2))).Len())
			}
			if errs[1] > 1e-3 || math.Abs(errs[0]/errs[1]-4) > 0.2 {
				t.Errorf("%s: halving the step takes the error from %v to %v, want a quarter", m, errs[0], errs[1])
			}
		}
	})
}

func TestAForceFuncHeedsItsLimitsAndGetsTheTime(t *testing.T) {
	w := newRig(t, mote.Config{})
	sure(w.AddForce(mote.Force{Materials: names("steel"), In: mote.Circle{Radius: 5}, Start: 0.5, Stop: new(1.0), Func: func(time float64, _ *mote.Batch, ax, _, _ []float32) {
		for i := range ax {
			ax[i] += float32(time)
		}
	}}))
	pushed, other, outside := w.add("steel", vec{}, vec{}), w.add("clay", vec{Y: 1}, vec{}), w.add("steel", vec{Y: 6}, vec{})
	w.step(90)
	w.near("the velocity, ∫t dt", w.get(pushed).Velocity, vec{X: 0.375})
	w.near("another material's", w.get(other).Velocity, vec{})
	w.near("that of one outside", w.get(outside).Velocity, vec{})
}

func TestAForceFuncCannotPoisonTheWorld(t *testing.T) {
	for _, bad := range []float64{math.NaN(), math.Inf(-1), 1e30} {
		w := newRig(t, mote.Config{})
		sure(w.AddForce(mote.Force{Func: func(_ float64, _ *mote.Batch, ax, _, _ []float32) { ax[0], ax[1] = float32(bad), 60 }}))
		spared, pushed := w.add("steel", vec{}, vec{Y: 1}), w.add("steel", vec{X: 1}, vec{})
		if field, ok := errors.AsType[*mote.FieldError](w.Step()); !ok || field.Key != "forces.0.func" || w.Steps() != 1 {
			t.Errorf("an acceleration of %v gives %v after %d steps", bad, field, w.Steps())
		}
		w.near("the spared one's velocity", w.get(spared).Velocity, vec{Y: 1})
		w.near("the other's", w.get(pushed).Velocity, vec{X: 1})
	}
}

func TestAForceFuncMayReadItsWorldButNotChangeIt(t *testing.T) {
	w := newRig(t, mote.Config{Bounds: square(2)})
	w.scatter("steel", 30)
	ball, wall, spout := w.ParticleHandle(0), w.wall(mote.Segment{To: vec{X: 1}}), sure(w.AddEmitter(mote.Emitter{Material: "spark"}))
	pit := sure(w.AddZone(mote.Zone{In: mote.Circle{Radius: 1}}))
	puff := sure(w.AddEffect(mote.Effect{Emitters: []mote.Emitter{{Material: "spark", Rate: 9, Prewarm: 0.2}}}))
	playing, calls := sure(w.Spawn(puff, mote.Pose{})), 0
	var saved mote.Snapshot
	w.Save(&saved)
	quiet := rig{w.Clone(), t}
	var force mote.ForceHandle
	second := func(_ any, err error) error { return err }
	force = sure(w.AddForce(mote.Force{Func: func(float64, *mote.Batch, []float32, []float32, []float32) {
		calls++
		for i, err := range []error{
			w.Step(), second(w.Advance(1)), w.Restore(&saved), w.Place(mote.Placement{}), second(w.AddMaterial(mote.Material{})),
			second(w.AddParticle(mote.Particle{})), w.SetParticle(ball, mote.Particle{}), w.RemoveParticle(ball), w.ApplyImpulse(ball, vec{}), w.ApplyRadialImpulse(mote.RadialImpulse{}),
			second(w.AddCollider(mote.Collider{})), w.SetCollider(wall, mote.Collider{}), w.MoveCollider(wall, mote.Pose{}), w.RemoveCollider(wall),
			second(w.AddEmitter(mote.Emitter{})), w.SetEmitter(spout, mote.Emitter{}), w.MoveEmitter(spout, mote.Pose{}), w.Burst(spout, 1), w.RemoveEmitter(spout),
			second(w.AddForce(mote.Force{})), w.SetForce(force, mote.Force{}), w.RemoveForce(force), second(w.AddZone(mote.Zone{})), w.SetZone(pit, mote.Zone{}), w.RemoveZone(pit),
			second(w.AddEffect(mote.Effect{})), second(w.Spawn(puff, mote.Pose{})), w.MoveEffect(playing, mote.Pose{}), w.StopEffect(playing),
		} {
			if !errors.Is(err, mote.ErrStepping) {
				t.Fatalf("call %d gives %v", i, err)
			}
		}
		_, _, err := w.CastRay(mote.Ray{To: vec{Y: 1}})
		w.must(err)
		w.get(ball)
		w.Stats()
		w.Hits()
	}}))
	for _, r := range []rig{w, quiet} {
		sure(r.Spawn(puff, mote.Pose{})) // its prewarm calls the function too
		r.advance(15)
	}
	if calls == 0 || w.Hash() != quiet.Hash() || len(w.Hits()) != len(quiet.Hits()) {
		t.Errorf("after %d calls the world differs from one without the function", calls)
	}
}

func TestAForceFuncIsAttachedAgainAfterAFile(t *testing.T) {
	w := newRig(t, mote.Config{})
	sure(w.AddForce(mote.Force{Name: "mine", Func: spring}))
	h := w.add("spark", vec{X: 1}, vec{})
	loaded, idle := throughAFile(w), throughAFile(w)
	loaded.must(loaded.SetForce(sure(loaded.FindForce("mine")), mote.Force{Name: "mine", Func: spring}))
	for _, r := range []rig{w, loaded, idle} {
		r.step(10)
	}
	if loaded.Hash() != w.Hash() || idle.get(idle.ParticleHandle(h.ID())).Position != (vec{X: 1}) {
		t.Error("the function is not attached again, or acts without being so")
	}
}

// throughAFile returns another world, restored from the bytes of a snapshot.
func throughAFile(w rig) rig {
	var saved, read mote.Snapshot
	w.Save(&saved)
	w.must(read.UnmarshalBinary(sure(saved.MarshalBinary())))
	loaded := rig{sure(mote.NewWorld(mote.Config{})), w.t}
	w.must(loaded.Restore(&read))
	return loaded
}

func fall(_ float64, _ *mote.Batch, _, ay, _ []float32) {
	for i := range ay {
		ay[i] = -8
	}
}

func TestThingsBounceAndRestUnderAForceFuncAsUnderGravity(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		for _, kind := range []mote.Kind{mote.Spark, mote.Ball, mote.Liquid} {
			w := newRig(t, mote.Config{Dimensions: dims, Bounds: cube(dims, 0.3)})
			sure(w.AddForce(mote.Force{Func: fall}))
			m := w.material(mote.Material{Kind: kind, Radius: mote.Fixed(0.05)})
			w.must(w.Place(mote.Placement{Material: m, In: mote.Box{Min: cube(dims, 0.3).Min, Max: cube(dims, 0.3).Max.Sub(vec{Y: 0.3})}}))
			w.step(150)
			squares := 0.0
			for _, p := range see(w.Particles()) {
				squares += p.velocity.Dot(p.velocity)
			}
			if rms := math.Sqrt(squares / float64(w.Len())); !(rms < 0.01*math.Sqrt(8*0.3)) {
				t.Errorf("%s: the rms speed is %v", kind, rms)
			}
		}
		for _, m := range names("spark", "steel") {
			w := newRig(t, mote.Config{Dimensions: dims, Bounds: cube(dims, 1)})
			sure(w.AddForce(mote.Force{Func: fall}))
			h := w.add(m, vec{}, vec{})
			w.step(600)
			if p := w.get(h); math.Abs(p.Velocity.Y*p.Velocity.Y/2+8*p.Position.Y) > 0.005*8 {
				t.Errorf("%s has gained or lost energy: it is at %v with the velocity %v", m, p.Position, p.Velocity)
			}
		}
	})
}

func TestAForceFuncInAThinShapeGivesTheImpulseOfTheTimeInside(t *testing.T) {
	w := newRig(t, mote.Config{})
	sure(w.AddForce(mote.Force{Func: fall, In: mote.Box{Min: vec{Y: -9}, Max: vec{X: 0.15, Y: 9}}}))
	for i := range 8 {
		w.add(names("spark", "steel")[i%2], vec{X: -1 - 0.06*float64(i), Y: float64(i)}, vec{X: 30})
	}
	w.step(6)
	for _, p := range see(w.Particles()) {
		w.near("the velocity", p.velocity, vec{X: 30, Y: -8 * 0.15 / 30})
	}
}

func TestAForceFuncFindsTheBallsThatItHasWoken(t *testing.T) {
	const balls = 200 // Those that stay asleep are enough for queries to use an index.
	w := newRig(t, mote.Config{Gravity: vec{Y: -10}, Bounds: square(25)})
	for i := range balls {
		w.add("clay", vec{X: 0.24*float64(i) - 24, Y: -24.9}, vec{})
	}
	w.step(200)
	count := func() int { return len(sure(w.ParticlesIn(mote.Circle{Radius: 50}))) }
	for range 20 { // This builds the index.
		count()
	}
	var found []int
	left := mote.Box{Min: vec{X: -25, Y: -25}, Max: vec{X: -15}}
	sure(w.AddForce(mote.Force{In: left, Func: func(_ float64, _ *mote.Batch, _, _, _ []float32) { found = append(found, count()) }}))
	w.step(1)
	if asleep := w.Stats().Asleep; asleep == 0 || len(found) != 2 || found[0] != balls || found[1] != balls {
		t.Errorf("with %d asleep, it finds %v of %d", asleep, found, balls)
	}
}
