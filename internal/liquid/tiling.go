package liquid

import (
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/liquid/lattice"
	"github.com/mote-engine/mote/internal/particles"
)

// A tiling is the cells that exist, which are those round drops. Tiles are found by hashing, and
// a mask says which of a tile's cells exist, so that neither open space nor spray takes much memory.
type tiling struct {
	lattice.Lattice
	tileShape
	// tiles[0] stands for none.
	tiles []tile
	index lattice.Index
	// room is how many tiles to expect at most.
	room int
}

// reset forgets all tiles, and leaves room for as many as some drops take when they splash.
func (g *tiling) reset(drops int) {
	const dropsEach = 48
	if g.bits != kernel.TileBits(g.Dims) {
		g.tileShape = tileShapes[g.Dims]
	}
	g.room = drops / dropsEach
	g.index.Reset(g.room)
	g.tiles = resize(g.tiles, g.room+1)[:1]
}

// coordOf returns the cell at a spot of a tile.
func (g *tiling) coordOf(t *tile, spot int) coord { return t.origin.Add(g.offsets[spot&63]) }

// boxOf returns the middle of the box round the centres of a tile's cells, and half of its size.
func (g *tiling) boxOf(t *tile) (center, half Vec) {
	first, last := g.Point(t.origin.Vec()), g.Point(g.coordOf(t, kernel.TileSpots-1).Vec())
	return first.Add(last).Scale(0.5), last.Sub(first).Scale(0.5)
}

// place returns the key of a cell's tile, and its spot there.
func (g *tiling) place(c coord) (key coord, spot int) {
	key = coord{X: c.X >> g.bits[0], Y: c.Y >> g.bits[1], Z: c.Z >> g.bits[2]}
	within := c.Sub(g.originOf(key))
	return key, int(within.X | within.Y<<g.shift[1] | within.Z<<g.shift[2])
}

func (g *tiling) originOf(key coord) coord {
	return coord{X: key.X << g.bits[0], Y: key.Y << g.bits[1], Z: key.Z << g.bits[2]}
}

// add returns the number of the tile with a key, which it makes if need be.
func (g *tiling) add(key coord) int32 {
	number, added := g.index.Add(key)
	if !added {
		return number
	}
	t := particles.Grow(&g.tiles)
	*t = tile{origin: g.originOf(key)}
	for axis := range g.Dims {
		t.sides[axis] = 1 << g.bits[axis]
		if period := g.Period.Along(axis); period != 0 {
			t.sides[axis] = uint8(min(int32(t.sides[axis]), period-t.origin.Along(axis)))
		}
	}
	return number
}

// addElements adds elements to the tile with a key, and returns its number. It also makes the tiles that their
// corners are in. Made later, those would all come last, and one thread's share would touch every chunk.
func (g *tiling) addElements(key coord, elements uint64) int32 {
	number := g.add(key)
	had := g.tiles[number].cells
	g.tiles[number].cells |= elements
	for corner := 1; corner < 1<<g.Dims && elements&^had != 0; corner++ {
		t := &g.tiles[number]
		at, spots := t.origin, ^uint64(0)
		for axis := range g.Dims {
			if corner>>axis&1 != 0 {
				at = at.Moved(axis, int32(t.sides[axis]))
				spots &= g.edge(t, axis, 1)
			}
		}
		if elements&spots != 0 && had&spots == 0 {
			next, _ := g.place(g.Wrapped(at))
			g.add(next)
		}
	}
	return number
}

// beside returns the key of the tile across a face of t.
func (g *tiling) beside(t *tile, axis, side int) coord {
	key, _ := g.place(g.Wrapped(t.origin.Moved(axis, int32(side)*int32(t.sides[axis]+1)-1)))
	return key
}

// edge returns the spots along a face of t.
func (g *tiling) edge(t *tile, axis, side int) uint64 {
	return g.layers[axis][uint8(side)*(t.sides[axis]-1)&7]
}

// seedAll makes every cell a seed.
func (g *tiling) seedAll() {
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

// addCorners turns the tiles' elements into the cells at their corners.
func (g *tiling) addCorners() {
	for axis := range g.Dims {
		g.seedAll()
		g.grow(axis, 1)
	}
}

// widen adds a ring of cells round those that there are.
func (g *tiling) widen() {
	g.seedAll()
	for axis := range g.Dims {
		g.grow(axis, 0)
		g.grow(axis, 1)
	}
}

// link finds each tile's neighbours.
func (g *tiling) link() {
	for i := 1; i < len(g.tiles); i++ {
		t := &g.tiles[i]
		for axis := range g.Dims {
			if j := g.index.Find(g.beside(t, axis, 1)); j != 0 {
				t.next[axis][1] = j
				g.tiles[j].next[axis][0] = int32(i)
			}
		}
	}
}
