package contact

import (
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/neighbor"
	"github.com/mote-engine/mote/internal/particles"
)

// A round is the bodies in cell order, each in a slot, with their contacts.
//
// The slots are cut into blocks. A block's inner contacts share no body with
// another block's, and nor do the seams between neighbouring blocks, so threads take
// all of one kind at once. The few other contacts are solved alone. Blocks follow
// from the bodies, never from the threads or the world's broad phase.
type round struct {
	first         int // its first substep
	index         neighbor.Index
	parts         [1]neighbor.Part
	bodies        []solverBody
	traits        []materialTraits // of each material
	commonSurface collide.Surface  // of the first body
	slotFloats
	extra       extraPairs
	wavefront   wavefront
	anyFiltered bool // whether any body is filtered

	blocks, spareBlocks []*block
	scratches           []scratch // of each worker
}

// A block is consecutive slots, and the constraints whose first body is among them.
type block struct {
	from, to     int32
	pairs        []pair                        // in order of their first slots
	contacts     []int32                       // where each pair is in batches
	batches      []float32                     // of the three groups in turn
	jobs         [rigidGroup]kernel.ContactJob // the batches of each group
	plastic      []plasticContact
	walls        []wallContact
	rigid        []rigidContact
	wallImpulses []WallImpulse  // as the round ends
	impacts      []listedImpact // of one pass
	entries      []lateEntry
	integration  kernel.IntegrateJob
	totals       kernel.MeasureJob
	plasticTotal float64 // the sum of the plastic overlaps, each over the smaller diameter

	log    event.Log
	logged uint64 // the call of Step that log is for

	movedRows         []int32   // the slots of held balls that ownerIndex could not find by their rows
	flags             bodyFlags // that any of its bodies had when they were prepared
	anyInitialOverlap bool      // whether any contact has an initial overlap
	offPath           int       // bodies past their margins
	farOffPath        bool      // whether one is far past
	held              int       // bodies that the solver keeps
	firstCached       int32     // where its contacts start in the State
	diverged          []uint64
}

const (
	// blockBodies is the size of block that stays in the cache.
	blockBodies = 2048
	// blockLayers is the fewest layers of cells in a block, so that the seams at
	// its two ends share no body.
	blockLayers = 5
)

// prepareBodies sorts the balls by cell, cuts them into blocks, and makes a body of each.
func (s *Solver) prepareBodies() {
	s.first = s.substep
	left := s.in.Rules.Step - s.timeOf(s.first)
	walls := s.in.Walls
	survey := neighbor.NewSurvey(&s.paths, left)
	s.coverOutliers(&survey)
	layout := survey.Layout(neighbor.Grid, 1)
	s.parts[0] = neighbor.Whole(len(s.rows))
	s.index.Build(&neighbor.Setup{
		Kernels: s.Kernels, Space: &walls.Space, Seconds: left, Fence: kernel.NewFence(walls.Safe, walls.Busy, Vec{}),
	}, &s.paths, s.parts[:], &layout)
	s.cutBlocks(survey.Extent.Size().Axis(survey.Longest()) / survey.Cell)
	s.allocateBodies()
	s.run((*Solver).prepareBlockBodies, len(s.blocks))
	s.anyFiltered = slices.ContainsFunc(s.blocks, func(b *block) bool { return b.flags&filtered != 0 })
	s.findMovedOwners()
	s.findExtraPairs()
}

// coverOutliers stretches a survey over all bodies along its longest axis, unless some are
// far off. Those beyond it would wrap round the table of cells, and join distant blocks.
func (s *Solver) coverOutliers(survey *neighbor.Survey) {
	axis := survey.Longest()
	box := &survey.Extent
	least, most := s.Kernels.Extent(s.paths.Pos[axis])
	lo := min(float64(least)-survey.Cell, box.Min.Axis(axis))
	hi := max(float64(most)+survey.Cell, box.Max.Axis(axis))
	if hi-lo < 2*box.Size().Axis(axis) {
		box.Min, box.Max = box.Min.WithAxis(axis, lo), box.Max.WithAxis(axis, hi)
	}
}

// cutBlocks cuts the slots, which span that many layers of cells, into blocks.
func (s *Solver) cutBlocks(layers float64) {
	n := len(s.rows)
	count := int(min(float64(n/blockBodies), layers/blockLayers))
	count = max(count&^1, 1) // an even number shares well
	for len(s.spareBlocks) < count {
		s.spareBlocks = append(s.spareBlocks, new(block))
	}
	s.blocks = s.spareBlocks[:count]
	for k, b := range s.blocks {
		b.from = int32(int64(k) * int64(n) / int64(count))
		b.to = int32(int64(k+1) * int64(n) / int64(count))
		if b.logged != s.calls {
			b.logged = s.calls
			b.log.Reset()
			s.Logs = append(s.Logs, &b.log)
		}
	}
	s.scratches = particles.Resize(s.scratches, s.Pool.Threads())
}

func (b *block) middle() int32 { return (b.from + b.to) / 2 }
