package contact

// The stages of a round, which are those of Box2D's soft step. Each runs over every kind of constraint.

// A constraintKind is one kind of constraint on bodies. It keeps its constraints in the blocks, sorted into groups.
// To add a kind, give it these four stages, storage in block and in State, and a place in constraintKinds.
type constraintKind interface {
	// prepare lists the constraints of one block, and starts each from the impulses that State has for it.
	prepare(s *Solver, block int, scratch *scratch)
	// warmStart adds those impulses to the velocities.
	warmStart(s *Solver, b *block, g group)
	// solve takes one iteration, for one substep.
	solve(s *Solver, b *block, g group, substep int)
	// storeImpulses keeps the last substep's impulses for the next round, and adds them to the bodies' tallies.
	storeImpulses(s *Solver, b *block, g group)
}

// constraintKinds are solved in this order within each group.
var constraintKinds = [...]constraintKind{ballContacts{}, rigidContacts{}, wallContacts{}}

// A group is those of a block's constraints that can be solved at the same time as the same group of every other block.
// A substep solves the groups in the order of these constants.
type group uint8

const (
	innerGroup group = iota // all their bodies are in the block
	seamGroup               // they join its second half to the first half of the next block
	farGroup                // they join any two blocks, so one thread solves them all
	rigidGroup              // they are inner too, but come last, so that nothing undoes them before the bodies move
)

// prepare begins a round: it sorts the bodies into blocks, lists their constraints, and warm-starts them.
func (s *Solver) prepare() {
	s.prepareBodies()
	s.prepareBonds()
	s.prepareRigid()
	s.run((*Solver).prepareBlock, len(s.blocks))
	s.run((*Solver).warmStartSeam, len(s.blocks)-1)
	for _, b := range s.blocks {
		s.warmStart(b, farGroup)
	}
}

// prepareBlock lists a block's constraints. It warm-starts those within the block at once, while they are in the cache.
func (s *Solver) prepareBlock(worker, piece int) {
	for _, kind := range constraintKinds {
		kind.prepare(s, piece, &s.scratches[worker])
	}
	s.warmStart(s.blocks[piece], innerGroup)
	s.warmStart(s.blocks[piece], rigidGroup)
}

func (s *Solver) warmStartSeam(_, piece int) { s.warmStart(s.blocks[piece], seamGroup) }

func (s *Solver) warmStart(b *block, g group) {
	for _, kind := range constraintKinds {
		kind.warmStart(s, b, g)
	}
}

// solve takes substeps until the step ends, or the contacts are out of date.
func (s *Solver) solve() {
	for s.checkAt = s.first; s.substep < s.substeps; {
		s.checkAt += s.checkSubsteps
		if s.checkAt+2 >= s.substeps { // so late in the step, new contacts would not repay listing them
			s.checkAt = s.substeps
		}
		for end := min(s.checkAt+1, s.substeps); s.substep < end; {
			s.solveWavefront(end - s.substep)
		}
		if s.checkAt < s.substeps && (s.outOfDate() || s.rigidOutOfDate()) {
			return
		}
	}
}

// solveBlock ends the last substep for a block's bodies, and begins this one.
// Doing both at once saves waiting for the other threads in between.
func (s *Solver) solveBlock(b *block, substep int) {
	if s.bonds.active { // solveBonds has ended it
		s.rejoinWarmStart(b)
	} else {
		s.endSubstep(b, substep)
	}
	s.admitEntries(b, substep)
	s.solveGroup(b, innerGroup, substep)
}

// endSubstep moves a block's bodies through the substep before some other, if the round has had one.
func (s *Solver) endSubstep(b *block, substep int) {
	if substep > s.first {
		s.solveGroup(b, rigidGroup, substep-1)
		s.shortenEntries(b, substep-1)
		s.Kernels.IntegrateBodies(&b.integration)
		if substep == s.checkAt {
			s.checkPaths(b, substep)
		}
	}
}

func (s *Solver) solveGroup(b *block, g group, substep int) {
	for _, kind := range constraintKinds {
		kind.solve(s, b, g, substep)
	}
}

// storeImpulses ends the round's last substep, and writes the impulses to the State.
func (s *Solver) storeImpulses() {
	s.allocateState()
	s.run((*Solver).storeBlockImpulses, len(s.blocks))
	s.run((*Solver).storeSeamImpulses, len(s.blocks)-1)
	s.Overlap = 0
	s.Walls = s.Walls[:0]
	for _, b := range s.blocks {
		s.storeGroup(b, farGroup)
		s.addBlockTotals(b)
	}
	s.speedBounds.crushed = s.speedBounds.crushed || s.crushed()
}

func (s *Solver) storeBlockImpulses(_, piece int) {
	b := s.blocks[piece]
	s.solveGroup(b, rigidGroup, s.substep-1)
	clear(b.integration.Free) // it holds the tallies from now on
	s.storeGroup(b, innerGroup)
	s.storeGroup(b, rigidGroup)
	s.shortenEntries(b, s.substep-1)
}

func (s *Solver) storeSeamImpulses(_, piece int) { s.storeGroup(s.blocks[piece], seamGroup) }

func (s *Solver) storeGroup(b *block, g group) {
	for _, kind := range constraintKinds {
		kind.storeImpulses(s, b, g)
	}
}

// relax undoes what the springs would otherwise leave behind, once at the end of the step. Box2D does that with an iteration
// without bias in every substep. Here overlap that the balls began with is removed by moving them, and speed that no
// force can account for is taken back.
func (s *Solver) relax(before energy) {
	s.separate()
	s.recoverPlastic()
	s.limitEnergy(before)
	s.limitSpeeds()
}
