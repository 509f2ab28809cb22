package multigrid

import (
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/liquid/lattice"
)

// coarseScale makes up for the value being flat within an aggregate, which would halve its corrections.
const coarseScale = 1 / 1.8

// Coarsen works out the weights of the coarser levels.
func (s *System) Coarsen() {
	s.CoarsenShare(0, 1)
	s.FinishCoarsening()
}

// CoarsenShare does one of some parts of the first and largest coarse level. Parts may run at once.
func (s *System) CoarsenShare(part, parts int) {
	if s.depth > 1 {
		l := &s.levels[1]
		l.aggregate(&s.levels[0], len(l.Strips)*part/parts, len(l.Strips)*(part+1)/parts)
	}
}

// FinishCoarsening does what the calls of CoarsenShare leave.
func (s *System) FinishCoarsening() {
	for depth := 1; depth < s.depth; depth++ {
		fine, coarse := &s.levels[depth-1], &s.levels[depth]
		if depth == 1 {
			s.adoptLooseRows()
		} else {
			coarse.aggregate(fine, 0, len(coarse.Strips))
		}
		for _, c := range fine.couplings {
			from, to := s.parentOf(depth-1, c.From), s.parentOf(depth-1, c.To)
			if from != 0 && to != 0 {
				coarse.Couple(from, to, float32(c.Weight*coarseScale))
			}
		}
	}
}

// adoptLooseRows puts each loose row in the aggregate of the row that it is most strongly coupled to.
func (s *System) adoptLooseRows() {
	clear(s.looseParents)
	s.strongest = lattice.Resize(s.strongest, len(s.looseParents))
	clear(s.strongest)
	top := s.Top()
	// The second pass reaches the rows that are coupled only to other loose ones.
	for range 2 {
		for _, c := range top.couplings {
			loose := c.From - s.firstLoose
			if loose < 0 || c.Weight <= s.strongest[loose] {
				continue
			}
			if parent := s.parentOf(0, c.To); parent != 0 {
				s.looseParents[loose] = parent
				s.strongest[loose] = c.Weight
			}
		}
	}
	for loose, parent := range s.looseParents {
		if parent != 0 {
			s.levels[1].AddLeak(parent, float32(coarseScale*top.Leak[int(s.firstLoose)+loose]))
		}
	}
}

// aggregate gives each face of the cells in some of l's strips the sum of the finer faces that make it up.
func (l *level) aggregate(fine *level, start, end int) {
	const half = kernel.Lanes / 2
	l.clearStrips(start, end)
	addPairs := func(to []float32, from *kernel.Lane) {
		to = to[:half]
		to[0] += float32(coarseScale * (from[0] + from[1]))
		to[1] += float32(coarseScale * (from[2] + from[3]))
		to[2] += float32(coarseScale * (from[4] + from[5]))
		to[3] += float32(coarseScale * (from[6] + from[7]))
	}
	for strip := 1; strip < len(fine.used); strip++ {
		parent := uint32(fine.Links[strip].Parent)
		if own := int(parent / kernel.Lanes); own < start || own >= end {
			continue
		}
		at := fine.index.Coords[strip]
		from, to := &fine.Strips[strip].Weight, &l.Strips[parent/kernel.Lanes].Weight
		first := parent & half
		for pair := range uint32(half) {
			to[0][first+pair] += float32(coarseScale * from[0][2*pair])
			to[1][first+pair] += float32(coarseScale * from[1][2*pair+1])
		}
		addPairs(l.Leak[parent:], LanesAt(fine.Leak, int32(strip*kernel.Lanes)))
		addPairs(to[2+at.Y&1][first:], &from[2+at.Y&1])
		if l.Dims == 3 {
			addPairs(to[4+at.Z&1][first:], &from[4+at.Z&1])
		}
	}
	for strip := start; strip < end; strip++ {
		first := int32(strip * kernel.Lanes)
		FinishStrip(&l.Strips[strip], LanesAt(l.Leak, first), LanesAt(l.Step, first), l.Dims)
	}
}
