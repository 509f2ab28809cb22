package contact

import "github.com/mote-engine/mote/internal/collide"

// measureMovingWalls sets the motion of a body's moving walls over the substep from now.
//
// Two rigid walls that close on a body cannot both hold, and their loads would grow without
// end. So the earlier, which moves, stops pushing and passes into it.
func (s *Solver) measureMovingWalls(contacts []wallContact, p Vec, radius, now float64) {
	for i := len(contacts) - 1; i >= 0; i-- {
		c := &contacts[i]
		if !c.wall.piece.Moves() {
			continue
		}
		rates := c.wall.piece.MeanRates(now, s.h)
		c.wall.velocity = rates.VelocityAt(p)
		c.wall.rim = rates.Spin.Scale(radius)
		for j := i + 1; j < len(contacts); j++ {
			other := &contacts[j]
			if c.passing || other.idle || c.normal.Dot(other.normal) > collide.Opposed || c.wall.piece.MovesWith(other.wall.piece) {
				continue
			}
			room := max(c.gap+other.gap, 0) / s.h
			if excess := c.wall.velocity.Sub(other.wall.velocity).Dot(c.normal) - room; excess > 0 {
				c.wall.velocity = c.wall.velocity.AddScaled(c.normal, -excess)
				c.crushing = true
			}
			c.gap = max(c.gap, -max(other.gap, 0))
		}
	}
}

// addBelts adds the sliding of their surfaces to the velocities of a body's walls.
func addBelts(contacts []wallContact, now float64) {
	for i := range contacts {
		w := &contacts[i].wall
		if !w.piece.IsBelt() {
			continue
		}
		if !w.piece.Moves() {
			w.velocity = Vec{}
		}
		w.velocity = w.velocity.Add(w.piece.BeltVelocity(contacts[i].normal, now))
	}
}
