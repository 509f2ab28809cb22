package collide

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
)

// mostBoxGridCells bounds a box grid's memory, at 48 or 64 bytes a cell.
const mostBoxGridCells = 1 << 20

// newBoxGrid returns a box grid of the bounded pieces. It has no words if they are too few to need one.
func (w *Walls) newBoxGrid() (grid kernel.BoxGrid) {
	if w.simplePieces-len(w.unbounded) < fewPieces {
		return grid
	}
	// A cell lists what meets it or the next on each axis. This makes that about three pieces.
	dims := w.Space.Dims
	l := newLattice(dims, w.fixedBusy, min(w.simplePieces<<dims/3, mostBoxGridCells))
	width, perUnit := 1/l.perUnit, l.perUnit*kernel.BoxGridMarks
	axes := kernel.BoxGridAxes[dims]
	cellWords := 4 * len(axes)
	grid = kernel.BoxGrid{
		Words: make([]uint32, cellWords*l.cells), PerUnit: float32(perUnit), Origin: l.origin.Scale(perUnit).Floats(),
		Margin: float32(blurIn(&w.fixedBusy) * perUnit),
	}
	for axis := range dims {
		grid.Last[axis] = float32(l.last[axis])
		grid.Stride[axis] = int32(cellWords) * l.stride[axis]
	}
	used := make([]uint8, l.cells)
	for box, piece := range w.cut(width) {
		list := func(cell int32) {
			const lastSlot = 7 // which grows round all that are left
			slot := int(used[cell])
			used[cell] = min(used[cell]+1, lastSlot)
			corner := l.cornerOf(cell)
			for n, axis := range axes {
				along := fmath.FromFloats(axis.Along)
				mark := func(x float64) uint32 {
					return uint32(fmath.Clamp(float64((x-corner.Dot(along))*perUnit)+float64(axis.Offset), 0, kernel.BoxGridTop))
				}
				least, most := extentAlong(along, box, piece)
				words := grid.Words[int(cell)*cellWords+4*n:]
				raiseByte(words, slot, mark(most))
				raiseByte(words[2:], slot, kernel.BoxGridTop-mark(least))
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

// extentAlong returns bounds on the product of a vector and the points of a piece, or of its box if the piece is nil.
func extentAlong(along Vec, box *fmath.Box, piece *Piece) (least, most float64) {
	middle, reach := box.Min.Add(box.Max).Dot(along), box.Size().Dot(along.Abs())
	if piece != nil && piece.form == segment {
		middle, reach = piece.a.Add(piece.b).Dot(along), math.Abs(piece.b.Sub(piece.a).Dot(along))+float64(2*piece.skin)
	}
	return (middle - reach) / 2, (middle + reach) / 2
}

// raiseByte makes one byte of some words at least a value.
func raiseByte(words []uint32, index int, value uint32) {
	word, shift := &words[index/4], 8*(index%4)
	*word = *word&^(0xff<<shift) | max(*word>>shift&0xff, value)<<shift
}
