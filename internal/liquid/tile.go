package liquid

import (
	"iter"
	"math/bits"

	"github.com/mote-engine/mote/internal/kernel"
)

// A tile is a block of cells, and of the nodes whose lowest corners they are. Its masks have a bit for each spot.
type tile struct {
	coord                                 // of its first cell
	cells, liquid uint64                  // the cells that exist, and those that are full
	walled, plain uint64                  // those that a wall parts from a neighbour; those with liquid of one density all round, and nothing else
	seeds         uint64                  // the cells that are being grown from
	first         int32                   // its cells are numbered from this on, in order of spot
	firstStrip    int32                   // likewise for its strips that have liquid
	next          [3][2]int32             // the tile across each face
	sides         [3]uint8                // in cells: fewer than others' at the end of an axis that wraps
	least, most   int32                   // of the cells at its nodes' corners
	routed        uint64                  // the nodes that have routes to follow
	ranks         [kernel.TileSpots]uint8 // each cell's number, less the first
	outline       *tileOutline
}

// number returns that of the cell at a spot.
func (t *tile) number(spot int) int32 {
	return t.first + int32(bits.OnesCount64(t.cells&(1<<(spot&63)-1)))
}

// each yields the numbers of the cells at some spots.
func (t *tile) each(spots uint64) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for spots &= t.cells; spots != 0 && yield(t.first+int32(t.ranks[bits.TrailingZeros64(spots)&63])); {
			spots &= spots - 1
		}
	}
}

// A tileShape is how spots are arranged in a tile.
type tileShape struct {
	bits, shift [3]uint8     // of a spot, for each axis
	layers      [3][8]uint64 // the spots at each step along each axis
	offsets     [kernel.TileSpots]coord
	// In a pad, which is a tile and one more layer on each side:
	padded    [kernel.TileSpots]uint8
	padStride [3]uint8
}

var tileShapes = [...]tileShape{2: newTileShape(2), 3: newTileShape(3)}

func newTileShape(dims int) (s tileShape) {
	s.bits, s.padStride[0] = kernel.TileBits(dims), 1
	for axis := 1; axis < dims; axis++ {
		s.shift[axis], s.padStride[axis] = s.shift[axis-1]+s.bits[axis-1], s.padStride[axis-1]*(1<<s.bits[axis-1]+2)
	}
	for spot := range kernel.TileSpots {
		for axis := range dims {
			step := spot >> s.shift[axis] & (1<<s.bits[axis] - 1)
			s.layers[axis][step] |= 1 << spot
			s.offsets[spot] = s.offsets[spot].moved(axis, int32(step))
			s.padded[spot] += uint8(step+1) * s.padStride[axis]
		}
	}
	return s
}
