package contact

import (
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// readyState makes room for what the round leaves. The slots become the owners.
func (s *Solver) readyState() {
	n := 0
	for _, b := range s.blocks {
		b.memories, n = int32(n), n+len(b.pairs)
	}
	size := func(column *[]float32, used bool) {
		if *column = (*column)[:0]; used {
			*column = particles.Resize(*column, n)
		}
	}
	s.Seconds, s.Other = s.h, particles.Resize(s.Other, n)
	s.Owners, s.Compressed, s.First = particles.Resize(s.Owners, len(s.seats)), particles.Resize(s.Compressed, len(s.seats)), particles.Resize(s.First, len(s.seats)+1)
	s.First[0] = 0
	size(&s.Normal, true)
	for axis := firstSpinAxis(s.dims); axis < 3; axis++ {
		size(&s.Turn[axis], true)
		size(&s.Roll[axis], s.rolling)
	}
	size(&s.InitialOverlap, slices.ContainsFunc(s.blocks, func(b *block) bool { return b.tangled }))
}

// rememberPairs keeps a block's contacts between balls.
func (s *Solver) rememberPairs(b *block) {
	other, ends := s.Other[b.memories:][:len(b.pairs)], s.First[1:]
	clear(ends[b.from:b.to])
	for i, p := range b.pairs {
		other[i], ends[p.a] = p.b, b.memories+int32(i)+1
	}
	last := b.memories
	for i, end := range ends[b.from:b.to] {
		last = max(last, end)
		ends[int(b.from)+i] = last
	}
	keep := func(column []float32, field int) {
		if len(column) > 0 && len(b.pairs) > 0 {
			s.Kernels.Gather(column[b.memories:], b.batches[field:], b.contacts)
		}
	}
	keep(s.Normal, kernel.Normal)
	for axis := firstSpinAxis(s.dims); axis < 3; axis++ {
		keep(s.Turn[axis], kernel.Turn[axis])
		keep(s.Roll[axis], kernel.Roll[axis])
	}
}

// rememberAllowances keeps as much of each allowance as is still overlap.
func (s *Solver) rememberAllowances(b *block) {
	allowances := s.InitialOverlap[b.memories:][:len(b.pairs)]
	clear(allowances)
	for i := 0; i < len(b.pairs) && b.tangled; i++ {
		p, c := b.pairs[i], b.batches[b.contacts[i]:]
		if contact := s.seats[p.a].radius + s.seats[p.b].radius; c[kernel.Distance] < contact {
			overlap := float32(float64(contact) - s.listedOffset(c).Add(s.moved(p.a)).Sub(s.moved(p.b)).Len())
			if overlap > contact*tangledShare || c[kernel.Normal] > 0 {
				allowances[i] = max(0, min(contact-c[kernel.Distance], overlap))
			}
		}
	}
}

// rememberWalls keeps a block's contacts with walls.
func (s *Solver) rememberWalls(b *block) {
	for i := range b.walls {
		if c := &b.walls[i]; c.load > 0 {
			seat := &s.seats[c.slot]
			mass, m := 1/float64(seat.inverseMass), particles.Grow(&s.Walls)
			m.Key, m.Owner, m.Normal, m.Turn = c.piece.Key, c.slot, float32(c.load*mass), c.normal.Cross(c.grip).Scale(mass).Floats()
			m.Roll = c.roll.Scale(mass * float64(seat.radius) / collide.SpinGain(s.dims)).Floats()
		}
	}
}
