package liquid

import (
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

// addNodes adds nodes to the tile with a key, and returns its number. It also makes the tiles that their
// corners are in: made later, those would all come last, and one thread's share would touch every chunk.
func (g *tiling) addNodes(key coord, nodes uint64) int32 {
	number := g.add(key)
	had := g.tiles[number].cells
	g.tiles[number].cells |= nodes
	for corner := 1; corner < 1<<g.dims && nodes&^had != 0; corner++ {
		t := &g.tiles[number]
		at, spots := t.coord, ^uint64(0)
		for axis := range g.dims {
			if corner>>axis&1 != 0 {
				at, spots = at.moved(axis, int32(t.sides[axis])), spots&g.edge(t, axis, 1)
			}
		}
		if nodes&spots != 0 && had&spots == 0 {
			next, _ := g.place(g.wrapped(at))
			g.add(next)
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
