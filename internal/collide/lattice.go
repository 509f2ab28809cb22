package collide

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// A lattice is equal square or cubic cells over a box.
type lattice struct {
	dims         int
	origin       Vec
	perUnit      float64
	last, stride [3]int32
	cells        int
}

// A block is the cells from lo to hi, both included.
type block struct{ lo, hi [3]int32 }

// newLattice returns a fine lattice over box, of at most about that many cells.
// No cell is too small for float32 to tell from the next.
func newLattice(dims int, box fmath.Box, most int) lattice {
	const coarser = 1.125
	size := box.Size()
	count := func(width float64) float64 {
		cells := 1.0
		for axis := range dims {
			cells *= math.Floor(size.Axis(axis)/width) + 1
		}
		return cells
	}
	longest := 8 * math.Sqrt(float64(most)) // cells along an axis, which bounds those of a flat box
	width := max(max(size.X, size.Y, size.Z)/longest, 4*blurIn(&box), 1e-15)
	for count(width) > float64(most) {
		width *= coarser
	}
	l := lattice{dims: dims, origin: box.Min, perUnit: float64(float32(1 / width)), cells: 1}
	for axis := range dims {
		l.last[axis] = int32(size.Axis(axis) * l.perUnit)
		l.stride[axis] = int32(l.cells)
		l.cells *= int(l.last[axis]) + 1
	}
	return l
}

// cornerOf returns the least corner of a cell.
func (l *lattice) cornerOf(cell int32) (corner Vec) {
	for axis := range l.dims {
		corner = corner.WithAxis(axis, l.origin.Axis(axis)+float64(cell/l.stride[axis]%(l.last[axis]+1))/l.perUnit)
	}
	return corner
}

// blockOf returns the cells that box meets, or else the nearest ones.
func (l *lattice) blockOf(box *fmath.Box, b *block) {
	lo, hi := box.Min.Sub(l.origin).Scale(l.perUnit), box.Max.Sub(l.origin).Scale(l.perUnit)
	b.lo[0], b.hi[0] = clampCell(lo.X, l.last[0]), clampCell(hi.X, l.last[0])
	b.lo[1], b.hi[1] = clampCell(lo.Y, l.last[1]), clampCell(hi.Y, l.last[1])
	b.lo[2], b.hi[2] = clampCell(lo.Z, l.last[2]), clampCell(hi.Z, l.last[2])
}

func clampCell(at float64, last int32) int32 {
	if at > 0 {
		return int32(fmath.Clamp(at, 0, float64(last)))
	}
	return 0
}

func (b *block) count() int {
	return int(b.hi[0]-b.lo[0]+1) * int(b.hi[1]-b.lo[1]+1) * int(b.hi[2]-b.lo[2]+1)
}

// each calls visit with the number of every cell of a block.
func (l *lattice) each(b *block, visit func(cell int32)) {
	for z := b.lo[2]; z <= b.hi[2]; z++ {
		for y := b.lo[1]; y <= b.hi[1]; y++ {
			for x := b.lo[0]; x <= b.hi[0]; x++ {
				visit(x + y*l.stride[1] + z*l.stride[2])
			}
		}
	}
}

// trace calls visit for each cell of a block that may come within margin of a piece, or lie inside it.
func (l *lattice) trace(piece *Piece, b block, margin float64, visit func(cell int32)) {
	const few = 4 // cells, which cost less to take than to test
	var middle, half Vec
	longest := 0
	for axis := range l.dims {
		middle = middle.WithAxis(axis, l.origin.Axis(axis)+float64(b.lo[axis]+b.hi[axis]+1)/(2*l.perUnit))
		half = half.WithAxis(axis, float64(b.hi[axis]-b.lo[axis]+1)/(2*l.perUnit))
		if half.Axis(axis) > half.Axis(longest) {
			longest = axis
		}
	}
	gap, _ := piece.Gap(middle)
	switch reach := float64(half.Len()*(1+0x1p-10)) + piece.skin + margin; {
	case gap > reach:
	case gap < -reach || b.count() <= few:
		l.each(&b, visit)
	default:
		first, second := b, b
		first.hi[longest] = (b.lo[longest] + b.hi[longest]) / 2
		second.lo[longest] = first.hi[longest] + 1
		l.trace(piece, first, margin, visit)
		l.trace(piece, second, margin, visit)
	}
}
