package scenery

import (
	"math"

	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/place"
	"github.com/mote-engine/mote/internal/raster"
)

// Pen takes the scenery as shapes that a graphics card can draw, in pixels.
type Pen interface {
	// Triangle has hard edges, which lines will cover.
	Triangle(corners [3]fmath.Vec, colors [3]raster.Color)
	// Line must not keep points.
	Line(points []raster.Point, c raster.Color)
}

// TraceBackground hands pen the background as level stripes, if there is one.
func (s *Scenery) TraceBackground(cam *camera.Camera, pen Pen) {
	const stripesPerStop = 4 // a gradient between translucent stops is not quite straight
	if len(s.Background) == 0 {
		return
	}
	stripes, width := max(stripesPerStop*(len(s.Background)-1), 1), float64(cam.Width)
	for i := range stripes {
		from, to := float64(i)/float64(stripes), float64(i+1)/float64(stripes)
		above, below := s.backgroundAt(from), s.backgroundAt(to)
		top, bottom := from*float64(cam.Height), to*float64(cam.Height)
		pen.Triangle([3]fmath.Vec{{Y: top}, {X: width, Y: top}, {Y: bottom}}, [3]raster.Color{above, above, below})
		pen.Triangle([3]fmath.Vec{{X: width, Y: top}, {X: width, Y: bottom}, {Y: bottom}}, [3]raster.Color{above, below, below})
	}
}

// Trace2D hands pen the bounds and the colliders of a two-dimensional world.
func (s *Scenery) Trace2D(cam *camera.Camera, pen Pen) {
	const beyond = 16 // pixels: more than a line is wide
	t := tracer{cam: cam, pen: pen, picture: fmath.Box{Max: fmath.Vec{X: float64(cam.Width), Y: float64(cam.Height)}}.Grow(beyond)}
	for _, f := range s.figures(cam) {
		if f.box.Max.X > 0 && f.box.Max.Y > 0 && f.box.Min.X < t.picture.Max.X && f.box.Min.Y < t.picture.Max.Y {
			t.figure(&f)
		}
	}
}

type tracer struct {
	cam     *camera.Camera
	pen     Pen
	picture fmath.Box
	points  []raster.Point
}

func (t *tracer) figure(f *figure) {
	switch {
	case f.sides:
		for box := range f.shape.TileMap.Strips() {
			corners := rectangle(box)[:4]
			for i, p := range corners {
				corners[i] = tilePixel(t.cam, f.shape, p)
			}
			t.fan(corners, f.fill)
		}
		for i := 0; i+1 < len(f.path); i += 2 {
			t.side(f.path[i], f.path[i+1], f)
		}
	case f.path != nil:
		path := f.path
		if f.filled {
			path = inset(path, f.lineRadius)
			place.Triangles(path[1:], t.picture, func(a, b, c fmath.Vec) { t.fan([]fmath.Vec{a, b, c}, f.fill) })
		}
		t.line(path, f)
	case f.shape.Kind == collide.Sphere:
		t.circle(f)
	default:
		t.plane(f)
	}
}

// leftOf returns the unit normal of the way from one point to another.
func leftOf(from, to fmath.Vec) fmath.Vec {
	along, _ := to.Sub(from).Unit()
	return fmath.Vec{X: -along.Y, Y: along.X}
}

// inset returns a closed path with its sides moved inward, so that its line lies inside it.
func inset(path []fmath.Vec, by float64) []fmath.Vec {
	const sharpest = 0.25 // limits how far the tip of a spike moves
	n, area := len(path)-1, 0.0
	for i, p := range path[:n] {
		area += p.Sub(path[0]).Cross(path[i+1].Sub(path[0])).Z
	}
	moved := make([]fmath.Vec, n, n+1)
	for i, p := range path[:n] {
		before, after := leftOf(path[(i+n-1)%n], p), leftOf(p, path[i+1])
		moved[i] = p.AddScaled(before.Add(after), math.Copysign(by, area)/max(1+before.Dot(after), sharpest))
	}
	return append(moved, moved[0])
}

// side draws the line of one side of a grid, on its wall's side.
func (t *tracer) side(from, to fmath.Vec, f *figure) {
	const probe = 0.01 // pixels
	along, _ := to.Sub(from).Unit()
	inward := leftOf(from, to)
	p := from.AddScaled(along.Add(inward), probe).Sub(project(t.cam, t.cam.Center)).Scale(1 / t.cam.Scale)
	inWorld := t.cam.Center.AddScaled(t.cam.Right, p.X).AddScaled(t.cam.Up, -p.Y)
	if !f.shape.Contains(f.shape.Local(inWorld).Add(f.shape.Bounds().Center())) { // undoes tilePixel
		inward = inward.Neg()
	}
	t.line([]fmath.Vec{from.AddScaled(inward.Add(along), f.lineRadius), to.AddScaled(inward.Sub(along), f.lineRadius)}, f)
}

func (t *tracer) circle(f *figure) {
	const sag, mostSides = 0.05, 4096 // pixels between a side and the circle
	center, radius := project(t.cam, f.shape.Center), f.shape.Radius*t.cam.Scale
	if f.filled {
		radius = max(radius-f.lineRadius, radius/2)
	}
	path := make([]fmath.Vec, 1+int(fmath.Clamp(math.Pi*math.Sqrt(radius/(2*sag)), 12, mostSides)))
	for i := range path {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(path)-1))
		path[i] = center.AddScaled(fmath.Vec{X: cos, Y: sin}, radius)
	}
	if f.filled {
		t.fan(path[1:], f.fill)
	}
	t.line(path, f)
}

// plane fills the part of the figure's box that lies behind it.
func (t *tracer) plane(f *figure) {
	around := rectangle(fmath.Box{Min: f.box.Min.Max(t.picture.Min), Max: f.box.Max.Min(t.picture.Max)})
	var behind, edge []fmath.Vec
	for i, from := range around[:4] {
		to := around[i+1]
		a, b := f.signed(from), f.signed(to)
		if a <= 0 {
			behind = append(behind, from)
		}
		if (a <= 0) != (b <= 0) {
			crossing := from.AddScaled(to.Sub(from), a/(a-b))
			behind, edge = append(behind, crossing), append(edge, crossing)
		}
	}
	t.fan(behind, f.fill)
	t.line(edge, f)
}

// fan fills a convex polygon.
func (t *tracer) fan(corners []fmath.Vec, c raster.Color) {
	for i := 2; i < len(corners); i++ {
		t.pen.Triangle([3]fmath.Vec{corners[0], corners[i-1], corners[i]}, [3]raster.Color{c, c, c})
	}
}

func (t *tracer) line(path []fmath.Vec, f *figure) {
	if f.lineRadius == 0 {
		return
	}
	t.points = t.points[:0]
	for _, p := range path {
		t.points = append(t.points, raster.Point{X: float32(p.X), Y: float32(p.Y), Radius: float32(f.lineRadius), Opacity: 1})
	}
	t.pen.Line(t.points, f.line)
}
