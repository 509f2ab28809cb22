package contact

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/event"
)

const (
	// wallPasses is how often the walls of a body that has several are solved in turn.
	wallPasses = 4
	// wallPushShare of its radius is the most that a body is moved out of a wall in a step.
	wallPushShare = 0.5
	// seamShare of its radius is how far a wall may rise above the plane of a nearer one
	// and still be the same surface.
	seamShare = 0x1p-12
)

// solveWalls solves a block's walls for a substep.
func (s *Solver) solveWalls(b *block, substep int) {
	for contacts := b.walls; len(contacts) > 0; {
		n := 1
		for n < len(contacts) && contacts[n].slot == contacts[0].slot {
			n++
		}
		if c := &contacts[0]; !s.bodies[c.slot].is(pending) && (n > 1 || !c.simple || !s.solveSimpleWall(c)) {
			s.solveBodyWalls(&b.log, contacts[:n], substep)
		}
		contacts = contacts[n:]
	}
}

// solveSimpleWall is solveBodyWalls for the usual case: one passive wall, and no impact. It reports whether this is that case.
func (s *Solver) solveSimpleWall(c *wallContact) bool {
	body := &s.bodies[c.slot]
	p := s.positionOf(c.slot)
	radius := float64(body.radius)
	gap, normal := c.tracker.GapAt(c.wall.piece, p, radius, 0)
	c.gap = snapGap(gap-radius, radius, p, normal)
	c.normal = normal
	v, rim := s.read(s.velocity, c.slot)
	room := 0.0
	if c.gap > 0 {
		room = c.gap / s.h
	}
	if c.load > 0 || v.Dot(normal)+room < 0 {
		if c.load == 0 && !body.absorbs(-v.Dot(normal)) || c.surface.Restitution >= 1 {
			return false
		}
		v, rim = c.solve(v, rim, room, collide.SpinGain(s.dims))
		s.write(s.velocity, c.slot, v, rim)
		s.react(c, p, c.deltaV, c.deltaRim, 0)
	}
	if c.gap < 0 {
		s.moveOut(c)
	}
	return true
}

// solve takes the contact's old impulses out of a body's motion, finds new ones, and applies those.
// The body may approach the wall at the speed room, which closes the gap in one substep.
func (c *wallContact) solve(v, rim Vec, room, gain float64) (Vec, Vec) {
	v, rim = v.Sub(c.deltaV), rim.Sub(c.deltaRim)
	c.load = -v.Dot(c.normal) - room
	if !(c.load > 0) || c.idle {
		c.load = 0
		c.friction = Vec{}
		c.roll = Vec{}
		c.deltaV = Vec{}
		c.deltaRim = Vec{}
		return v, rim
	}
	c.solveFriction(v, rim, gain)
	c.sumImpulses(gain)
	return v.Add(c.deltaV), rim.Add(c.deltaRim)
}

// moveOut lessens a body's overlap with a wall. Moving it, not pushing it, leaves it no speed to be shot away with.
func (s *Solver) moveOut(c *wallContact) {
	s.setDisplacement(c.slot, s.displacementOf(c.slot).AddScaled(c.normal, min(-c.gap, wallPushShare*float64(s.bodies[c.slot].radius)/float64(s.substeps))))
}

// snapGap returns 0 for a gap that is within rounding of it, so that a ball can lie truly still on a wall.
func snapGap(gap, radius float64, p, normal Vec) float64 {
	if blur := 0x1p-22 * (radius + p.Abs().Dot(normal.Abs())); gap < blur && gap > -blur {
		return 0
	}
	return gap
}

// solveBodyWalls solves the walls of one body.
func (s *Solver) solveBodyWalls(log *event.Log, contacts []wallContact, substep int) {
	slot := contacts[0].slot
	gain := collide.SpinGain(s.dims)
	body := &s.bodies[slot]
	p := s.positionOf(slot)
	radius := float64(body.radius)
	v, rim := s.read(s.velocity, slot)
	now := s.timeOf(substep)
	active := measureWalls(contacts, p, radius, now)
	if contacts[0].wall.piece.Moves() {
		s.measureMovingWalls(contacts, p, radius, now)
	}
	addBelts(contacts, now)
	perSecond, passes := 1/s.h, 1
	for pass := 0; pass < passes; pass++ {
		for i := range contacts {
			c := &contacts[i]
			parting := v.Sub(c.wall.velocity).Dot(c.normal)
			if c.load == 0 && (c.idle || parting+float64(max(c.gap, 0)*perSecond) >= 0) {
				continue
			}
			if active > 1 {
				passes = wallPasses
			}
			v, rim = v.Sub(c.wall.velocity), rim.Sub(c.wall.rim) // into the wall's frame
			if !c.idle && pass == 0 {
				kick, spin := s.resolveWallImpact(log, c, p, v, rim, substep)
				v, rim = v.Add(kick), rim.Add(spin)
				s.add(s.free, slot, kick, spin)
				s.react(c, p, kick, spin, now)
			}
			v, rim = c.solve(v, rim, float64(max(c.gap, 0)*perSecond), gain)
			if c.wall.slides() {
				v, rim = v.Add(c.wall.velocity), rim.Add(c.wall.rim)
			}
		}
	}
	for i := range contacts {
		c := &contacts[i]
		s.react(c, p, c.deltaV, c.deltaRim, now)
		// A ball that is still coming through a one-way wall needs no help.
		comingThrough := c.wall.piece.IsOneWay() && c.load == 0 && v.Sub(c.wall.velocity).Dot(c.normal) > 0
		if c.gap < 0 && !c.idle && !comingThrough {
			s.moveOut(c)
		}
	}
	s.write(s.velocity, slot, v, rim)
}

// solveFriction sets the friction and the rolling friction, given how the body would move without them.
func (c *wallContact) solveFriction(v, rim Vec, gain float64) {
	// The torque limit is Rolling × radius × load, and a torque over the radius spins the rim by gain.
	frictionLimit := float64(c.surface.Friction * c.load)
	rollLimit := float64(c.surface.Rolling * c.load * gain)
	if rollLimit > 0 {
		// If both can hold, the body stops dead.
		c.friction = v.AddScaled(c.normal, -v.Dot(c.normal)).Neg()
		c.roll = collide.Limited(rim.AddScaled(c.normal.Cross(collide.Limited(c.friction, frictionLimit)), -gain).Neg(), rollLimit)
	} else {
		c.roll = Vec{}
	}
	c.friction = collide.FrictionImpulse(collide.Slip(c.normal, v, rim.Add(c.roll)), 1, gain, frictionLimit)
}

// measureWalls sets the contacts' gaps and normals, and returns how many are not idle.
//
// A wall whose nearest point is no higher than the plane of a nearer wall is idle.
// Otherwise the end of the next segment of a flat floor would be a bump.
func measureWalls(contacts []wallContact, p Vec, radius, now float64) (active int) {
	for i := range contacts {
		c := &contacts[i]
		c.gap, c.normal = c.tracker.GapAt(c.wall.piece, p, radius, now)
		c.passing = !c.wall.piece.StopsAt(p, c.gap, c.normal, now)
		c.gap = snapGap(c.gap-radius, radius, p, c.normal)
	}
	for i := range contacts {
		c := &contacts[i]
		c.idle = c.passing
		for j := range contacts {
			other := &contacts[j]
			facing := c.normal.Dot(other.normal)
			nearer := other.gap < c.gap || other.gap == c.gap && j < i
			if !nearer || other.passing || facing <= 0 || !c.wall.piece.MovesWith(other.wall.piece) {
				continue
			}
			if float64((c.gap+radius)*facing) >= other.gap+float64(radius*(1-seamShare)) || c.tracker.Continues(c.wall.piece, other.wall.piece, j) {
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
