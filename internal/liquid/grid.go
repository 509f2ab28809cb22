package liquid

import (
	"math"
	"math/bits"

	"github.com/mote-engine/mote/internal/kernel"
)

// A grid is the cells near drops. Cell 0 stands for none.
type grid struct {
	tiling
	cells []cell
	// corners lists the 4 or 8 cells round each node. A node is the space between
	// their centres, and has the number of the first. Then come the drops' own lists: see route.
	corners  []int32
	routes   routes
	outlines outlines
}

// A cell is where pressure lives. Velocities live on its faces.
type cell struct {
	// next is the neighbour across its lower and upper face on each axis; 0 if there
	// is none, or a wall lies between.
	next     [3][2]int32
	outline  *cellOutline // nil if no wall is near
	gap      float32      // to the nearest collider, up to farGap cells
	row      int32        // in the pressure system; 0 for air
	fill     float32      // the share of its room that liquid takes
	pressure float32      // as the drops brought it
	ball     int32        // the ball that covers most of it, from 1
	cover    float32      // the share of it that balls take

	// Faces, by faceBit: those that a wall lies across, those of them
	// that liquid is leaving, and those whose change the pressure has decided.
	closed, parting, solved uint8

	liquid  bool // whether it has a pressure
	inside  bool // whether its centre is in a large ball
	covered bool // whether a ball covers any of its faces
}

func faceBit(axis, side int) uint8 { return 1 << ((2*axis + side) & 7) }

func (c *cell) isClosed(axis, side int) bool { return c.closed&faceBit(axis, side) != 0 }

// makeGrid accelerates the drops, makes the cells round them, and attaches them to those.
func (s *Solver) makeGrid() {
	g := &s.grid
	s.run((*Solver).locate, len(s.chunks))
	g.reset(s.drops)
	for _, c := range s.chunks {
		for i := range c.visited() {
			v := &c.visited()[i]
			v.tile = g.addNodes(v.key, v.nodes)
		}
	}
	if g.addCorners(); s.tense {
		g.widen()
		g.widen()
	}
	count := g.link()
	g.routes = routesIn(g.dims)
	g.cells, g.corners = resize(g.cells, count), resize(g.corners, (count+len(s.chunks)*kernel.DropRows)<<g.dims)
	g.outlines.trace(&g.tiling, s.in.Walls, s.in.Liquids[0].Material, s.now(), s.h)

	for i, b := range s.bands {
		b.tiles = g.share(i, len(s.bands))
	}
	s.run((*Solver).makeCells, len(s.bands))
	s.run((*Solver).attach, len(s.chunks)+1)
}

// share returns one of some runs of tiles, which have about as many cells each.
func (g *grid) share(part, parts int) []tile {
	start := func(part int) int {
		lo, hi := 1, len(g.tiles)
		for cell := int32(1 + (len(g.cells)-1)*part/parts); lo < hi; {
			if middle := (lo + hi) / 2; g.tiles[middle].first < cell {
				lo = middle + 1
			} else {
				hi = middle
			}
		}
		return lo
	}
	return g.tiles[start(part):start(part+1)]
}

// cellsOf returns the numbers of the cells of consecutive tiles.
func cellsOf(tiles []tile) (from, to int32) {
	if len(tiles) == 0 {
		return 0, 0
	}
	last := &tiles[len(tiles)-1]
	return tiles[0].first, last.first + int32(bits.OnesCount64(last.cells))
}

// A pad is the cells of a tile and those round it, laid out so that a neighbour is a fixed step away.
type pad struct {
	number [256]int32
	closed [256]uint8
}

// put copies some of a tile's cells into the pad, some way from their own places.
func (p *pad) put(g *tiling, t *tile, spots uint64, by uint8) {
	cells, first := t.cells, t.first
	for left := spots & cells; left != 0; left &= left - 1 {
		p.number[g.padded[bits.TrailingZeros64(left)&63]+by] = first + int32(bits.OnesCount64(cells&(left-1)&^left))
	}
	if t.outline == nil {
		return
	}
	for left := spots & cells & t.outline.near; left != 0; left &= left - 1 {
		spot := bits.TrailingZeros64(left) & 63
		p.closed[g.padded[spot]+by] = t.outline.closed[spot]
	}
}

// fill lays out a tile, the cells across its faces, and those at its nodes' other corners.
func (p *pad) fill(g *tiling, t *tile) {
	*p = pad{}
	t.least, t.most = math.MaxInt32, 0
	for corner := range 1 << g.dims {
		from, spots, by := t, ^uint64(0), uint8(0)
		for axis := range g.dims {
			if corner>>axis&1 != 0 {
				from, spots, by = &g.tiles[from.next[axis][1]], spots&g.layers[axis][0], by+t.sides[axis]*g.padStride[axis]
			}
		}
		if spots&from.cells != 0 {
			p.put(g, from, spots, by)
			t.least, t.most = min(t.least, from.first), max(t.most, from.number(bits.Len64(spots&from.cells)-1))
		}
	}
	for axis := range g.dims {
		if number := t.next[axis][0]; number != 0 {
			from := &g.tiles[number]
			p.put(g, from, g.edge(from, axis, 1), -from.sides[axis]*g.padStride[axis])
		}
	}
}

// makeCells starts a band's cells and nodes.
func (s *Solver) makeCells(_ *worker, piece int) {
	g, tiles := &s.grid, s.bands[piece].tiles
	from, to := cellsOf(tiles)
	clear(g.cells[from:to])
	y, z, far := g.padStride[1], g.padStride[2], float32(farGap*g.cell)
	var p pad
	for k := range tiles {
		t := &tiles[k]
		p.fill(&g.tiling, t)
		n := &p.number
		for i, spots := t.first, t.cells; spots != 0; i, spots = i+1, spots&(spots-1) {
			spot := bits.TrailingZeros64(spots) & 63
			c, at := &g.cells[i], g.padded[spot]
			t.ranks[spot] = uint8(i - t.first)
			corners := (*[4]int32)(g.corners[i<<(g.dims&3):])
			corners[0], corners[1], corners[2], corners[3] = i, n[at+1], n[at+y], n[at+y+1]
			c.next[0][0], c.next[0][1], c.next[1][0], c.next[1][1], c.gap = n[at-1], n[at+1], n[at-y], n[at+y], far
			if g.dims == 3 {
				corners = (*[4]int32)(g.corners[i<<3+4:])
				corners[0], corners[1], corners[2], corners[3] = n[at+z], n[at+z+1], n[at+z+y], n[at+z+y+1]
				c.next[2][0], c.next[2][1] = n[at-z], n[at+z]
			}
			if t.outline != nil {
				if c.gap = t.outline.gaps[spot]; t.outline.near>>spot&1 != 0 {
					c.outline, c.closed = t.outline.cells[spot], t.outline.closed[spot]
					if p.cut(&g.tiling, c, at) {
						t.walled |= 1 << spot
					}
				}
			}
		}
	}
}

// cut parts a cell from its neighbours where either sees a wall between them, and reports whether it did.
func (p *pad) cut(g *tiling, c *cell, at uint8) (parted bool) {
	for axis, stride := range g.padStride[:g.dims] {
		for side, beside := range [2]uint8{at - stride, at + stride} {
			if c.isClosed(axis, side) || p.closed[beside]&faceBit(axis, 1-side) != 0 {
				c.next[axis][side], parted = 0, true
			}
		}
	}
	return parted
}

// cornersOf returns the cells that a drop shares with, in no useful order.
func (g *grid) cornersOf(home int32) []int32 {
	count := int32(1) << g.dims
	return g.corners[home&-count:][:count]
}
