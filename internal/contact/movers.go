package contact

import (
	"slices"

	"github.com/mote-engine/mote/internal/geom"
)

// measureMovers sets the motion of a body's moving walls over the substep from now.
//
// Two rigid walls that close on a body cannot both hold, and their loads would grow without
// end. So the earlier, which moves, stops pushing and passes into it.
func (s *Solver) measureMovers(contacts []wallContact, p Vec, radius, now float64) {
	for i := len(contacts) - 1; i >= 0; i-- {
		c := &contacts[i]
		if !c.piece.Moves() {
			continue
		}
		rates := c.piece.MeanRates(now, s.h)
		c.carry, c.whirl = rates.VelocityAt(p), rates.Spin.Scale(radius)
		for j := i + 1; j < len(contacts); j++ {
			other := &contacts[j]
			if other.idle || c.normal.Dot(other.normal) > geom.Opposed || c.piece.MovesWith(other.piece) {
				continue
			}
			room := max(c.gap+other.gap, 0) / s.h
			if excess := c.carry.Sub(other.carry).Dot(c.normal) - room; excess > 0 {
				c.carry, c.crushing = c.carry.AddScaled(c.normal, -excess), true
			}
			c.gap = max(c.gap, -max(other.gap, 0))
		}
	}
}

// A pace is the most that the bodies and the walls near them have, as a step begins.
type pace struct{ speed, haste, mass float64 }

// measurePace measures the bodies, if a wall may crush them.
func (s *Solver) measurePace() (most pace) {
	for i := 0; i < len(s.bodies) && s.in.Walls.Moves(); i++ {
		b := &s.bodies[i]
		most.speed = max(most.speed, b.v.Len(), float64(b.spin.Len()*float64(b.radius)))
		most.haste, most.mass = max(most.haste, b.haste), max(most.mass, 1/float64(b.inverseMass))
	}
	return most
}

// crushShare of a diameter is the overlap, with a ball or a moving wall, that tells of crushing.
const crushShare = 0.2

// limitSpeeds keeps crushed bodies from being shot out by the loads that have built up on them.
// None may end faster than forces, a closing wedge, and impacts by the fastest and heaviest can make it.
// While any is crushed, those no longer add up, or speeds would climb from step to step.
func (s *Solver) limitSpeeds(most pace) {
	if !s.in.Walls.Moves() {
		return
	}
	crushed, wedge := s.Overlap > crushShare || slices.ContainsFunc(s.blocks, s.sunk), float64(geom.CrushGain*most.haste)
	for i := range s.bodies {
		b := &s.bodies[i]
		limit := max(most.speed, wedge)
		if !crushed {
			limit = float64(most.speed*(0.5+2*most.mass/(most.mass+1/float64(b.inverseMass)))) + wedge
		}
		limit += float64(b.press.Len() * s.in.Rules.Step)
		b.v, b.spin = geom.Limited(b.v, limit), geom.Limited(b.spin, 2*limit/float64(b.radius))
	}
}

// sunk reports whether a moving wall has passed into any of a block's bodies.
func (s *Solver) sunk(b *block) bool {
	for i := range b.walls {
		if c := &b.walls[i]; c.crushing || c.piece.Moves() && c.gap < -2*crushShare*float64(s.seats[c.slot].radius) {
			return true
		}
	}
	return false
}
