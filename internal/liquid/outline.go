package liquid

import (
	"cmp"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/geom"
)

// outlines is how walls cut the grid. It is worked out where liquid comes, and
// kept while the walls stay. Near a wall that moves, it lasts one substep.
//
// A face is closed if a wall lies between the two centres, however thin. A particle
// shares only with the centres that it can see, so liquids on the two sides of a
// wall never feel each other.
type outlines struct {
	lattice
	walls         geom.View // of the first liquid, which cut the grid
	all           geom.View // of any material
	seconds       float64   // for which they are wanted
	fixed, moving shelf
}

// A shelf holds outlines by their coords.
type shelf struct {
	tiles arena[tileOutline]
	cells arena[cellOutline]
	nodes arena[nodeOutline]
}

func (s *shelf) reset() {
	s.tiles.reset()
	s.cells.reset()
	s.nodes.reset()
}

// A cellOutline is a cell near a wall.
type cellOutline struct {
	closed uint8 // by faceBit
	faces  [3][2]wallFace
	// room is the volume that would count toward it, were all the space near it full.
	room float32
	node *nodeOutline // the one whose lowest corner it is
}

// A wallFace is the wall that closes a face.
type wallFace struct {
	normal, velocity [3]float32
	piece            *geom.Piece // nil for one that is only known to be there
}

// A nodeOutline is a node that a wall may cross.
type nodeOutline struct {
	routes [samples * samples * samples]route
	shares [8]float32 // of its open volume, for each corner
}

// openNodes stands for every node that no wall crosses, in 2D and in 3D.
var openNodes = [...]nodeOutline{
	2: {shares: [8]float32{0.25, 0.25, 0.25, 0.25}},
	3: {shares: [8]float32{0.125, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125}},
}

// nudge moves the points that walls are tested at, in cells, off the round numbers where people put walls.
var nudge = Vec{X: 0.0021, Y: 0.0013, Z: 0.0017}

// shelfFor returns where to keep what depends on the walls within some cell diagonals of p.
func (o *outlines) shelfFor(p Vec, diagonals float64) *shelf {
	found := &o.fixed
	if o.walls.Moves() {
		o.walls.Within(p, diagonals*o.size.Len(), func(piece *geom.Piece, _ float64, _ Vec) bool {
			if piece.Moves() {
				found = &o.moving
			}
			return false // those that move come first
		})
	}
	return found
}

func (o *outlines) nudged(at Vec) Vec { return o.point(at.Add(nudge)) }

// solid reports whether p is in a wall, or beyond the bounds' walls.
func (o *outlines) solid(p Vec) bool {
	p = o.walls.Space.Wrapped(p)
	return o.walls.Near(p, 0, 0) || o.walls.Blocked(p, 0)
}

// blocker returns the first wall on the way from p, or nil, and where it is met.
func (o *outlines) blocker(p, way Vec) (*geom.Piece, Vec) {
	path, left := geom.Path{P: o.walls.Space.Wrapped(p), V: way}, 1.0
	for range 4 {
		contact := o.walls.Sweep(&path, 0, left)
		if contact.Time == geom.Never {
			break
		}
		path.Advance(contact.Time)
		if left -= contact.Time; !contact.Piece.Wraps() {
			return contact.Piece, path.P
		}
		contact.Piece.Carry(&path)
	}
	return nil, Vec{}
}

// cellAt returns a cell's outline, or nil if no wall is near. One may be near across a seam.
func (o *outlines) cellAt(at coord) *cellOutline {
	center := o.nudged(at.vec())
	if o.walls.QuietWithin(center, o.size.Scale(1.01)) {
		return nil
	}
	kept := &o.shelfFor(center, 1.2).cells
	if outline, known := kept.find(at); known {
		return outline
	}
	solid := o.solid(center)
	if !solid && !o.onSeam(at) && !o.walls.Near(center, 1.01*o.size.Len(), 0) {
		kept.addNone(at)
		return nil
	}
	outline := kept.add(at)
	for axis := range o.dims {
		for side := range 2 {
			way := Vec{}.WithAxis(axis, float64(2*side-1)*o.size.Axis(axis))
			face := &outline.faces[axis][side]
			switch piece, p := o.blocker(center, way); {
			case piece != nil && !solid:
				_, normal := piece.GapAt(p, o.walls.Time)
				if face.piece, face.normal = piece, normal.Floats(); piece.Moves() {
					rates := piece.Rates(o.walls.Time)
					face.velocity = rates.VelocityAt(p).Floats()
				}
			case solid || o.solid(center.Add(way)):
				face.normal[axis] = float32(1 - 2*side)
			default:
				continue
			}
			outline.closed |= faceBit(axis, side)
		}
	}
	for corner := range 1 << o.dims {
		first := coord{}.corner(corner)
		outline.room += o.node(coord{at.x - first.x, at.y - first.y, at.z - first.z}).shares[corner]
	}
	outline.node = o.node(at)
	return outline
}

// node returns a node's outline.
func (o *outlines) node(at coord) *nodeOutline {
	middle := o.nudged(at.vec().Add(fmath.Splat(0.5)))
	kept := &o.shelfFor(middle, 0.6).nodes
	if outline, known := kept.find(at); known {
		return cmp.Or(outline, &openNodes[o.dims])
	}
	corners, count := 1<<o.dims, 1<<(2*o.dims)
	var open uint8
	for corner := range corners {
		if !o.solid(o.nudged(at.corner(corner).vec())) {
			open |= 1 << corner
		}
	}
	crossed := o.walls.Near(middle, 0.51*o.size.Len(), 0)
	if !crossed && open == 1<<corners-1 {
		kept.addNone(at)
		return &openNodes[o.dims]
	}
	outline := kept.add(at)
	for sample := range count {
		offset, visible := sampleOffset(sample), open
		if crossed && open != 0 {
			visible = o.visibleFrom(o.nudged(at.vec().Add(offset)), at, open)
		}
		outline.routes[sample] = newRoute(o.dims, offset, visible, &outline.shares)
	}
	for corner := range corners {
		outline.shares[corner] /= float32(count)
	}
	return outline
}

// visibleFrom returns those of a node's open corners that p can see.
func (o *outlines) visibleFrom(p Vec, at coord, open uint8) uint8 {
	if o.solid(p) {
		return 0
	}
	var ways [8]Vec
	for corner := range 1 << o.dims {
		ways[corner] = o.nudged(at.corner(corner).vec()).Sub(p)
	}
	// Only a corner near or past the tangent plane of some wall needs a sweep.
	var doubtful uint8
	margin := float64(o.cell / 8)
	o.walls.Within(o.walls.Space.Wrapped(p), o.size.Len(), func(_ *geom.Piece, gap float64, normal Vec) bool {
		for corner, way := range ways[:1<<o.dims] {
			if gap+normal.Dot(way) < margin {
				doubtful |= 1 << corner
			}
		}
		return true
	})
	for corner, way := range ways[:1<<o.dims] {
		if open&doubtful&(1<<corner) != 0 {
			if piece, _ := o.blocker(p, way); piece != nil {
				open &^= 1 << corner
			}
		}
	}
	return open
}
