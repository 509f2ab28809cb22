package liquid

import (
	"iter"
	"math/bits"

	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/store"
)

// A tiling is the cells that exist: those round drops. Tiles of 64 are found by hashing, and
// a mask says which of a tile's exist, so that neither open space nor spray takes much memory.
type tiling struct {
	lattice
	tileShape
	tiles []tile // tile 0 stands for none
	index table
	room  int // how many tiles to expect at most
}

// A tile is a block of cells, and of the nodes whose lowest corners they are. Its masks have a bit for each spot.
type tile struct {
	coord                // of its first cell
	cells, liquid uint64 // the cells that exist, and those that are full
	walled, plain uint64 // those that a wall parts from a neighbour; those with liquid of one density all round, and nothing else
	seeds         uint64 // the cells that are being grown from
	first         int32  // its cells are numbered from this on, in order of spot
	firstStrip    int32  // likewise for its strips that have liquid
	next          [3][2]int32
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

// reset forgets all tiles, and leaves room for as many as some drops take when they splash.
func (g *tiling) reset(drops int) {
	const dropsEach = 48
	if g.bits != kernel.TileBits(g.dims) {
		g.tileShape = tileShapes[g.dims]
	}
	g.room = drops / dropsEach
	g.index.reset(g.room)
	g.tiles = resize(g.tiles, g.room+1)[:1]
}

// coordOf returns the cell at a spot of a tile.
func (g *tiling) coordOf(t *tile, spot int) coord {
	offset := &g.offsets[spot]
	return coord{t.x + offset.x, t.y + offset.y, t.z + offset.z}
}

// place returns the key of a cell's tile, and its spot there.
func (g *tiling) place(c coord) (key coord, spot int) {
	key = coord{c.x >> g.bits[0], c.y >> g.bits[1], c.z >> g.bits[2]}
	return key, int(c.x - key.x<<g.bits[0] | (c.y-key.y<<g.bits[1])<<g.shift[1] | (c.z-key.z<<g.bits[2])<<g.shift[2])
}

// add returns the number of the tile with a key, which it makes if need be.
func (g *tiling) add(key coord) int32 {
	number, added := g.index.add(key)
	if !added {
		return number
	}
	t := store.Grow(&g.tiles)
	*t = tile{coord: coord{key.x << g.bits[0], key.y << g.bits[1], key.z << g.bits[2]}}
	for axis := range g.dims {
		if t.sides[axis] = 1 << g.bits[axis]; g.period.along(axis) != 0 {
			t.sides[axis] = uint8(min(int32(t.sides[axis]), g.period.along(axis)-t.along(axis)))
		}
	}
	return number
}

// beside returns the key of the tile across a face of t.
func (g *tiling) beside(t *tile, axis, side int) coord {
	key, _ := g.place(g.wrapped(t.moved(axis, int32(side)*int32(t.sides[axis]+1)-1)))
	return key
}

// edge returns the spots along a face of t.
func (g *tiling) edge(t *tile, axis, side int) uint64 {
	return g.layers[axis][uint8(side)*(t.sides[axis]-1)&7]
}

// sow makes all cells seeds.
func (g *tiling) sow() {
	for i := range g.tiles {
		g.tiles[i].seeds = g.tiles[i].cells
	}
}

// grow adds the cells across one face of the seeds.
func (g *tiling) grow(axis, side int) {
	stride := uint8(1) << g.shift[axis]
	for i := range len(g.tiles) - 1 {
		t := &g.tiles[i+1]
		edge := t.seeds & g.edge(t, axis, side)
		inner, width := t.seeds&^edge, t.sides[axis]
		if side == 1 {
			t.cells |= inner << stride
		} else {
			t.cells |= inner >> stride
		}
		if edge == 0 {
			continue
		}
		number := g.add(g.beside(t, axis, side))
		if next := &g.tiles[number]; side == 1 {
			next.cells |= edge >> ((width - 1) * stride)
		} else {
			next.cells |= edge << ((next.sides[axis] - 1) * stride)
		}
	}
}

// addCorners turns the tiles' nodes into the cells at their corners.
func (g *tiling) addCorners() {
	for axis := range g.dims {
		g.sow()
		g.grow(axis, 1)
	}
}

// widen adds a ring of cells round those that there are.
func (g *tiling) widen() {
	g.sow()
	for axis := range g.dims {
		g.grow(axis, 0)
		g.grow(axis, 1)
	}
}

// link finds each tile's neighbours, and numbers the cells from 1. It returns the end of the numbers.
func (g *tiling) link() int {
	count := 1
	for i := 1; i < len(g.tiles); i++ {
		t := &g.tiles[i]
		t.first, count = int32(count), count+bits.OnesCount64(t.cells)
		for axis := range g.dims {
			if j := g.index.find(g.beside(t, axis, 1)); j != 0 {
				t.next[axis][1], g.tiles[j].next[axis][0] = j, int32(i)
			}
		}
	}
	return count
}

// seam returns the spots of t whose faces on one side are where space wraps.
func (g *tiling) seam(t *tile, axis, side int) uint64 {
	if period := g.period.along(axis); period == 0 || t.along(axis)+int32(side)*int32(t.sides[axis]) != int32(side)*period {
		return 0
	}
	return g.edge(t, axis, side)
}

// seamsOf returns the spots of t that have any such face.
func (g *tiling) seamsOf(t *tile) (spots uint64) {
	for axis := 0; axis < g.dims && g.period != (coord{}); axis++ {
		spots |= g.seam(t, axis, 0) | g.seam(t, axis, 1)
	}
	return spots
}

// liquidBeside returns the spots of t that have liquid across one face, if no wall is between.
func (g *tiling) liquidBeside(t *tile, axis, side int) uint64 {
	stride, next := uint8(1)<<g.shift[axis], &g.tiles[t.next[axis][side]]
	facing, edge := next.liquid&g.edge(next, axis, 1-side), g.edge(t, axis, side)
	if side == 1 {
		return t.liquid>>stride&^edge | facing<<((t.sides[axis]-1)*stride)
	}
	return t.liquid<<stride&^edge | facing>>((next.sides[axis]-1)*stride)
}

// besideLiquid returns the spots of t that have liquid across all their faces, and across any.
func (g *tiling) besideLiquid(t *tile) (all, some uint64) {
	all = ^all
	for axis := range g.dims {
		lower, upper := g.liquidBeside(t, axis, 0), g.liquidBeside(t, axis, 1)
		all, some = all&lower&upper, some|lower|upper
	}
	return all, some
}

// each yields the numbers of the cells at some spots.
func (t *tile) each(spots uint64) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for spots &= t.cells; spots != 0 && yield(t.first+int32(t.ranks[bits.TrailingZeros64(spots)&63])); {
			spots &= spots - 1
		}
	}
}

// prefetchAhead fetches something of the cells in the tiles after t. They may be far on in memory, where the processor would not guess.
func prefetchAhead[T any](s *Solver, t *tile, ofCells []T) {
	for _, pair := range t.next[:s.dims] {
		if next := &s.grid.tiles[pair[1]]; next.first > t.first+kernel.TileSpots {
			kernel.Prefetch(s.Kernels, ofCells[next.first:][:bits.OnesCount64(next.cells)])
		}
	}
}
