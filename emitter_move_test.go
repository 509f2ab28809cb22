package mote_test

import (
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

func TestAMovedEmitterLeavesAnEvenTrailAtAnyFrameRate(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		for _, e := range []mote.Emitter{{Material: "spark", PerDistance: 10}, {Material: "spark", Rate: 60}} {
			for _, stepsAFrame := range []int{1, 3} {
				w := newRig(t, mote.Config{Dimensions: dims})
				h := sure(w.AddEmitter(e))
				for step := stepsAFrame; step <= 30; step += stepsAFrame {
					w.must(w.MoveEmitter(h, mote.Pose{Offset: vec{X: 0.1 * float64(step)}}))
					w.advance(float64(stepsAFrame))
				}
				if w.Len() != 30 {
					t.Fatalf("there are %d, want 30", w.Len())
				}
				for id, p := range see(w.Particles()) {
					w.near("a spark", p.at, vec{X: 0.1 * float64(id+1)})
				}
				w.must(w.MoveEmitter(h, mote.Pose{Offset: vec{Y: 50}, Jump: true}))
				if w.step(1); w.Len() != 30+int(e.Rate/60) {
					t.Errorf("a jump leaves %d more", w.Len()-30)
				}
			}
		}
	})
}

func TestAPoseTurnsTheLaunchAndGivesItsVelocity(t *testing.T) {
	w := newRig(t, mote.Config{})
	h := sure(w.AddEmitter(mote.Emitter{Material: "spark", At: vec{X: 2}, Rate: 600, InheritVelocity: 0.5, Launch: mote.Launch{Velocity: mote.FixedVec(vec{X: 1})}}))
	const spin, speed = math.Pi / 2 * 60, 6
	w.must(w.MoveEmitter(h, mote.Pose{Offset: vec{Y: speed / 60.0}, Rotate: vec{Z: 90}, Pivot: &vec{}}))
	w.step(2)
	for id, p := range see(w.Particles()) {
		want := vec{Y: 1}
		if id < 10 {
			sin, cos := math.Sincos(spin * float64(id+1) / 600)
			want = vec{X: cos, Y: sin}.Add(vec{X: -2 * spin * sin, Y: 2*spin*cos + speed}.Scale(0.5))
		}
		w.near("a spark's velocity", p.velocity, want)
	}
}

func TestLocalSparksGoWithAPose(t *testing.T) {
	for _, jump := range []bool{false, true} {
		w := newRig(t, mote.Config{Dimensions: 3})
		h := sure(w.AddEmitter(mote.Emitter{Material: "spark", Space: mote.SpaceLocal, Launch: mote.Launch{Velocity: mote.FixedVec(vec{X: 6})}}))
		w.must(w.Burst(h, 1))
		w.step(10)
		w.must(w.MoveEmitter(h, mote.Pose{Offset: vec{Y: 5}, Rotate: vec{Y: 90}, Jump: jump}))
		w.step(10)
		p := w.get(w.ParticleHandle(0))
		w.near("the position", p.Position, vec{Y: 5, Z: -2})
		w.near("the velocity", p.Velocity, vec{Z: -6})
	}
}

func TestOneEmitterBurstsInManyPlacesInAFrame(t *testing.T) {
	w := newRig(t, mote.Config{Bounds: square(9), Capacity: 100})
	// Most of its shape is outside the bounds, until it is moved.
	h := sure(w.AddEmitter(mote.Emitter{Material: "spark", In: mote.Segment{From: vec{X: 8.999}, To: vec{X: 10}}, Stop: new(0.0)}))
	for y := range 3 {
		w.must(w.MoveEmitter(h, mote.Pose{Offset: vec{X: -9, Y: float64(y)}}))
		w.must(w.Burst(h, 20))
	}
	w.advance(3)
	mean := 0.0
	for id, p := range see(w.Particles()) {
		if mean += p.at.X / 60; p.at.Y != float64(id/20) {
			t.Errorf("spark %d is at %v", id, p.at)
		}
	}
	if w.Len() != 60 || math.Abs(mean-0.5) > 0.15 {
		t.Errorf("there are %d round x = %v, want 60 round 0.5", w.Len(), mean)
	}
	blames(t, w.Burst(h, -1), "count")
	blames(t, w.MoveEmitter(h, mote.Pose{Offset: vec{X: math.NaN()}, Rotate: vec{X: 1}}), "offset", "rotate")
	w.must(w.Burst(h, math.MaxInt32))
	if w.step(1); w.Len() != 100 {
		t.Errorf("a huge burst leaves %d, want the capacity", w.Len())
	}
	w.must(w.Burst(h, 1))
	w.must(w.RemoveEmitter(h))
	w.step(1)
	w.gone("a burst", w.Burst(h, 1))
	w.gone("a move", w.MoveEmitter(h, mote.Pose{}))
}

func TestPartsAreFoundByNameAndKeepTheirPose(t *testing.T) {
	w := newRig(t, mote.Config{})
	spout := sure(w.AddEmitter(mote.Emitter{Name: "spout", Material: "spark"}))
	wall := sure(w.AddCollider(mote.Collider{Name: "wall", Shape: mote.Circle{Center: vec{X: 9}, Radius: 1}}))
	wind := sure(w.AddForce(mote.Force{Name: "wind", Force: &vec{}}))
	pit := sure(w.AddZone(mote.Zone{Name: "pit", In: mote.Circle{Radius: 1}}))
	if sure(w.FindEmitter("spout")) != spout || sure(w.FindCollider("wall")) != wall || sure(w.FindForce("wind")) != wind || sure(w.FindZone("pit")) != pit ||
		sure(w.Collider(wall)).Name+sure(w.Force(wind)).Name+sure(w.Zone(pit)).Name != "wallwindpit" {
		t.Error("a name finds the wrong part")
	}
	if _, err := w.FindEmitter("sprout"); err == nil || err.Error() != `name: there is no emitter named "sprout"; use one of ["spout"]` {
		t.Errorf("a wrong name gives %v", err)
	}
	_, err := w.Clone().Emitter(spout)
	w.gone("another world's handle", err)

	w.must(w.MoveEmitter(spout, mote.Pose{Offset: vec{Y: 3}, Jump: true}))
	e := sure(w.Emitter(spout))
	e.Rate = 60
	w.must(w.SetEmitter(spout, e))
	w.step(1)
	w.near("its spark", w.get(w.ParticleHandle(0)).Position, vec{Y: 3})
}
