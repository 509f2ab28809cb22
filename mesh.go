package mote

import (
	"cmp"
	"io/fs"
	"slices"
	"strconv"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/format/datafile"
	"github.com/mote-engine/mote/internal/format/meshfile"
)

// Mesh is thin two-sided triangles without seams, in 3D: a chute, a hopper or a level.
// As a region, a closed mesh is its inside, and an open one its surface.
type Mesh struct {
	_ struct{}

	// File is an STL file, in text or binary, or an OBJ file.
	File string `key:"file,choice"`
	// Vertices are the corners of its triangles, instead of a file.
	Vertices []Vec `key:"vertices,choice"`
	// Indices name three vertices for each triangle, counting from 0. Without them, each three vertices in turn make one.
	Indices []int `key:"indices"`
	// Scale multiplies its coordinates: 0.001 turns millimetres into metres.
	Scale float64 `key:"scale,positive" default:"1"`
	// Rotate then turns it about its own origin, in degrees: about x, then y, then z. [-90, 0, 0] turns z up into y up.
	Rotate Vec `key:"rotate,axial"`
	// Offset then moves it.
	Offset Vec `key:"offset"`
}

func (m Mesh) compile(check checker) collide.Shape {
	check = check.under("mesh")
	before := len(*check.problems)
	check.only(3, "a polyline or a polygon")
	if check.dims != 3 {
		return collide.Shape{}
	}
	check.positive("scale", cmp.Or(m.Scale, 1))
	check.axial("rotate", m.Rotate)
	check.vec("offset", m.Offset)
	vertices, indices := m.triangles(check)
	if len(*check.problems) > before {
		return collide.Shape{}
	}
	shape := collide.MeshShape(vertices, indices, cmp.Or(m.Scale, 1), collide.Rotation(m.Rotate.inner()), m.Offset.inner())
	switch reach := shape.Center.Abs().Add(shape.Half); {
	case shape.Mesh == nil:
		check.fail("", "has no triangle with any area; check its vertices and its scale")
	case max(reach.X, reach.Y, reach.Z) > maxMagnitude:
		check.fail("scale", "%v makes the mesh reach past %v; use a smaller one", cmp.Or(m.Scale, 1), maxMagnitude)
	default:
		return shape
	}
	return collide.Shape{}
}

// triangles reads or checks the vertices, and three indices for each triangle.
func (m Mesh) triangles(check checker) (vertices []fmath.Vec, indices []int) {
	if m.File != "" {
		if len(m.Vertices)+len(m.Indices) > 0 {
			check.fail("file", "cannot be given with vertices or indices; keep one of them")
			return nil, nil
		}
		read, err := readMesh(check.files, m.File)
		if err != nil {
			check.fail("file", "%q: %v", m.File, err)
			return nil, nil
		}
		return read.Vertices, read.Indices
	}
	key := "indices"
	indices = collide.MeshIndices(m.Indices, len(m.Vertices))
	if len(m.Indices) == 0 {
		key = "vertices"
	}
	switch {
	case len(m.Vertices) > meshfile.MaxVertices || len(indices) > 3*meshfile.MaxTriangles:
		check.fail("", "has more than %d triangles or %d vertices, the limits; simplify it", meshfile.MaxTriangles, meshfile.MaxVertices)
		return nil, nil
	case len(indices) == 0 || len(indices)%3 != 0:
		check.fail(key, "has %d entries; give three for each triangle, or a file", len(indices))
	}
	if at := slices.IndexFunc(indices, func(i int) bool { return i < 0 || i >= len(m.Vertices) }); at >= 0 {
		check.fail("indices."+strconv.Itoa(at), "%d names none of the %d vertices, which count from 0", indices[at], len(m.Vertices))
	}
	vertices = make([]fmath.Vec, len(m.Vertices))
	for i, p := range m.Vertices {
		vertices[i] = p.inner()
		if !(vertices[i].Abs().Sum() <= maxMagnitude) && !check.vec("vertices."+strconv.Itoa(i), p) {
			break
		}
	}
	return vertices, indices
}

func readMesh(files fs.FS, name string) (*meshfile.Mesh, error) {
	data, err := datafile.Read(files, name, "mesh file", meshfile.MaxBytes)
	if err != nil {
		return nil, err
	}
	return meshfile.Parse(data)
}

// withVertices returns the mesh with its file read in, so that whoever draws or saves the world has no need of it.
func (m Mesh) withVertices(files fs.FS) Mesh {
	if m.File == "" || len(m.Vertices)+len(m.Indices) > 0 {
		return m
	}
	read, err := readMesh(files, m.File)
	if err != nil {
		return m
	}
	m.File = ""
	m.Indices = read.Indices
	m.Vertices = make([]Vec, len(read.Vertices))
	for i, p := range read.Vertices {
		m.Vertices[i] = Vec(p)
	}
	return m
}
