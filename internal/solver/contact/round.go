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
	first int // its first substep
	index neighbor.Index
	parts [1]neighbor.Part
	seats []seat
	kinds []kind          // of each material
	usual collide.Surface // of the first body
	slotFloats
	special special
	wave    wave
	choosy  bool // whether any seat is

	blocks, spareBlocks []*block
	linkers             []linker // of each worker
}

// A block is consecutive slots, and the contacts whose first body is among them.
type block struct {
	from, to int32
	pairs    []pair    // in order of their first slots
	contacts []int32   // where each pair is in batches
	batches  []float32 // of the three groups in turn
	// Inner contacts are within the block. The seam's join its second half to the first half of the next.
	inner, seam, rest kernel.ContactJob
	walls             []wallContact
	joins             []join
	advance           kernel.IntegrateJob
	tally             kernel.MeasureJob

	log    event.Log
	logged uint64 // the call of Step that log is for

	missed   []int32 // the slots of held bodies whose past is not where it was left
	marks    marks   // that any of its seats had at first
	tangled  bool    // whether any contact has an allowance
	strayed  int     // bodies past their margins
	lost     bool    // whether one is far past
	held     int     // bodies that the solver keeps
	memories int32   // where its contacts start in the State
	diverged []uint64
}

const (
	// blockBodies is the size of block that stays in the cache.
	blockBodies = 2048
	// blockLayers is the fewest layers of cells in a block, so that the seams at
	// its two ends share no body.
	blockLayers = 5
)

// listContacts begins a round.
func (s *Solver) listContacts() {
	s.first = s.substep
	left, walls := s.in.Rules.Step-s.timeOf(s.first), s.in.Walls
	survey := neighbor.NewSurvey(&s.paths, left)
	s.coverOutliers(&survey)
	layout := survey.Layout(neighbor.Grid, 1)
	s.parts[0] = neighbor.Whole(len(s.rows))
	s.index.Build(&neighbor.Setup{
		Kernels: s.Kernels, Space: &walls.Space, Seconds: left, Fence: kernel.NewFence(walls.Safe, walls.Busy, Vec{}),
	}, &s.paths, s.parts[:], &layout)
	s.cutBlocks(survey.Extent.Size().Axis(survey.Longest()) / survey.Cell)
	s.readySeats()
	s.run((*Solver).seatBlock, len(s.blocks))
	s.choosy = slices.ContainsFunc(s.blocks, func(b *block) bool { return b.marks&choosy != 0 })
	s.findMissed()
	s.findSpecialPairs()
	s.run((*Solver).linkBlock, len(s.blocks))
	s.run((*Solver).warmSeam, len(s.blocks)-1)
	for _, b := range s.blocks {
		s.Kernels.WarmStart(&b.rest)
	}
}

// coverOutliers stretches a survey over all bodies along its longest axis, unless some are
// far off. Those beyond it would wrap round the table of cells, and join distant blocks.
func (s *Solver) coverOutliers(survey *neighbor.Survey) {
	axis, box := survey.Longest(), &survey.Extent
	least, most := s.Kernels.Extent(s.paths.Pos[axis])
	lo, hi := min(float64(least)-survey.Cell, box.Min.Axis(axis)), max(float64(most)+survey.Cell, box.Max.Axis(axis))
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
		b.from, b.to = int32(int64(k)*int64(n)/int64(count)), int32(int64(k+1)*int64(n)/int64(count))
		if b.logged != s.calls {
			b.logged = s.calls
			b.log.Reset()
			s.Logs = append(s.Logs, &b.log)
		}
	}
	s.linkers = particles.Resize(s.linkers, s.Pool.Threads())
}

func (b *block) middle() int32 { return (b.from + b.to) / 2 }

// linkBlock lists a block's contacts, and applies the impulses that the inner ones start with.
func (s *Solver) linkBlock(worker, piece int) {
	b, l := s.blocks[piece], &s.linkers[worker]
	s.findPairs(b, &l.finder)
	s.pack(piece, &l.packer)
	s.link(b, l)
	s.linkWalls(b)
	s.Kernels.WarmStart(&b.inner)
	s.warmWalls(b)
}

func (s *Solver) warmSeam(_, piece int) { s.Kernels.WarmStart(&s.blocks[piece].seam) }
