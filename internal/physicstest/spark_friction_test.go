package physicstest

import (
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

func TestSparkHoldsBelowTheFrictionAngleAndSlidesAbove(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		const friction = 0.5 // 26.6°
		for _, degrees := range []float64{25, 28, 50} {
			l := s.lab(t, mote.Config{Gravity: earth})
			normal := polar(1, 90+degrees)
			l.wall(mote.Plane{Normal: normal})
			h := l.add(l.material(mote.Material{Kind: mote.Spark, Radius: mote.Fixed(0.05), Friction: friction}), normal.Scale(0.05), vec{})
			l.run(0.5)
			before := l.get(h)
			l.run(1)
			after := l.get(h)
			if a := -earth.Y * (-normal.X - friction*normal.Y); a > 0 {
				within(t, "its acceleration", after.Velocity.Sub(before.Velocity).Len(), a, 0.005)
			} else if after.Position != before.Position || after.Velocity != (vec{}) {
				t.Errorf("it creeps from %v to %v, at %v", before.Position, after.Position, after.Velocity)
			}
		}
	})
}

func TestSlidingSparkStopsWhereCoulombSays(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{Gravity: earth, Bounds: &mote.Bounds{Min: s.vec(-9, 0, -9), Max: s.vec(9, 9, 9), Friction: new(0.3)}})
		v := s.vec(3, 0, 1)
		h := l.add(l.body(mote.Spark, 0, 0), vec{}, v)
		l.run(2)
		nearVec(t, "its place", l.get(h).Position, v.Scale(v.Len()/(2*0.3*-earth.Y)), 2e-3)
		nearVec(t, "its velocity", l.get(h).Velocity, vec{}, 0)
	})
}

func TestFrictionInASparksImpact(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		for _, along := range []float64{0.2, 3} {
			l := s.lab(t, mote.Config{})
			l.wall(mote.Plane{Normal: vec{Y: 1}})
			h := l.add(l.material(mote.Material{Kind: mote.Spark, Restitution: 0.5, Friction: 0.2}), vec{Y: 0.1}, vec{X: along, Y: -2})
			l.run(0.2)
			nearVec(t, "its velocity", l.get(h).Velocity, vec{X: math.Max(0, along-0.2*1.5*2), Y: 1}, 1e-5)
		}
	})
}

func TestSparksComeToRestInARoughBowl(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{Gravity: earth})
		l.wall(l.round(vec{}, 1, true))
		l.scatter(l.material(mote.Material{Kind: mote.Spark, Restitution: 0.3, Friction: 0.3}), 50, l.round(vec{}, 0.9, false), 3)
		l.run(6)
		for _, p := range l.all() {
			nearVec(t, "a velocity", p.Velocity, vec{}, 0)
			atMost(t, "the slope under one", math.Hypot(p.Position.X, p.Position.Z)/-p.Position.Y, 0.301)
		}
	})
}
