package tessellate

import (
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/raster"
)

// An Outline is one or more flat shapes that are drawn as their union, with a line round the inside of its edge.
type Outline struct {
	Points []Point
	// Triangles fill it. Edges run anticlockwise round it.
	Triangles [][3]int32
	Edges     [][2]int32
	// Thickness is the width of its thinnest part, which its line must leave room in.
	Thickness float64

	// outward moves each point's edges out by a unit of length. It is zero for the points inside.
	outward []Vec
}

// NewOutline returns an empty outline, which lasts until the next is asked for.
func (t *Tessellator) NewOutline(thickness float64) *Outline {
	o := &t.outline
	*o = Outline{Points: o.Points[:0], Triangles: o.Triangles[:0], Edges: o.Edges[:0], outward: o.outward[:0], Thickness: thickness}
	return o
}

// rightOf returns the unit normal that points out of an edge which runs anticlockwise.
func rightOf(from, to Vec) Vec {
	along, _ := to.Sub(from).Unit()
	return Vec{X: along.Y, Y: -along.X}
}

// mitre returns the move of a corner that takes both its sides out by 1, from the sum of their normals.
func mitre(sum Vec) Vec {
	const sharpest = 0.25 // Limits how far the tip of a spike moves.
	return sum.Scale(1 / max(sum.Dot(sum)/2, sharpest))
}

// JoinEdges works out the corners of all the points that have been appended to Points, from the Edges.
func (o *Outline) JoinEdges() {
	first := len(o.outward)
	o.outward = slices.Grow(o.outward, len(o.Points)-first)[:len(o.Points)]
	clear(o.outward[first:])
	for _, e := range slices.Backward(o.Edges) {
		if int(e[0]) < first {
			break
		}
		normal := rightOf(o.Points[e[0]].At, o.Points[e[1]].At)
		o.outward[e[0]] = o.outward[e[0]].Add(normal)
		o.outward[e[1]] = o.outward[e[1]].Add(normal)
	}
	for i := first; i < len(o.outward); i++ {
		o.outward[i] = mitre(o.outward[i])
	}
}

// CloseLoop adds the edges round the points from first on.
func (o *Outline) CloseLoop(first int) {
	for i := first + 1; i < len(o.Points); i++ {
		o.Edges = append(o.Edges, [2]int32{int32(i - 1), int32(i)})
	}
	o.Edges = append(o.Edges, [2]int32{int32(len(o.Points) - 1), int32(first)})
}

// AddLine adds a line with round ends to an outline. One point makes a disc, and two a capsule. V runs across it.
func (t *Tessellator) AddLine(o *Outline, points []Point) {
	first, last := len(o.Points), len(points)-1
	normalAt := func(i int) Vec { // It is to the right of the piece that follows.
		if i = min(i, last-1); i >= 0 && points[i].At != points[i+1].At {
			return rightOf(points[i].At, points[i+1].At)
		}
		return Vec{Y: -1}
	}
	add := func(p Point, outward Vec, across float64) {
		p.V = float32(0.5 + across/2)
		o.Points = append(o.Points, p)
		o.outward = append(o.outward, outward)
	}
	// The outline starts at the tip of the first end, so that the points n after it and n before it lie side by side.
	quarter := t.sidesFor(points[0].At, max(points[0].Radius, points[last].Radius)) / 4
	arc := func(p Point, right Vec, from, to int) {
		for step := from; step < to; step++ {
			sin, cos := math.Sincos(math.Pi / 2 * float64(step) / float64(quarter))
			add(p, right.Scale(cos).AddScaled(Vec{X: -right.Y, Y: right.X}, sin), cos)
		}
	}
	arc(points[0], normalAt(0), -quarter, 1)
	for i := 1; i < last; i++ {
		add(points[i], mitre(normalAt(i-1).Add(normalAt(i))), 1)
	}
	arc(points[last], normalAt(last), 0, 2*quarter+1)
	for i := last - 1; i > 0; i-- {
		add(points[i], mitre(normalAt(i-1).Add(normalAt(i))).Neg(), -1)
	}
	arc(points[0], normalAt(0), 2*quarter, 3*quarter)
	o.CloseLoop(first)
	right, left := int32(first+1), int32(len(o.Points)-1)
	o.Triangles = append(o.Triangles, [3]int32{int32(first), right, left})
	for ; right+2 < left; right, left = right+1, left-1 {
		o.Triangles = append(o.Triangles, [3]int32{right, right + 1, left - 1}, [3]int32{right, left - 1, left})
	}
	o.Triangles = append(o.Triangles, [3]int32{right, right + 1, left})
}

// The rings of vertices along an edge, from the outside in.
const (
	clearRing = iota // Half a pixel outside, where it has faded away.
	edgeRing         // Half a pixel inside.
	lineRing         // Where its line begins to give way to its fill.
	fillRing
	ringCount
)

// Fill draws an outline. All its lines lie under all its fills, so none shows where its shapes overlap.
// A texture is taken to have an edge of its own.
func (t *Tessellator) Fill(o *Outline, lined bool) {
	pixel := t.PixelSize(Vec{})
	room := max(o.Thickness/2-pixel/2, 0)
	line := min(2*t.LineRadius(Vec{}), room/2)
	depths := [ringCount]float64{-pixel / 2, pixel / 2, pixel/2 + max(line-pixel, 0), pixel/2 + line}
	rings := []int{clearRing, edgeRing, lineRing, fillRing}
	switch {
	case !lined || t.finish.Texture != nil:
		rings, lined = rings[:2], false
	case line <= 1.5*pixel:
		rings = []int{clearRing, edgeRing, fillRing}
	}
	inner := rings[len(rings)-1]
	// What is thinner than a pixel is drawn a pixel wide.
	grown := max(pixel-o.Thickness, 0) / 2

	t.beginSurface()
	t.rings = slices.Grow(t.rings[:0], len(o.Points))[:len(o.Points)]
	for i := range o.Points {
		p := &o.Points[i]
		if o.outward[i] == (Vec{}) {
			index := t.vertex(p.At, p.Color, p.U, p.V)
			t.rings[i] = [ringCount]uint32{index, index, index, index}
			continue
		}
		edge := p.Color
		if lined {
			edge = p.Color.Mix(LineColor(p.Color), float32(min(line/pixel, 1)))
		}
		colors := [ringCount]raster.Color{{}, edge, edge, p.Color}
		for _, ring := range rings {
			t.rings[i][ring] = t.vertex(p.At.AddScaled(o.outward[i], p.Radius+grown-depths[ring]), colors[ring], p.U, p.V)
		}
	}
	for n := 1; n < len(rings); n++ {
		for _, e := range o.Edges {
			from, to := &t.rings[e[0]], &t.rings[e[1]]
			t.quad(from[rings[n-1]], to[rings[n-1]], to[rings[n]], from[rings[n]])
		}
	}
	for _, corners := range o.Triangles {
		t.triangle(t.rings[corners[0]][inner], t.rings[corners[1]][inner], t.rings[corners[2]][inner])
	}
}

// LineColor returns the colour of the edges and marks of a fill: darker, unless it is dark already.
func LineColor(fill raster.Color) raster.Color {
	const dark = 0.06 // In linear light.
	if max(fill.R, fill.G, fill.B) < dark*fill.A {
		return fill.Add(raster.Color{R: dark, G: dark, B: dark}.Fade(fill.A))
	}
	return fill.Shade(0.36)
}

// Line draws a line through some points: a strip in 2D, and a tube in 3D.
func (t *Tessellator) Line(points []Point, lined bool) {
	if t.Mesh.Deep {
		t.tube(points)
		return
	}
	o := t.NewOutline(2 * points[0].Radius)
	t.AddLine(o, points)
	t.Fill(o, lined)
}

// EdgeAt returns where the edge passes one of the points.
func (o *Outline) EdgeAt(i int) Vec {
	return o.Points[i].At.AddScaled(o.outward[i], o.Points[i].Radius)
}

// AddRelief makes an outline a little lighter at its top, as under a lamp, unless it has a texture. It lies within a radius of a centre.
func (t *Tessellator) AddRelief(o *Outline, center Vec, radius float64) {
	const relief = 0.22
	for i := 0; i < len(o.Points) && t.finish.Texture == nil; i++ {
		height := min(max(o.EdgeAt(i).Sub(center).Dot(t.cam.Up)/radius, -1), 1)
		o.Points[i].Color = o.Points[i].Color.Shade(float32(1 + relief*height))
	}
}
