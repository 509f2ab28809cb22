package place

import (
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
)

// A mesh is segments or triangles, drawn from in proportion to their size.
type mesh struct {
	pieces []piece
	totals []float64 // the size of each piece and of all before it
}

// A piece is a triangle, or a segment if v is zero.
type piece struct{ corner, u, v Vec }

func (m *mesh) add(p piece, size float64) {
	if n := len(m.totals); n > 0 {
		size += m.totals[n-1]
	}
	m.pieces = append(m.pieces, p)
	m.totals = append(m.totals, size)
}

func (m *mesh) draw(random *fmath.Rand) Vec {
	i, _ := slices.BinarySearch(m.totals, random.Between(0, m.totals[len(m.totals)-1]))
	p := &m.pieces[min(i, len(m.pieces)-1)]
	a, b := random.Float(), random.Float()
	if a+b > 1 && p.v != (Vec{}) {
		a, b = 1-a, 1-b // folds the far half of the parallelogram back
	}
	return p.corner.AddScaled(p.u, a).AddScaled(p.v, b)
}

// addPath adds the parts of a polyline within clip.
func (m *mesh) addPath(points []Vec, clip *fmath.Box) {
	for i, from := range points[:len(points)-1] {
		step := points[i+1].Sub(from)
		if part := (span{0, 1}).inBox(from, step, clip); !part.empty() {
			u := step.Scale(part.hi - part.lo)
			m.add(piece{corner: from.AddScaled(step, part.lo), u: u}, u.Len())
		}
	}
}

// addFaces adds the parts of a box's surface within clip.
func (m *mesh) addFaces(s *collide.Shape, clip *fmath.Box) {
	face := func(center, u, v Vec) []Vec {
		return []Vec{center.Sub(u).Sub(v), center.Add(u).Sub(v), center.Add(u).Add(v), center.Sub(u).Add(v)}
	}
	arm := func(axis int) Vec { return s.Axes[axis%3].Scale(s.Half.Axis(axis % 3)) }
	if s.Dims == 2 {
		outline := face(s.Center, arm(0), arm(1))
		m.addPath(append(outline, outline[0]), clip)
		return
	}
	for axis := range 3 {
		m.addConvex(face(s.Center.Sub(arm(axis)), arm(axis+1), arm(axis+2)), clip)
		m.addConvex(face(s.Center.Add(arm(axis)), arm(axis+1), arm(axis+2)), clip)
	}
}

// addTriangles adds the parts of a mesh's surface within clip.
func (m *mesh) addTriangles(s *collide.Shape, clip *fmath.Box) {
	for i := range s.Mesh.All {
		c := &s.Mesh.All[i].Corners
		m.addConvex([]Vec{s.Center.Add(c[0]), s.Center.Add(c[1]), s.Center.Add(c[2])}, clip)
	}
}

// addConvex adds the part of a flat convex polygon within clip.
func (m *mesh) addConvex(corners []Vec, clip *fmath.Box) {
	if slices.ContainsFunc(corners, func(p Vec) bool { return !clip.Contains(p) }) {
		for axis := range 3 {
			corners = cut(corners, func(p Vec) float64 { return p.Axis(axis) - clip.Min.Axis(axis) })
			corners = cut(corners, func(p Vec) float64 { return clip.Max.Axis(axis) - p.Axis(axis) })
		}
	}
	for i := 2; i < len(corners); i++ {
		u, v := corners[i-1].Sub(corners[0]), corners[i].Sub(corners[0])
		if size := u.Cross(v).Len(); size > 0 {
			m.add(piece{corners[0], u, v}, size)
		}
	}
}

// cut returns the part of a convex polygon where a linear depth is not negative.
func cut(corners []Vec, depth func(Vec) float64) []Vec {
	var kept []Vec
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		da, db := depth(a), depth(b)
		if da >= 0 {
			kept = append(kept, a)
		}
		if (da >= 0) != (db >= 0) {
			kept = append(kept, a.AddScaled(b.Sub(a), da/(da-db)))
		}
	}
	return kept
}
