package mote_test

import (
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/mote-engine/mote"
)

func TestTheFrameRateNeverChangesThePhysics(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		start := newRig(t, mote.Config{Dimensions: dims, Bounds: cube(dims, 2), Gravity: vec{Y: -3}})
		start.scatter("steel", 60)
		sure(start.AddEmitter(mote.Emitter{Material: "spark", Rate: 100, Launch: mote.Launch{Speed: mote.Fixed(3)}}))
		stepped := rig{start.Clone(), t}
		stepped.step(60)
		for _, rate := range []int{5, 30, 60, 75, 144, 1000} {
			w, steps := start.Clone(), 0
			for range rate {
				steps += sure(w.Advance(1 / float64(rate)))
			}
			if steps != 60 || w.Hash() != stepped.Hash() {
				t.Errorf("a second at %d Hz takes %d steps to hash %x, want 60 and %x", rate, steps, w.Hash(), stepped.Hash())
			}
		}
	})
}

func TestAFrameOfOneStepIsAlwaysOneStep(t *testing.T) {
	for _, frame := range []float64{1.0 / 60, (time.Second / 60).Seconds()} {
		w := newRig(t, mote.Config{})
		for i := range 5000 {
			if steps := sure(w.Advance(frame)); steps != 1 {
				t.Fatalf("frame %d of %v seconds takes %d steps", i, frame, steps)
			}
		}
	}
}

func TestCatchingUpIsCapped(t *testing.T) {
	for _, c := range []struct {
		config mote.Config
		want   int
	}{{mote.Config{}, 15}, {mote.Config{MaxCatchUp: 1}, 60}, {mote.Config{Step: 2}, 1}} {
		for _, frame := range []float64{3600, math.MaxFloat64} {
			w := newRig(t, c.config)
			if steps, later := sure(w.Advance(frame)), sure(w.Advance(0)); steps != c.want || later != 0 {
				t.Errorf("%v seconds take %d steps and leave %d, want %d and none", frame, steps, later, c.want)
			}
		}
	}
	_, err := mote.NewWorld(mote.Config{MaxCatchUp: -1})
	blames(t, err, "max_catch_up")
}

func TestABadFrameTimeChangesNothing(t *testing.T) {
	w := newRig(t, mote.Config{})
	w.advance(0.5)
	for _, frame := range []float64{-1e-9, math.NaN(), math.Inf(1), math.Inf(-1)} {
		_, err := w.Advance(frame)
		blames(t, err, "seconds")
	}
	if early, due := w.advance(0.4), w.advance(0.1); early != 0 || due != 1 {
		t.Errorf("the remainder was disturbed: %d steps came early, and %d when due", early, due)
	}
}

func TestAdvanceStopsAtAnError(t *testing.T) {
	w := newRig(t, mote.Config{})
	w.add("spark", vec{X: 9e14}, vec{X: 9e14})
	steps, err := w.Advance(0.25)
	if _, ok := errors.AsType[*mote.DivergedError](err); !ok || steps != 7 {
		t.Errorf("it took %d steps and gave %v, want 7 and a divergence", steps, err)
	}
}

// Enough balls to be sorted, and deaths, so that rows move in every way.
func TestInterpolationFollowsEachParticle(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		w := newRig(t, mote.Config{Dimensions: dims, Bounds: cube(dims, 30), Gravity: vec{Y: -5}})
		w.scatter(w.material(mote.Material{Radius: mote.Fixed(0.1), Restitution: 1, Lifetime: mote.Range{Max: 4}}), 5000)
		w.scatter(w.material(mote.Material{Kind: mote.Spark, Lifetime: mote.Range{Max: 1}}), 500)
		w.step(30)
		w.advance(0.25)
		for range 4 {
			before := see(w.Particles())
			w.advance(1)
			after, shown := see(w.Particles()), see(w.InterpolatedParticles())
			if len(shown) != len(after) || len(after) == len(before) {
				t.Fatalf("%d are shown of %d, which were %d", len(shown), len(after), len(before))
			}
			for id, p := range shown {
				if want := before[id].at.Scale(0.75).Add(after[id].at.Scale(0.25)); p.at.Sub(want).Len() > 1e-5 {
					t.Fatalf("particle %d is shown at %v, want %v", id, p.at, want)
				}
				if want := before[id].age + 0.25/60; math.Abs(p.age-want) > 1e-5 {
					t.Fatalf("particle %d is shown aged %v, want %v", id, p.age, want)
				}
			}
		}
		if w.step(1); !maps.Equal(see(w.InterpolatedParticles()), see(w.Particles())) || w.InterpolatedTime() != w.Time() {
			t.Error("after Step, what is shown is not the present")
		}
	})
}

func TestInterpolationIsSteadyAtAnyFrameTimesAndAcrossWraps(t *testing.T) {
	w := newRig(t, mote.Config{Bounds: cube(2, 1, mote.EdgeWrap)})
	spark := w.add("spark", vec{}, vec{X: 7})
	wheel := sure(w.AddCollider(mote.Collider{Shape: mote.Circle{Center: vec{Y: 0.5}, Radius: 0.1}, Motion: mote.Motion{Velocity: vec{X: 0.1}}}))
	random, clock := rand.New(rand.NewPCG(1, 2)), float64(w.advance(1))/60
	for range 300 {
		frame := 3 * random.Float64() * random.Float64()
		w.advance(frame)
		clock += frame / 60
		shown := clock - 1.0/60
		if got := w.InterpolatedTime(); math.Abs(got-shown) > 1e-7 {
			t.Fatalf("the time shown is %v, want %v", got, shown)
		}
		w.near("the spark", see(w.InterpolatedParticles())[spark.ID()].at, vec{X: math.Remainder(7*shown, 2)})
		w.near("the collider", slices.Collect(w.InterpolatedTransforms(wheel))[0].Origin.Scale(100), vec{X: 10 * shown})
	}
}

func TestNothingIsShownBehindAWallOrBeforeItsBirthplace(t *testing.T) {
	w := newRig(t, mote.Config{})
	w.wall(mote.Segment{From: vec{X: 0.2, Y: -9}, To: vec{X: 0.2, Y: 9}})
	mortal := w.material(mote.Material{Kind: mote.Spark, Restitution: 1, Lifetime: mote.Fixed(0.1)})
	for _, m := range []mote.MaterialName{mortal, "spark"} {
		sure(w.AddEmitter(mote.Emitter{Material: m, Rate: 600, Launch: mote.Launch{Speed: mote.Fixed(40), Direction: vec{X: 1, Y: 1}}}))
	}
	for range 60 {
		w.advance(0.21)
		for id, p := range see(w.InterpolatedParticles()) {
			if p.at.X > 0.2 || p.at.Y < -1e-5 {
				t.Fatalf("particle %d is shown at %v", id, p.at)
			}
		}
	}
	w = newRig(t, mote.Config{})
	mortal = w.material(mote.Material{Kind: mote.Spark, Lifetime: mote.Fixed(1)})
	w.must(w.Burst(sure(w.AddEmitter(mote.Emitter{Material: mortal, Launch: mote.Launch{Velocity: mote.FixedVec(vec{X: 60})}})), 1))
	w.advance(1.3)
	w.near("a newborn", see(w.InterpolatedParticles())[0].at, vec{X: 0.3})
	w.must(w.SetParticle(w.ParticleHandle(0), mote.Particle{Material: mortal, Position: vec{Y: 5}}))
	w.near("one that was set", see(w.InterpolatedParticles())[0].at, vec{Y: 5})
}

func TestAdvanceSpreadsAMoveOverItsSeconds(t *testing.T) {
	w := newRig(t, mote.Config{})
	paddle := w.wall(mote.Box{Min: vec{X: -1, Y: -1}, Max: vec{Y: 1}})
	ball := w.add("steel", vec{X: 0.2}, vec{})
	w.must(w.MoveCollider(paddle, mote.Pose{Offset: vec{X: 0.45}}))
	w.advance(4.5)
	w.near("the ball's velocity, twice the paddle's", w.get(ball).Velocity, vec{X: 2 * 0.45 / (4.5 / 60)})
	shown := func() vec { return slices.Collect(w.InterpolatedTransforms(paddle))[0].Origin }
	w.near("the paddle as shown", shown(), vec{X: 0.35})
	w.must(w.MoveCollider(paddle, mote.Pose{Offset: vec{X: -3}}))
	w.advance(0.25)
	w.near("the paddle as shown before its next move", shown(), vec{X: 0.375})
	w.must(w.MoveCollider(paddle, mote.Pose{Offset: vec{X: 9}, Jump: true}))
	w.advance(1)
	w.near("the paddle after a jump", shown(), vec{X: 9})
	w.near("the ball that it jumped over", w.get(ball).Velocity, vec{X: 12})
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	w := newRig(t, mote.Config{Bounds: square(3), Threads: 1})
	w.scatter("spark", 500)
	spout := sure(w.AddEmitter(mote.Emitter{Material: w.material(mote.Material{Kind: mote.Spark, Lifetime: mote.Fixed(0.2), Report: true}), Rate: 600, Tag: 7}))
	sure(w.AddZone(mote.Zone{In: mote.Circle{Radius: 1}}))
	rows, x := 0, 0.0
	frame := func() {
		x = 0.5 - x
		w.must(w.MoveEmitter(spout, mote.Pose{Offset: vec{X: x}}))
		w.must(w.Burst(spout, 3))
		_, err := w.Advance(0.04)
		w.must(err)
		for b := range w.InterpolatedParticles() {
			rows += b.Len()
		}
		_, _, err = w.CastRay(mote.Ray{To: vec{X: 5}, Radius: 0.01})
		w.must(err)
		rows += len(w.Hits()) + len(w.Deaths()) + len(w.Crossings())
	}
	for range 100 {
		frame()
	}
	if allocations := testing.AllocsPerRun(50, frame); allocations > 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}

// BenchmarkFrame times a step of 100,000 sparks, alone and with what drawing between steps adds.
func BenchmarkFrame(b *testing.B) {
	w := sure(mote.NewWorld(mote.Config{Threads: 1}))
	spark := sure(w.AddMaterial(mote.Material{Kind: mote.Spark, Lifetime: mote.Fixed(2)}))
	sure(w.AddEmitter(mote.Emitter{Material: spark, Rate: 50_000, Prewarm: 2, Launch: mote.Launch{Speed: mote.Fixed(1)}}))
	b.Run("Step", func(b *testing.B) {
		for b.Loop() {
			_ = w.Step()
		}
	})
	b.Run("Advance", func(b *testing.B) {
		for b.Loop() {
			sure(w.Advance(1.0 / 60))
			for batch := range w.InterpolatedParticles() {
				_ = batch
			}
		}
	})
}
