package liquid

import (
	"iter"
	"math/bits"

	"github.com/mote-engine/mote/internal/kernel"
)

// A tile is a block of 64 cells, each at a spot. It also has the elements whose lowest corners those are.
// Its masks have a bit for each spot.
type tile struct {
	// origin is its first cell.
	origin coord
	// These are the cells that exist, and those that hold liquid.
	cells, liquid uint64
	// obstructed holds those that a wall or a body takes a part of.
	obstructed uint64
	// plain holds those with liquid of one density all round, and nothing else. They take a short path through each phase.
	plain uint64
	// rows holds the spots that have a row in the pressure's equations.
	rows uint64
	// wet holds the cells that are near a drop or a body, and seeds those that are being grown from.
	wet, seeds uint64
	// split holds the elements whose drops must find which side of a wall they are on.
	split uint64

	// Its cells are numbered from first, in order of spot. Then come its virtual cells, up to end.
	first, end int32
	// firstOpening and firstStrip are the like for the openings that walls make, and for its strips that have rows.
	firstOpening, firstStrip int32
	// least and most bound the cells that drops in its elements may share with.
	least, most int32
	// next is the tile across each face.
	next [3][2]int32
	// sides is its size in cells, which is less than others' at the end of an axis that wraps.
	sides [3]uint8
	// ranks holds each cell's number, less the first.
	ranks [kernel.TileSpots]uint8
	// walls is nil if none is near.
	walls *tileWalls
}

// number returns that of the cell at a spot.
func (t *tile) number(spot int) int32 {
	return t.first + int32(bits.OnesCount64(t.cells&(1<<(spot&63)-1)))
}

// firstVirtual returns the number of the tile's first virtual cell.
func (t *tile) firstVirtual() int32 { return t.first + int32(bits.OnesCount64(t.cells)) }

// each yields the numbers of the cells at some spots.
func (t *tile) each(spots uint64) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		spots &= t.cells
		for spots != 0 && yield(t.first+int32(t.ranks[bits.TrailingZeros64(spots)&63])) {
			spots &= spots - 1
		}
	}
}

// spotsIn yields the spots in a mask.
func spotsIn(mask uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for mask != 0 && yield(bits.TrailingZeros64(mask)&63) {
			mask &= mask - 1
		}
	}
}

// A tileShape is how spots are arranged in a tile.
type tileShape struct {
	// bits and shift say where each axis's part is in a spot.
	bits, shift [3]uint8
	// layers holds the spots at each step along each axis.
	layers  [3][8]uint64
	offsets [kernel.TileSpots]coord
	// padded and padStride place spots in a pad, which is a tile and one more layer on each side.
	padded    [kernel.TileSpots]uint8
	padStride [3]uint8
}

var tileShapes = [...]tileShape{2: newTileShape(2), 3: newTileShape(3)}

func newTileShape(dims int) (s tileShape) {
	s.bits = kernel.TileBits(dims)
	s.padStride[0] = 1
	for axis := 1; axis < dims; axis++ {
		s.shift[axis] = s.shift[axis-1] + s.bits[axis-1]
		s.padStride[axis] = s.padStride[axis-1] * (1<<s.bits[axis-1] + 2)
	}
	for spot := range kernel.TileSpots {
		for axis := range dims {
			step := spot >> s.shift[axis] & (1<<s.bits[axis] - 1)
			s.layers[axis][step] |= 1 << spot
			s.offsets[spot] = s.offsets[spot].Moved(axis, int32(step))
			s.padded[spot] += uint8(step+1) * s.padStride[axis]
		}
	}
	return s
}
