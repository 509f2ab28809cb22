package physicstest

import (
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

func (l *lab) glue(kind mote.Kind) mote.MaterialName {
	return l.material(mote.Material{Kind: kind, Radius: mote.Fixed(0.03), OnHit: []mote.Action{{Stick: true}}})
}

func turned(p vec, radians float64) vec {
	sin, cos := math.Sincos(radians)
	return vec{X: p.X*cos - p.Y*sin, Y: p.X*sin + p.Y*cos, Z: p.Z}
}

func TestStuckParticlesRideTheirWall(t *testing.T) {
	const spin = 1.3
	drift := vec{X: 0.4, Y: 0.1}
	atEveryScale(t, both, func(t *testing.T, s setting) {
		for _, kind := range everyKind {
			l := s.lab(t, mote.Config{Gravity: earth})
			box := mote.Box{Min: s.vec(-1, -1, -1), Max: s.vec(1, 1, 1), Hollow: true}
			l.collider(mote.Collider{Shape: box, Motion: mote.Motion{Spin: vec{Z: spin}, Velocity: drift}})
			glue := l.glue(kind)
			for i := range 12 { // They fall in threes, so that balls stick to balls too.
				l.add(glue, vec{X: 0.3*float64(i/3) - 0.5, Y: 0.1 * float64(i%3)}, vec{})
			}
			l.run(1.5)
			local := func(p vec) vec { return turned(p.Sub(drift.Scale(l.Time())), -spin*l.Time()) }
			var places []vec
			for _, p := range l.all() {
				places = append(places, local(p.Position))
			}
			other := l.reloaded()
			l.run(3)
			for i, p := range l.all() {
				nearVec(t, "its place on the wall", local(p.Position), places[i], 1e-5)
				arm := p.Position.Sub(drift.Scale(l.Time()))
				nearVec(t, "its velocity", p.Velocity, drift.Add(vec{X: -arm.Y, Y: arm.X}.Scale(spin)), 0.03)
				atMost(t, "its distance from the middle", max(math.Abs(places[i].X), math.Abs(places[i].Y)), 1)
			}
			if other.run(3); other.Hash() != l.Hash() {
				t.Errorf("%s: a snapshot goes on differently", kind)
			}
		}
	})
}

func TestRidersFollowAWallThatIsMovedByHandUntilItGoes(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, kind := range everyKind {
			l := s.lab(t, mote.Config{})
			door := l.collider(mote.Collider{Shape: s.block(-1, -1, 1, 0)})
			rider := l.add(l.glue(kind), vec{Y: 0.2}, vec{Y: -2})
			l.run(1.5)
			start := l.get(rider).Position
			for _, to := range []mote.Pose{{Offset: vec{X: 0.5}}, {Offset: vec{X: 7, Y: 3}, Jump: true}, {Offset: vec{X: 7, Y: 2}}} {
				l.must(l.MoveCollider(door, to))
				l.step(1)
				nearVec(t, "the rider", l.get(rider).Position, start.Add(to.Offset), 1e-4)
			}
			l.must(l.RemoveCollider(door))
			l.step(5)
			nearVec(t, "the rider of a wall that is gone", l.get(rider).Position, start.Add(vec{X: 7, Y: 2}), 1e-4)
			nearVec(t, "its velocity", l.get(rider).Velocity, vec{}, 0)
		}
	})
}

func TestARiderKeepsToItsOwnCopy(t *testing.T) {
	l := plane2.lab(t, mote.Config{})
	l.collider(mote.Collider{Shape: mote.Circle{Radius: 0.5}, Motion: mote.Motion{Spin: vec{Z: 2}}, Repeat: []mote.Repeat{{Count: 3, Offset: vec{X: 2}}}})
	rider := l.add(l.glue(mote.Spark), vec{X: 4, Y: 0.73}, vec{Y: -2})
	l.run(1.1)
	nearVec(t, "the rider", l.get(rider).Position, turned(vec{Y: 0.53}, 2).Add(vec{X: 4}), 1e-3)
}

func TestARidingBallStrikesAsItsWallDoes(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{})
		l.collider(mote.Collider{Name: "glue", Shape: s.block(-9, -1, 9, 0), Motion: mote.Motion{Velocity: vec{X: 2}}})
		glue := l.material(mote.Material{Radius: mote.Fixed(0.1), Restitution: 1, OnHit: []mote.Action{{Stick: true, With: "glue"}}})
		l.add(glue, vec{Y: 0.2}, vec{Y: -3})
		ball := l.add(l.body(mote.Ball, 0.05, 1), vec{X: 1, Y: 0.1}, vec{})
		l.run(1)
		nearVec(t, "the ball's velocity", l.get(ball).Velocity, vec{X: 4}, 1e-2)
	})
}

func TestRidingBallsCarryAndPushRestingOnes(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{Gravity: earth})
		l.collider(mote.Collider{Name: "glue", Shape: mote.Plane{Normal: vec{Y: 1}}, Motion: mote.Motion{Velocity: vec{Y: 0.5}}})
		l.stickTo(vec{Y: 0.3}, vec{Y: -3})
		load := l.add(l.body(mote.Ball, 0.1, 0), vec{Y: 0.45}, vec{})
		l.run(1.8)
		nearVec(t, "a ball on a rider", l.get(load).Position, vec{Y: 1.3}, 0.01)
		nearVec(t, "its velocity", l.get(load).Velocity, vec{Y: 0.5}, 0.01)

		l = s.lab(t, mote.Config{Gravity: earth})
		l.wall(mote.Plane{Normal: vec{Y: 1}})
		l.collider(mote.Collider{Name: "glue", Shape: s.block(-2, 0.4, 2, 1), Motion: mote.Motion{Velocity: vec{X: 1}}})
		l.stickTo(vec{Y: 0.2}, vec{Y: 3})
		pushed := l.add(l.body(mote.Ball, 0.15, 0), vec{X: 0.8, Y: 0.15}, vec{})
		l.run(1.3)
		nearVec(t, "a ball before a rider", l.get(pushed).Velocity, vec{X: 1}, 0.05)
	})
}

func TestAFixedWallScrapesRidersOff(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, kind := range everyKind {
			l := s.lab(t, mote.Config{})
			l.collider(mote.Collider{Shape: s.block(-9, -1, 9, 0), Motion: mote.Motion{Velocity: vec{X: 2}}})
			l.wall(s.block(1, -1, 1.01, 1))
			l.add(l.glue(kind), vec{Y: 0.2}, vec{Y: -3})
			l.run(1.5)
			l.everywhere(string(kind), 1, func(p vec) bool { return p.X > 0.8 && p.X < 1 && p.Y > 0 })
		}
	})
}
