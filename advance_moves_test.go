package mote_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mote-engine/mote"
)

// atEveryFrameRate runs a test at frame rates from 20 to 240, at full speed and in slow motion, with 10% of jitter.
// Its play lets some seconds pass, and calls move before each frame with the time at which that frame ends.
func atEveryFrameRate(t *testing.T, test func(t *testing.T, play func(w rig, seconds float64, move func(time float64)))) {
	for _, rate := range []float64{20, 30, 50, 60, 75, 144, 240} {
		for _, speed := range []float64{1, 0.3} {
			t.Run(fmt.Sprint(rate, " Hz x ", speed), func(t *testing.T) {
				random := rand.New(rand.NewPCG(uint64(rate), 1))
				test(t, func(w rig, seconds float64, move func(float64)) {
					for clock := 0.0; clock < seconds; {
						frame := speed / rate * (0.9 + 0.2*random.Float64())
						clock += frame
						move(clock)
						sure(w.Advance(frame))
					}
				})
			})
		}
	}
}

func TestAColliderMovedOnceAFrameHasItsSpeedAtAnyFrameRate(t *testing.T) {
	atEveryFrameRate(t, func(t *testing.T, play func(rig, float64, func(float64))) {
		const speed, spin = 1.2, 1.0
		w := newRig(t, mote.Config{})
		bat := w.wall(mote.Box{Min: vec{X: -1, Y: 10}, Max: vec{Y: 20}})
		flipper := w.wall(mote.Segment{From: vec{}, To: vec{X: 3}})
		var struck []mote.ParticleHandle
		for i := range 8 {
			struck = append(struck, w.add("steel", vec{X: 0.2 + 0.053*float64(i), Y: 11 + float64(i)}, vec{}))
		}
		flipped := w.add("spark", vec{X: 2 * math.Cos(0.3), Y: 2 * math.Sin(0.3)}, vec{})
		play(w, 0.5, func(time float64) {
			w.must(w.MoveCollider(bat, mote.Pose{Offset: vec{X: speed * time}}))
			w.must(w.MoveCollider(flipper, mote.Pose{Rotate: vec{Z: spin * time * 180 / math.Pi}, Pivot: &vec{}}))
		})
		for _, ball := range struck {
			w.near("a struck ball's velocity", w.get(ball).Velocity, vec{X: 2 * speed})
		}
		w.near("a flipped spark's velocity", w.get(flipped).Velocity, vec{X: -math.Sin(0.3), Y: math.Cos(0.3)}.Scale(2*2*spin))
		w.near("the bat as shown", slices.Collect(w.InterpolatedTransforms(bat))[0].Origin, vec{X: speed * w.InterpolatedTime()})
	})
}

func TestABallRidesALiftAtAnyFrameRate(t *testing.T) {
	atEveryFrameRate(t, func(t *testing.T, play func(rig, float64, func(float64))) {
		w := newRig(t, mote.Config{Gravity: vec{Y: -9.8}})
		lift := w.wall(mote.Box{Min: vec{X: -1, Y: -1}, Max: vec{X: 1}})
		ball := w.add("clay", vec{Y: 0.1}, vec{})
		play(w, 0.6, func(time float64) {
			if v := w.get(ball).Velocity.Y; time > 0.3 && math.Abs(v-2) > 0.02*2 {
				t.Fatalf("at %v seconds it rises at %v, want 2", time, v)
			}
			w.must(w.MoveCollider(lift, mote.Pose{Offset: vec{Y: 2 * time}}))
		})
	})
}

func TestAnEmitterMovedOnceAFrameHasItsSpeedAtAnyFrameRate(t *testing.T) {
	atEveryFrameRate(t, func(t *testing.T, play func(rig, float64, func(float64))) {
		w := newRig(t, mote.Config{})
		h := sure(w.AddEmitter(mote.Emitter{Material: "spark", Rate: 200, InheritVelocity: 0.5}))
		play(w, 0.5, func(time float64) { w.must(w.MoveEmitter(h, mote.Pose{Offset: vec{X: 3 * time}})) })
		if w.Len() < 95 {
			t.Fatalf("there are only %d sparks", w.Len())
		}
		for _, p := range see(w.Particles()) {
			w.near("a spark's velocity", p.velocity, vec{X: 1.5})
		}
	})
}

func TestAMoveBetweenTwoStepsOutlastsASnapshot(t *testing.T) {
	w := newRig(t, mote.Config{})
	sure(w.AddCollider(mote.Collider{Name: "bat", Shape: mote.Box{Min: vec{X: -1, Y: -1}, Max: vec{Y: 1}}}))
	w.add("steel", vec{X: 0.25}, vec{})
	frame := func(w rig, until, steps float64) {
		w.must(w.MoveCollider(sure(w.FindCollider("bat")), mote.Pose{Offset: vec{X: until / 10}}))
		w.advance(steps)
	}
	frame(w, 1.4, 1.4)
	for _, other := range []*mote.World{throughAFile(w).World, w.Clone()} {
		other := rig{other, t}
		frame(other, 2.3, 0.9)
		other.near("the ball's velocity", other.get(other.ParticleHandle(0)).Velocity, vec{X: 12})
	}
}

func TestSettingAVelocityKeepsAParticleWhereItIsShown(t *testing.T) {
	w := newRig(t, mote.Config{Bounds: square(5), Gravity: vec{Y: -9.8}})
	handles := []mote.ParticleHandle{w.add("spark", vec{}, vec{X: 3}), w.add("steel", vec{Y: 2}, vec{X: 3}), w.add("clay", vec{Y: -4.9}, vec{X: 3})}
	w.advance(10.25)
	for _, h := range handles {
		before, p := see(w.InterpolatedParticles())[h.ID()].at, w.get(h)
		p.Velocity = vec{X: -1}
		w.must(w.SetParticle(h, p))
		if after := see(w.InterpolatedParticles())[h.ID()].at; after != before {
			t.Errorf("%s was shown at %v, and is now at %v", p.Material, before, after)
		}
	}
}
