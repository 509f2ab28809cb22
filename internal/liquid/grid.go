package liquid

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/geom"
	"github.com/mote-engine/mote/internal/store"
)

// A grid is the cells near particles. Cell 0 and node 0 stand for none.
type grid struct {
	dims     int
	cell     float64    // the side that was asked for
	size     Vec        // a cell's sides: that, stretched to fit the bounds a whole number of times
	perSize  Vec        // their inverses
	aspect   [3]float32 // cell over each side
	volume   float64
	origin   Vec
	period   coord // the cells round each axis that wraps
	cells    []cell
	nodes    []node
	cellsAt  table
	nodesAt  table
	outlines outlines
}

// A cell is where pressure lives. Velocities live on its faces.
type cell struct {
	coord
	// next is the neighbour across its lower and upper face on each axis; 0 if there
	// is none, or a wall lies between.
	next    [3][2]int32
	outline *cellOutline // nil if no wall is near
	unknown int32        // its number in the pressure system, from 1; 0 for air
	fill    float32      // the share of its room that liquid takes
	ball    int32        // the ball that covers most of it, from 1
	cover   float32      // the share of it that balls take
	inside  bool         // whether its centre is in a large ball
	parting uint8        // the faces at which liquid is leaving a wall
}

// closed reports whether a wall lies across a face.
func (c *cell) closed(axis, side int) bool {
	return c.outline != nil && c.outline.closed&faceBit(axis, side) != 0
}

func faceBit(axis, side int) uint8 { return 1 << (2*axis + side) }

// A node is the space between the centres of four cells, or eight. Particles in it share those.
type node struct {
	corners [8]int32
	outline *nodeOutline
}

// coordLimit bounds coords. Beyond it float32 cannot place a particle within a cell, and it flies alone.
const coordLimit = 1 << 22

// fit chooses the cells for a space.
func (g *grid) fit(space *geom.Space, side float64) {
	g.dims, g.cell, g.size, g.origin, g.period = space.Dims, side, fmath.Splat(side), Vec{}, coord{}
	for axis := range g.dims {
		length := space.Box.Size().Axis(axis)
		if count := max(math.Round(length/side), 1); count < coordLimit && space.Edges[axis] != geom.Remove {
			g.size, g.origin = g.size.WithAxis(axis, length/count), g.origin.WithAxis(axis, space.Box.Min.Axis(axis))
			if space.Edges[axis] == geom.Wrap {
				g.period = g.period.moved(axis, int32(count))
			}
		}
	}
	g.perSize, g.volume = Vec{X: 1 / g.size.X, Y: 1 / g.size.Y}, g.size.X*g.size.Y
	if g.dims == 3 {
		g.perSize.Z, g.volume = 1/g.size.Z, g.volume*g.size.Z
	} else {
		g.size.Z = 0
	}
	for axis := range g.dims {
		g.aspect[axis] = float32(side / g.size.Axis(axis))
	}
}

// locate returns a point in cells, counted so that centres are whole numbers.
func (g *grid) locate(p Vec) Vec {
	d := p.Sub(g.origin)
	at := Vec{X: float64(d.X*g.perSize.X) - 0.5, Y: float64(d.Y*g.perSize.Y) - 0.5}
	if g.dims == 3 {
		at.Z = float64(d.Z*g.perSize.Z) - 0.5
	}
	return at
}

// point undoes locate.
func (g *grid) point(at Vec) Vec {
	return g.origin.Add(Vec{X: float64((at.X + 0.5) * g.size.X), Y: float64((at.Y + 0.5) * g.size.Y), Z: float64((at.Z + 0.5) * g.size.Z)})
}

func (g *grid) wrapped(c coord) coord {
	if g.period == (coord{}) {
		return c
	}
	wrap := func(at, period int32) int32 {
		if period == 0 {
			return at
		}
		return (at%period + period) % period
	}
	return coord{wrap(c.x, g.period.x), wrap(c.y, g.period.y), wrap(c.z, g.period.z)}
}

// reset empties the grid, for walls as they stand now.
func (g *grid) reset(walls geom.View) {
	g.outlines.use(g, walls)
	g.cellsAt.reset()
	g.nodesAt.reset()
	g.cells, g.nodes = store.Resize(g.cells, 1), store.Resize(g.nodes, 1)
	g.cells[0], g.nodes[0] = cell{}, node{}
}

func (g *grid) addCell(at coord) int32 {
	at = g.wrapped(at)
	i, added := g.cellsAt.add(at)
	if added {
		c := store.Grow(&g.cells)
		*c = cell{}
		c.coord, c.outline = at, g.outlines.cell(at)
	}
	return i
}

func (g *grid) addNode(at coord) int32 {
	i, added := g.nodesAt.add(at)
	if added {
		n := store.Grow(&g.nodes)
		n.outline = nil
		for corner := range 1 << g.dims {
			n.corners[corner] = g.addCell(at.corner(corner))
			if n.outline == nil && g.cells[n.corners[corner]].outline != nil {
				n.outline = g.outlines.node(at)
			}
		}
	}
	return i
}

// widen adds a ring of cells round those that there are.
func (g *grid) widen() {
	for i := range len(g.cells) - 1 {
		for axis := range g.dims {
			for side := range 2 {
				if c := &g.cells[i+1]; !c.closed(axis, side) {
					g.addCell(c.moved(axis, int32(2*side-1)))
				}
			}
		}
	}
}

// link finds each cell's neighbours.
func (g *grid) link() {
	for i := int32(1); i < int32(len(g.cells)); i++ {
		c := &g.cells[i]
		for axis := range g.dims {
			if j := g.cellsAt.find(g.wrapped(c.moved(axis, 1))).number; j != 0 && !c.closed(axis, 1) && !g.cells[j].closed(axis, 0) {
				c.next[axis][1], g.cells[j].next[axis][0] = j, i
			}
		}
	}
}
