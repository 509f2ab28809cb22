package liquid

import (
	"github.com/mote-engine/mote/internal/geom"
)

// outlines is how walls cut the grid. It is worked out where liquid comes, and
// kept while the walls stay. In a tile near a wall that moves, it lasts one substep.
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
	shelf         *shelf // that of the tile in hand
	planes        [4]plane
}

// A shelf holds outlines by their coords.
type shelf struct {
	tiles arena[tileOutline]
	cells pool[cellOutline]
	nodes arena[nodeOutline]
}

// reset empties the shelf, and leaves room for the walls in some tiles.
func (s *shelf) reset(tiles int) {
	const cellsEach = 4 // on average, most tiles being far from walls
	s.tiles.reset(tiles)
	s.cells.reset(cellsEach * tiles)
	s.nodes.reset(cellsEach * tiles)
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

// nudge moves the points that walls are tested at, in cells, off the round numbers where people put walls.
var nudge = Vec{X: 0.0021, Y: 0.0013, Z: 0.0017}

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

// doubtful returns, as bits, those of some short ways from p that end near or past the tangent plane of a wall. The others are clear.
func (o *outlines) doubtful(p Vec, ways []Vec) (some uint8) {
	margin := float64(o.cell / 8)
	o.walls.Within(o.walls.Space.Wrapped(p), o.size.Len(), func(_ *geom.Piece, gap float64, normal Vec) bool {
		for i, way := range ways {
			if gap+normal.Dot(way) < margin {
				some |= 1 << i
			}
		}
		return true
	})
	return some
}

// cellAt returns the outline of a cell that a wall may be near.
func (o *outlines) cellAt(at coord) *cellOutline {
	center, outline := o.nudged(at.vec()), o.shelf.cells.add()
	outline.node = o.node(at)
	if o.solid(center) {
		for face := range 2 * o.dims {
			outline.closed |= 1 << face
			outline.faces[face/2][face%2].normal[face/2] = float32(1 - face%2*2)
		}
		return outline
	}
	var ways [6]Vec
	for face := range 2 * o.dims {
		ways[face] = Vec{}.WithAxis(face/2, float64(face%2*2-1)*o.size.Axis(face/2))
	}
	doubtful, onSeam := o.doubtful(center, ways[:2*o.dims]), o.onSeam(at)
	for face, way := range ways[:2*o.dims] {
		if (onSeam || doubtful>>face&1 != 0) && o.findWall(&outline.faces[face/2][face%2], center, way) {
			outline.closed |= 1 << face
		}
	}
	outline.room = outline.node.shares[0]
	for corner := 1; corner < 1<<o.dims; corner++ {
		first := coord{}.corner(corner)
		outline.room += o.node(coord{at.x - first.x, at.y - first.y, at.z - first.z}).shares[corner]
	}
	return outline
}

// findWall reports whether a wall lies on the way from one centre to the next, and describes it.
func (o *outlines) findWall(face *wallFace, center, way Vec) bool {
	if piece, p := o.blocker(center, way); piece != nil {
		_, normal := piece.GapAt(p, o.walls.Time)
		if face.piece, face.normal = piece, normal.Floats(); piece.Moves() {
			rates := piece.Rates(o.walls.Time)
			face.velocity = rates.VelocityAt(p).Floats()
		}
		return true
	}
	back, _ := way.Neg().Unit()
	face.normal = back.Floats()
	return o.solid(center.Add(way))
}
