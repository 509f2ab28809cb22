package contact

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// A linker is what one thread needs to make contacts.
type linker struct {
	finder   finder
	packer   packer
	memories []int32 // of each pair, or none
	loose    []int32 // the pairs that are not both packed, usual and inelastic
}

// A contact is the fields of a kernel's batch that all contacts have.
type contact = [kernel.TurnZ + 1]float32

func (b *block) contact(pair int) *contact { return (*contact)(b.batches[b.contacts[pair]:]) }

// link fills in the contacts of a block's pairs.
func (s *Solver) link(b *block, l *linker) {
	l.memories = particles.Resize(l.memories, len(b.pairs))
	s.recallPairs(l.memories, b.pairs)
	s.linkUsual(b, l)
	if s.dims == 3 {
		s.linkDepth(b, l.memories)
	}
	if s.rolling {
		s.linkRolling(b, l.memories)
	}
	if s.in.Walls.Space.Wraps() {
		s.wrapOffsets(b)
	}
	b.tangled = false
	for i := 0; i < len(b.pairs) && len(s.InitialOverlap) > 0; i++ {
		if m := l.memories[i]; m != none && s.InitialOverlap[m] > 0 {
			b.contact(i)[kernel.Distance] -= s.InitialOverlap[m]
			b.tangled = true
		}
	}
	for _, i := range l.loose {
		s.linkLoose(b, int(i), l.memories[i])
	}
}

// warmScale returns what turns a remembered impulse into one for these substeps.
func (s *Solver) warmScale() float32 { return float32(s.h / s.Seconds) }

// linkUsual fills in contacts as if all were within a pile of the usual surface, and lists those that are not.
func (s *Solver) linkUsual(b *block, l *linker) {
	seats, batches, places, memories := s.seats, b.batches, b.contacts[:len(b.pairs)], l.memories[:len(b.pairs)]
	normals, turns, scale := s.Normal, s.Turn[2][:len(s.Normal)], s.warmScale()
	friction, floats := float32(s.usual.Friction), uint32(s.floats)
	loose := l.loose[:0]
	for i, p := range b.pairs {
		x, y, at := &seats[p.a], &seats[p.b], int(places[i])
		c := (*contact)(batches[at : at+len(contact{}) : at+len(contact{})])
		c[kernel.BodyA], c[kernel.BodyB] = math.Float32frombits(uint32(p.a)*floats), math.Float32frombits(uint32(p.b)*floats)
		c[kernel.Distance], c[kernel.Mass], c[kernel.Friction] = x.radius+y.radius, 1/(x.inverseMass+y.inverseMass), friction
		c[kernel.OffsetX], c[kernel.OffsetY] = x.at[0]-y.at[0], x.at[1]-y.at[1]
		c[kernel.Quiet] = math.MaxFloat32 // within a pile, nothing bounces
		c[kernel.Normal], c[kernel.TurnZ] = 0, 0
		if m := int(memories[i]); uint(m) < uint(len(normals)) {
			c[kernel.Normal], c[kernel.TurnZ] = normals[m]*scale, turns[m]*scale
		}
		if (x.marks&y.marks^packed)&packed|(x.marks|y.marks)&(unusual|elastic) != 0 {
			loose = append(loose, int32(i))
		}
	}
	l.loose = loose
}

func (s *Solver) linkDepth(b *block, memories []int32) {
	scale := s.warmScale()
	for i, p := range b.pairs {
		c := (*[kernel.TurnY + 1]float32)(b.batches[b.contacts[i]:])
		c[kernel.OffsetZ], c[kernel.TurnX], c[kernel.TurnY] = s.seats[p.a].at[2]-s.seats[p.b].at[2], 0, 0
		if m := memories[i]; m != none {
			c[kernel.TurnX], c[kernel.TurnY] = s.Turn[0][m]*scale, s.Turn[1][m]*scale
		}
	}
}

func (s *Solver) linkRolling(b *block, memories []int32) {
	gain, scale := collide.SpinGain(s.dims), s.warmScale()
	inverseInertia := func(x *seat) float64 { return float64(x.inverseMass) / (float64(x.radius) * float64(x.radius)) }
	for i, p := range b.pairs {
		c, x, y, m := b.batches[b.contacts[i]:], &s.seats[p.a], &s.seats[p.b], memories[i]
		c[kernel.RollLimit] = float32(s.between(x, y).Rolling) * (x.radius / (x.radius + y.radius) * y.radius)
		c[kernel.RollMass] = float32(1 / (gain * (inverseInertia(x) + inverseInertia(y))))
		known, side := m != none && len(s.Roll[2]) > 0, scale
		if known && s.Other[m] != y.past {
			side = -scale
		}
		for axis := firstSpinAxis(s.dims); axis < 3; axis++ {
			if c[kernel.Roll[axis]] = 0; known {
				c[kernel.Roll[axis]] = s.Roll[axis][m] * side
			}
		}
	}
}

// firstSpinAxis returns the first of the axes that a ball can turn about.
func firstSpinAxis(dims int) int { return 2 * (3 - dims) }

// between returns the surface between two bodies.
func (s *Solver) between(x, y *seat) collide.Surface {
	if (x.marks|y.marks)&unusual == 0 {
		return s.usual
	}
	return s.in.Surfaces[x.material].Mix(s.in.Surfaces[y.material])
}

// wrapOffsets mends the contacts that cross a wrapping edge.
func (s *Solver) wrapOffsets(b *block) {
	for i, p := range b.pairs {
		if x, y := &s.seats[p.a], &s.seats[p.b]; (x.marks|y.marks)&singly != 0 {
			offset := s.in.Walls.Space.Nearest(fmath.FromFloats(x.at).Sub(fmath.FromFloats(y.at))).Floats()
			for axis := range s.dims {
				b.batches[int(b.contacts[i])+kernel.Offset[axis]] = offset[axis]
			}
		}
	}
}

// tangledShare of the distance at contact is the overlap past which a new contact gets an allowance.
const tangledShare = 0x1p-11

// linkLoose mends a contact that may bounce, have another surface, or begin with an overlap.
func (s *Solver) linkLoose(b *block, i int, memory int32) {
	p, c := b.pairs[i], b.contact(i)
	x, y := &s.seats[p.a], &s.seats[p.b]
	surface, inPile := s.between(x, y), x.marks&y.marks&packed != 0
	if c[kernel.Friction] = float32(surface.Friction); !inPile || surface.Restitution >= 1 {
		c[kernel.Quiet] = max(x.quiet, y.quiet) * quietShare(surface.Restitution)
	}
	if inPile || s.first > 0 || (x.marks|y.marks)&waiting != 0 || memory != none && (s.Normal[memory] > 0 || len(s.InitialOverlap) > 0 && s.InitialOverlap[memory] > 0) {
		return
	}
	offset, contact := s.listedOffset(b.batches[b.contacts[i]:]), float64(c[kernel.Distance])
	if tangled := contact * (1 - tangledShare); offset.Dot(offset) >= tangled*tangled {
		return
	}
	// If the balls' own motion can have made the overlap, now or in the last step, the spring should answer it.
	velocities, overlap := (*particles.Vectors)(&s.index.Paths.Vel), contact-offset.Len()
	if memory != none && overlap <= (s.Overlap+nearShare)*2*float64(min(x.radius, y.radius)) {
		return
	}
	if !s.forced || overlap > velocities.At(int(p.a)).Sub(velocities.At(int(p.b))).Len()*s.in.Rules.Step {
		c[kernel.Distance] -= float32(overlap)
		b.tangled = true
	}
}

// listedOffset returns the vector from a contact's second body to its first, as it was listed.
func (s *Solver) listedOffset(c []float32) Vec {
	offset := Vec{X: float64(c[kernel.OffsetX]), Y: float64(c[kernel.OffsetY])}
	if s.dims == 3 {
		offset.Z = float64(c[kernel.OffsetZ])
	}
	return offset
}

// quietShare returns the share of the speed that a resting ball gathers in a step
// below which meeting another is no impact. Elastic balls must bounce at far less.
func quietShare(restitution float64) float32 {
	if restitution == 1 {
		return 1.0 / 64
	}
	return 0.75
}
