package contact

import (
	"math"

	"github.com/mote-engine/mote/internal/bond"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// strandBatches is the strands of a graph, packed for the kernel. The packing lasts until the graph changes.
type strandBatches struct {
	version uint64
	strands bond.Strands
	batches []strandBatch
	rows    []kernel.StrandRow
	// pieces are runs of batches of one colour, which threads take whole. Those of a colour begin at its firstPiece.
	pieces     [][]strandBatch
	firstPiece []int
}

// A strandBatch is some strands of one colour, side by side. The first is the longest.
type strandBatch struct {
	strands      []bond.Strand
	rows         []kernel.StrandRow
	number       int
	bends, sways bool
	inverted     bool // whether any row has an Ahead
	pins         []strandPin
	reels        []strandPlace // the bonds that have an excess
	walls        []bondWall
}

// A PinLoad is an impulse that bonds gave a stuck ball over a step.
type PinLoad struct {
	Row     int32
	Impulse Vec
}

// A strandPin is a ball in a batch that rides a collider.
type strandPin struct {
	PinLoad
	strandPlace
}

// A strandPlace is a ball or a bond in a batch.
type strandPlace struct{ row, lane int }

// pieceRows is the fewest rows that repay handing to a thread.
const pieceRows = 64

func (p *strandBatches) update(g *bond.Graph) {
	if p.version == g.Version {
		return
	}
	p.version = g.Version
	p.strands.Divide(g)
	p.batches = p.batches[:0]
	rows := 0
	for left := p.strands.All; len(left) > 0; {
		n := 1
		// A strand that is far shorter than the first would waste its lane.
		for n < min(len(left), kernel.StrandLanes) && left[n].Colour == left[0].Colour && 8*len(left[n].Steps) > len(left[0].Steps) {
			n++
		}
		p.batches = append(p.batches, strandBatch{strands: left[:n], number: len(p.batches)})
		rows += len(left[0].Steps)
		left = left[n:]
	}
	p.rows = particles.Resize(p.rows, rows)
	clear(p.rows)
	free := p.rows
	for i := range p.batches {
		n := len(p.batches[i].strands[0].Steps)
		p.batches[i].rows, free = free[:n], free[n:]
	}
	p.cutPieces()
}

func (p *strandBatches) cutPieces() {
	p.pieces = p.pieces[:0]
	p.firstPiece = append(p.firstPiece[:0], 0)
	first, rows := 0, 0
	for i := range p.batches {
		rows += len(p.batches[i].rows)
		endsColour := i+1 == len(p.batches) || p.batches[i+1].strands[0].Colour != p.batches[i].strands[0].Colour
		if endsColour || rows >= pieceRows {
			p.pieces = append(p.pieces, p.batches[first:i+1])
			first, rows = i+1, 0
		}
		if endsColour {
			p.firstPiece = append(p.firstPiece, len(p.pieces))
		}
	}
}

// blanks returns how many bodies without mass the bonds need: one for the unused lanes of each batch.
func (b *bondSolver) blanks() int {
	if !b.active {
		return 0
	}
	return len(b.batches)
}

// prepareStrands points a piece's rows at the bodies of this round. In the first, it also fits the bonds to the substeps.
func (s *Solver) prepareStrands(_, piece int) {
	for i := range s.bonds.pieces[piece] {
		batch := &s.bonds.pieces[piece][i]
		s.locateStrands(batch)
		s.findInversions(batch)
		s.findBondWalls(batch)
		switch {
		case s.first > 0:
		case s.bonds.fits:
			batch.restart()
		default:
			s.discretizeStrands(batch)
		}
	}
}

func (s *Solver) locateStrands(batch *strandBatch) {
	blank := int32(s.blank(len(s.blocks) + batch.number))
	for i := range batch.rows {
		for lane := range kernel.StrandLanes {
			batch.rows[i].Body[lane] = blank
		}
	}
	space := &s.in.Walls.Space
	wraps := space.Wraps()
	for lane, strand := range batch.strands {
		var before *[3]float32
		for i, step := range strand.Steps {
			slot := s.bonds.slotOf[step.Node]
			origin := &s.bodies[slot].origin
			batch.rows[i].Body[lane] = slot * int32(s.floats)
			if i > 0 {
				offset := [3]float32{origin[0] - before[0], origin[1] - before[1], origin[2] - before[2]}
				if wraps {
					offset = space.Nearest(Vec{X: float64(offset[0]), Y: float64(offset[1]), Z: float64(offset[2])}).Floats()
				}
				to := &batch.rows[i-1].Offset
				to[0][lane], to[1][lane], to[2][lane] = offset[0], offset[1], offset[2]
			}
			before = origin
		}
	}
}

// cut takes a bond out of its strand for the rest of the step.
func (b *strandBatch) cut(i, lane int) {
	row := &b.rows[i]
	for _, field := range [...]*kernel.StrandLane{&row.Spring, &row.Damper, &row.Mass, &row.Core, &row.Sway, &row.Bend, &b.rows[i+1].Bend} {
		field[lane] = 0
	}
	row.Limit[lane] = float32(math.Inf(1))
}

// sumReactions adds to the loads on the batch's pins those of the substep that has just been solved.
func (b *strandBatch) sumReactions(work []kernel.StrandWork, dims int) {
	for i := range b.pins {
		pin := &b.pins[i]
		for axis := range dims {
			impulse := work[pin.row].Total[axis][pin.lane]
			if pin.row > 0 {
				impulse -= work[pin.row-1].Total[axis][pin.lane]
			}
			pin.Impulse = pin.Impulse.WithAxis(axis, pin.Impulse.Axis(axis)+float64(impulse))
		}
	}
}
