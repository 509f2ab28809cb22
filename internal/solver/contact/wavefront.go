package contact

// A wavefront is several substeps taken in one pass over the blocks, so that a large pile
// comes from memory once for all of them. It changes no result. Stencil codes call this temporal blocking.
//
// A block's substep needs only the seams at its ends to have had the last, and a seam's needs
// only its two blocks. So the blocks are cut into spans, in which each substep runs one block
// behind the last and stops one block shorter at either end. That leaves a wedge to do at each cut.
type wavefront struct{ depth, spans int }

const (
	// mostDepth is the substeps in a wavefront whose blocks still fit in the cache.
	mostDepth = 6
	// depthBlocks for each substep of depth make a span long enough that the wedges are little of the work.
	depthBlocks = 4
)

// solveWavefront takes at least one substep, and at most that many.
func (s *Solver) solveWavefront(most int) {
	if s.bonds.active { // strands join any blocks
		s.solveBonds()
		most = 1
	}
	threads := s.Pool.Threads()
	depth := min(most, mostDepth, len(s.blocks)/(threads*depthBlocks))
	for _, b := range s.blocks {
		if len(b.jobs[farGroup].Batches) > 0 || s.hasRigid() { // these join any two blocks
			depth = 1
		}
	}
	s.wavefront = wavefront{depth, threads}
	if depth <= 1 {
		s.wavefront = wavefront{1, len(s.blocks)}
	}
	s.run((*Solver).solveSpan, s.wavefront.spans)
	s.run((*Solver).solveWedge, s.wavefront.spans-1)
	s.beginRigidSubstep()
	for _, b := range s.blocks {
		s.solveGroup(b, farGroup, s.substep)
	}
	s.endRigidSubstep()
	s.substep += s.wavefront.depth
}

// cut returns the first block of a span.
func (s *Solver) cut(span int) int { return span * len(s.blocks) / s.wavefront.spans }

func (s *Solver) solveSpan(_, span int) {
	for front := s.cut(span); front < s.cut(span+1)+s.wavefront.depth-1; front++ {
		for level := range s.wavefront.depth {
			from, to := 0, len(s.blocks)
			if span > 0 {
				from = s.cut(span) + level
			}
			if span < s.wavefront.spans-1 {
				to = s.cut(span+1) - level
			}
			if k := front - level; k >= from && k < to {
				s.solveBlock(s.blocks[k], s.substep+level)
				if k > from {
					s.solveGroup(s.blocks[k-1], seamGroup, s.substep+level)
				}
			}
		}
	}
}

func (s *Solver) solveWedge(_, span int) {
	cut := s.cut(span + 1)
	for level := range s.wavefront.depth {
		for _, b := range s.blocks[cut-level : cut+level] {
			s.solveBlock(b, s.substep+level)
		}
		for _, b := range s.blocks[cut-level-1 : cut+level] {
			s.solveGroup(b, seamGroup, s.substep+level)
		}
	}
}
