package physicstest

import (
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

func TestGatesOpenAndCloseOnTime(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, kind := range kinds {
			l := s.lab(t, mote.Config{Gravity: earth})
			l.collider(mote.Collider{Shape: mote.Plane{Normal: vec{Y: 1}}, Stop: new(0.5)})
			l.collider(mote.Collider{Shape: mote.Box{Min: s.vec(-9, -3, -9), Max: s.vec(9, -1, 9)}, Start: 1})
			h := l.add(l.body(kind, 0.1, 0), vec{Y: 0.1}, vec{})
			l.run(0.5)
			near(t, "its height on the gate", l.get(h).Position.Y, 0.1, 1e-5)
			l.run(0.5)
			near(t, "its height in the fall", l.get(h).Position.Y, 0.1+earth.Y/8, 0.02)
			l.run(0.5)
			near(t, "its height on the solid that appeared round it", l.get(h).Position.Y, -0.9, 1e-4)
		}
	})
}

func TestSievePassesOtherMaterials(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, kind := range kinds {
			for _, motion := range []mote.Motion{{}, {Velocity: vec{X: 0.1}}} {
				l := s.lab(t, mote.Config{Gravity: earth, Bounds: s.cube(1, mote.EdgeWall)})
				before, coarse := l.body(kind, 0.1, 0), l.body(kind, 0.1, 0)
				l.collider(mote.Collider{Shape: mote.Plane{Normal: vec{Y: 1}}, Materials: []mote.MaterialName{coarse}, Motion: motion})
				l.add(before, vec{X: -0.5, Y: 0.5}, vec{})
				l.add(coarse, vec{Y: 0.5}, vec{})
				l.add(l.body(kind, 0.1, 0), vec{X: 0.5, Y: -0.5}, vec{})
				l.run(1.5)
				for i, p := range l.all() {
					near(t, "a height", p.Position.Y, []float64{-0.9, 0.1, -0.9}[i], 1e-4)
				}
			}
		}
	})
}

func TestRepeatActsAsItsCopies(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, motion := range []mote.Motion{{}, {Spin: vec{Z: 3}}} {
			run := func(add func(*lab)) []mote.Particle {
				l := s.lab(t, mote.Config{})
				add(l)
				spark := l.body(mote.Spark, 0, 1)
				for i := range 40 {
					l.add(spark, vec{X: float64(i)/16 - 0.3, Y: 2}, vec{Y: -3})
				}
				l.run(1)
				atLeast(t, "the hits", float64(l.Stats().WallHits), 25)
				return l.all()
			}
			peg := func(at vec) mote.Shape {
				return mote.Box{Min: at.Sub(s.vec(0.25, 0.125, 1)), Max: at.Add(s.vec(0.25, 0.125, 1))}
			}
			got := run(func(l *lab) {
				l.collider(mote.Collider{Shape: peg(vec{}), Motion: motion, Repeat: []mote.Repeat{{Count: 3, Offset: vec{X: 1}}, {Count: 2, Offset: vec{X: 0.5, Y: 1}}}})
			})
			want := run(func(l *lab) {
				for _, at := range []vec{{}, {X: 1}, {X: 2}, {X: 0.5, Y: 1}, {X: 1.5, Y: 1}, {X: 2.5, Y: 1}} {
					l.collider(mote.Collider{Shape: peg(at), Motion: motion})
				}
			})
			for i := range want {
				nearVec(t, "a spark", got[i].Position, want[i].Position, 1e-4)
			}
		}
	})
}

func TestFunnelLetsOutOnlyThroughItsEnds(t *testing.T) {
	atEveryScale(t, []int{3}, func(t *testing.T, s setting) {
		for _, motion := range []mote.Motion{{}, {Spin: vec{Y: 3}}} {
			l := s.lab(t, mote.Config{Gravity: earth, Bounds: &mote.Bounds{Min: vec{X: -2, Z: -2}, Max: vec{X: 2, Y: 1, Z: 2}}})
			l.collider(mote.Collider{Shape: mote.Cone{From: vec{Y: -0.1}, To: vec{Y: 1.1}, Radii: [2]float64{0.1, 1.3}}, Motion: motion})
			start := mote.Sphere{Center: vec{Y: 0.6}, Radius: 0.35}
			l.scatter(l.grains(0.04), 80, start, 2)
			l.scatter(l.body(mote.Ball, 0.01, 1), 3, start, 500)
			l.scatter(l.body(mote.Spark, 0, 1), 20, start, 500)
			l.scatter(l.body(mote.Spark, 0, 0), 20, start, 3)
			for range 20 {
				l.run(0.1)
				for _, p := range l.all() {
					atMost(t, "a reach past the wall", math.Hypot(p.Position.X, p.Position.Z)-p.Position.Y-0.2, -p.Radius/2)
				}
			}
		}
	})
}

func TestSparkOrbitsInAFunnel(t *testing.T) {
	atEveryScale(t, []int{3}, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{Gravity: earth})
		l.wall(mote.Cone{To: vec{Y: 2}, Radii: [2]float64{0, 2}})
		h := l.add(l.body(mote.Spark, 0, 0), vec{X: 1, Y: 1.0001}, vec{Z: math.Sqrt(-earth.Y)}) // v² = g h
		l.run(3)
		near(t, "its height", l.get(h).Position.Y, 1, 0.03)
	})
}

func TestBallTooLargeForAFunnelRestsInIt(t *testing.T) {
	atEveryScale(t, []int{3}, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{Gravity: earth})
		l.wall(mote.Cone{To: vec{Y: 1}, Radii: [2]float64{0.1, 1.1}})
		h := l.add(l.material(mote.Material{Radius: mote.Fixed(0.2), Friction: 0.3, RollingFriction: 0.1}), vec{X: 0.2, Y: 0.8, Z: 0.1}, vec{})
		l.run(4)
		nearVec(t, "its place", l.get(h).Position, vec{Y: 0.2*math.Sqrt2 - 0.1}, 2e-3)
		atMost(t, "its speed", l.get(h).Velocity.Len(), 0.01)
	})
}

func TestParticlesArePlacedEvenlyOnACone(t *testing.T) {
	t.Parallel()
	cone := mote.Cone{To: vec{Y: 2}, Radii: [2]float64{1, 3}}
	for _, layout := range []mote.Placement{{Count: new(4000)}, {Spacing: 0.08}} {
		l := space3.lab(t, mote.Config{})
		layout.Material, layout.In = l.body(mote.Spark, 0, 0), cone
		l.place(layout)
		low := 0.0
		for _, p := range l.all() {
			near(t, "a distance from the axis", math.Hypot(p.Position.X, p.Position.Z), 1+p.Position.Y, 1e-5)
			if p.Position.Y < 1 {
				low++
			}
		}
		near(t, "the share on the narrow half", low/float64(l.Len()), 3.0/8, 0.025)
	}
}
