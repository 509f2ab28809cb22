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
	simple   bool // whether the wall is fixed, and not gauged
	idle     bool // whether it sits out this substep
	crushing bool // whether it has given way in this round, to a wall that faces it
	// A moving wall's velocity at the body's centre, and its spin × the body's radius.
	wallVelocity, wallSpin Vec

	// What it did in the last substep: along the normal, by friction, and to
	// the rim by rolling friction; and the sums on the velocity and the rim.
	load             float64
	friction, roll   Vec
	deltaV, deltaRim Vec
	given            Vec // all that a gauged wall has added to the velocity in this round
}

// prepareWalls lists a block's contacts with walls, each body's together. Moving walls
// come first, so that fixed ones have the last word on a body that is crushed.
func (s *Solver) prepareWalls(b *block) {
	b.walls = b.walls[:0]
	half := float64((s.in.Rules.Step - s.timeOf(s.first)) / 2)
	for slot := range kernel.Rows(s.index.NearWall) {
		if slot < b.from || slot >= b.to || s.bodies[slot].is(stuck) {
			continue
		}
		body := &s.bodies[slot]
		v := (*particles.Vectors)(&s.index.Paths.Vel).At(int(slot))
		reach := float64(s.index.Paths.Reach[slot]) + float64(v.Len()*half)
		middle := fmath.FromFloats(body.origin).AddScaled(v, half)
		s.in.Walls.At(body.material, s.timeOf(s.first)+half).WithinDuring(middle, reach, half, func(piece *collide.Piece, gap float64, normal Vec) bool {
			own := s.in.Surfaces[body.material]
			c := particles.Grow(&b.walls)
			*c = wallContact{}
			c.piece, c.slot, c.simple = piece, slot, !piece.Moves() && !piece.MeasuresForce()
			c.surface = collide.Surface{Restitution: piece.Restitution(own.Restitution), Friction: piece.Friction(own.Friction), Rolling: own.Rolling}
			c.tracker.Begin(piece, middle, float64(body.radius), gap, normal)
			return true
		})
	}
}

func (s *Solver) warmStartWalls(b *block) {
	for i := range b.walls {
		c := &b.walls[i]
		body := &s.bodies[c.slot]
		if m := s.cachedWall(body.owner, c.piece.Key); m != nil {
			scale := s.h / s.Seconds * float64(body.inverseMass)
			_, c.normal = c.tracker.GapAt(c.piece, s.positionOf(c.slot), float64(body.radius), s.timeOf(s.first))
			c.load = float64(m.Normal) * scale
			c.friction = fmath.FromFloats(m.Turn).Cross(c.normal).Scale(scale)
			c.roll = fmath.FromFloats(m.Roll).Scale(scale * collide.SpinGain(s.dims) / float64(body.radius))
			c.sumImpulses(collide.SpinGain(s.dims))
			s.add(s.velocity, c.slot, c.deltaV, c.deltaRim)
		}
	}
}

func (c *wallContact) sumImpulses(gain float64) {
	c.deltaV = c.friction.AddScaled(c.normal, c.load)
	c.deltaRim = c.roll.AddScaled(c.normal.Cross(c.friction), -gain)
}
