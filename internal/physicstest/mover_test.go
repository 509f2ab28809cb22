package physicstest

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/mote-engine/mote"
)

// slab returns a wall across x, of some thickness or none.
func (s setting) slab(from, to float64) mote.Shape {
	if from == to && s.dims == 2 {
		return mote.Segment{From: vec{X: from, Y: -5}, To: vec{X: to, Y: 5}}
	}
	return mote.Box{Min: s.vec(from, -5, -5), Max: s.vec(to, 5, 5)}
}

// home returns p in the frame that a collider was given in.
func (l *lab) home(h mote.ColliderHandle, p vec) vec {
	at := slices.Collect(l.ColliderTransforms(h))[0]
	p = p.Sub(at.Origin.Scale(1 / l.scale))
	return vec{X: p.Dot(at.Axes[0]), Y: p.Dot(at.Axes[1]), Z: p.Dot(at.Axes[2])}
}

func (l *lab) grains(radius float64) mote.MaterialName {
	return l.material(mote.Material{Radius: mote.Range{Min: 0.85 * radius, Max: radius}, Mass: mote.Fixed(1), Restitution: 0.3, Friction: 0.5})
}

func TestPaddleSendsAnElasticBallOffAtTwiceItsSpeed(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		for _, kind := range kinds {
			for _, u := range []float64{0.7, 500} {
				for _, driven := range []bool{false, true} {
					l := s.lab(t, mote.Config{})
					ball := l.add(l.body(kind, 0.1, 1), vec{X: 0.5}, vec{})
					paddle := mote.Collider{Shape: s.slab(0, 0)}
					if !driven {
						paddle.Motion.Velocity = vec{X: u}
					}
					h := l.collider(paddle)
					for step := 1.0; step <= 60; step++ {
						if driven {
							l.must(l.MoveCollider(h, mote.Pose{Offset: vec{X: u * step / 60 * s.scale}}))
						}
						l.step(1)
					}
					what := fmt.Sprintf("a %s's, at %g, driven %t,", kind, u, driven)
					nearVec(t, what+" velocity", l.get(ball).Velocity, vec{X: 2 * u}, 1e-4*u)
					within(t, what+" place", l.get(ball).Position.X, 0.5+2*(u-0.4), 1e-4)
				}
			}
		}
	})
}

func TestPaddleStrikesABallThatRestsOnAFloor(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		for _, u := range []float64{1, 40} {
			l := s.lab(t, mote.Config{Gravity: earth})
			l.collider(mote.Collider{Shape: mote.Plane{Normal: vec{Y: 1}}, Restitution: new(0.0)})
			l.collider(mote.Collider{Shape: s.slab(0, 0), Motion: mote.Motion{Velocity: vec{X: u}, Start: 0.505}})
			ball := l.add(l.body(mote.Ball, 0.1, 1), vec{X: 0.3, Y: 0.1}, vec{})
			l.run(1)
			nearVec(t, "its velocity", l.get(ball).Velocity, vec{X: 2 * u}, 1e-3*u)
		}
	})
}

func TestTurningPaddleStrikesWithItsSpeedAtThatPoint(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		for _, kind := range kinds {
			for _, driven := range []bool{false, true} {
				const spin, arm, radius = 30, 2, 0.01
				l := s.lab(t, mote.Config{})
				ball := l.add(l.body(kind, radius, 1), vec{X: -arm}, vec{})
				paddle := mote.Collider{Shape: s.slab(0, 0)}
				if !driven {
					paddle.Motion.Spin = vec{Z: spin}
				}
				h := l.collider(paddle)
				for step := 1.0; step <= 4; step++ {
					if driven {
						l.must(l.MoveCollider(h, mote.Pose{Rotate: vec{Z: spin * step / 60 * 180 / math.Pi}}))
					}
					l.step(1)
				}
				within(t, "its speed", l.get(ball).Velocity.Len(), 2*spin*math.Sqrt(arm*arm-radius*radius), 1e-4)
			}
		}
	})
}

func TestBeltDragsByFriction(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		const friction = 0.2
		l := s.lab(t, mote.Config{Gravity: earth})
		l.collider(mote.Collider{Shape: mote.Plane{Normal: vec{Y: 1}}, Friction: new(friction), Motion: mote.Motion{Velocity: vec{X: 2}}})
		spark, ball := l.add(l.body(mote.Spark, 0.1, 0), vec{Y: 0.1}, vec{}), l.add(l.body(mote.Ball, 0.1, 0), vec{X: 1, Y: 0.1}, vec{})
		l.run(0.2)
		within(t, "a slipping spark's speed", l.get(spark).Velocity.X, -friction*earth.Y*0.2, 0.01)
		within(t, "a slipping ball's speed", l.get(ball).Velocity.X, -friction*earth.Y*0.2, 0.02)
		l.run(2)
		within(t, "a carried spark's speed", l.get(spark).Velocity.X, 2, 1e-5)
		inertia := 2 / float64(s.dims+2)
		within(t, "a rolling ball's speed", l.get(ball).Velocity.X, 2*inertia/(1+inertia), 0.01)
	})
}

func TestNothingClingsToAFloorThatDropsAway(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		for _, kind := range kinds {
			l := s.lab(t, mote.Config{Gravity: earth})
			l.collider(mote.Collider{Shape: mote.Plane{Normal: vec{Y: 1}}, Motion: mote.Motion{Velocity: vec{Y: 2}, Stop: new(1.0)}})
			h := l.add(l.body(kind, 0.1, 0), vec{Y: 0.1}, vec{})
			l.run(0.5)
			near(t, "its height on the lift", l.get(h).Position.Y, 1.1, 1e-3)
			l.run(0.7)
			near(t, "its height in flight", l.get(h).Position.Y, 2.1+2*0.2+earth.Y*0.02, 5e-3)
		}
	})
}

func TestTurningDrumKeepsEveryGrain(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		for _, spin := range []float64{1.5, 25} {
			l := s.lab(t, mote.Config{Gravity: earth})
			walls := mote.Box{Min: s.vec(-0.5, -0.5, -0.12), Max: s.vec(0.5, 0.5, 0.12), Hollow: true}
			drum := l.collider(mote.Collider{Shape: walls, Motion: mote.Motion{Spin: vec{Z: spin}}})
			walls.Hollow = false
			l.scatter(l.grains(0.03), 100, walls, 0)
			l.scatter(l.material(mote.Material{Kind: mote.Spark, Restitution: 0.3, Friction: 0.4}), 20, walls, 1)
			l.scatter(l.body(mote.Spark, 0, 0), 20, walls, 1)
			for range 20 {
				l.run(0.1)
				for _, p := range l.all() {
					at := l.home(drum, p.Position)
					atMost(t, "a particle's reach", max(math.Abs(at.X), math.Abs(at.Y), math.Abs(at.Z)+0.38)+p.Radius/2, 0.5+1e-4)
					atMost(t, "a particle's speed", p.Velocity.Len(), 2*spin+6)
				}
			}
		}
	})
}

func TestRoughDrumLiftsItsGrains(t *testing.T) {
	t.Parallel()
	l := plane2.lab(t, mote.Config{Gravity: earth})
	l.collider(mote.Collider{Shape: mote.Circle{Radius: 0.5, Hollow: true}, Motion: mote.Motion{Spin: vec{Z: 1}}})
	l.scatter(l.grains(0.02), 250, mote.Circle{Radius: 0.48}, 0)
	l.run(2)
	var center vec
	for range 30 { // the bed rises and slumps
		l.run(0.1)
		for _, p := range l.all() {
			center = center.Add(p.Position)
			atMost(t, "a grain's reach", p.Position.Len()+p.Radius*0.9, 0.5)
		}
	}
	tilt := math.Atan2(center.X, -center.Y) * 180 / math.Pi
	near(t, "the bed's mean tilt in degrees", tilt, 27, 10) // without friction it is 0
}

func TestFastPointsStayInThinWallsThatMove(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		motions := []mote.Motion{
			{Velocity: s.vec(40, -7, 3), Start: 0.11, Stop: new(0.43)},
			{Spin: vec{X: float64(s.dims-2) * 4, Z: 9}},
			{Velocity: vec{X: 1}, Spin: vec{Z: -2}, Oscillate: mote.Oscillation{Amplitude: vec{Y: 0.3}, Period: 0.07}},
		}
		for _, motion := range motions {
			for _, speed := range []float64{1, 1000} {
				l := s.lab(t, mote.Config{Gravity: earth})
				var shape mote.Shape = mote.Box{Min: vec{X: -1, Y: -0.2, Z: -0.2}, Max: vec{X: 1, Y: 0.2, Z: 0.2}, Hollow: true}
				inside := func(p vec) bool { return math.Abs(p.X) < 1 && max(math.Abs(p.Y), math.Abs(p.Z)) < 0.2 }
				if s.dims == 2 { // with a corner of 11°
					shape = mote.Polyline{{X: -1, Y: -0.2}, {X: 1}, {X: -1, Y: 0.2}, {X: -1, Y: -0.2}}
					inside = func(p vec) bool { return p.X > -1 && math.Abs(p.Y) < (1-p.X)/10 }
				}
				h := l.collider(mote.Collider{Shape: shape, Motion: motion})
				start := l.round(vec{X: -0.7}, 0.12, false)
				for _, restitution := range []float64{0, 0.6, 1} {
					l.scatter(l.body(mote.Spark, 0, restitution), 4, start, speed)
					l.scatter(l.body(mote.Ball, 0.01, restitution), 2, start, speed)
				}
				for step := range 30 {
					l.step(1)
					for _, p := range l.all() {
						if !inside(l.home(h, p.Position)) {
							t.Fatalf("at speed %g, in step %d of %+v, %+v is out", speed, step, motion, p)
						}
					}
				}
			}
		}
	})
}

func TestPistonCrushesCalmly(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		// Down to a quarter of the grains' own volume; and through the floor, then back.
		strokes := []mote.Motion{
			{Velocity: vec{Y: -0.5}, Stop: new(1.1)},
			{Oscillate: mote.Oscillation{Amplitude: vec{Y: -0.62}, Period: 4}, Stop: new(2.0)},
		}
		for k, stroke := range strokes {
			bounds := &mote.Bounds{Min: s.vec(0, 0, 0), Max: s.vec(0.6, 1, 0.2)}
			l := s.lab(t, mote.Config{Gravity: earth, Bounds: bounds})
			l.collider(mote.Collider{Shape: mote.Plane{Point: vec{Y: 0.6}, Normal: vec{Y: -1}}, Motion: stroke})
			l.scatter(l.grains(0.025), 70*s.dims*s.dims/4, mote.Box{Max: s.vec(0.6, 0.55, 0.2)}, 0)
			l.scatter(l.body(mote.Spark, 0.01, 0.5), 10, mote.Box{Max: s.vec(0.6, 0.55, 0.2)}, 0)
			count, fastest := l.Len(), 0.0
			for range 150 {
				l.step(1)
				for _, p := range l.all() {
					fastest = max(fastest, p.Velocity.Len())
					atLeast(t, "a height", p.Position.Y, p.Radius*0.999)
				}
			}
			atMost(t, fmt.Sprint("the greatest speed in stroke ", k), fastest, 5) // a fall from the top gives 3.3
			atMost(t, "the final rms speed", rmsSpeed(l.all()), 0.3)
			near(t, "the count", float64(l.Len()), float64(count), 0)
			for _, p := range l.all() {
				atMost(t, "a height at the end", p.Position.Y, []float64{0.05, 0.6}[k])
			}
		}
	})
}

func TestCrushedElasticParticlesStayFinite(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, kind := range kinds {
			l := s.lab(t, mote.Config{})
			l.wall(s.slab(1, 1))
			l.collider(mote.Collider{Shape: s.slab(0, 0), Motion: mote.Motion{Velocity: vec{X: 1}}})
			material := l.body(kind, 0.1, 1)
			l.add(material, vec{X: 0.5}, vec{})
			l.add(material, vec{X: 0.8}, vec{})
			l.run(2)
			for _, p := range l.all() {
				atMost(t, "a crushed particle's x", p.Position.X, 1)
				atMost(t, "its speed", p.Velocity.Len(), 30) // compression alone gives over 10
			}
		}
	})
}

// Random walls sweep through a fixed, thin container, and crush what is in it.
func TestMoversPushNothingThroughAFixedWall(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		seeds := uint64(15)
		if testing.Short() {
			seeds = 3
		}
		for seed := range seeds {
			d, l := s.dice(seed), s.lab(t, mote.Config{Gravity: earth})
			room := mote.Box{Min: s.vec(-1, -1, -1), Max: s.vec(1, 1, 1), Hollow: true}
			l.wall([]mote.Shape{room, l.round(vec{}, 1, true)}[seed%2])
			for range 2 {
				at, half := d.gaussian().Scale(0.5), s.vec(d.between(0, 1.5), max(0, d.between(-0.2, 0.2)), 2)
				l.collider(mote.Collider{
					Shape: []mote.Shape{mote.Box{Min: at.Sub(half), Max: at.Add(half)}, l.round(at, 0.4, seed%3 == 0)}[d.IntN(2)],
					Motion: mote.Motion{
						Spin: vec{Z: d.between(-4, 4)}, Oscillate: mote.Oscillation{Amplitude: d.direction(), Period: d.between(1, 3)},
					},
				})
			}
			for _, kind := range kinds {
				radius := map[mote.Kind]float64{mote.Ball: 0.05}[kind]
				material := l.material(mote.Material{Kind: kind, Radius: mote.Fixed(radius), Restitution: d.between(0, 0.7), Friction: max(0, d.between(-0.3, 0.6))})
				l.scatter(material, 20, l.round(vec{}, 0.9, false), 2)
			}
			fastest := 0.0
			for range 120 {
				l.step(1)
				for _, p := range l.all() {
					at := p.Position
					if reach := []float64{max(math.Abs(at.X), math.Abs(at.Y), math.Abs(at.Z)), at.Len()}[seed%2]; !(reach < 1) {
						t.Fatalf("seed %d: %+v is out", seed, p)
					}
					fastest = max(fastest, p.Velocity.Len())
				}
			}
			// The walls reach 12, and a closing wedge multiplies that.
			atMost(t, fmt.Sprint("the greatest speed with seed ", seed), fastest, 120)
		}
	})
}
