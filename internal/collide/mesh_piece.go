package collide

import (
	"math"
	"sync/atomic"

	"github.com/mote-engine/mote/internal/fmath"
)

// A mesh is one piece among the walls, so that indexing them again costs nothing for its size. Queries return
// pieces for its parts instead: a sweep the triangle that it met, and Within each smooth node.

// partPieces are those pieces. They are made when first asked for, a page at a time, and then keep their addresses.
type partPieces struct {
	pages []atomic.Pointer[[pageSize]Piece]
	// first is the key of the mesh's first part, within its collider.
	first int
}

const (
	pageSize = 32
	// keyBits is the part of a key that tells the pieces of a collider apart.
	keyBits = 1<<24 - 1
)

func newMeshPiece(s *Shape, copyNumber int) Piece {
	count := len(s.Mesh.nodes) + len(s.Mesh.All)
	pages := make([]atomic.Pointer[[pageSize]Piece], count/pageSize+1)
	return Piece{form: mesh, a: s.Center, shape: s, part: s.Mesh.root, parts: &partPieces{pages, copyNumber * count}}
}

// pieceOf returns the piece for a part of the mesh that c is.
func (c *Piece) pieceOf(at part) *Piece {
	triangles := len(c.shape.Mesh.All)
	index := int(at) + triangles
	slot := &c.parts.pages[index/pageSize]
	if slot.Load() == nil {
		page := new([pageSize]Piece)
		for i := range page {
			own := index - index%pageSize + i
			page[i] = *c
			page[i].part = part(own - triangles)
			page[i].Key = c.Key&^keyBits | uint64(c.parts.first+own)&keyBits
		}
		slot.CompareAndSwap(nil, page) // another thread may have made the same
	}
	return &slot.Load()[index%pageSize]
}

func (c *Piece) meshDistance(p Vec) (float64, Vec) {
	p = p.Sub(c.a)
	if c.part < 0 {
		return c.shape.Mesh.All[^c.part].Distance(p)
	}
	t := c.shape.Mesh.nearestWithin(c.part, p, math.Inf(1))
	if t == nil { // p is not a number
		return Never, Vec{X: 1}
	}
	return t.Distance(p)
}

// meshReaches reports whether the gap from a mesh, or a part of one, to p is below reach.
func (c *Piece) meshReaches(p Vec, reach float64) bool {
	return c.shape.Mesh.reaches(c.part, p.Sub(c.a), reach+c.skin)
}

// partsWithin is Walls.within for a part of the mesh that c is. It reports whether to go on.
func (c *Piece) partsWithin(at part, p Vec, reach float64, visit func(piece *Piece, gap float64, normal Vec) bool) bool {
	m := c.shape.Mesh
	local := p.Sub(c.a)
	limit := reach + c.skin
	if limit <= 0 || m.leastSquare(at, local) >= limit*limit {
		return true
	}
	// Detail much smaller than the reach is touched at about one point too, so a rough mesh also gives few pieces.
	const detailShare = 0.5
	if at >= 0 && reach >= m.smoothTo[at] && fmath.FromFloats(m.nodes[at].half).Len() > detailShare*reach {
		children := m.nodes[at].children
		return c.partsWithin(children[0], p, reach, visit) && c.partsWithin(children[1], p, reach, visit)
	}
	t := m.nearestWithin(at, local, limit)
	if t == nil {
		return true
	}
	distance, normal := t.Distance(local)
	return visit(c.pieceOf(at), distance-c.skin, normal)
}

// meetEitherSide is sweep for any piece. It returns a mesh's triangle in place of the mesh.
func (c *Piece) meetEitherSide(path *Path, radius, horizon float64) Contact {
	if c.form != mesh {
		return Contact{c.sweep(path, radius, horizon), c}
	}
	m := c.shape.Mesh
	s := meshSweep{path: Path{path.P.Sub(c.a), path.V, path.A}, reach: radius + c.skin, tolerance: c.tolerance(path.P), time: horizon}
	m.sweep(c.part, &s)
	if s.hit != 0 {
		// To a particle that overlaps a flat mesh, the edge of each next triangle would be a step. So it keeps the distance that it has.
		if t := m.nearestWithin(c.part, s.path.P, s.reach); t != nil {
			distance, _ := t.Distance(s.path.P)
			s = meshSweep{path: s.path, reach: max(distance-float64(2*s.tolerance), min(distance, c.skin/2)), tolerance: s.tolerance, time: horizon}
			m.sweep(c.part, &s)
		}
	}
	if s.hit == 0 {
		return Contact{Time: Never}
	}
	return Contact{s.time, c.pieceOf(s.hit)}
}
