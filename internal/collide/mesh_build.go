package collide

import (
	"cmp"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
)

const (
	// weldShare of the greatest coordinate is how near two vertices are if they differ only by the rounding of a file.
	weldShare = 0x1p-21
	// creaseCosine is that of 25°, the least turn that is drawn as an edge.
	creaseCosine = 0.9063
)

// Point is a Vec, or the public type that is its twin.
type Point interface{ ~struct{ X, Y, Z float64 } }

// MeshIndices returns indices, or if there are none, those that take the vertices in turn.
func MeshIndices(indices []int, vertices int) []int {
	if len(indices) > 0 {
		return indices
	}
	indices = make([]int, vertices)
	for i := range indices {
		indices[i] = i
	}
	return indices
}

// MeshShape returns the triangles that each three indices make, scaled, then turned to some axes, then moved.
// A closed mesh is its inside, and any other is hollow. Without a triangle of any area, Mesh is nil.
func MeshShape[P Point](points []P, indices []int, scale float64, axes [3]Vec, offset Vec) Shape {
	vertices := make([]Vec, len(points))
	for i, p := range points {
		vertices[i] = Vec(p)
	}
	b := meshBuilder{}
	b.weld(vertices, MeshIndices(indices, len(vertices)))
	frame := Shape{Axes: axes}
	box := fmath.EmptyBox()
	for i, p := range b.vertices {
		b.vertices[i] = frame.Direction(p.Scale(scale))
		box = box.Include(b.vertices[i])
	}
	for i, p := range b.vertices {
		b.vertices[i] = p.Sub(box.Center())
	}
	b.tolerance *= scale
	shape := Shape{Kind: Mesh, Dims: 3, Center: box.Center().Add(offset), Half: box.Size().Scale(0.5), Axes: Rotation(Vec{})}
	shape.Mesh = b.build()
	shape.Hollow = shape.Mesh == nil || !shape.Mesh.Closed
	return shape
}

type meshBuilder struct {
	Triangles
	vertices  []Vec
	faces     [][3]int32
	tolerance float64
	triangles []Triangle // of the faces; one with no area has no normal
	sides     []side
}

// A side is one edge of one face. The key is made of its two vertices.
type side struct {
	key  uint64
	face int32
}

// weld merges the vertices that coincide, and drops those that no face uses, and the faces that collapse.
func (b *meshBuilder) weld(vertices []Vec, indices []int) {
	for _, i := range indices {
		size := vertices[i].Abs()
		b.tolerance = max(b.tolerance, size.X, size.Y, size.Z)
	}
	b.tolerance = max(b.tolerance*weldShare, 1e-30)
	// Cells are much wider than the tolerance, so most vertices look in only one. Each holds a chain of them.
	perUnit := 1 / (64 * b.tolerance)
	cellOf := func(p Vec) [3]int32 {
		const shift = 0.371 // keeps round numbers off the cells' sides
		at := p.Scale(perUnit).Add(fmath.Splat(shift))
		return [3]int32{int32(math.Floor(at.X)), int32(math.Floor(at.Y)), int32(math.Floor(at.Z))}
	}
	heads := make(map[[3]int32]int32, len(vertices)) // like next and welded, these count from 1
	var next []int32
	find := func(p Vec) int32 {
		cells := block{cellOf(p.Sub(fmath.Splat(b.tolerance))), cellOf(p.Add(fmath.Splat(b.tolerance)))}
		for x := cells.lo[0]; x <= cells.hi[0]; x++ {
			for y := cells.lo[1]; y <= cells.hi[1]; y++ {
				for z := cells.lo[2]; z <= cells.hi[2]; z++ {
					const mostTried = 64
					for i, tried := heads[[3]int32{x, y, z}], 0; i > 0 && tried < mostTried; i, tried = next[i-1], tried+1 {
						if b.vertices[i-1].Sub(p).Len() <= b.tolerance {
							return i
						}
					}
				}
			}
		}
		b.vertices = append(b.vertices, p)
		next = append(next, heads[cellOf(p)])
		heads[cellOf(p)] = int32(len(next))
		return int32(len(next))
	}
	welded := make([]int32, len(vertices))
	for corners := range slices.Chunk(indices, 3) {
		var face [3]int32
		for k, i := range corners {
			if welded[i] == 0 {
				welded[i] = find(vertices[i])
			}
			face[k] = welded[i] - 1
		}
		slices.Sort(face[:]) // both sides of a face are alike, so its winding says nothing
		if face[0] != face[1] && face[1] != face[2] {
			b.faces = append(b.faces, face)
		}
	}
	slices.SortFunc(b.faces, func(p, q [3]int32) int { return slices.Compare(p[:], q[:]) })
}

func (b *meshBuilder) build() *Triangles {
	b.dropRepeatedFaces()
	b.triangles = make([]Triangle, len(b.faces))
	for i, face := range b.faces {
		t := &b.triangles[i]
		t.Corners = [3]Vec{b.vertices[face[0]], b.vertices[face[1]], b.vertices[face[2]]}
		u, v := t.Corners[1].Sub(t.Corners[0]), t.Corners[2].Sub(t.Corners[0])
		// A thinner sliver has no reliable normal, and lies deep within the skin of its neighbours.
		const thinnest = 0x1p-26
		if normal, area := u.Cross(v).Unit(); area > thinnest*(u.Dot(u)+v.Dot(v)) {
			t.Normal = normal
		}
	}
	if !b.buildTree() {
		return nil
	}
	b.findCreases()
	return new(b.Triangles)
}

// dropRepeatedFaces leaves one of each face, and lists their sides. Solids that touch keep both
// copies of a common face, which a line through them must cross twice for their inside to be right.
func (b *meshBuilder) dropRepeatedFaces() {
	given := b.faces
	b.faces = slices.Compact(slices.Clone(given))
	b.listSides()
	if len(b.faces) == len(given) {
		return
	}
	branches := false
	for edge := range b.edges {
		if len(edge) == 1 {
			return
		}
		branches = branches || len(edge)%2 == 1
	}
	if branches {
		b.faces = given
		b.listSides()
	}
}

func sideKeys(face [3]int32) [3]uint64 {
	a := uint64(face[0])
	b := uint64(face[1])
	c := uint64(face[2])
	return [3]uint64{a<<32 | b, a<<32 | c, b<<32 | c}
}

func (b *meshBuilder) listSides() {
	b.sides = make([]side, 0, 3*len(b.faces))
	for i, face := range b.faces {
		for _, key := range sideKeys(face) {
			b.sides = append(b.sides, side{key, int32(i)})
		}
	}
	slices.SortFunc(b.sides, func(p, q side) int {
		if p.key != q.key {
			return cmp.Compare(p.key, q.key)
		}
		return int(p.face - q.face)
	})
}

// edges yields the sides that lie on each edge.
func (b *meshBuilder) edges(yield func([]side) bool) {
	for rest := b.sides; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].key == rest[0].key {
			n++
		}
		if !yield(rest[:n]) {
			return
		}
		rest = rest[n:]
	}
}

func (b *meshBuilder) ends(edge []side) [2]Vec {
	return [2]Vec{b.vertices[edge[0].key>>32], b.vertices[uint32(edge[0].key)]}
}

func (b *meshBuilder) middle(face int) Vec {
	c := &b.triangles[face].Corners
	return c[0].Add(c[1]).Add(c[2]).Scale(1.0 / 3)
}

// turn returns the cosine of the angle by which the surface turns at an edge of two faces. It is -1 at a fold.
func (b *meshBuilder) turn(edge []side) float64 {
	ends := b.ends(edge)
	along := ends[1].Sub(ends[0])
	first, _ := along.Cross(b.middle(int(edge[0].face)).Sub(ends[0])).Unit()
	second, _ := along.Cross(b.middle(int(edge[1].face)).Sub(ends[0])).Unit()
	return -first.Dot(second)
}

// findCreases lists the creases, and finds whether the mesh is closed.
func (b *meshBuilder) findCreases() {
	b.Closed = true
	for edge := range b.edges {
		hasArea := func(s side) bool { return b.triangles[s.face].Normal != Vec{} }
		switch {
		case len(edge) == 1 && b.isCovered(edge):
		case len(edge) == 1:
			b.Closed = false
			b.Creases = append(b.Creases, b.ends(edge))
		case len(edge) > 2 || hasArea(edge[0]) && hasArea(edge[1]) && b.turn(edge) < creaseCosine:
			b.Creases = append(b.Creases, b.ends(edge))
		}
	}
}

// isCovered reports whether an edge of one face lies on another face, as where a vertex meets the middle of an edge.
func (b *meshBuilder) isCovered(edge []side) bool {
	ends := b.ends(edge)
	own := &b.triangles[edge[0].face]
	p := ends[0].AddScaled(ends[1].Sub(ends[0]), 0.47)
	const mostTried = 256 // bounds the work on a heap of overlapping faces
	tried := 0
	var covers func(at part) bool
	covers = func(at part) bool {
		tried++
		if tried > mostTried || b.leastSquare(at, p) > b.tolerance*b.tolerance {
			return false
		}
		if at < 0 {
			return b.All[^at] != *own && b.reaches(at, p, b.tolerance)
		}
		return covers(b.nodes[at].children[0]) || covers(b.nodes[at].children[1])
	}
	return covers(b.root)
}
