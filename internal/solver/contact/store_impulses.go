package contact

import (
	"slices"

	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// allocateState makes room for what the round leaves. The slots become the owners.
func (s *Solver) allocateState() {
	s.returnState()
	s.Parts = s.Parts[:0]
	n := 0
	for _, b := range s.blocks {
		b.firstCached = int32(n)
		n += len(b.pairs)
	}
	size := func(column *[]float32, used bool) {
		*column = (*column)[:0]
		if used {
			*column = particles.Resize(*column, n)
		}
	}
	s.Seconds = s.h
	s.Other = particles.Resize(s.Other, n)
	s.Owners = particles.Resize(s.Owners, len(s.bodies))
	s.Compressed = particles.Resize(s.Compressed, len(s.bodies))
	s.First = particles.Resize(s.First, len(s.bodies)+1)
	s.First[0] = 0
	size(&s.Normal, true)
	for axis := firstSpinAxis(s.dims); axis < 3; axis++ {
		size(&s.Turn[axis], true)
		size(&s.Roll[axis], s.rolling)
	}
	size(&s.InitialOverlap, slices.ContainsFunc(s.blocks, func(b *block) bool { return b.anyInitialOverlap }))
	size(&s.PlasticOverlap, slices.ContainsFunc(s.blocks, func(b *block) bool { return len(b.plastic) > 0 }))
}

// storePairImpulses keeps a block's contacts between balls.
func (s *Solver) storePairImpulses(b *block) {
	other := s.Other[b.firstCached:][:len(b.pairs)]
	ends := s.First[1:]
	clear(ends[b.from:b.to])
	for i, p := range b.pairs {
		other[i] = p.b
		ends[p.a] = b.firstCached + int32(i) + 1
	}
	last := b.firstCached
	for i, end := range ends[b.from:b.to] {
		last = max(last, end)
		ends[int(b.from)+i] = last
	}
	keep := func(column []float32, field int) {
		if len(column) > 0 && len(b.pairs) > 0 {
			s.Kernels.Gather(column[b.firstCached:], b.batches[field:], b.contacts)
		}
	}
	keep(s.Normal, kernel.Normal)
	for axis := firstSpinAxis(s.dims); axis < 3; axis++ {
		keep(s.Turn[axis], kernel.Turn[axis])
		keep(s.Roll[axis], kernel.Roll[axis])
	}
}

// storeInitialOverlaps keeps as much of each initial overlap as remains.
func (s *Solver) storeInitialOverlaps(b *block) {
	initial := s.InitialOverlap[b.firstCached:][:len(b.pairs)]
	clear(initial)
	for i := 0; i < len(b.pairs) && b.anyInitialOverlap; i++ {
		p := b.pairs[i]
		c := b.batches[b.contacts[i]:]
		if contact := s.bodies[p.a].radius + s.bodies[p.b].radius; c[kernel.Distance] < contact {
			overlap := float32(float64(contact) - s.listedOffset(c).Add(s.displacementOf(p.a)).Sub(s.displacementOf(p.b)).Len())
			if overlap > contact*initialOverlapShare || c[kernel.Normal] > 0 {
				initial[i] = max(0, min(contact-c[kernel.Distance], overlap))
			}
		}
	}
}

// addBlockTotals adds what a block has measured and stored to the whole round's.
func (s *Solver) addBlockTotals(b *block) {
	s.Walls = append(s.Walls, b.wallImpulses...)
	virial := 0.0
	for _, lane := range b.totals.Virial {
		virial += lane
	}
	b.log.Virial.Add(virial * float64(s.substep-s.first))
	s.Overlap = max(s.Overlap, float64(slices.Max(b.totals.Overlap[:]))/2)
}
