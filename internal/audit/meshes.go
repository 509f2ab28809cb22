package audit

import (
	"fmt"
	"math"
	"strings"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/meshtest"
)

// meshedBox returns a box of a few triangles, or of many that are smaller than a particle. It may be tilted.
func (g *generator) meshedBox() vessel {
	b := g.roughBox()
	core := g.tilt(&b)
	m := meshtest.Box(int(g.logBetween(1, 24)), b.half)
	for i, p := range m.Vertices {
		m.Vertices[i] = turnAboutZ(p, b.degrees*math.Pi/180)
	}
	return vessel{shapes: []string{g.frame.mesh(m)}, holds: b.contains, core: core, lowest: b.lowest()}
}

// meshedBowl returns a globe at any slant. A coarse one has sharp creases, and a fine one is nearly smooth.
func (g *generator) meshedBowl() vessel {
	m := meshtest.Globe(int(g.logBetween(5, 90)), 1)
	degrees := g.between(0, 180)
	inner := math.Inf(1)
	var normals []vec
	var heights []float64
	for i := 0; i < len(m.Indices); i += 3 {
		a, b, c := m.Vertices[m.Indices[i]], m.Vertices[m.Indices[i+1]], m.Vertices[m.Indices[i+2]]
		if normal, area := fmath.Vec(cross(b.Sub(a), c.Sub(a))).Unit(); area > 0 {
			height := vec(normal).Dot(a)
			normals = append(normals, turnAboutZ(vec(normal).Scale(math.Copysign(1, height)), degrees*math.Pi/180))
			heights = append(heights, math.Abs(height))
			inner = min(inner, math.Abs(height))
		}
	}
	radius := 1.1 * g.size / inner
	v := vessel{core: g.cube(radius * inner / math.Sqrt(3))}
	for i, p := range m.Vertices {
		m.Vertices[i] = turnAboutZ(p.Scale(radius), degrees*math.Pi/180)
		v.lowest = min(v.lowest, m.Vertices[i].Y)
	}
	v.shapes = []string{g.frame.mesh(m)}
	// It is convex, so its inside is behind every face.
	v.holds = func(p vec) bool {
		if p.Len() <= radius*inner {
			return true
		}
		for i, normal := range normals {
			if p.Dot(normal) > radius*heights[i] {
				return false
			}
		}
		return true
	}
	return v
}

// mesh writes a mesh as a shape.
func (f *frame) mesh(m mote.Mesh) string {
	return fmt.Sprintf("mesh: {vertices: %s, indices: %s}", f.points(m.Vertices), strings.ReplaceAll(fmt.Sprint(m.Indices), " ", ", "))
}
