package contact

import "github.com/mote-engine/mote/internal/kernel"

// ballContacts is the constraint that keeps two balls apart, with friction. Kernels solve them in batches.
type ballContacts struct{}

// job returns the contacts between balls in a group, or nil for a group that never has any.
func (b *block) job(g group) *kernel.ContactJob {
	if g == rigidGroup {
		return nil
	}
	return &b.jobs[g]
}

func (ballContacts) prepare(s *Solver, block int, scratch *scratch) {
	b := s.blocks[block]
	s.findPairs(b, &scratch.finder)
	s.dropBondedPairs(b)
	s.pack(block, &scratch.packer)
	s.prepareContacts(b, scratch)
}

func (ballContacts) warmStart(s *Solver, b *block, g group) {
	if job := b.job(g); job != nil {
		s.Kernels.WarmStart(job)
	}
}

func (ballContacts) solve(s *Solver, b *block, g group, substep int) {
	job := b.job(g)
	if job == nil {
		return
	}
	// A lively impact may set off another within the substep, as in Newton's cradle, which only a further pass can see.
	for pass, again := 0, true; again && pass < livelyPasses; pass++ {
		again = false
		for _, next := range s.inTimeOrder(b, job, s.Kernels.SolveContacts(job)) {
			again = s.resolveImpact(&b.log, job.Batches[next.at:], substep) || again
		}
	}
}

func (ballContacts) storeImpulses(s *Solver, b *block, g group) {
	if g == innerGroup { // the first group; every impulse is final by now
		b.totals = kernel.MeasureJob{Tallies: s.free, Touch: 1 + touchShare}
		s.storePairImpulses(b)
	}
	if job := b.job(g); job != nil {
		b.totals.ContactJob = job
		s.Kernels.MeasureContacts(&b.totals)
	}
}
