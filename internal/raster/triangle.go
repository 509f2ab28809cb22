package raster

import "math"

// A triangle is one of a mesh's, made ready to scan.
type triangle struct {
	// The corners run from top to bottom.
	corners [3]*Vertex
	// The barycentric weights of the second and the third corner, for each pixel across and down from the first.
	second, third vec2
	// perDepth is the inverse of each corner's depth, which is linear across the picture. It is 1 in a 2D picture.
	perDepth [3]float64
	// The edges run down from the top corner to the bottom and to the middle, and from the middle to the bottom.
	long, upper, lower edge
	texture            *level
	glass              bool
}

// An edge is a line down from a point, with its pixels across for each pixel down.
type edge struct{ x, y, slope float64 }

func edgeOf(from, to *Vertex) edge {
	x, y := float64(from.X), float64(from.Y)
	return edge{x, y, (float64(to.X) - x) / (float64(to.Y) - y)}
}

// column returns the first in which the point at a height, and at an offset from the column's left, is not left of the edge.
func (e *edge) column(y, offset float64, width int) int {
	x := e.x + e.slope*(y-e.y) - offset
	switch {
	case x <= 0:
		return 0
	case x < float64(width):
		return int(math.Ceil(x))
	}
	return width
}

type vec2 struct{ x, y float64 }

var pixelCenter = vec2{0.5, 0.5}

// set reports whether the triangle has any area.
func (t *triangle) set(m *Mesh, item binnedTriangle) bool {
	indexes := m.Triangles[item.triangle]
	p, q, r := &m.Vertices[indexes[0]], &m.Vertices[indexes[1]], &m.Vertices[indexes[2]]
	if q.Y < p.Y {
		p, q = q, p
	}
	if r.Y < q.Y {
		q, r = r, q
	}
	if q.Y < p.Y {
		p, q = q, p
	}
	t.corners = [3]*Vertex{p, q, r}
	u := vec2{float64(q.X) - float64(p.X), float64(q.Y) - float64(p.Y)}
	v := vec2{float64(r.X) - float64(p.X), float64(r.Y) - float64(p.Y)}
	area := u.x*v.y - u.y*v.x
	if size := math.Abs(area); !(size > 1e-9 && size < math.MaxFloat64) {
		return false
	}
	t.second = vec2{v.y / area, -v.x / area}
	t.third = vec2{-u.y / area, u.x / area}
	t.long = edgeOf(p, r)
	t.upper = edgeOf(p, q)
	t.lower = edgeOf(q, r)
	t.perDepth = [3]float64{1, 1, 1}
	if m.Deep {
		t.perDepth = [3]float64{1 / float64(p.Depth), 1 / float64(q.Depth), 1 / float64(r.Depth)}
	}
	run := &m.Runs[item.run]
	t.glass = run.Glass
	t.texture = nil
	if run.Texture != nil {
		t.texture = &run.Texture.levels[run.Level]
	}
	return true
}

// pixels returns the columns in which the triangle holds the point at a height, and at an offset from the column's left.
// Neighbours work out their common edge alike, so each point belongs to one of them.
func (t *triangle) pixels(y, offset float64, width int) (left, right int) {
	if y < t.long.y || y >= float64(t.corners[2].Y) {
		return 0, 0
	}
	other := &t.lower
	if y < other.y {
		other = &t.upper
	}
	long, short := t.long.column(y, offset, width), other.column(y, offset, width)
	return min(long, short), max(long, short)
}

// weights returns the barycentric weights of the second and the third corner, at an offset within a pixel.
func (t *triangle) weights(x, y int, offset vec2) (second, third float64) {
	dx, dy := float64(x)+offset.x-float64(t.corners[0].X), float64(y)+offset.y-float64(t.corners[0].Y)
	return t.second.x*dx + t.second.y*dy, t.third.x*dx + t.third.y*dy
}

// colorAt returns the colour at an offset within a pixel, in perspective.
func (t *triangle) colorAt(x, y int, offset vec2) Color {
	second, third := t.weights(x, y, offset)
	a := larger(float32((1-second-third)*t.perDepth[0]), 0)
	b := larger(float32(second*t.perDepth[1]), 0)
	c := larger(float32(third*t.perDepth[2]), 0)
	scale := 1 / (a + b + c)
	a, b, c = a*scale, b*scale, c*scale
	p, q, r := t.corners[0], t.corners[1], t.corners[2]
	color := p.Color.Fade(a).Add(q.Color.Fade(b)).Add(r.Color.Fade(c))
	if l := t.texture; l != nil {
		u, v := a*p.U+b*q.U+c*r.U, a*p.V+b*q.V+c*r.V
		return l.sample((u-0.5)*(l.width-1), (v-0.5)*(l.height-1)).Tinted(color)
	}
	return color
}
