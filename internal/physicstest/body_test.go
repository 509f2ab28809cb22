package physicstest

import (
	"fmt"
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

func TestABodyFallsOnItsParabola(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{Gravity: earth})
		launch := s.vec(3, 8, -1)
		h := l.solid(mote.Body{Shape: s.box(vec{}, vec{X: 0.3, Y: 0.1, Z: 0.2}), Velocity: launch, Spin: vec{Z: 7}, GravityScale: new(0.5)})
		l.force(mote.Force{Acceleration: &vec{X: 1}})
		l.run(2)
		a := earth.Scale(0.5).Add(vec{X: 1})
		nearVec(t, "its position", l.state(h).Position, launch.Scale(2).Add(a.Scale(2)), 1e-9)
		nearVec(t, "its velocity", l.state(h).Velocity, launch.Add(a.Scale(2)), 1e-9)
		near(t, "its angle", l.state(h).Angle, 14*180/math.Pi, 1e-6)
	})
}

func TestRoundBodiesRollAsTheirInertiaSays(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{Gravity: polar(9.81, -70)})
		l.floor()
		h := l.solid(mote.Body{Shape: s.round(vec{Y: 0.2}, 0.2, false), Friction: 0.8})
		l.run(2)
		within(t, "its speed", l.state(h).Velocity.X, 2*polar(9.81, -70).X/(1+2/float64(s.dims+2)), 0.005)
	})
}

func TestAHeavyBodyRestsOnALightOne(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, ratio := range []float64{10, 100, 1000} {
			for _, drop := range []float64{0, 2} {
				l := s.lab(t, mote.Config{Gravity: earth})
				l.floor()
				light, heavy := s.crate(vec{}, 0.5), s.crate(vec{X: 0.05, Y: 0.5 + drop}, 1)
				light.Friction, heavy.Friction, heavy.Mass = 0.5, 0.5, ratio
				l.solid(light)
				h := l.solid(heavy)
				l.run(4)
				what := fmt.Sprintf("%g times heavier, from %g m", ratio, drop)
				nearVec(t, what, l.state(h).Position, vec{X: 0.05, Y: 1}, 0.025)
				atMost(t, what+": speed", l.state(h).Velocity.Len(), 0.01)
			}
		}
	})
}

func TestATowerStands(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, step := range []float64{1.0 / 30, 1.0 / 240} {
			l := s.lab(t, mote.Config{Gravity: earth, Step: step})
			l.floor()
			var top mote.BodyHandle
			for level := range 12 {
				crate := s.crate(vec{X: 0.01 * float64(level%2), Y: 0.301 * float64(level)}, 0.3)
				crate.Friction = 0.5
				top = l.solid(crate)
			}
			l.run(15)
			nearVec(t, "its top", l.state(top).Position, vec{X: 0.01, Y: 3.45}, 0.015)
			if !l.state(top).Asleep {
				t.Errorf("at a step of %.3g it is awake, moving at %v", step, l.state(top).Velocity)
			}
		}
	})
}

func TestBodiesThatStartInsideEachOtherPartCalmly(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, gravity := range []vec{{}, earth} {
			l := s.lab(t, mote.Config{Gravity: gravity})
			l.floor()
			var all []mote.BodyHandle
			for i := range 8 {
				at := vec{X: 0.05 * float64(i%3), Y: 0.4}
				all = append(all, l.solid(mote.Body{Shape: []mote.Shape{s.box(at, cube(1)), s.round(at, 0.5, false)}[i%2], Friction: 0.5}))
			}
			fastest := l.highest(4, func() (most float64) {
				for _, h := range all {
					most = max(most, l.state(h).Velocity.Len())
				}
				return most
			})
			// Some are lifted on the others, and fall off.
			atMost(t, "the greatest speed", fastest, 1+math.Sqrt(2*gravity.Len()*3))
			for i, h := range all {
				for _, other := range all[:i] {
					atLeast(t, "the distance between two", l.state(h).Position.Sub(l.state(other).Position).Len(), 0.98)
				}
			}
		}
	})
}

func TestASolidThatAppearsDrivesNoBodyThroughTheFloor(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, overlap := range []float64{0.05, 0.15, 0.25, 0.28, 0.35, 0.45} {
			for _, order := range [][2]int{{0, 1}, {1, 0}} {
				for _, oneWay := range []vec{{}, {Y: 1}} {
					l := s.lab(t, mote.Config{Gravity: earth})
					walls := []mote.Collider{
						{Shape: s.box(vec{Y: -0.05}, vec{X: 9, Y: 0.1, Z: 9}), OneWay: oneWay},
						{Shape: s.box(vec{Y: 2 - overlap}, vec{X: 9, Y: 2, Z: 9}), Start: 0.25},
					}
					l.collider(walls[order[0]])
					l.collider(walls[order[1]])
					h := l.solid(s.crate(vec{}, 1))
					depth := l.highest(1.5, func() float64 { return 0.5 - l.state(h).Position.Y })
					atMost(t, fmt.Sprintf("its depth in the floor, with %g of it covered", overlap), depth, 0.16)
				}
			}
		}
	})
}

func TestJointsThatContradictEachOtherStayCalm(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{Gravity: earth})
		h := l.solid(mote.Body{Shape: s.box(vec{}, vec{X: 2, Y: 0.3, Z: 0.3})})
		l.join(mote.Joint{Hinge: &mote.Hinge{At: vec{X: -1}, Limits: &[2]float64{30, 60}, Motor: &mote.HingeMotor{Spin: 5, MaxTorque: 1e6}}}, h)
		l.join(mote.Joint{Hinge: &mote.Hinge{At: vec{X: 1}, Limits: &[2]float64{-60, -30}}}, h)
		l.join(mote.Joint{Slider: &mote.Slider{Direction: vec{Y: 1}, Limits: &[2]float64{1, 2}}}, h)
		atMost(t, "its distance from the start", l.highest(5, func() float64 { return l.state(h).Position.Len() }), 1.1)
		before := l.state(h).Position
		l.run(1)
		atMost(t, "its last move", l.state(h).Position.Sub(before).Len(), 0.001)
		atMost(t, "its speed", l.state(h).Velocity.Len(), 1)
	})
}

func TestLimitsAndCordsHold(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{Gravity: earth})
		bar := l.solid(mote.Body{Shape: s.box(vec{X: 0.5}, vec{X: 1, Y: 0.1, Z: 0.1}), Mass: 2})
		hinge := l.join(mote.Joint{Hinge: &mote.Hinge{Limits: &[2]float64{-35, 10}}}, bar)
		block := l.solid(s.crate(vec{X: 5}, 0.2))
		slider := l.join(mote.Joint{Slider: &mote.Slider{Direction: vec{X: 3, Y: 4}, Limits: &[2]float64{-1.5, 0}}}, block)
		bob := l.solid(mote.Body{Shape: s.round(vec{X: 10}, 0.1, false), Mass: 4, Velocity: vec{Y: 3}})
		cord := l.join(mote.Joint{Link: &mote.Link{From: vec{X: 10}, To: vec{X: 10, Y: 2}, Slack: true}}, bob)
		near(t, "the bob's rise", l.highest(0.6, func() float64 { return l.state(bob).Position.Y }), 9/(2*9.81), 0.005)
		l.run(2)
		near(t, "the hinge's angle", l.jointState(hinge).Position, -35, 0.1)
		nearVec(t, "the force on the bar", l.jointState(hinge).Force, earth.Scale(-2), 0.01)
		near(t, "the slider's travel", l.jointState(slider).Position, -1.5, 0.002)
		nearVec(t, "the block", l.state(block).Position, vec{X: 4.1, Y: -1.1}, 0.002)
		near(t, "the cord's stretch", l.jointState(cord).Position, 0, 0.001)
		nearVec(t, "its tension", l.jointState(cord).Force, earth.Scale(-4), 0.01)
	})
}

func TestAChainOfHingesCarriesAHeavyLoad(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		const links, length = 15, 0.2
		l := s.lab(t, mote.Config{Gravity: earth})
		var chain []mote.BodyHandle
		for i := range links + 1 {
			at := vec{X: length * float64(i)}
			b := mote.Body{Shape: mote.Capsule{From: at, To: at.Add(vec{X: length}), Radius: 0.03}, Mass: 1}
			if i == links {
				b.Mass = 100
			}
			chain = append(chain, l.solid(b))
			l.join(mote.Joint{Hinge: &mote.Hinge{At: at}}, chain[max(i-1, 0):]...)
		}
		swing, before := 100*9.81*links*length, l.energy()
		gain := 0.0
		reach := l.highest(4, func() float64 {
			gain = max(gain, l.energy()-before)
			return l.state(chain[links]).Position.Len()
		})
		atMost(t, "its stretch", reach/((links+0.5)*length)-1, 0.01)
		atMost(t, "its gain of energy", gain/swing, 0.02)
	})
}

func TestADoublePendulumKeepsItsEnergy(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{Gravity: earth})
		upper := l.solid(mote.Body{Shape: mote.Capsule{To: vec{X: 1}, Radius: 0.04}, Mass: 1})
		lower := l.solid(mote.Body{Shape: mote.Capsule{From: vec{X: 1}, To: vec{X: 1, Y: 1}, Radius: 0.04}, Mass: 1})
		l.join(mote.Joint{Hinge: &mote.Hinge{}}, upper)
		l.join(mote.Joint{Hinge: &mote.Hinge{At: vec{X: 1}}}, upper, lower)
		swing, before := 2.5*9.81, l.energy()
		atMost(t, "its change of energy in 20 s", l.highest(20, func() float64 { return math.Abs(l.energy() - before) })/swing, 0.03)
	})
}

func TestACradleOfBodiesPassesItsSpeedOn(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{})
		striker := l.solid(mote.Body{Shape: s.round(vec{X: -0.5}, 0.1, false), Velocity: vec{X: 2}, Restitution: 1})
		last := striker
		for i := range 5 {
			last = l.solid(mote.Body{Shape: s.round(vec{X: 0.2 * float64(i)}, 0.1, false), Restitution: 1})
		}
		l.run(0.5)
		near(t, "the striker", l.state(striker).Velocity.X, 0, 0.002)
		near(t, "the last", l.state(last).Velocity.X, 2, 0.002)
	})
}

func TestSleepingBodiesWake(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{Gravity: earth})
		floor := l.floor()
		stack := func(x float64) (bottom, top mote.BodyHandle) {
			return l.solid(s.crate(vec{X: x}, 0.5)), l.solid(s.crate(vec{X: x, Y: 0.5}, 0.5))
		}
		bottom, top := stack(0)
		_, bystander := stack(10)
		grain := l.add(l.body(mote.Ball, 0.05, 0), vec{Y: 1.05}, vec{})
		l.run(3)
		load, err := l.ColliderStats(floor)
		l.must(err)
		within(t, "the load of what sleeps", load.Force.Y, -5*9.81, 0.005)
		if !l.state(top).Asleep || l.Stats().Asleep != 1 {
			t.Fatal("the stack or the grain on it is awake")
		}
		for name, c := range map[string]struct {
			change func(l *lab, bottom, top mote.BodyHandle)
			drop   float64 // Of the grain.
		}{
			"its support goes": {func(l *lab, bottom, _ mote.BodyHandle) { l.must(l.RemoveBody(bottom)) }, 0.5},
			"its support is moved": {func(l *lab, bottom, _ mote.BodyHandle) {
				l.must(l.MoveBody(bottom, mote.Pose{Offset: vec{X: -3}}))
			}, 0.5},
			"a ball strikes it": {func(l *lab, _, _ mote.BodyHandle) {
				l.add(l.body(mote.Ball, 0.05, 0), vec{X: -2, Y: 0.85}, vec{X: 40})
			}, 0.5},
			"a body strikes it": {func(l *lab, _, _ mote.BodyHandle) {
				l.solid(mote.Body{Shape: s.round(vec{X: -2, Y: 0.8}, 0.05, false), Velocity: vec{X: 40}, Mass: 1})
			}, 0.5},
			"it is pushed": {func(l *lab, _, top mote.BodyHandle) {
				l.must(l.ApplyBodyImpulse(top, vec{X: -5}, l.state(top).Position))
			}, 0.5},
		} {
			var saved mote.Snapshot
			l.Save(&saved)
			c.change(l, bottom, top)
			l.step(2)
			if !l.state(bystander).Asleep {
				t.Errorf("when %s, a stack far off wakes", name)
			}
			l.run(2)
			atLeast(t, "when "+name+", the grain's drop", 1.05-l.get(grain).Position.Y, c.drop-0.01)
			l.must(l.Restore(&saved))
		}
		l.must(l.SetGravity(earth.Scale(1.0001)))
		atMost(t, "its speed once woken", l.highest(0.4, func() float64 { return l.state(top).Velocity.Len() }), 1e-3)
	})
}

func TestSlowBodiesNeverFreeze(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{Gravity: earth})
		l.floor()
		crate := s.crate(vec{}, 0.5)
		crate.Velocity = vec{X: 0.005}
		glider := l.solid(crate)
		bob := l.solid(mote.Body{Shape: s.round(vec{X: 5.05, Y: 1}, 0.1, false)})
		l.join(mote.Joint{Link: &mote.Link{From: vec{X: 5, Y: 11}, To: vec{X: 5.05, Y: 1}}}, bob)
		l.run(20)
		within(t, "the glide", l.state(glider).Position.X, 0.1, 0.01)
		within(t, "the swing", l.highest(7, func() float64 { return l.state(bob).Position.X - 5 }), 0.05, 0.02)
	})
}

func TestSparksBounceOffBodiesAndRideThem(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{})
		h := l.solid(mote.Body{Name: "plank", Shape: s.box(vec{}, vec{X: 0.1, Y: 4, Z: 4}), Velocity: vec{X: 1}, Restitution: 1, Mass: 1e9})
		spark := l.add(l.body(mote.Spark, 0, 0.25), vec{X: 2}, vec{X: -9})
		var riders []mote.ParticleHandle
		for i, kind := range kinds {
			sticky := l.material(mote.Material{Kind: kind, Radius: mote.Fixed(0.05), OnHit: []mote.Action{{With: "plank", Stick: true}}})
			riders = append(riders, l.add(sticky, vec{X: 1, Y: 1 - 2*float64(i)}, vec{}))
		}
		l.run(2)
		near(t, "the spark's speed", l.get(spark).Velocity.X, 1+0.5*10, 1e-4)
		l.must(l.SetBodyVelocity(h, vec{X: -2}, vec{Z: math.Pi / 2}))
		l.run(2)
		for i, rider := range riders {
			nearVec(t, fmt.Sprint("a ", kinds[i], " that rides"), l.get(rider).Position, vec{X: -2.1, Y: 2*float64(i) - 1}, 0.01)
		}
	})
}

// The crack between a wheel and a wall narrows to nothing.
func TestAWheelAtRestHoldsSparksInItsCracks(t *testing.T) {
	atUnitScale(t, []int{2}, func(t *testing.T, s setting) {
		for _, slope := range []float64{30, 50, 70} {
			l := s.lab(t, mote.Config{Gravity: earth})
			right := polar(3, slope)
			l.wall(mote.Polyline{{X: -right.X, Y: right.Y}, {}, right})
			const radius = 0.3
			sin, cos := math.Sincos(slope * math.Pi / 180)
			l.solid(mote.Body{Shape: mote.Circle{Center: vec{Y: radius / cos}, Radius: radius}, Friction: 0.5})
			l.run(1)
			l.scatter(l.body(mote.Spark, 0, 0.3), 30, mote.Box{Min: vec{X: -0.5, Y: 1.6}, Max: vec{X: 0.5, Y: 1.8}}, 0)
			for range 200 {
				l.must(l.SetGravity(vec{})) // This keeps the wheel awake.
				l.must(l.SetGravity(earth))
				l.step(1)
			}
			for _, spark := range l.all() {
				if crack := radius * sin * sin / cos; spark.Position.Y < crack-0.01 {
					t.Fatalf("on slopes of %g°, a spark is at %v, below the cracks at %.3g", slope, spark.Position, crack)
				}
			}
		}
	})
}

func TestACharacterWalksOnSand(t *testing.T) {
	long(t)
	l := plane2.lab(t, mote.Config{Gravity: earth, Bounds: &mote.Bounds{Max: vec{X: 8, Y: 5}}})
	sand := l.material(mote.Material{Radius: mote.Range{Min: 0.025, Max: 0.03}, Density: 2500, Friction: 0.6, RollingFriction: 0.3})
	l.scatter(sand, 900, mote.Box{Max: vec{X: 8, Y: 0.8}}, 0)
	l.run(1.5)
	h := l.solid(mote.Body{Shape: mote.Capsule{From: vec{X: 1, Y: 0.8}, To: vec{X: 1, Y: 1.8}, Radius: 0.25}, LockRotation: true})
	l.run(1)
	within(t, "its support", l.state(h).Support.Y, l.state(h).Mass*9.81, 0.05)
	lowest := -l.highest(2.5, func() float64 {
		l.must(l.SetBodyVelocity(h, vec{X: 2, Y: l.state(h).Velocity.Y}, vec{}))
		return -l.state(h).Position.Y
	})
	atLeast(t, "its way", l.state(h).Position.X-1, 4.5)
	atLeast(t, "the sand under its feet", lowest-0.75, 0.1)
}

// So many joints share one body that they are solved one by one.
func TestAHubCarriesManyArms(t *testing.T) {
	l := space3.lab(t, mote.Config{Gravity: earth})
	hub := l.solid(mote.Body{Shape: mote.Sphere{Radius: 0.5}, Mass: 20})
	axle := l.join(mote.Joint{Hinge: &mote.Hinge{Axis: vec{Y: 1}}}, hub)
	var arms []mote.JointHandle
	for i := range 30 {
		out := polar(1, 12*float64(i))
		at := vec{X: out.X, Z: out.Y}
		arm := l.solid(mote.Body{Shape: mote.Capsule{From: at, To: at.Add(vec{Y: -0.3}), Radius: 0.05}, Mass: 1})
		arms = append(arms, l.join(mote.Joint{Hinge: &mote.Hinge{At: at, Axis: at}}, hub, arm))
	}
	l.run(1)
	nearVec(t, "the load on the axle", l.jointState(axle).Force, earth.Scale(-50), 0.5)
	for _, arm := range arms {
		ends := l.jointState(arm)
		nearVec(t, "the end of an arm", ends.To, ends.From, 0.001)
	}
}

func TestALightBodyOnASliderStrikesAWallAtItsLimit(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, slant := range []float64{0.2, 0.6, 1.5} {
			l := s.lab(t, mote.Config{Gravity: earth})
			l.floor()
			light, heavy := s.crate(vec{Y: 0.3}, 0.1), s.crate(vec{X: -0.6, Y: 0.7}, 0.2)
			light.Friction, light.Restitution, heavy.Mass = 0.5, 0.5, 130
			slider := mote.Slider{Direction: vec{X: 1, Y: slant}, Limits: &[2]float64{-0.01, 0.01}}
			l.join(mote.Joint{Slider: &slider}, l.solid(light), l.solid(heavy))
			before := l.energy()
			atMost(t, fmt.Sprintf("the energy at a slant of %g, over its start", slant), l.highest(1, l.energy)/before, 1.01)
		}
	})
}

func TestLightBodiesAmongHeavyBallsGainNoEnergy(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for seed := range int64(9) {
			l := s.lab(t, mote.Config{Gravity: earth, Step: 1.0 / 60, Seed: &seed, Bounds: &mote.Bounds{Max: s.vec(1, 2, 0.4)}})
			for _, x := range []float64{0.2, 0.5, 0.8} {
				l.solid(mote.Body{Shape: l.box(s.vec(x, 0.5, 0.2), vec{X: 0.15, Y: 0.06, Z: 0.2}), Density: []float64{5, 100, 1000}[seed%3], Friction: 0.7})
			}
			iron := l.material(mote.Material{Radius: mote.Range{Min: 0.03, Max: 0.16}, Density: 5500, Friction: 0.5, RollingFriction: 0.2})
			l.scatter(iron, 14, boxOf(l.Config().Bounds), 0)
			before := l.energy()
			atMost(t, fmt.Sprintf("seed %d: the energy, over its start", seed), l.highest(1, l.energy)/before, 1.01)
		}
	})
}

func TestABodyPassesThroughAColliderThatIsLimitedToMaterials(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{Gravity: earth})
		l.floor()
		sand := l.body(mote.Ball, 0.05, 0)
		l.collider(mote.Collider{Shape: l.box(vec{Y: 1}, vec{X: 4, Y: 0.1, Z: 4}), Materials: []mote.MaterialName{sand}})
		crate := l.solid(s.crate(vec{Y: 1.5}, 0.4))
		l.run(2)
		nearVec(t, "where it lies", l.state(crate).Position, vec{Y: 0.2}, 0.01)
	})
}

func TestRodsStayInTheRimOfATiltedDrum(t *testing.T) {
	t.Parallel()
	for turn := range 8 {
		l := space3.lab(t, mote.Config{Gravity: earth, Step: 1.0 / 60})
		out := polar(0.4, 45*float64(turn)+10)
		axis := vec{X: out.X, Y: 0.3, Z: out.Y}
		l.wall(mote.Cylinder{From: axis.Scale(-1), To: axis, Radius: 0.6, Hollow: true})
		rod := l.solid(mote.Body{Shape: mote.Capsule{From: vec{X: -0.06}, To: vec{X: 0.06, Y: 0.02}, Radius: 0.01}, Spin: vec{Y: 9}})
		reach := l.highest(2, func() float64 { return l.state(rod).Position.Len() })
		atMost(t, fmt.Sprintf("turn %d: its distance from the middle", turn), reach, math.Hypot(0.5, 0.6))
	}
}

// Each starts at its balance with a little speed, and swings about it. Its peak of kinetic energy can only fall.
func TestNoBodyRocksItselfHarder(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		ridge := s.box(vec{Y: -0.1 * math.Sqrt2}, vec{X: 0.2, Y: 0.2, Z: 2})
		ridge.Rotate = vec{Z: 45}
		var log mote.Shape = mote.Circle{Center: vec{Y: -0.5}, Radius: 0.5}
		if s.dims == 3 {
			log = mote.Cylinder{From: vec{Y: -0.5, Z: -1}, To: vec{Y: -0.5, Z: 1}, Radius: 0.5}
		}
		plank, weight := s.box(vec{Y: 0.025}, vec{X: 0.5, Y: 0.05, Z: 0.2}), vec{X: 0.1, Y: 0.4, Z: 0.2}
		for name, c := range map[string]struct {
			wall mote.Shape
			body mote.Body
		}{
			"a plank on a log": {log, mote.Body{Shape: plank, Spin: vec{Z: 0.3}}},
			"a ball in a bowl": {s.round(vec{Y: 0.4}, 0.5, true), mote.Body{Shape: s.round(vec{}, 0.1, false), Velocity: vec{X: 0.2}, Spin: vec{Z: -2}}},
			"a yoke on a ridge": {ridge, mote.Body{
				Shapes: []mote.Shape{plank, s.box(vec{X: -0.3, Y: -0.15}, weight), s.box(vec{X: 0.3, Y: -0.15}, weight)}, Spin: vec{Z: 0.3}, Velocity: vec{X: 0.03},
			}},
		} {
			for _, step := range []float64{1.0 / 30, 1.0 / 120} {
				l := s.lab(t, mote.Config{Gravity: earth, Step: step})
				l.wall(c.wall)
				c.body.Friction = 0.9
				l.solid(c.body)
				peak := func(seconds float64) (most float64) {
					for range int(seconds / step) {
						l.step(1)
						most = max(most, l.stats().KineticEnergy)
					}
					return most
				}
				first := peak(2)
				l.run(6)
				atMost(t, fmt.Sprintf("%s at a step of %.3g: the later peak over the first", name, step), peak(2)/first, 1.05)
			}
		}
	})
}

// So many make a large island, which finds its contacts in another way.
func TestSmoothBodiesDoNotSloshHigherInABowl(t *testing.T) {
	atUnitScale(t, []int{2}, func(t *testing.T, s setting) {
		for _, push := range []float64{0, 0.3} {
			l := s.lab(t, mote.Config{Gravity: earth})
			l.wall(s.round(vec{}, 1.1, true))
			for i := range 64 {
				at := vec{X: push - 0.385 + 0.11*float64(i%8), Y: -0.75 + 0.11*float64(i/8)}
				l.solid(mote.Body{Shape: s.round(at, 0.04+0.002*float64(i%7), false)})
			}
			l.run(3)
			settled := l.energy()
			l.run(6)
			atMost(t, fmt.Sprintf("the gain of energy, when let go %g off the middle", push), l.energy()-settled, 0)
		}
	})
}

func TestADeadCrateDoesNotBounceOnPebbles(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, mass := range []float64{30, 300, 3000} {
			for _, drop := range []float64{0.3, 2} {
				l := s.lab(t, mote.Config{Gravity: earth})
				l.floor()
				pebble := l.material(mote.Material{Radius: mote.Fixed(0.05), Mass: mote.Fixed(1), Friction: 0.5, RollingFriction: 0.2})
				for corner := range 2 * (s.dims - 1) {
					l.add(pebble, s.vec(0.3*float64(corner%2)-0.15, 0.05, 0.3*float64(corner/2)-0.15), vec{})
				}
				h := l.solid(mote.Body{Shape: s.box(vec{Y: 0.25 + drop}, vec{X: 0.5, Y: 0.3, Z: 0.5}), Mass: mass, Friction: 0.5})
				rebound := 0.0
				for range 90 {
					l.step(1)
					rebound = max(rebound, l.state(h).Velocity.Y)
				}
				what := fmt.Sprintf("%g pebbles' mass, from %g m", mass, drop)
				atMost(t, what+": its rebound over its landing speed", rebound/math.Sqrt(2*9.81*drop), 0.1)
				near(t, what+": its height", l.state(h).Position.Y, 0.25, 0.015)
			}
		}
	})
}
