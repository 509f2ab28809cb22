package collide

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
)

// mostBoxGridCells bounds a box grid's memory, at 32 or 48 bytes a cell.
const mostBoxGridCells = 1 << 20

// newBoxGrid returns a box grid of the bounded pieces, or nil if they are too few to need one.
func (w *Walls) newBoxGrid() *kernel.BoxGrid {
	if w.simplePieces-len(w.unbounded) < fewPieces {
		return nil
	}
	// A cell lists what meets it or the next on each axis. This makes that about three pieces.
	dims := w.Space.Dims
	l := newLattice(dims, w.fixedBusy, min(w.simplePieces<<dims/3, mostBoxGridCells))
	width := 1 / l.perUnit
	grid := &kernel.BoxGrid{Words: make([]uint64, 2*dims*l.cells), PerUnit: l.perUnit * kernel.BoxGridMarks}
	grid.Blur = blurIn(&w.fixedBusy)
	for axis := range dims {
		grid.Origin[axis] = l.origin.Axis(axis)
		grid.Cells[axis] = l.last[axis] + 1
		grid.Stride[axis] = 2 * int32(dims) * l.stride[axis]
	}
	used := make([]uint8, l.cells)
	for box, piece := range w.cut(width) {
		list := func(cell int32) {
			const lastSlot = 7 // which grows round all that are left
			shift := 8 * used[cell]
			used[cell] = min(used[cell]+1, lastSlot)
			for axis := range dims {
				mark := func(x float64) uint64 {
					at := math.Floor((x-grid.Origin[axis])*grid.PerUnit) - float64(cell/l.stride[axis]%(l.last[axis]+1)*kernel.BoxGridMarks)
					return uint64(fmath.Clamp(at, 0, kernel.BoxGridTop))
				}
				for k, value := range [...]uint64{mark(box.Max.Axis(axis)), kernel.BoxGridTop - mark(box.Min.Axis(axis))} {
					word := &grid.Words[2*(int(cell)*dims+axis)+k]
					*word = *word&^(0xff<<shift) | max(*word>>shift&0xff, value)<<shift
				}
			}
		}
		var b block
		l.blockOf(&fmath.Box{Min: box.Min.Sub(fmath.Splat(float64(width * (1 + 0x1p-20)))), Max: box.Max.Add(fmath.Splat(float64(width * 0x1p-20)))}, &b)
		if piece == nil || b.count() <= 4<<dims {
			l.each(&b, list)
		} else {
			l.trace(piece, b, 2*width, list)
		}
	}
	return grid
}
