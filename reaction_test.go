package mote_test

import (
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

const rainRadius = 0.05

// slab returns a box that is as deep in z as half, in three dimensions.
func slab(dims int, half, bottom, top float64) mote.Box {
	depth := half * float64(dims-2)
	return mote.Box{Min: vec{X: -half, Y: bottom, Z: -depth}, Max: vec{X: half, Y: top, Z: depth}}
}

func (r rig) pour(m mote.Material, in mote.Shape) {
	r.t.Helper()
	m.Kind = mote.Liquid
	m.Radius = mote.Fixed(rainRadius)
	r.must(r.Place(mote.Placement{Material: r.material(m), In: in}))
}

func (r rig) countOf(material mote.MaterialName) (count int) {
	index := sure(r.FindMaterial(material))
	for _, p := range see(r.Particles()) {
		if p.material == index {
			count++
		}
	}
	return count
}

// marks returns an action that leaves one spark of the rig's where it fires.
func marks(with string) []mote.Action { return []mote.Action{{With: with, Material: "spark"}} }

func TestAnyParticleMeetsALiquidAtItsSurfaceHoweverFast(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		for _, kind := range []mote.Kind{mote.Spark, mote.Ball} {
			for _, speed := range []float64{2, 50, 3e4} {
				r := newRig(t, mote.Config{Dimensions: dims})
				r.pour(mote.Material{Name: "water"}, slab(dims, 0.4, -0.2, 0))
				const radius = 0.02
				r.material(mote.Material{Name: "ember", Kind: kind, Radius: mote.Fixed(radius), Report: true, OnHit: []mote.Action{{With: "water", Remove: true}}})
				ember := sure(r.AddParticle(mote.Particle{Material: "ember", Position: vec{X: 0.013, Y: 0.5}, Velocity: vec{Y: -speed}, Tag: 7}))
				for len(r.Deaths()) == 0 && r.Time() < 1 {
					r.step(1)
				}
				if len(r.Deaths()) != 1 || len(r.Hits()) != 1 {
					t.Fatalf("a %s at %v: deaths %v, hits %v", kind, speed, r.Deaths(), r.Hits())
				}
				death := r.Deaths()[0]
				if gap := death.Position.Y - radius; gap < -rainRadius || gap > 1.5*rainRadius {
					t.Errorf("a %s at %v died %v above the surface", kind, speed, gap)
				}
				hit, _ := r.Hits()[0].For("ember")
				if hit.Particle != ember || hit.Tag != 7 || hit.OtherMaterial != "water" || hit.Normal.Y < 0.9 || math.Abs(hit.Time-death.Time) > 1e-9 {
					t.Errorf("a %s at %v made the hit %+v", kind, speed, hit)
				}
				if kind == mote.Spark && math.Abs(hit.Speed/speed-1) > 0.1 {
					t.Errorf("a spark at %v hit at %v", speed, hit.Speed)
				}
			}
		}
	})
}

func TestASparkFiresOnceForEachThingThatItPassesThrough(t *testing.T) {
	for _, speed := range []float64{3, 40, 1e3} {
		r := newRig(t, mote.Config{})
		r.pour(mote.Material{Name: "water"}, slab(2, 0.5, 1, 1.5))
		r.must(r.Place(mote.Placement{Material: "water", In: slab(2, 0.5, 2, 2.1)}))
		for _, y := range []float64{3, 3.25, 4} {
			r.add("steel", vec{Y: y}, vec{})
		}
		r.add("steel", vec{X: 0.101, Y: 5}, vec{})
		r.add("clay", vec{Y: 5.5}, vec{})
		actions := append(marks("water"), marks("steel")...)
		r.material(mote.Material{Name: "probe", Kind: mote.Spark, OnHit: append(actions, mote.Action{Remove: true})})
		probe, plain := r.add("probe", vec{}, vec{Y: speed}), r.add("spark", vec{}, vec{Y: speed})
		hits := 0
		for r.get(probe).Position.Y < 6 {
			r.step(1)
			hits += len(r.Hits())
		}
		if fired := r.countOf("spark") - 1; fired != 5 || hits != 5 {
			t.Errorf("at %v, two sheets and three balls fired %d times, with %d hits", speed, fired, hits)
		}
		if got, want := r.get(probe).Position, r.get(plain).Position; got != want {
			t.Errorf("at %v, it ended at %v, and one without actions at %v", speed, got, want)
		}
	}
}

func TestAReactionFollowsThePathRoundABounce(t *testing.T) {
	for _, kind := range []mote.Kind{mote.Spark, mote.Ball} {
		// Within one step it dives through a puddle, bounces, and comes out beside it.
		r := newRig(t, mote.Config{})
		r.wall(mote.Plane{Normal: vec{Y: 1}})
		r.pour(mote.Material{Name: "water"}, slab(2, 0.1, 0.5, 0.6))
		r.material(mote.Material{Name: "shot", Kind: kind, Radius: mote.Fixed(0.02), Density: 1e7, Restitution: 1, OnHit: marks("water")})
		shot := r.add("shot", vec{X: -1.45, Y: 2}, vec{X: 240, Y: -240})
		r.step(1)
		if r.get(shot).Position.Y < 1 || r.countOf("spark") != 1 {
			t.Errorf("a %s ended at %v, and fired %d times", kind, r.get(shot).Position, r.countOf("spark"))
		}
	}
}

func TestWhatComesFirstInAStepActsFirst(t *testing.T) {
	r := newRig(t, mote.Config{Bounds: square(2)})
	r.pour(mote.Material{Name: "water"}, slab(2, 0.5, 0, 0.2))
	r.material(mote.Material{Name: "shot", Kind: mote.Spark, OnHit: []mote.Action{{With: "water", Remove: true}, {With: "bounds", Become: "spark"}}})
	through, away := r.add("shot", vec{Y: 1}, vec{Y: -500}), r.add("shot", vec{Y: 1}, vec{Y: 500})
	// One that is born within the step is swept too.
	sure(r.AddEmitter(mote.Emitter{Material: "shot", At: vec{Y: -1}, Rate: 600, Launch: mote.Launch{Velocity: mote.VecRange{Min: vec{Y: 1e5}, Max: vec{Y: 1e5}}}}))
	r.step(3)
	_, err := r.Particle(through)
	r.gone("the shot that met the water first", err)
	if r.get(away).Material != "spark" || r.countOf("spark") != 1 {
		t.Errorf("%d shots reached the bounds", r.countOf("spark"))
	}
}

func TestAFloatingBallSplashesOnce(t *testing.T) {
	r := newRig(t, mote.Config{Gravity: vec{Y: -9.81}, Bounds: square(1)})
	r.pour(mote.Material{Name: "water"}, slab(2, 1, -1, -0.2))
	r.material(mote.Material{Name: "crate", Radius: mote.Fixed(0.2), Density: 600, OnHit: marks("water")})
	r.add("crate", vec{Y: 0.6}, vec{})
	r.step(300)
	if fired := r.countOf("spark"); fired != 1 {
		t.Errorf("it fired %d times", fired)
	}
}

func TestRainHitsABall(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		for _, speeds := range [][2]float64{{3, 0}, {300, 0}, {0, 3}, {0, 300}} {
			r := newRig(t, mote.Config{Dimensions: dims})
			r.material(mote.Material{Name: "rock", Radius: mote.Fixed(0.4), Density: 5000})
			r.material(mote.Material{Name: "rain", Kind: mote.Liquid, Radius: mote.Fixed(rainRadius), OnHit: []mote.Action{{With: "rock", Remove: true}}})
			r.add("rock", vec{}, vec{Y: speeds[1]})
			hitting := r.add("rain", vec{X: 0.1, Y: 1.5}, vec{Y: -speeds[0]})
			missing := r.add("rain", vec{X: 0.9, Y: 1.5}, vec{Y: -speeds[0]})
			r.step(40)
			r.get(missing)
			_, err := r.Particle(hitting)
			r.gone("the drop that hit", err)
		}
	})
}

// lavaBeside returns lava and water that touch at y = 0, and react to each other.
func lavaBeside(t *testing.T, config mote.Config) rig {
	r := newRig(t, config)
	r.material(mote.Material{Name: "stone", Radius: mote.Fixed(rainRadius), Density: 3000})
	r.material(mote.Material{Name: "steam", Kind: mote.Spark})
	r.pour(mote.Material{Name: "water", OnHit: []mote.Action{{With: "lava", Become: "steam"}}}, slab(2, 0.5, -0.5, 0))
	r.pour(mote.Material{Name: "lava", Density: 2500, OnHit: []mote.Action{{With: "water", Become: "stone"}}}, slab(2, 0.5, 0, 0.5))
	return r
}

func TestLavaAndWaterMakeStoneAndSteam(t *testing.T) {
	r := lavaBeside(t, mote.Config{})
	r.step(1)
	if stone, steam, hits := r.countOf("stone"), r.countOf("steam"), len(r.Hits()); stone != 10 || steam != 10 || hits < 10 || hits > 20 {
		t.Errorf("two rows of ten made %d stones, %d puffs and %d hits", stone, steam, hits)
	}
	r = lavaBeside(t, mote.Config{})
	r.wall(mote.Segment{From: vec{X: -1}, To: vec{X: 1}})
	r.step(5)
	if made := r.countOf("stone") + r.countOf("steam"); made != 0 {
		t.Errorf("%d reacted through a thin wall", made)
	}
}

func TestAReactionCrossesAnEdgeThatWraps(t *testing.T) {
	r := newRig(t, mote.Config{Bounds: cube(2, 1, mote.EdgeWrap)})
	r.add("steel", vec{X: -0.95}, vec{})
	r.material(mote.Material{Name: "shot", Kind: mote.Spark, Report: true, OnHit: []mote.Action{{With: "steel", Remove: true}}})
	r.add("shot", vec{X: -0.5}, vec{X: 100})
	r.step(1)
	if len(r.Deaths()) != 1 {
		t.Fatalf("the deaths are %v", r.Deaths())
	}
	r.near("the place of death", r.Deaths()[0].Position, vec{X: 0.95})
}

func TestAStuckSparkReactsAndStaysStuck(t *testing.T) {
	r := newRig(t, mote.Config{Bounds: square(1), Gravity: vec{Y: -10}})
	r.material(mote.Material{Name: "fire", Kind: mote.Spark, OnHit: []mote.Action{{Stick: true}, {With: "clay", Become: "spark"}}})
	fire := r.add("fire", vec{X: 0.9}, vec{X: 50})
	r.step(2)
	stuck := r.get(fire).Position
	r.material(mote.Material{Name: "water", Kind: mote.Liquid, Radius: mote.Fixed(rainRadius)})
	r.must(r.SetMaterial(mote.Material{Name: "fire", Kind: mote.Spark, OnHit: []mote.Action{{With: "water", Become: "spark"}}}))
	r.add("water", vec{X: 0.95, Y: 0.3}, vec{})
	r.step(30)
	if p := r.get(fire); p.Material != "spark" || p.Position != stuck {
		t.Errorf("it is %+v, and was stuck at %v", p, stuck)
	}
}

func TestWhatSleepsStillReacts(t *testing.T) {
	r := newRig(t, mote.Config{Gravity: vec{Y: -9.81}, Bounds: square(1)})
	r.material(mote.Material{Name: "ember", Kind: mote.Spark, OnHit: []mote.Action{{With: "water", Remove: true}}})
	crate := mote.Material{Name: "crate", Radius: mote.Fixed(0.2), Density: 3000, Friction: 0.5, RollingFriction: 0.2, OnHit: marks("water")}
	r.add(r.material(crate), vec{Y: -0.8}, vec{})
	r.pour(mote.Material{Name: "water"}, slab(2, 1, -1, -0.4))
	for r.Stats().Asleep == 0 && r.Time() < 30 {
		r.step(1)
	}
	asleep := r.Stats().Asleep
	ember := r.add("ember", vec{X: 0.5}, vec{})
	r.step(30)
	_, err := r.Particle(ember)
	r.gone("the ember", err)
	if asleep == 0 || r.Stats().Asleep != asleep {
		t.Errorf("%d slept before the ember fell, and %d after", asleep, r.Stats().Asleep)
	}
	r.add("clay", vec{X: 0.5}, vec{})
	r.step(30)
	if fired := r.countOf("spark"); fired != 1 || r.Stats().Asleep > 0 {
		t.Errorf("the crate fired %d times as it slept and woke, and %d sleep", fired, r.Stats().Asleep)
	}

	for r.Stats().Asleep == 0 && r.Time() < 90 {
		r.step(1)
	}
	r.must(r.SetMaterial(mote.Material{Name: "water", Kind: mote.Liquid, Radius: mote.Fixed(rainRadius), OnHit: []mote.Action{{With: "crate", Become: "steel"}}}))
	asleep = r.Stats().Asleep
	r.step(2)
	if made := r.countOf("steel"); asleep == 0 || made < 5 || r.Stats().Asleep > 0 {
		t.Errorf("of %d asleep, %d drops changed, and %d still sleep", asleep, made, r.Stats().Asleep)
	}
}

func TestACollidersActionMayNameWhatHitsIt(t *testing.T) {
	r := newRig(t, mote.Config{})
	sure(r.AddCollider(mote.Collider{Shape: mote.Plane{Normal: vec{Y: 1}}, OnHit: []mote.Action{{With: "steel", Remove: true}}}))
	steel, clay := r.add("steel", vec{Y: 0.2}, vec{Y: -10}), r.add("clay", vec{X: 1, Y: 0.2}, vec{Y: -10})
	r.step(2)
	r.get(clay)
	_, err := r.Particle(steel)
	r.gone("the steel", err)
}

func TestAReactionThatFeedsItselfStopsAtCapacity(t *testing.T) {
	for _, kind := range []mote.Kind{mote.Spark, mote.Ball, mote.Liquid} {
		const capacity = 300
		r := newRig(t, mote.Config{Capacity: capacity, Bounds: square(1)})
		r.pour(mote.Material{Name: "water"}, slab(2, 0.5, -0.5, 0.5))
		breed := mote.Action{With: "water", Material: "germ", Count: new(8), Launch: mote.Launch{Speed: mote.Fixed(3)}}
		r.material(mote.Material{Name: "germ", Kind: kind, Radius: mote.Fixed(0.02), OnHit: []mote.Action{breed}})
		r.add("germ", vec{Y: 0.7}, vec{Y: -5})
		r.step(20)
		if r.Len() > capacity || r.countOf("germ") < 9 || kind == mote.Spark && r.Len() != capacity {
			t.Errorf("a %s made %d germs, of %d particles", kind, r.countOf("germ"), r.Len())
		}
	}
}

func TestReactionsSurviveSnapshotsAndRollback(t *testing.T) {
	build := func(threads int) rig {
		r := lavaBeside(t, mote.Config{Gravity: vec{Y: -9.81}, Bounds: square(0.8), Threads: threads})
		r.material(mote.Material{Name: "ember", Kind: mote.Spark, Restitution: 0.5, OnHit: append(marks("water"), marks("stone")...)})
		r.material(mote.Material{Name: "crate", Radius: mote.Fixed(0.1), OnHit: marks("water")})
		r.add("crate", vec{X: 0.65, Y: -0.6}, vec{})
		sure(r.AddEmitter(mote.Emitter{Material: "ember", At: vec{Y: 0.7}, Rate: 100, Launch: mote.Launch{Speed: mote.Fixed(5)}}))
		r.step(30)
		return r
	}
	r := build(1)
	var saved mote.Snapshot
	r.Save(&saved)
	var read mote.Snapshot
	r.must(read.UnmarshalBinary(sure(saved.MarshalBinary())))
	r.step(20)
	want := r.Hash()

	r.must(r.Restore(&saved))
	loaded := newRig(t, mote.Config{})
	loaded.must(loaded.Restore(&read))
	for name, other := range map[string]rig{"rollback": r, "a file": loaded, "three threads": build(3)} {
		other.step(20)
		if other.Hash() != want {
			t.Errorf("%s gives other bits", name)
		}
	}
}
