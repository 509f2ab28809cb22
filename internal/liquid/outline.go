package liquid

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/geom"
)

// outlines is how walls cut the grid. It is worked out where liquid comes, and kept while the walls stay.
//
// A face is closed if a wall lies between the two centres, however thin. A particle
// shares only with the centres that it can see, so liquids on the two sides of a
// wall never feel each other.
type outlines struct {
	grid  *grid
	walls *geom.Walls
	size  Vec
	cells map[coord]*cellOutline
	nodes map[coord]*nodeOutline
}

// A cellOutline is a cell near a wall.
type cellOutline struct {
	closed  uint8 // by faceBit
	normals [3][2][3]float32
	// room is the volume that would count toward it, were all the space near it full.
	room float32
}

// A nodeOutline is a node that a wall may cross.
type nodeOutline struct {
	// visible is the corners that can be seen from each of samples^dims points. A particle
	// is further from a wall than from its nearest point, so they are on the same side.
	visible [samples * samples * samples]uint8
	shares  [8]float32 // of its open volume, for each corner
}

const (
	samples = 4
	// keptOutlines is how many cells' outlines are kept beyond those in use.
	keptOutlines = 1 << 17
)

// nudge moves the points that walls are tested at, in cells, off the round numbers where people put walls.
var nudge = Vec{X: 0.0021, Y: 0.0013, Z: 0.0017}

func (o *outlines) use(g *grid, walls *geom.Walls) {
	if o.cells == nil {
		o.cells, o.nodes = map[coord]*cellOutline{}, map[coord]*nodeOutline{}
	}
	if o.walls != walls || o.size != g.size || len(o.cells) > 2*len(g.cells)+keptOutlines {
		clear(o.cells)
		clear(o.nodes)
	}
	o.grid, o.walls, o.size = g, walls, g.size
}

func (o *outlines) point(at Vec) Vec { return o.grid.point(at.Add(nudge)) }

// solid reports whether p is in a wall, or beyond the bounds' walls.
func (o *outlines) solid(p Vec) bool { return o.walls.Near(p, 0) || o.walls.Blocked(p, 0) }

// blocker returns the normal of the first wall on the way from p, if there is one.
func (o *outlines) blocker(p, way Vec) (Vec, bool) {
	path, left := geom.Path{P: o.walls.Space.Wrapped(p), V: way}, 1.0
	for range 4 {
		contact := o.walls.Sweep(&path, 0, left)
		if contact.Time == geom.Never {
			break
		}
		path.Advance(contact.Time)
		if left -= contact.Time; !contact.Piece.Wraps() {
			return contact.Piece.Touch(&path, 0).Normal, true
		}
		contact.Piece.Carry(&path)
	}
	return Vec{}, false
}

// cell returns a cell's outline, or nil if no wall is near.
func (o *outlines) cell(at coord) *cellOutline {
	g := o.grid
	center := o.point(at.vec())
	if o.walls.QuietWithin(center, g.size.Scale(1.01)) {
		return nil
	}
	outline, known := o.cells[at]
	if known {
		return outline
	}
	if solid := o.solid(center); solid || o.walls.Near(center, 1.01*g.size.Len()) {
		outline = &cellOutline{}
		for axis := range g.dims {
			for side := range 2 {
				way := Vec{}.WithAxis(axis, float64(2*side-1)*g.size.Axis(axis))
				normal, blocked := o.blocker(center, way)
				if !blocked {
					normal, blocked = Vec{}.WithAxis(axis, float64(1-2*side)), o.solid(o.walls.Space.Wrapped(center.Add(way)))
				}
				if blocked || solid {
					outline.closed |= faceBit(axis, side)
					outline.normals[axis][side] = [3]float32{float32(normal.X), float32(normal.Y), float32(normal.Z)}
				}
			}
		}
		for corner := range 1 << g.dims {
			first := coord{}.corner(corner)
			outline.room += o.node(coord{at.x - first.x, at.y - first.y, at.z - first.z}).shares[corner]
		}
	}
	o.cells[at] = outline
	return outline
}

// node returns a node's outline.
func (o *outlines) node(at coord) *nodeOutline {
	outline := o.nodes[at]
	if outline != nil {
		return outline
	}
	g := o.grid
	outline = new(nodeOutline)
	o.nodes[at] = outline
	corners, count := 1<<g.dims, 1<<(2*g.dims)
	var open uint8
	for corner := range corners {
		if !o.solid(o.walls.Space.Wrapped(o.point(at.corner(corner).vec()))) {
			open |= 1 << corner
		}
	}
	crossed := o.walls.Near(o.point(at.vec().Add(fmath.Splat(0.5))), 0.51*g.size.Len())
	var d drop
	for i := range count {
		offset := coord{int32(i % samples), int32(i / samples % samples), int32(i / (samples * samples))}.vec().Add(fmath.Splat(0.5)).Scale(1.0 / samples)
		if d.visible = open; crossed {
			d.visible = o.visibleFrom(o.point(at.vec().Add(offset)), at, open)
		}
		d.offset = [3]float32{float32(offset.X), float32(offset.Y), float32(offset.Z)}
		d.weigh(g.dims)
		outline.visible[i] = d.visible
		for corner, weight := range d.weights[:corners] {
			outline.shares[corner] += weight / float32(count)
		}
	}
	return outline
}

// visibleFrom returns those of a node's open corners that p can see.
func (o *outlines) visibleFrom(p Vec, at coord, open uint8) uint8 {
	if o.solid(o.walls.Space.Wrapped(p)) {
		return 0
	}
	for corner := range 1 << o.grid.dims {
		if open&(1<<corner) == 0 {
			continue
		}
		if _, blocked := o.blocker(p, o.point(at.corner(corner).vec()).Sub(p)); blocked {
			open &^= 1 << corner
		}
	}
	return open
}
