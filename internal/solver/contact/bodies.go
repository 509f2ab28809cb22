package contact

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// A solverBody is a ball as the constraints see it. Its velocity and displacement are in slotFloats.
type solverBody struct {
	origin              [3]float32 // where its path starts, which its displacement is measured from
	radius, inverseMass float32
	restingSpeed        float32 // as its externalForce has it
	owner               int32   // its place among the State's owners, or none
	material            uint16
	flags               bodyFlags
}

const none = -1

type bodyFlags uint8

const (
	compressed    bodyFlags = 1 << iota // other balls press on it
	otherSurface                        // its surface differs from the first body's
	elastic                             // its restitution is 1
	filtered                            // it may refuse a contact
	searchedAlone                       // its contacts are among the extraPairs
	pending                             // the sweep hands it over later in the step
	stuck                               // it is static
	nearWall                            // a wall or a wrapping edge is near its path
)

func (s *solverBody) is(m bodyFlags) bool { return s.flags&m != 0 }

const (
	// touchShare of the distance at contact is the gap within which balls show as touching.
	touchShare = 0x1p-10
	// nearShare of it is the gap within which inelastic balls stay held, so that a
	// grain loose in its cage is not handed back and forth.
	nearShare = 0.05
)

// materialTraits is what the bodies of one material have in common.
type materialTraits struct {
	flags bodyFlags
	hold  float32 // as kernel.MeasureJob takes it
}

func (s *Solver) allocateBodies() {
	s.bodies = particles.Resize(s.bodies, len(s.rows))
	s.traits = particles.Resize(s.traits, len(s.in.Surfaces))
	s.commonSurface = s.in.Surfaces[s.in.Balls.Material[s.rows[0]]]
	for material, surface := range s.in.Surfaces {
		k := materialTraits{hold: 1 + nearShare}
		if surface.Restitution >= 1 {
			k = materialTraits{elastic, 1 - initialOverlapShare}
		}
		if surface != s.commonSurface {
			k.flags |= otherSurface
		}
		if s.in.Rules.Filter.Filtered(uint16(material)) {
			k.flags |= filtered
		}
		s.traits[material] = k
	}
	s.allocateFloats()
	s.ownerIndex.grow(s.in.Balls.Len())
}

// prepareBlockBodies puts a block's bodies in their slots.
func (s *Solver) prepareBlockBodies(_, piece int) {
	b := s.blocks[piece]
	s.fillBodies(b)
	if s.dims == 2 {
		s.startDiscs(b)
	} else {
		s.startSpheres(b)
	}
	for slot := b.from; slot < b.to && !s.forces.uniform; slot++ {
		s.writeForce(s.keeps[int(slot)*s.floats:], s.gains[int(slot)*s.floats:], s.forceOf(s.index.Row[slot]))
	}
	s.prepareIntegration(b)
	s.parkPending(b)
}

func (s *Solver) fillBodies(b *block) {
	balls := s.in.Balls
	bodies := s.bodies[b.from:b.to]
	b.movedRows = particles.Resize(b.movedRows, len(bodies))[:0]
	b.flags = 0
	for i, ball := range s.index.Row[b.from:b.to] {
		body := &bodies[i]
		row := s.rows[ball]
		mass := s.mass[ball]
		body.radius = s.radius[ball]
		body.inverseMass = 1 / mass
		body.material = balls.Material[row]
		body.owner = none
		traits := s.traits[body.material].flags
		flags := balls.Flags[row]
		if flags&(particles.Sensor|particles.Stuck) != 0 {
			traits |= filtered
			if flags&particles.Stuck != 0 {
				traits |= stuck
			}
		}
		switch owner := s.ownerIndex.ofRow[row]; {
		case flags&particles.Held == 0:
		case !s.isOwner(owner, balls.ID[row]):
			b.movedRows = append(b.movedRows, b.from+int32(i))
		default:
			body.owner = owner
			if s.Compressed[owner] {
				traits |= compressed
			}
		}
		body.flags, b.flags = traits, b.flags|traits
	}
}

// substepForce returns the external force on a ball, ready for the substeps.
func (s *Solver) substepForce(ball int32) *externalForce {
	d := s.forceOf(ball)
	if int(s.forceIndex[ball]) >= s.forces.shared {
		d.discretize(s.h)
	}
	return d
}

// startDiscs gives a block's bodies their floats for the first substep.
func (s *Solver) startDiscs(b *block) {
	paths := s.index.Paths.Rows(int(b.from), int(b.to))
	spin := s.in.Balls.Spin[2]
	bodies := s.bodies[b.from:b.to]
	first := 4 * int(b.from)
	for i, ball := range s.index.Row[b.from:b.to] {
		body := &bodies[i]
		d := s.substepForce(ball)
		at := first + 4*i
		body.origin[0] = paths.Pos[0][i]
		body.origin[1] = paths.Pos[1][i]
		body.origin[2] = 0
		body.restingSpeed = d.restingSpeed
		vx := float32(paths.Vel[0][i]*d.keep) + d.gain[0]
		vy := float32(paths.Vel[1][i]*d.keep) + d.gain[1]
		rim := float32(0)
		if spin != nil {
			rim = spin[s.rows[ball]] * body.radius
		}
		v := s.velocity[at : at+4 : at+4]
		free := s.free[at : at+4 : at+4]
		place := s.displacement[at : at+4 : at+4]
		v[0], v[1], v[2], v[3] = vx, vy, rim, body.inverseMass
		free[0], free[1], free[2], free[3] = vx, vy, rim, body.inverseMass
		place[0], place[1], place[2], place[3] = 0, 0, 1/body.radius, s.traits[body.material].hold
	}
}

// startSpheres is startDiscs for 3D.
func (s *Solver) startSpheres(b *block) {
	paths := &s.index.Paths
	spin := &s.in.Balls.Spin
	for slot := int(b.from); slot < int(b.to); slot++ {
		ball := s.index.Row[slot]
		body := &s.bodies[slot]
		d := s.substepForce(ball)
		v := (*[8]float32)(s.velocity[8*slot:])
		place := (*[8]float32)(s.displacement[8*slot:])
		for axis := range 3 {
			body.origin[axis] = paths.Pos[axis][slot]
			v[axis] = float32(paths.Vel[axis][slot]*d.keep) + d.gain[axis]
			v[4+axis] = 0
			if spin[axis] != nil {
				v[4+axis] = spin[axis][s.rows[ball]] * body.radius
			}
		}
		body.restingSpeed = d.restingSpeed
		v[3] = body.inverseMass
		v[7] = 1 / body.radius
		*place = [8]float32{}
		place[4], place[5] = v[7], s.traits[body.material].hold
	}
	copy(s.free[8*int(b.from):8*int(b.to)], s.velocity[8*int(b.from):])
}

func (s *Solver) rowOf(slot int32) int32 { return s.rows[s.index.Row[slot]] }

func (s *Solver) idOf(slot int32) uint64 { return s.in.Balls.ID[s.rowOf(slot)] }

// positionOf returns where the body in a slot is.
func (s *Solver) positionOf(slot int32) Vec {
	return fmath.FromFloats(s.bodies[slot].origin).Add(s.displacementOf(slot))
}
