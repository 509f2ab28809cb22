package contact

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// wallContacts is the constraint that keeps a ball out of a wall, with friction. All are in the rigid group.
type wallContacts struct{}

// A wallContact is a body and a wall that it touches, or soon may. Its impulses are divided by the body's mass.
type wallContact struct {
	slot     int32
	wall     wallBody
	tracker  collide.Tracker
	surface  collide.Surface
	normal   Vec
	gap      float64
	simple   bool // whether the wall is passive
	idle     bool // whether it sits out this substep
	passing  bool // whether the wall is one-way, and lets it through
	crushing bool // whether it has given way in this round, to a wall that faces it

	// These are the impulses of the last substep: along the normal, of friction, and of rolling friction on the rim.
	load           float64
	friction, roll Vec
	// These are what they add up to, on the body's velocity and on its rim.
	deltaV, deltaRim Vec
}

// A wallBody is the second body of a wall contact. The contact is solved in its frame, and gives it the reaction
// to every impulse. A collider has infinite mass, so the reaction is measured, but does not change its motion.
type wallBody struct {
	piece *collide.Piece
	// velocity is that of the wall at the ball's centre in this substep, and rim its spin × the ball's radius.
	velocity, rim Vec
	// reaction is the momentum that it has got in this round, and moment the angular momentum, over the ball's mass, if it measures force.
	reaction, moment Vec
}

// slides reports whether the wall's surface may have a velocity.
func (w *wallBody) slides() bool { return w.piece.Moves() || w.piece.IsBelt() }

// passive reports whether the wall stands still, and stops a ball on any side.
func (w *wallBody) passive() bool { return !w.slides() && !w.piece.IsOneWay() }

// react gives a contact's wall, if it measures force, the reaction to a change of the motion of a body at p.
func (s *Solver) react(c *wallContact, p, deltaV, deltaRim Vec, now float64) {
	if w := &c.wall; w.piece.MeasuresForce() {
		w.reaction = w.reaction.Sub(deltaV)
		spin := deltaRim.Scale(float64(s.bodies[c.slot].radius) / collide.SpinGain(s.dims))
		w.moment = w.moment.Sub(p.Sub(w.piece.TorqueOrigin(now)).Cross(deltaV)).Sub(spin)
	}
}

func (wallContacts) prepare(s *Solver, block int, _ *scratch) { s.prepareWalls(s.blocks[block]) }

func (wallContacts) warmStart(s *Solver, b *block, g group) {
	if g == rigidGroup {
		s.warmStartWalls(b)
	}
}

func (wallContacts) solve(s *Solver, b *block, g group, substep int) {
	if g == rigidGroup {
		s.solveWalls(b, substep)
	}
}

func (wallContacts) storeImpulses(s *Solver, b *block, g group) {
	if g == rigidGroup {
		s.storeWallImpulses(b)
	}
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
		walls := s.in.Walls.At(body.material, s.timeOf(s.first)+half)
		walls.BothSides = true
		walls.SkipsAwakeBodies = true
		walls.WithinDuring(middle, reach, half, func(piece *collide.Piece, gap float64, normal Vec) bool {
			own := s.in.Surfaces[body.material]
			c := particles.Grow(&b.walls)
			*c = wallContact{}
			c.slot = slot
			c.wall.piece = piece
			c.simple = c.wall.passive()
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
		if m := s.cachedWall(body.owner, c.wall.piece.Key); m != nil {
			scale := s.h / s.Seconds * float64(body.inverseMass)
			_, c.normal = c.tracker.GapAt(c.wall.piece, s.positionOf(c.slot), float64(body.radius), s.timeOf(s.first))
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

// storeWallImpulses keeps the impulses of a block's contacts with walls, tallies them, and logs the walls' reactions.
func (s *Solver) storeWallImpulses(b *block) {
	b.wallImpulses = b.wallImpulses[:0]
	for i := range b.walls {
		c := &b.walls[i]
		body := &s.bodies[c.slot]
		body.flags |= nearWall
		mass := 1 / float64(body.inverseMass)
		if c.wall.reaction != (Vec{}) || c.wall.moment != (Vec{}) {
			b.log.Push(c.wall.piece.Collider, c.wall.reaction.Scale(mass), c.wall.moment.Scale(mass))
		}
		if c.load > 0 || c.gap < 0 && !c.passing {
			tally := s.free[int(c.slot)*s.floats:]
			tally[holds] = 1
			tally[wallLoad] += float32(c.load / float64(body.inverseMass))
		}
		if c.load > 0 {
			b.wallImpulses = append(b.wallImpulses, WallImpulse{
				Key:    c.wall.piece.Key,
				Owner:  c.slot,
				Normal: float32(c.load * mass),
				Turn:   c.normal.Cross(c.friction).Scale(mass).Floats(),
				Roll:   c.roll.Scale(mass * float64(body.radius) / collide.SpinGain(s.dims)).Floats(),
			})
		}
	}
}
