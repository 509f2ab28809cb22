package liquid

import "github.com/mote-engine/mote/internal/kernel"

// coarsen works out the weights of the coarser levels. Only the first is large enough to share.
func (s *Solver) coarsen() {
	levels := s.system.levels[:s.system.depth]
	for depth := range levels {
		l := &levels[depth]
		if depth == 1 {
			s.run((*Solver).joinShare, s.spreaders())
		} else if depth > 1 {
			l.join(&levels[depth-1], 0, len(l.Strips))
		}
		if depth > 0 {
			l.joinSeams(&levels[depth-1])
		}
		for _, across := range l.seams {
			l.strengthen(across.from, across.weight)
		}
	}
}

func (s *Solver) joinShare(_ *worker, piece int) {
	l, parts := &s.system.levels[1], s.spreaders()
	l.join(&s.system.levels[0], len(l.Strips)*piece/parts, len(l.Strips)*(piece+1)/parts)
}

// join gives each face of the cells in some of l's strips the sum of the finer faces that make it up.
func (l *level) join(fine *level, start, end int) {
	const half = kernel.Lanes / 2
	clear(l.Strips[start:end])
	clear(l.leak[start*kernel.Lanes : end*kernel.Lanes])
	addPairs := func(to []float32, from *kernel.Lane) {
		to = to[:half]
		to[0], to[1] = to[0]+float32(coarseScale*(from[0]+from[1])), to[1]+float32(coarseScale*(from[2]+from[3]))
		to[2], to[3] = to[2]+float32(coarseScale*(from[4]+from[5])), to[3]+float32(coarseScale*(from[6]+from[7]))
	}
	for strip := 1; strip < len(fine.Strips); strip++ {
		parent, at := uint32(fine.Links[strip].Parent), fine.index.coords[strip]
		if own := int(parent / kernel.Lanes); own < start || own >= end {
			continue
		}
		from, to, first := &fine.Strips[strip].Weight, &l.Strips[parent/kernel.Lanes].Weight, parent&half
		for pair := range uint32(half) {
			to[0][first+pair] += float32(coarseScale * from[0][2*pair])
			to[1][first+pair] += float32(coarseScale * from[1][2*pair+1])
		}
		addPairs(l.leak[parent:], lanesAt(fine.leak, int32(strip*kernel.Lanes)))
		if addPairs(to[2+at.y&1][first:], &from[2+at.y&1]); l.Dims == 3 {
			addPairs(to[4+at.z&1][first:], &from[4+at.z&1])
		}
	}
	for strip := start; strip < end; strip++ {
		first := int32(strip * kernel.Lanes)
		finishStrip(&l.Strips[strip], lanesAt(l.leak, first), lanesAt(l.Step, first), l.Dims)
	}
}

func (l *level) joinSeams(fine *level) {
	for _, across := range fine.seams {
		l.addSeam(seam{fine.parentOf(across.from), fine.parentOf(across.to), float32(across.weight * coarseScale)})
	}
}

// addSeam adds a seam, or adds it to a recent one between the same rows.
func (l *level) addSeam(across seam) {
	const recent = 16
	if across.from == across.to {
		return
	}
	for i := len(l.seams) - 1; i >= max(len(l.seams)-recent, 0); i-- {
		if other := &l.seams[i]; other.from == across.from && other.to == across.to {
			other.weight += across.weight
			return
		}
	}
	l.seams = append(l.seams, across)
}
