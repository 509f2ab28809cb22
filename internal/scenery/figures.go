package scenery

import (
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/raster"
)

// A figure is a flat shape in pixels, drawn from each pixel's distance to its outline.
type figure struct {
	box   fmath.Box
	shape *collide.Shape // nil for the bounds
	// Either path or signed is set. signed is negative inside.
	path   []fmath.Vec
	signed func(p fmath.Vec) float64
	// sides tells that path is the two ends of each side in turn, and not a chain.
	sides bool
	// The line of a filled figure lies inside it, so that balls are seen to touch its edge.
	filled     bool
	fill, line raster.Color
	lineRadius float64
}

type figures []figure

// figures returns the scenery of a two-dimensional world.
func (s *Scenery) figures(cam *camera.Camera) figures {
	var all figures
	radius := LineRadius(cam)
	if b := s.Bounds; b != nil && b.Panel {
		all = append(all, pathFigure(rectangle(inPixels(cam, b.Box)), figure{filled: true, fill: panelColor}))
	}
	for i := range s.Colliders {
		if collider := &s.Colliders[i]; !collider.Hidden() {
			all = append(all, collider.figure(cam, s.Bounds, radius))
		}
	}
	if b := s.Bounds; b != nil {
		around := rectangle(inPixels(cam, b.Box).Grow(radius))
		for side := range 4 {
			if b.Walls[1-side%2] {
				all = append(all, pathFigure(around[side:side+2], figure{line: wallColor, lineRadius: radius}))
			}
		}
	}
	return all
}

func (p *Collider) figure(cam *camera.Camera, bounds *Bounds, radius float64) figure {
	shape := &p.Shape
	f := figure{shape: shape, filled: shape.Solid(), fill: p.colorOr(fillColor), line: p.colorOr(lineColor), lineRadius: radius * 1.25}
	if f.filled {
		f.lineRadius = radius * 0.75
		if p.Color != nil {
			f.line = f.fill.Mix(raster.Color{R: 1, G: 1, B: 1, A: 1}.Fade(f.fill.A), 0.06)
		}
	}
	center := project(cam, shape.Center)
	switch shape.Kind {
	case collide.Sphere:
		reach := shape.Radius * cam.Scale
		f.box = fmath.Box{Min: center, Max: center}.Grow(reach + f.lineRadius + 1)
		f.signed = func(p fmath.Vec) float64 { return p.Sub(center).Len() - reach }
		return f
	case collide.Plane:
		normal := fmath.Vec{X: shape.Axes[0].Dot(cam.Right), Y: -shape.Axes[0].Dot(cam.Up)}
		f.box = fmath.Everywhere()
		if bounds != nil {
			f.box = inPixels(cam, bounds.Box)
		}
		f.signed = func(p fmath.Vec) float64 { return p.Sub(center).Dot(normal) }
		return f
	case collide.Grid:
		var path []fmath.Vec
		f.sides = true
		for from, to := range shape.TileMap.Outline() {
			path = append(path, tilePixel(cam, shape, from), tilePixel(cam, shape, to))
		}
		return pathFigure(path, f)
	}
	points := shape.Points
	if shape.Kind == collide.Box {
		c := boxCorners(shape)
		points = []fmath.Vec{c[0], c[1], c[3], c[2]}
		if min(shape.Half.X, shape.Half.Y)*cam.Scale < f.lineRadius { // too thin to have an inside
			f.filled = false
		}
	}
	if shape.Kind == collide.Capsule {
		const sides = 48 // They stray from an end by 1/2000 of its radius.
		points = shape.CapsuleOutline(sides)
		f.filled = shape.Radius*cam.Scale >= f.lineRadius
	}
	path := make([]fmath.Vec, len(points), len(points)+1)
	for i, point := range points {
		path[i] = project(cam, point)
	}
	if shape.Kind != collide.Polyline {
		path = append(path, path[0])
	}
	return pathFigure(path, f)
}

func pathFigure(path []fmath.Vec, f figure) figure {
	f.path, f.box = path, fmath.EmptyBox()
	for _, p := range path {
		f.box = f.box.Include(p)
	}
	f.box = f.box.Grow(f.lineRadius + 1)
	return f
}

func project(cam *camera.Camera, p fmath.Vec) fmath.Vec {
	x, y, _, _ := cam.Project(p)
	return fmath.Vec{X: x, Y: y}
}

// tilePixel returns where a point of a grid's tiles appears. They stay where they were made, while its shape moves.
func tilePixel(cam *camera.Camera, grid *collide.Shape, p fmath.Vec) fmath.Vec {
	return project(cam, grid.Center.Add(grid.Direction(p.Sub(grid.Bounds().Center()))))
}

func inPixels(cam *camera.Camera, box fmath.Box) fmath.Box {
	return fmath.EmptyBox().Include(project(cam, box.Min)).Include(project(cam, box.Max))
}

// rectangle returns the closed path round a box, starting with a side along x.
func rectangle(box fmath.Box) []fmath.Vec {
	c := Corners(box)
	return []fmath.Vec{c[0], c[1], c[3], c[2], c[0]}
}

func (all figures) draw(r *rows) {
	for i := range all {
		f := &all[i]
		top, bottom := pixels(f.box.Min.Y, f.box.Max.Y, r.top, r.bottom)
		left, right := pixels(f.box.Min.X, f.box.Max.X, 0, r.width)
		if top >= bottom || left >= right {
			continue
		}
		if f.path != nil {
			f.measurePath(r, left, right, top, bottom)
		}
		for y := top; y < bottom; y++ {
			for x := left; x < right; x++ {
				if f.path != nil {
					f.paint(r, x, y, r.distance[(y-r.top)*r.width+x])
				} else {
					f.paint(r, x, y, f.signed(fmath.Vec{X: float64(x) + 0.5, Y: float64(y) + 0.5}))
				}
			}
		}
	}
}

func (f *figure) paint(r *rows, x, y int, distance float64) {
	switch {
	case f.filled && distance < 0.5:
		c := f.fill
		if f.lineRadius > 0 {
			c = c.Mix(f.line, unit(distance+2*f.lineRadius+0.5))
		}
		r.paint(x, y, c.Fade(unit(0.5-distance)))
	case !f.filled && math.Abs(distance) < f.lineRadius+0.5:
		r.paint(x, y, f.line.Fade(unit(f.lineRadius+0.5-math.Abs(distance))))
	}
}

// measurePath leaves each pixel's signed distance in r.distance. It is exact only near the path.
func (f *figure) measurePath(r *rows, left, right, top, bottom int) {
	if r.distance == nil {
		r.distance = make([]float64, r.width*raster.BandRows)
	}
	reach := 2*f.lineRadius + 1
	for y := top; y < bottom; y++ {
		r.crossings[y-r.top] = r.crossings[y-r.top][:0]
		for x := left; x < right; x++ {
			r.distance[(y-r.top)*r.width+x] = reach
		}
	}
	for i, to := range f.path[1:] {
		if f.sides && i%2 == 1 {
			continue
		}
		from := f.path[i]
		along := to.Sub(from)
		first, end := pixels(min(from.Y, to.Y)-reach, max(from.Y, to.Y)+reach, top, bottom)
		for y := first; y < end; y++ {
			down, x0, x1 := float64(y)+0.5, from.X, to.X
			if along.Y != 0 {
				xAt := func(y float64) float64 { return from.X + along.X*fmath.Clamp((y-from.Y)/along.Y, 0, 1) }
				x0, x1 = xAt(down-reach), xAt(down+reach)
				if f.filled && (from.Y > down) != (to.Y > down) {
					r.crossings[y-r.top] = append(r.crossings[y-r.top], xAt(down))
				}
			}
			row := r.distance[(y-r.top)*r.width:]
			for x, stop := pixels(min(x0, x1)-reach, max(x0, x1)+reach, left, right); x < stop; x++ {
				p := fmath.Vec{X: float64(x) + 0.5, Y: down}.Sub(from)
				t := fmath.Clamp(p.Dot(along)/max(along.Dot(along), 1e-12), 0, 1)
				row[x] = min(row[x], p.AddScaled(along, -t).Len())
			}
		}
	}
	for y := top; y < bottom; y++ {
		crossings, row := r.crossings[y-r.top], r.distance[(y-r.top)*r.width:]
		slices.Sort(crossings)
		for i := 0; i+1 < len(crossings); i += 2 {
			for x, stop := pixels(math.Round(crossings[i]), math.Round(crossings[i+1]), left, right); x < stop; x++ {
				row[x] = -row[x]
			}
		}
	}
}
