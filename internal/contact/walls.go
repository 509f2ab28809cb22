package contact

import (
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/geom"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/store"
)

// A wallContact is a body and a wall that it touches, or soon may.
// Its impulses are divided by the body's mass.
type wallContact struct {
	piece    *geom.Piece
	slot     int32
	surface  geom.Surface
	normal   Vec
	gap      float64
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

const (
	// wallPasses is how often the walls of a body that has several are solved in turn.
	wallPasses = 4
	// wallPushShare of its radius is the most that a body is moved out of a wall in a step.
	wallPushShare = 0.5
	// seamShare of its radius is how far a wall may rise above the plane of a nearer one
	// and still be the same surface.
	seamShare = 0x1p-12
)

// linkWalls lists a block's contacts with walls, each body's together. Moving walls
// come first, so that fixed ones have the last word on a body that is crushed.
func (s *Solver) linkWalls(b *block) {
	b.walls = b.walls[:0]
	half := float64((s.in.Rules.Step - s.timeOf(s.first)) / 2)
	for slot := range kernel.Rows(s.index.Walled) {
		if slot < b.from || slot >= b.to {
			continue
		}
		seat, v := &s.seats[slot], (*store.Vectors)(&s.index.Paths.Vel).At(int(slot))
		reach := float64(s.index.Paths.Reach[slot]) + float64(v.Len()*half)
		s.in.Walls.At(seat.material, s.timeOf(s.first)+half).Soon(fmath.FromFloats(seat.at).AddScaled(v, half), reach, half, func(piece *geom.Piece, _ float64, _ Vec) bool {
			own := s.in.Surfaces[seat.material]
			b.walls = append(b.walls, wallContact{
				piece: piece, slot: slot,
				surface: geom.Surface{Restitution: piece.Restitution(own.Restitution), Friction: piece.Friction(own.Friction), Rolling: own.Rolling},
			})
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
			_, c.normal = c.piece.GapAt(s.at(c.slot), s.timeOf(s.first))
			c.load, c.grip = float64(m.Normal)*scale, fmath.FromFloats(m.Turn).Cross(c.normal).Scale(scale)
			c.roll = fmath.FromFloats(m.Roll).Scale(scale * geom.SpinGain(s.dims) / float64(seat.radius))
			c.total(geom.SpinGain(s.dims))
			s.add(s.velocity, c.slot, c.pushed, c.spun)
		}
	}
}

func (c *wallContact) total(gain float64) {
	c.pushed, c.spun = c.grip.AddScaled(c.normal, c.load), c.roll.AddScaled(c.normal.Cross(c.grip), -gain)
}

// solveWalls solves a block's walls for a substep.
func (s *Solver) solveWalls(b *block, substep int) {
	for contacts := b.walls; len(contacts) > 0; {
		n := 1
		for n < len(contacts) && contacts[n].slot == contacts[0].slot {
			n++
		}
		if !s.seats[contacts[0].slot].is(waiting) {
			s.solveBody(&b.log, contacts[:n], substep)
		}
		contacts = contacts[n:]
	}
}

// solveBody solves the walls of one body.
func (s *Solver) solveBody(log *event.Log, contacts []wallContact, substep int) {
	slot, gain := contacts[0].slot, geom.SpinGain(s.dims)
	seat, p := &s.seats[slot], s.at(slot)
	radius := float64(seat.radius)
	v, rim := s.read(s.velocity, slot)
	now := s.timeOf(substep)
	active := measureWalls(contacts, p, radius, now)
	if contacts[0].piece.Moves() {
		s.measureMovers(contacts, p, radius, now)
	}
	perSecond, passes := 1/s.h, 1
	for pass := 0; pass < passes; pass++ {
		for i := range contacts {
			c := &contacts[i]
			parting := v.Sub(c.carry).Dot(c.normal)
			if c.load == 0 && (c.idle || parting+float64(max(c.gap, 0)*perSecond) >= 0) {
				continue
			}
			if active > 1 {
				passes = wallPasses
			}
			v, rim = v.Sub(c.carry), rim.Sub(c.whirl) // into the wall's frame
			if !c.idle && pass == 0 {
				kick, spin := s.strikeWall(log, c, p, v, rim, substep)
				v, rim = v.Add(kick), rim.Add(spin)
				s.add(s.free, slot, kick, spin)
				c.gauge(kick)
			}
			// Take back the last answer, and give a new one.
			v, rim = v.Sub(c.pushed), rim.Sub(c.spun)
			if c.load = max(0, -v.Dot(c.normal)-float64(max(c.gap, 0)*perSecond)); c.idle {
				c.load = 0
			}
			c.resist(v, rim, gain)
			c.total(gain)
			if v, rim = v.Add(c.pushed), rim.Add(c.spun); c.piece.Moves() {
				v, rim = v.Add(c.carry), rim.Add(c.whirl)
			}
		}
	}
	for i := range contacts {
		c := &contacts[i]
		if c.gauge(c.pushed); c.gap < 0 && !c.idle {
			// Moving it, not pushing it, leaves it no speed to be shot away with.
			s.setMoved(slot, s.moved(slot).AddScaled(c.normal, min(-c.gap, wallPushShare*radius/float64(s.substeps))))
		}
	}
	s.write(s.velocity, slot, v, rim)
}

func (c *wallContact) gauge(change Vec) {
	if c.piece.Gauged() {
		c.given = c.given.Add(change)
	}
}

// resist sets the friction and the rolling friction, for a body that moves so without them.
func (c *wallContact) resist(v, rim Vec, gain float64) {
	// The torque limit is Rolling × radius × load, and a torque over the radius spins the rim by gain.
	gripLimit, rollLimit := float64(c.surface.Friction*c.load), float64(c.surface.Rolling*c.load*gain)
	if rollLimit > 0 {
		// If both can hold, the body stops dead.
		c.grip = v.AddScaled(c.normal, -v.Dot(c.normal)).Neg()
		c.roll = geom.Limited(rim.AddScaled(c.normal.Cross(geom.Limited(c.grip, gripLimit)), -gain).Neg(), rollLimit)
	} else {
		c.roll = Vec{}
	}
	c.grip = geom.Grip(geom.Slip(c.normal, v, rim.Add(c.roll)), 1, gain, gripLimit)
}

// measureWalls sets the contacts' gaps and normals, and returns how many are not idle.
//
// A wall whose nearest point is no higher than the plane of a nearer wall is idle.
// Otherwise the end of the next segment of a flat floor would be a bump.
func measureWalls(contacts []wallContact, p Vec, radius, now float64) (active int) {
	for i := range contacts {
		c := &contacts[i]
		c.gap, c.normal = c.piece.GapAt(p, now)
		c.gap -= radius
		// A ball within rounding of a wall lies on it, and can be truly still.
		if blur := 0x1p-22 * (radius + p.Abs().Dot(c.normal.Abs())); c.gap < blur && c.gap > -blur {
			c.gap = 0
		}
	}
	for i := range contacts {
		c := &contacts[i]
		c.idle = false
		for j := range contacts {
			other := &contacts[j]
			facing := c.normal.Dot(other.normal)
			nearer := other.gap < c.gap || other.gap == c.gap && j < i
			if nearer && facing > 0 && c.piece.MovesWith(other.piece) && float64((c.gap+radius)*facing) >= other.gap+float64(radius*(1-seamShare)) {
				c.idle = true
				break
			}
		}
		if !c.idle {
			active++
		}
	}
	return active
}

// strikeWall returns what an impact on the wall does to the velocity and the rim, if this is one.
// Both are relative to the wall.
func (s *Solver) strikeWall(log *event.Log, c *wallContact, p, v, rim Vec, substep int) (kick, spin Vec) {
	seat := &s.seats[c.slot]
	speed, restitution := -v.Dot(c.normal), c.surface.Restitution
	if (c.load > 0 || seat.is(packed)) && restitution < 1 || speed*s.h < c.gap {
		return Vec{}, Vec{}
	}
	body := s.index.Row[c.slot]
	// Other balls may be pressing it on the wall, whatever way its own weight acts.
	press := -float64(seat.quiet) / s.in.Rules.Step
	if c.load == 0 && restitution == 1 {
		press = min(s.driveOf(body).press.Dot(c.normal), press/64)
	}
	// Speed that its neighbours' lasting contacts gave it just now is no impact.
	own, _ := s.read(s.free, c.slot)
	if !s.in.Rules.Struck(min(speed, -own.Sub(c.carry).Dot(c.normal)), press) || speed <= stillShare*v.Abs().Sum() {
		return Vec{}, Vec{}
	}
	log.WallHits++
	if s.impacts[body]++; s.impacts[body] <= s.quota {
		time := max(c.gap, 0) / speed
		log.Hits = append(log.Hits, event.Hit{
			Time: s.timeOf(substep) + time, A: s.idOf(c.slot), MaterialA: seat.material, B: c.piece.Collider, Wall: true, Normal: c.normal, Speed: speed,
			Point: p.AddScaled(v.Add(c.carry), time).AddScaled(c.normal, -float64(seat.radius)), Impulse: (1 + restitution) * speed / float64(seat.inverseMass),
		})
	}
	if restitution == 0 || s.in.Rules.Lasting(restitution*speed, press, restitution) {
		return Vec{}, Vec{}
	}
	change, gain := float64((1+restitution)*speed), geom.SpinGain(s.dims)
	grip := geom.Grip(geom.Slip(c.normal, v, rim), 1, gain, c.surface.Friction*change)
	return grip.AddScaled(c.normal, change), c.normal.Cross(grip).Scale(-gain)
}
