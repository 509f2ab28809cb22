package contact

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// A scratch is what one thread needs to make contacts.
type scratch struct {
	rigid   []int // the coupled bodies near a ball
	finder  finder
	packer  packer
	cached  []int32 // of each pair, or none
	unusual []int32 // the pairs that are not both compressed, inelastic and of the common surface
}

// A contact is the fields of a kernel's batch that all contacts have.
type contact = [kernel.TurnZ + 1]float32

func (b *block) contact(pair int) *contact { return (*contact)(b.batches[b.contacts[pair]:]) }

// prepareContacts fills in the contacts of a block's pairs.
func (s *Solver) prepareContacts(b *block, l *scratch) {
	l.cached = particles.Resize(l.cached, len(b.pairs))
	s.findCached(l.cached, b.pairs)
	s.prepareCommon(b, l)
	if s.dims == 3 {
		s.prepareZ(b, l.cached)
	}
	if s.rolling {
		s.prepareRolling(b, l.cached)
	}
	if s.in.Walls.Space.Wraps() {
		s.wrapOffsets(b)
	}
	b.anyInitialOverlap = false
	for i := 0; i < len(b.pairs) && len(s.InitialOverlap) > 0; i++ {
		if m := l.cached[i]; m != none && s.InitialOverlap[m] > 0 {
			b.contact(i)[kernel.Distance] -= s.InitialOverlap[m]
			b.anyInitialOverlap = true
		}
	}
	for _, i := range l.unusual {
		s.prepareUnusual(b, int(i), l.cached[i])
	}
	s.preparePlastic(b, l.cached)
}

// warmScale returns what turns a cached impulse into one for these substeps.
func (s *Solver) warmScale() float32 { return float32(s.h / s.Seconds) }

// prepareCommon fills in contacts as if all were within a pile of the usual surface, and lists those that are not.
func (s *Solver) prepareCommon(b *block, l *scratch) {
	bodies := s.bodies
	batches := b.batches
	places := b.contacts[:len(b.pairs)]
	cached := l.cached[:len(b.pairs)]
	normals := s.Normal
	turns := s.Turn[2][:len(s.Normal)]
	scale := s.warmScale()
	friction := float32(s.commonSurface.Friction)
	floats := uint32(s.floats)
	unusual := l.unusual[:0]
	for i, p := range b.pairs {
		x := &bodies[p.a]
		y := &bodies[p.b]
		at := int(places[i])
		c := (*contact)(batches[at : at+len(contact{}) : at+len(contact{})])
		c[kernel.BodyA] = math.Float32frombits(uint32(p.a) * floats)
		c[kernel.BodyB] = math.Float32frombits(uint32(p.b) * floats)
		c[kernel.Distance] = x.radius + y.radius
		c[kernel.Mass] = 1 / (x.inverseMass + y.inverseMass)
		c[kernel.Friction] = friction
		c[kernel.OffsetX], c[kernel.OffsetY] = x.origin[0]-y.origin[0], x.origin[1]-y.origin[1]
		c[kernel.ImpactSpeed] = greaterMagnitude(x.restingSpeed, y.restingSpeed) * compressedImpactShare
		c[kernel.Normal], c[kernel.TurnZ] = 0, 0
		if m := int(cached[i]); uint(m) < uint(len(normals)) {
			c[kernel.Normal] = normals[m] * scale
			c[kernel.TurnZ] = turns[m] * scale
		}
		if (x.flags&y.flags^compressed)&compressed|(x.flags|y.flags)&(otherSurface|elastic) != 0 {
			unusual = append(unusual, int32(i))
		}
	}
	l.unusual = unusual
}

func (s *Solver) prepareZ(b *block, cached []int32) {
	scale := s.warmScale()
	for i, p := range b.pairs {
		c := (*[kernel.TurnY + 1]float32)(b.batches[b.contacts[i]:])
		c[kernel.OffsetZ] = s.bodies[p.a].origin[2] - s.bodies[p.b].origin[2]
		c[kernel.TurnX] = 0
		c[kernel.TurnY] = 0
		if m := cached[i]; m != none {
			c[kernel.TurnX], c[kernel.TurnY] = s.Turn[0][m]*scale, s.Turn[1][m]*scale
		}
	}
}

func (s *Solver) prepareRolling(b *block, cached []int32) {
	gain := collide.SpinGain(s.dims)
	scale := s.warmScale()
	inverseInertia := func(x *solverBody) float64 { return float64(x.inverseMass) / (float64(x.radius) * float64(x.radius)) }
	for i, p := range b.pairs {
		c := b.batches[b.contacts[i]:]
		x := &s.bodies[p.a]
		y := &s.bodies[p.b]
		m := cached[i]
		c[kernel.RollLimit] = float32(s.surfaceBetween(x, y).Rolling) * (x.radius / (x.radius + y.radius) * y.radius)
		c[kernel.RollMass] = float32(1 / (gain * (inverseInertia(x) + inverseInertia(y))))
		known := m != none && len(s.Roll[2]) > 0
		side := scale
		if known && s.Other[m] != y.owner {
			side = -scale
		}
		for axis := firstSpinAxis(s.dims); axis < 3; axis++ {
			c[kernel.Roll[axis]] = 0
			if known {
				c[kernel.Roll[axis]] = s.Roll[axis][m] * side
			}
		}
	}
}

// firstSpinAxis returns the first of the axes that a ball can turn about.
func firstSpinAxis(dims int) int { return 2 * (3 - dims) }

// surfaceBetween returns the surface between two bodies.
func (s *Solver) surfaceBetween(x, y *solverBody) collide.Surface {
	if (x.flags|y.flags)&otherSurface == 0 {
		return s.commonSurface
	}
	return s.in.Surfaces[x.material].Mix(s.in.Surfaces[y.material])
}

// wrapOffsets mends the contacts that cross a wrapping edge.
func (s *Solver) wrapOffsets(b *block) {
	for i, p := range b.pairs {
		if x, y := &s.bodies[p.a], &s.bodies[p.b]; (x.flags|y.flags)&searchedAlone != 0 {
			offset := s.in.Walls.Space.Nearest(fmath.FromFloats(x.origin).Sub(fmath.FromFloats(y.origin))).Floats()
			for axis := range s.dims {
				b.batches[int(b.contacts[i])+kernel.Offset[axis]] = offset[axis]
			}
		}
	}
}

// initialOverlapShare of the distance at contact is the overlap past which a new contact counts as having an initial overlap.
const initialOverlapShare = 0x1p-11

// prepareUnusual mends a contact that may bounce at a lower speed, have another surface, or begin with an overlap.
func (s *Solver) prepareUnusual(b *block, i int, cacheIndex int32) {
	p, c := b.pairs[i], b.contact(i)
	x, y := &s.bodies[p.a], &s.bodies[p.b]
	surface := s.surfaceBetween(x, y)
	inPile := x.flags&y.flags&compressed != 0
	c[kernel.Friction] = float32(surface.Friction)
	if !inPile || surface.Restitution >= 1 {
		c[kernel.ImpactSpeed] = greaterMagnitude(x.restingSpeed, y.restingSpeed) * impactShare(surface.Restitution)
	}
	if inPile || s.first > 0 || (x.flags|y.flags)&pending != 0 || cacheIndex != none && (s.Normal[cacheIndex] > 0 || len(s.InitialOverlap) > 0 && s.InitialOverlap[cacheIndex] > 0) {
		return
	}
	if cacheIndex != none && len(s.PlasticOverlap) > 0 && s.PlasticOverlap[cacheIndex] > 0 {
		return
	}
	offset := s.listedOffset(b.batches[b.contacts[i]:])
	contact := float64(c[kernel.Distance])
	if threshold := contact * (1 - initialOverlapShare); offset.Dot(offset) >= threshold*threshold {
		return
	}
	// If the balls' own motion can have made the overlap, now or in the last step, the spring should remove it.
	velocities := (*particles.Vectors)(&s.index.Paths.Vel)
	overlap := contact - offset.Len()
	if cacheIndex != none && overlap <= (s.Overlap+nearShare)*2*float64(min(x.radius, y.radius)) {
		return
	}
	if !s.forced || overlap > velocities.At(int(p.a)).Sub(velocities.At(int(p.b))).Len()*s.in.Rules.Step {
		c[kernel.Distance] -= float32(overlap)
		b.anyInitialOverlap = true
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

// impactShare returns the share of the speed that a resting ball gathers in a step
// below which meeting another is no impact. Elastic balls must bounce at far less.
func impactShare(restitution float64) float32 {
	if restitution == 1 {
		return 1.0 / 64
	}
	return 0.75
}

// compressedImpactShare takes its place for inelastic balls that others press on. A ball with
// another like it on top is pressed by three weights, one from above and two from below.
const compressedImpactShare = 3 * 0.75

// greaterMagnitude is max for numbers that are not negative, whose bits are in the same order. It is several times as fast.
func greaterMagnitude(a, b float32) float32 {
	return math.Float32frombits(max(math.Float32bits(a), math.Float32bits(b)))
}
