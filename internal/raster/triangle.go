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
	texture  *level
	glass    bool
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
	top, middle, bottom := t.corners[0], t.corners[1], t.corners[2]
	if y < float64(top.Y) || y >= float64(bottom.Y) {
		return 0, 0
	}
	column := func(from, to *Vertex) int {
		x := float64(from.X) + (float64(to.X)-float64(from.X))*(y-float64(from.Y))/(float64(to.Y)-float64(from.Y))
		return int(math.Ceil(min(max(x-offset, 0), float64(width))))
	}
	long, short := column(top, bottom), 0
	if y < float64(middle.Y) {
		short = column(top, middle)
	} else {
		short = column(middle, bottom)
	}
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
		return tinted(l.sample((u-0.5)*(l.width-1), (v-0.5)*(l.height-1)), color)
	}
	return color
}
