package physicstest

import (
	"testing"

	"github.com/mote-engine/mote"
)

// stickTo throws a ball of radius 0.1 from a point at the collider named "glue", and waits until it has stuck.
func (l *lab) stickTo(from, velocity vec) mote.ParticleHandle {
	glue := l.material(mote.Material{Radius: mote.Fixed(0.1), Mass: mote.Fixed(1), OnHit: []mote.Action{{Stick: true, With: "glue"}}})
	ball := l.add(glue, from, velocity)
	l.run(0.2)
	return ball
}

func TestAStuckBallPassesItsLoadToItsWall(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, level := range []float64{0, 0.37, -5} {
			l := s.lab(t, mote.Config{Gravity: earth})
			floor := l.collider(mote.Collider{Name: "glue", Shape: mote.Plane{Point: vec{Y: level}, Normal: vec{Y: 1}}})
			l.stickTo(vec{Y: level + 0.2}, vec{Y: -3})
			l.add(l.material(mote.Material{Radius: mote.Fixed(0.1), Mass: mote.Fixed(2)}), vec{Y: level + 0.31}, vec{})
			l.run(1)
			nearVec(t, "the force on the floor", l.meanForce(20, floor), earth.Scale(2), 1e-3)
		}
	})
}

func TestAStuckBallPassesAnImpactToItsWall(t *testing.T) {
	l := plane2.lab(t, mote.Config{Step: 0.01})
	floor := l.collider(mote.Collider{Name: "glue", Shape: mote.Plane{Normal: vec{Y: 1}}})
	l.stickTo(vec{Y: 0.2}, vec{Y: -3})
	ball := l.add(l.material(mote.Material{Radius: mote.Fixed(0.1), Mass: mote.Fixed(2), Restitution: 1}), vec{X: 0.1, Y: 1}, vec{Y: -2})
	impulse := l.meanForce(100, floor)
	nearVec(t, "the momentum that the floor got", impulse, vec{Y: -2}.Sub(l.get(ball).Velocity).Scale(2), 1e-4)
	atMost(t, "its part along y", impulse.Y, -1)
}

func TestAMovingWallPassesOverAStuckBall(t *testing.T) {
	l := plane2.lab(t, mote.Config{})
	l.collider(mote.Collider{Name: "glue", Shape: mote.Plane{Normal: vec{Y: 1}}})
	ball := l.stickTo(vec{Y: 0.2}, vec{Y: -3})
	before := l.get(ball).Position
	bat := l.collider(mote.Collider{Name: "bat", Shape: mote.Circle{Center: vec{X: -1, Y: 0.1}, Radius: 0.05}, Motion: mote.Motion{Velocity: vec{X: 1}}})
	nearVec(t, "the force on the wall", l.meanForce(90, bat), vec{}, 0)
	nearVec(t, "the ball", l.get(ball).Position, before, 0)
}
