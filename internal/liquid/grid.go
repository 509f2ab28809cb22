package liquid

import (
	"math"
	"math/bits"
	"sort"

	"github.com/mote-engine/mote/internal/kernel"
)

// A grid is the cells near drops. Cell 0 stands for none.
//
// Where a thin wall leaves several regions round one centre, the first is the lattice's own cell, and each of the others is a virtual cell.
type grid struct {
	tiling
	cells []cell
	// corners lists the 4 or 8 cells round each element, which has the number of the first.
	// After those come lists for the drops in split elements, one each.
	corners []int32
	// openings has one for each cell that a wall or a body takes a part of. The first stands for any other cell.
	openings []opening
	// branches are the faces that only one of their two cells has a place for.
	branches []branch
}

// A cell is where pressure lives. Velocities live on its faces.
type cell struct {
	// next is the neighbour across its lower and upper face on each axis. It is 0 if there is none, or the face is closed.
	next    [3][2]int32
	opening int32
	// row is its place in the pressure's equations, and 0 for air.
	row int32
	// gap is the distance to the nearest collider, up to farGap cells.
	gap float32
	// fill is the share of its room that liquid takes.
	fill float32
	// pressure is what the drops brought from the last substep.
	pressure float32

	// These are sets of faces, by faceBit: those that nothing passes, and those whose change the pressure has decided.
	closed, solved uint8
	// liquid is whether it has a pressure.
	liquid bool
	flags  cellFlags
}

type cellFlags uint8

const (
	// ghost marks a cell with too little room for its own drops to tell whether it is full.
	ghost cellFlags = 1 << iota
	// separated marks a cell at a wall that the liquid is leaving. It counts as air.
	separated
	// buried marks a cell so deep in a body that it takes no part.
	buried
	// loose marks a virtual cell whose row has no place in a strip.
	loose
	// fed marks a ghost, or a cell between a body and something else, that open liquid is joined to.
	fed
	// searched marks a cell that the search for pockets has met, and exhausted one that it found in too much liquid for a pocket.
	searched
	exhausted
	// pocketed marks a cell on a body that lies in a pocket.
	pocketed
)

func faceBit(axis, side int) uint8 { return 1 << ((2*axis + side) & 7) }

func (c *cell) isClosed(axis, side int) bool { return c.closed&faceBit(axis, side) != 0 }

func (c *cell) is(flags cellFlags) bool { return c.flags&flags != 0 }

func (c *cell) close(axis, side int) {
	c.closed |= faceBit(axis, side)
	c.next[axis][side] = 0
}

// makeGrid accelerates the drops, makes the cells round them, and attaches them to those.
func (s *Solver) makeGrid() {
	g := &s.grid
	s.run((*Solver).locate, len(s.chunks))
	g.reset(s.drops)
	for _, c := range s.chunks {
		for i := range c.visited() {
			v := &c.visited()[i]
			v.tile = g.addElements(v.key, v.elements)
		}
	}
	g.addCorners()
	if s.tense {
		g.widen()
		g.widen()
	}
	s.addBodyCells()
	s.cutCells()
	g.link()
	g.number(len(s.chunks))

	for i, b := range s.bands {
		b.tiles = g.share(i, len(s.bands))
	}
	s.run((*Solver).makeCells, len(s.bands))
	s.run((*Solver).attach, len(s.chunks))
	s.connectOpenings()
	s.coverBodies()
	s.listFacets()
}

// number numbers the cells and the openings from 1, and makes room for them.
func (g *grid) number(chunks int) {
	cells, openings := int32(1), int32(1)
	for i := 1; i < len(g.tiles); i++ {
		t := &g.tiles[i]
		t.first = cells
		t.firstOpening = openings
		cells += int32(bits.OnesCount64(t.cells))
		if t.walls != nil {
			t.obstructed = t.cells & t.walls.cut
			virtual := t.walls.countVirtual(t.cells)
			cells += virtual
			openings += int32(bits.OnesCount64(t.obstructed)) + virtual
		}
		t.end = cells
	}
	g.cells = resize(g.cells, int(cells))
	g.corners = resize(g.corners, (int(cells)+chunks*kernel.DropRows)<<g.Dims)
	g.openings = resize(g.openings, int(openings))
	g.openings[0] = unobstructed
}

// share returns one of some runs of tiles, which have about as many cells each.
func (g *grid) share(part, parts int) []tile {
	start := func(part int) int {
		cell := int32(1 + (len(g.cells)-1)*part/parts)
		return 1 + sort.Search(len(g.tiles)-1, func(i int) bool { return g.tiles[i+1].first >= cell })
	}
	return g.tiles[start(part):start(part+1)]
}

// tileOf returns the number of the tile that has a cell with an opening.
func (g *grid) tileOf(cell int32) int32 {
	key, _ := g.place(g.openings[g.cells[cell].opening].at)
	return g.index.Find(key)
}

// cellsOf returns the numbers of the cells of consecutive tiles.
func cellsOf(tiles []tile) (from, to int32) {
	if len(tiles) == 0 {
		return 0, 0
	}
	return tiles[0].first, tiles[len(tiles)-1].end
}

// makeCells starts a band's cells and elements, as if no wall cut them, and gives openings to the cells that one does.
func (s *Solver) makeCells(_ *worker, piece int) {
	g, tiles := &s.grid, s.bands[piece].tiles
	from, to := cellsOf(tiles)
	clear(g.cells[from:to])
	var p pad
	for k := range tiles {
		t := &tiles[k]
		p.fill(&g.tiling, t)
		g.linkCells(t, &p)
		if t.walls != nil {
			g.addOpenings(t)
		}
		if p.anyDivided {
			t.split = p.splitElements(&g.tiling, t)
		}
	}
}

// linkCells gives a tile's cells their neighbours, and its elements their corners.
func (g *grid) linkCells(t *tile, p *pad) {
	y, z := g.padStride[1], g.padStride[2]
	far := float32(farGap * g.Side)
	n := &p.number
	for i, spots := t.first, t.cells; spots != 0; i, spots = i+1, spots&(spots-1) {
		spot := bits.TrailingZeros64(spots) & 63
		c, at := &g.cells[i], g.padded[spot]
		t.ranks[spot] = uint8(i - t.first)
		corners := (*[4]int32)(g.corners[i<<(g.Dims&3):])
		corners[0], corners[1], corners[2], corners[3] = i, n[at+1], n[at+y], n[at+y+1]
		c.next[0][0], c.next[0][1] = n[at-1], n[at+1]
		c.next[1][0], c.next[1][1] = n[at-y], n[at+y]
		if g.Dims == 3 {
			corners = (*[4]int32)(g.corners[i<<3+4:])
			corners[0], corners[1], corners[2], corners[3] = n[at+z], n[at+z+1], n[at+z+y], n[at+z+y+1]
			c.next[2][0], c.next[2][1] = n[at-z], n[at+z]
		}
		c.gap = far
		if t.walls != nil {
			c.gap = t.walls.gaps[spot]
		}
	}
}

// cornersOf returns the cells that a drop shares with, in order of corner.
func (g *grid) cornersOf(home int32) []int32 {
	count := int32(1) << g.Dims
	return g.corners[home&-count:][:count]
}

// A pad is the cells of a tile and those round it, laid out so that a neighbour is a fixed step away.
type pad struct {
	number [256]int32
	// divided marks the cells that have several regions.
	divided    [256]bool
	anyDivided bool
}

// put copies some of a tile's cells into the pad, some way from their own places.
func (p *pad) put(g *tiling, t *tile, spots uint64, by uint8) {
	cells, first := t.cells, t.first
	for left := spots & cells; left != 0; left &= left - 1 {
		p.number[g.padded[bits.TrailingZeros64(left)&63]+by] = first + int32(bits.OnesCount64(cells&(left-1)&^left))
	}
	if t.walls == nil {
		return
	}
	for spot := range spotsIn(spots & cells & t.walls.divided) {
		p.divided[g.padded[spot]+by] = true
		p.anyDivided = true
	}
}

// fill lays out a tile, the cells across its faces, and those at its elements' other corners.
func (p *pad) fill(g *tiling, t *tile) {
	*p = pad{}
	t.least = math.MaxInt32
	t.most = 0
	for corner := range 1 << g.Dims {
		from, spots, by := t, ^uint64(0), uint8(0)
		for axis := range g.Dims {
			if corner>>axis&1 != 0 {
				from = &g.tiles[from.next[axis][1]]
				spots &= g.layers[axis][0]
				by += t.sides[axis] * g.padStride[axis]
			}
		}
		if spots&from.cells != 0 {
			p.put(g, from, spots, by)
			t.least = min(t.least, from.first)
			t.most = max(t.most, from.end-1)
		}
	}
	for axis := range g.Dims {
		if number := t.next[axis][0]; number != 0 {
			from := &g.tiles[number]
			p.put(g, from, g.edge(from, axis, 1), -from.sides[axis]*g.padStride[axis])
		}
	}
}

// splitElements returns those of a tile's elements that have a divided cell at any corner.
func (p *pad) splitElements(g *tiling, t *tile) (split uint64) {
	for spot := range spotsIn(t.cells) {
		for corner := range uint8(1) << g.Dims {
			if p.divided[g.padded[spot]+corner&1+corner>>1&1*g.padStride[1]+corner>>2*g.padStride[2]] {
				split |= 1 << spot
				break
			}
		}
	}
	return split
}
