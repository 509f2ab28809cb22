package contact

import (
	"cmp"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/bond"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// Bonds are the solver's other kind of constraint between balls. One iteration of sequential impulses carries a load past one ball,
// so a chain of a hundred would need a hundred substeps to be taut. Instead each strand of bonds is solved exactly, and strands
// that cross take turns: block Gauss-Seidel. A strand may pass through any blocks, so the bonds have a phase of their own:
//
//  1. All bodies move through the last substep, and gain the external forces of this one.
//  2. The strands change the free velocities, a colour at a time.
//  3. The contacts are solved as ever, and take the bonds for one more external force.
//
// Strands see neither the contacts' warm start nor each other's. Whatever those do to a bond is undone in the next substep, as
// in position-based dynamics, so they meet through a spring of stiffness m / h². That is passive. With a warm start, the error
// would be integrated, and a heavy load would ring ever more on a light rope.

// A bondSolver is what the solver needs for the bonds of a step.
type bondSolver struct {
	active bool // whether there are any
	graph  *bond.Graph
	strandBatches
	bondNodes
	// discretized is what the batches were last fitted to.
	discretized discretization
	fits        bool // whether that holds for this step too
	bodyPins    []bodyPin
	pinCounts   map[uint64]float64 // of each body that has any, by its serial
	slotOf      []int32            // of each node
	nodeOf      []int32            // of each slot, or bond.None
	// spinMask is 0 for each float that is the spin of a bonded ball, and otherwise 1. Beads that could turn would roll like wheels.
	spinMask []float32
	// unbonded is the free velocities before the bonds acted in this substep.
	unbonded []float32
	nearWall []bool // of each slot
	// correction is the share of its error that a bond which does not stretch takes back in a substep.
	correction  float64
	tensionRate float64 // as bondExtremes has it
	forSpeeds   int     // the substeps that the bonded balls need for their speeds
	colour      int     // the one that is being solved
	workers     []strandWorker
}

// A strandWorker is what one thread needs to solve strands.
type strandWorker struct {
	job    kernel.StrandJob
	work   []kernel.StrandWork
	breaks []Break
}

// A Break is a bond that was overloaded.
type Break struct {
	Bond int32   // its place in the list
	Time float64 // in seconds into the step
}

// beginBonds readies the bonds for a step, before its substeps are chosen.
func (s *Solver) beginBonds() {
	b := &s.bonds
	s.Breaks = s.Breaks[:0]
	s.PinLoads = s.PinLoads[:0]
	b.graph = s.in.Bonds
	b.active = b.graph != nil
	if b.active {
		b.update(b.graph)
		b.workers = particles.Resize(b.workers, s.Pool.Threads())
		s.describeNodes()
		s.coupleBodyPins()
	}
}

// prepareBonds begins a round, once the bodies have their slots.
func (s *Solver) prepareBonds() {
	b := &s.bonds
	if !b.active {
		return
	}
	if s.first == 0 {
		s.tuneBonds()
	}
	b.slotOf = particles.Resize(b.slotOf, len(b.graph.Rows))
	b.nodeOf = particles.Resize(b.nodeOf, len(s.bodies))
	b.spinMask = particles.Resize(b.spinMask, len(s.bodies)*s.floats)
	b.unbonded = particles.Resize(b.unbonded, len(b.spinMask))
	s.run((*Solver).findNodes, len(s.blocks))
	s.markNearWalls()
	s.run((*Solver).prepareStrands, len(b.pieces))
}

func (s *Solver) findNodes(_, piece int) {
	b := &s.bonds
	masks := [2][]float32{{1, 1, 1, 1}, {1, 1, 0, 1}}
	if s.dims == 3 {
		masks = [2][]float32{{1, 1, 1, 1, 1, 1, 1, 1}, {1, 1, 1, 1, 0, 0, 0, 1}}
	}
	for slot := s.blocks[piece].from; slot < s.blocks[piece].to; slot++ {
		node := b.graph.NodeOfRow[s.rowOf(slot)]
		b.nodeOf[slot] = node
		mask := masks[0]
		if node != bond.None {
			b.slotOf[node] = slot
			mask = masks[1]
		}
		copy(b.spinMask[int(slot)*s.floats:], mask)
	}
}

// solveBonds ends the last substep for all bodies, and solves the bonds for this one.
func (s *Solver) solveBonds() {
	b := &s.bonds
	s.run((*Solver).separateWarmStart, len(s.blocks))
	s.mergeBodyPins()
	for b.colour = 0; b.colour+1 < len(b.firstPiece); b.colour++ {
		s.run((*Solver).solveStrands, b.firstPiece[b.colour+1]-b.firstPiece[b.colour])
	}
	s.splitBodyPins()
	s.solveBondWalls()
}

// separateWarmStart ends a block's last substep, and leaves in its velocities only what the contacts' warm start adds to the free ones.
func (s *Solver) separateWarmStart(_, piece int) {
	b := s.blocks[piece]
	s.endSubstep(b, s.substep)
	s.Kernels.AddScaled(b.integration.Velocity, b.integration.Velocity, b.integration.Free, -1)
	copy(s.bonds.unbonded[int(b.from)*s.floats:], b.integration.Free)
}

// unbondedVelocity returns a body's free velocity without this substep's pull of its bonds. Only an approach that it had already may bounce.
// A bond that presses a ball on a wall keeps its stretch while the ball is stopped, so a bounce of its pull would be energy from nothing.
func (s *Solver) unbondedVelocity(slot int32) Vec {
	array := s.free
	if s.isBonded(slot) {
		array = s.bonds.unbonded
	}
	v, _ := s.read(array, slot)
	return v
}

// isBonded reports whether the body in a slot has a bond.
func (s *Solver) isBonded(slot int32) bool {
	return s.bonds.active && s.bonds.nodeOf[slot] != bond.None
}

// rejoinWarmStart undoes separateWarmStart once the bonds are solved, and stops the bonded balls from spinning.
func (s *Solver) rejoinWarmStart(b *block) {
	s.Kernels.AddMasked(b.integration.Velocity, b.integration.Free, s.bonds.spinMask[int(b.from)*s.floats:])
}

func (s *Solver) solveStrands(worker, piece int) {
	b := &s.bonds
	own := &b.workers[worker]
	for i := range b.pieces[b.firstPiece[b.colour]+piece] {
		batch := &b.pieces[b.firstPiece[b.colour]+piece][i]
		s.prepareStrandJob(own, batch)
		s.reelIn(batch)
		for s.Kernels.SolveStrands(&own.job) > 0 {
			s.breakOverloaded(own, batch)
		}
		batch.sumReactions(own.job.Work[kernel.StrandGuard:], s.dims)
	}
}

func (s *Solver) prepareStrandJob(own *strandWorker, batch *strandBatch) {
	if size := len(batch.rows) + 2*kernel.StrandGuard; len(own.work) < size {
		own.work = make([]kernel.StrandWork, size)
	}
	job := &own.job
	job.Rows = batch.rows
	job.Work = own.work
	job.Used = len(batch.strands)
	job.Dims = s.dims
	job.Place = s.displacement
	job.Velocity = s.free
	job.Seconds = float32(s.h)
	job.PerSecond = float32(1 / s.h)
	job.Rate = float32(softCorrection * s.bonds.correction / s.h)
	job.Bends = batch.bends
	job.Sways = batch.sways
	job.Inverted = batch.inverted
	job.Measures = len(batch.pins) > 0
}

// breakOverloaded breaks the bond of each strand that is furthest past its limit. That relieves the others,
// so a rope parts in one place, though all its bonds have nearly the same tension.
func (s *Solver) breakOverloaded(own *strandWorker, batch *strandBatch) {
	for lane, strand := range batch.strands {
		worst, most := bond.None, float32(0)
		for i := range strand.Steps {
			row := &batch.rows[i]
			impulse := row.Impulse[lane] + own.work[kernel.StrandGuard+i].Pull[lane]
			if over := impulse - row.Limit[lane]; impulse > row.Limit[lane] && over >= most {
				worst, most = i, over
			}
		}
		if worst != bond.None {
			s.renewLimits(batch, lane)
			batch.cut(worst, lane)
			own.breaks = append(own.breaks, Break{strand.Steps[worst].Bond, s.timeOf(s.substep)})
		}
	}
}

// renewLimits counts the impulses on a strand's bonds anew, as if the step began now.
func (s *Solver) renewLimits(batch *strandBatch, lane int) {
	steps := batch.strands[lane].Steps
	for i, step := range steps[:len(steps)-1] {
		if row := &batch.rows[i]; row.Limit[lane] <= math.MaxFloat32 {
			row.Limit[lane] = row.Impulse[lane] + float32(float64(s.bonds.graph.List.Bonds[step.Bond].Strength)*s.in.Rules.Step)
		}
	}
}

// finishBonds keeps the tensions of the step, and lists its breaks.
func (s *Solver) finishBonds() {
	b := &s.bonds
	if !b.active {
		return
	}
	s.run((*Solver).storeTensions, len(b.pieces))
	for i := range b.workers {
		s.Breaks = append(s.Breaks, b.workers[i].breaks...)
		b.workers[i].breaks = b.workers[i].breaks[:0]
	}
	slices.SortFunc(s.Breaks, func(x, y Break) int { return cmp.Or(cmp.Compare(x.Time, y.Time), cmp.Compare(x.Bond, y.Bond)) })
	for _, piece := range b.pieces {
		for i := range piece {
			for _, pin := range piece[i].pins {
				s.PinLoads = append(s.PinLoads, pin.PinLoad)
			}
		}
	}
}

func (s *Solver) storeTensions(_, piece int) {
	bonds := s.bonds.graph.List.Bonds
	perSecond := float32(1 / s.in.Rules.Step)
	for i := range s.bonds.pieces[piece] {
		batch := &s.bonds.pieces[piece][i]
		for lane, strand := range batch.strands {
			for row, step := range strand.Steps[:len(strand.Steps)-1] {
				bonds[step.Bond].Tension = float32(batch.rows[row].Impulse[lane]*perSecond) + 0
			}
		}
	}
}
