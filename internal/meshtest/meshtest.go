// Package meshtest makes meshes of any fineness, for tests, benchmarks and the audit.
package meshtest

import (
	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/fmath"
)

// Surface returns the image of the unit square as 2 n² triangles. Like a real file, it has
// float32 coordinates and mixed windings, and repeats its vertices wherever the surface meets itself.
func Surface(n int, at func(u, v float64) mote.Vec) (m mote.Mesh) {
	for i := range n + 1 {
		for j := range n + 1 {
			m.Vertices = append(m.Vertices, mote.Vec(fmath.Vec(at(float64(i)/float64(n), float64(j)/float64(n))).Rounded()))
			if a, b := i*(n+1)+j, (i+1)*(n+1)+j; i < n && j < n {
				m.Indices = append(m.Indices, a, b, b+1, a, a+1, b+1)
			}
		}
	}
	return m
}

// Globe returns a sphere about the origin, cut along n circles of latitude and of longitude.
func Globe(n int, radius float64) mote.Mesh {
	return Surface(n, func(u, v float64) mote.Vec {
		across, height := fmath.SinCosDegrees(180 * u)
		sin, cos := fmath.SinCosDegrees(360 * v)
		return mote.Vec{X: across * cos, Y: -height, Z: across * sin}.Scale(radius)
	})
}

// Box returns the surface of a box about the origin, with 2 n² triangles on each side.
func Box(n int, half mote.Vec) (m mote.Mesh) {
	for side := range 6 {
		face := Surface(n, func(u, v float64) mote.Vec {
			p := fmath.Vec{}.WithAxis(side%3, float64(side/3*2-1)).WithAxis((side+1)%3, u+u-1).WithAxis((side+2)%3, v+v-1)
			return mote.Vec{X: p.X * half.X, Y: p.Y * half.Y, Z: p.Z * half.Z}
		})
		for _, i := range face.Indices {
			m.Indices = append(m.Indices, len(m.Vertices)+i)
		}
		m.Vertices = append(m.Vertices, face.Vertices...)
	}
	return m
}
