package collide

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
)

const (
	// A clearance grid has some cells for each piece, so that it sees the gaps between them, within these limits.
	// The largest stays in a core's own cache while sparks stream through.
	cellsPerPiece          = 64
	fewestCells, mostCells = 1 << 15, 1 << 17
	// mostLayers is how often the pieces may cover the grid before it is given up as useless.
	mostLayers = 8
)

// Clearance returns a grid of the fixed pieces for kernels, for particles that reach up to margin from their
// straight paths; and the part of Busy that it leaves out. The grid is made when first asked for.
func (w *Walls) Clearance(margin float64) (grid kernel.Clearance, busy fmath.Box) {
	w.mapOnce.Do(w.mapClearance)
	if w.clearance.Cells == nil {
		return grid, w.Busy
	}
	grid = w.clearance
	grid.Margin += float32(margin * kernel.TouchScale * float64(grid.PerUnit))
	grid.Boxes.Margin += float32(margin * kernel.TouchScale * float64(grid.Boxes.PerUnit))
	return grid, w.movingBusy.Union(w.unmapped)
}

func (w *Walls) mapClearance() {
	box := w.fixedBusy
	if box.Size().X < 0 || w.slanted {
		return
	}
	l := newLattice(w.Space.Dims, box, min(max(cellsPerPiece*w.simplePieces, fewestCells), mostCells))
	cells := make([]uint8, l.cells+3)
	for i := range cells {
		cells[i] = math.MaxUint8
	}
	work := 0
	for box, piece := range w.cut(-1) { // no node is that narrow, so this yields every piece
		var b block
		l.blockOf(box, &b)
		l.trace(piece, b, 0, func(cell int32) {
			cells[cell] = 0
			work++
		})
		if work > mostLayers*(l.cells+w.simplePieces) {
			return
		}
	}
	l.spread(cells)
	for i, distance := range cells {
		cells[i] = max(distance, 1) - 1
	}
	// A kernel's cell coordinates are wrong by a few roundings of the largest.
	blur := blurIn(&box) * l.perUnit
	w.clearance = kernel.Clearance{
		Cells: cells, Stride: l.stride, PerUnit: float32(l.perUnit), Origin: l.origin.Scale(l.perUnit).Floats(),
		Last: [3]float32{float32(l.last[0]), float32(l.last[1]), float32(l.last[2])}, Margin: float32(blur), Boxes: w.newBoxGrid(),
	}
}

// blurIn returns several times the most that float32 rounds a point of box by.
func blurIn(box *fmath.Box) float64 {
	return float64(kernel.BlurScale * box.Min.Abs().Max(box.Max.Abs()).Sum())
}

// spread gives each cell its distance from the nearest that is 0, in moves to any cell that touches.
// One pass forward takes the distances from the rows before, and one backward from those after.
func (l *lattice) spread(cells []uint8) {
	width := int(l.last[0]) + 1
	rows := int32(l.cells / width)
	row := func(y, z int32) []uint8 { return cells[y*l.stride[1]+z*l.stride[2]:][:width] }
	for _, way := range [...]int32{1, -1} {
		for k := range rows {
			if way < 0 {
				k = rows - 1 - k
			}
			y, z := k%(l.last[1]+1), k/(l.last[1]+1)
			own := row(y, z)
			for _, back := range [...][2]int32{{1, 0}, {1, 1}, {0, 1}, {-1, 1}} {
				if y, z := y-way*back[0], z-way*back[1]; y >= 0 && y <= l.last[1] && z >= 0 && z <= l.last[2] {
					spreadAcross(own, row(y, z))
				}
			}
			spreadAlong(own)
		}
	}
}

func spreadAcross(row, beside []uint8) {
	before, at := int(beside[0]), int(beside[0])
	for x, own := range row {
		after := int(beside[min(x+1, len(beside)-1)])
		row[x] = uint8(min(int(own), min(before, at, after)+1))
		before = at
		at = after
	}
}

func spreadAlong(row []uint8) {
	distance := math.MaxUint8
	for x, own := range row {
		distance = min(distance+1, int(own))
		row[x] = uint8(distance)
	}
	for x := len(row) - 1; x >= 0; x-- {
		distance = min(distance+1, int(row[x]))
		row[x] = uint8(distance)
	}
}
