package contact

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// A wallContact is a body and a wall that it touches, or soon may.
// Its impulses are divided by the body's mass.
type wallContact struct {
	piece    *collide.Piece
	tracker  collide.Tracker
	slot     int32
	surface  collide.Surface
	normal   Vec
	gap      float64
	plain    bool // whether the wall is fixed, and not gauged
	idle     bool // whether it sits out this substep
	crushing bool // whether it has given way in this round, to a wall that faces it
	// A moving wall's velocity at the body's centre, and its spin × the body's radius.
	carry, whirl Vec

	// What it did in the last substep: along the normal, by friction, and to
	// the rim by rolling friction; and the sums on the velocity and the rim.
	load         float64
	grip, roll   Vec
	pushed, spun Vec
	given        Vec // all that a gauged wall has added to the velocity in this round
}

// linkWalls lists a block's contacts with walls, each body's together. Moving walls
// come first, so that fixed ones have the last word on a body that is crushed.
func (s *Solver) linkWalls(b *block) {
	b.walls = b.walls[:0]
	half := float64((s.in.Rules.Step - s.timeOf(s.first)) / 2)
	for slot := range kernel.Rows(s.index.Walled) {
		if slot < b.from || slot >= b.to || s.seats[slot].is(stuck) {
			continue
		}
		seat, v := &s.seats[slot], (*particles.Vectors)(&s.index.Paths.Vel).At(int(slot))
		reach := float64(s.index.Paths.Reach[slot]) + float64(v.Len()*half)
		middle := fmath.FromFloats(seat.at).AddScaled(v, half)
		s.in.Walls.At(seat.material, s.timeOf(s.first)+half).WithinDuring(middle, reach, half, func(piece *collide.Piece, gap float64, normal Vec) bool {
			own := s.in.Surfaces[seat.material]
			c := particles.Grow(&b.walls)
			*c = wallContact{}
			c.piece, c.slot, c.plain = piece, slot, !piece.Moves() && !piece.MeasuresForce()
			c.surface = collide.Surface{Restitution: piece.Restitution(own.Restitution), Friction: piece.Friction(own.Friction), Rolling: own.Rolling}
			c.tracker.Begin(piece, middle, float64(seat.radius), gap, normal)
			return true
		})
	}
}

func (s *Solver) warmWalls(b *block) {
	for i := range b.walls {
		c := &b.walls[i]
		seat := &s.seats[c.slot]
		if m := s.recallWall(seat.past, c.piece.Key); m != nil {
			scale := s.h / s.Seconds * float64(seat.inverseMass)
			_, c.normal = c.tracker.GapAt(c.piece, s.at(c.slot), float64(seat.radius), s.timeOf(s.first))
			c.load, c.grip = float64(m.Normal)*scale, fmath.FromFloats(m.Turn).Cross(c.normal).Scale(scale)
			c.roll = fmath.FromFloats(m.Roll).Scale(scale * collide.SpinGain(s.dims) / float64(seat.radius))
			c.total(collide.SpinGain(s.dims))
			s.add(s.velocity, c.slot, c.pushed, c.spun)
		}
	}
}

func (c *wallContact) total(gain float64) {
	c.pushed, c.spun = c.grip.AddScaled(c.normal, c.load), c.roll.AddScaled(c.normal.Cross(c.grip), -gain)
}
