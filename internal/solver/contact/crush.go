package contact

import (
	"slices"

	"github.com/mote-engine/mote/internal/collide"
)

// crushShare of a diameter is the overlap, with a ball or a moving wall, that tells of crushing.
const crushShare = 0.2

// overloaded reports whether the stiffness is at one of its limits.
func (s *Solver) overloaded() bool {
	return s.Stiffness == usualSubsteps || s.Stiffness >= mostStiffness(len(s.rows))
}

// crushed reports whether the last round left a ball crushed. Less overlap tells of that when
// the load wants stiffer springs than there are.
func (s *Solver) crushed() bool {
	return s.Overlap > crushShare || s.overloaded() && s.Overlap > softShare
}

// speedBounds is the most that the bodies and the walls near them have, as a step begins.
type speedBounds struct {
	speed, wallSpeed, mass float64
	crushed                bool // whether any body was then, or has been since
}

// mayCrush reports whether a moving wall or too great a load can crush a body and free it again, unseen.
func (s *Solver) mayCrush() bool { return s.in.Walls.AnyColliderMoves() || s.overloaded() }

// measureSpeedBounds adds to what the statistics found, if any body may be crushed.
func (s *Solver) measureSpeedBounds() {
	for i, most := 0, &s.speedBounds; i < len(s.rows) && s.mayCrush(); i++ {
		// limitSpeeds allows a rim twice the speed. Counting all of it here would double the limit from step to step.
		most.speed = max(most.speed, s.spinOf(s.rows[i]).Len()*float64(s.radius[i])/2)
		most.wallSpeed = max(most.wallSpeed, float64(s.forceOf(int32(i)).wallSpeed))
		most.mass = max(most.mass, float64(s.mass[i]))
	}
}

// limitSpeeds keeps crushed bodies from being shot out by the loads that have built up on them.
// None may end faster than forces, a closing wedge, and impacts by the fastest and heaviest can make it.
// While any is crushed, those no longer add up, or speeds would climb from step to step.
func (s *Solver) limitSpeeds() {
	most := &s.speedBounds
	if !most.crushed && !s.mayCrush() {
		return
	}
	crushed := most.crushed || slices.ContainsFunc(s.blocks, s.wallInsideBody)
	wedge := float64(collide.CrushGain * most.wallSpeed)
	limit := max(most.speed, wedge)
	for i, row := range s.rows {
		if s.in.Bonds.Has(row) { // a spring or a whip may speed it up
			continue
		}
		if !crushed {
			gain := 2.0 // of an elastic impact by a far heavier body
			if !s.anyStuck {
				gain = 2 * most.mass / (most.mass + float64(s.mass[i]))
			}
			limit = float64(most.speed*(0.5+gain)) + wedge
		}
		v := s.in.Balls.Vel.At(int(row))
		spin := s.spinOf(row)
		radius := float64(s.radius[i])
		if own := limit + float64(s.forceOf(int32(i)).restingSpeed); v.Dot(v) > own*own || spin.Dot(spin)*radius*radius > 4*own*own {
			s.setMotion(row, collide.Limited(v, own), collide.Limited(spin, 2*own/radius))
		}
	}
}

// wallInsideBody reports whether a moving wall has passed into any of a block's bodies.
func (s *Solver) wallInsideBody(b *block) bool {
	for i := range b.walls {
		if c := &b.walls[i]; c.crushing || c.wall.piece.Moves() && !c.wall.piece.IsOneWay() && c.gap < -2*crushShare*float64(s.bodies[c.slot].radius) {
			return true
		}
	}
	return false
}
