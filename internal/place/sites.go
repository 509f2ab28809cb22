package place

import (
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
)

const (
	// nearly is the part of a spacing by which rounding may put a site out of its shape.
	nearly = 1e-6
	// maxWaste bounds the rows and sites that a walk looks at in vain, to under a second.
	maxWaste = 10_000_000
)

// A walk visits the lattice sites of a shape that lie in a box.
type walk struct {
	shape   *collide.Shape
	clip    fmath.Box
	bounds  fmath.Box // round the clipped shape
	spacing float64
	visit   func(site Vec) (more bool)
	waste   int
	done    bool
}

// run visits the sites in order until visit returns false.
func (w walk) run() error {
	switch s := w.shape; {
	case s.Kind == collide.Polyline:
		w.path()
	case s.Kind == collide.Cone:
		w.coneSurface()
	case s.Kind == collide.Mesh && s.Hollow:
		w.meshSurface()
	case !s.Hollow || flat(s):
		w.solid()
	case s.Kind == collide.Box:
		w.boxSurface()
	case s.Kind == collide.Sphere:
		w.sphereSurface()
	default:
		w.cylinderSurface()
	}
	if w.waste > maxWaste {
		return ErrTooFine
	}
	return nil
}

func (w *walk) wasted(n int) {
	w.waste += n
	w.done = w.done || w.waste > maxWaste
}

func (w *walk) site(p Vec) {
	switch {
	case w.done:
	case w.clip.Contains(p):
		w.done = !w.visit(p)
	default:
		w.wasted(1)
	}
}

// line visits from + t × step for the whole numbers t in part.
func (w *walk) line(from, step Vec, part span) {
	part = part.inBox(from, step, &w.clip)
	first := math.Ceil(part.lo)
	for n := 0.0; n <= part.hi-first && !w.done; n++ {
		w.site(from.AddScaled(step, first+n))
	}
}

// solid fills rows along x, then z, then y. A box's rows turn with it.
func (w *walk) solid() {
	s := w.shape
	frame := collide.Shape{Dims: s.Dims, Axes: [3]Vec{{X: 1}, {Y: 1}, {Z: 1}}}
	extent := s.Bounds()
	switch s.Kind {
	case collide.Box:
		frame = *s
		extent = fmath.Box{Min: s.Half.Neg(), Max: s.Half}
	case collide.Plane:
		extent = w.bounds
	default:
	}
	near := localBounds(&frame, w.bounds).Grow(float64(nearly * w.spacing))
	var first Vec
	var steps [3]Vec
	var indexes [3]span
	for axis := range 3 {
		lo, size := extent.Min.Axis(axis), extent.Size().Axis(axis)
		// A shape too thin for one site gets a single layer through its middle.
		count := math.Floor(size/w.spacing + 0.5 + nearly)
		start := lo + float64(w.spacing/2)
		if count == 0 {
			count, start = 1, lo+float64(size/2)
		}
		first = first.WithAxis(axis, start)
		steps[axis] = frame.Axes[axis].Scale(w.spacing)
		indexes[axis] = span{0, count - 1}.between(start, w.spacing, near.Min.Axis(axis), near.Max.Axis(axis))
		indexes[axis].lo = math.Ceil(indexes[axis].lo)
	}
	origin := frame.Center.Add(frame.Direction(first))
	for y := indexes[1].lo; y <= indexes[1].hi && !w.done; y++ {
		w.wasted(1)
		for z := indexes[2].lo; z <= indexes[2].hi && !w.done; z++ {
			w.wasted(1)
			w.row(origin.AddScaled(steps[1], y).AddScaled(steps[2], z), steps[0], indexes[0])
		}
	}
}

// row visits the sites of one row that are inside the solid.
func (w *walk) row(from, step Vec, part span) {
	s := w.shape
	slack := float64(nearly * w.spacing)
	switch s.Kind {
	case collide.Sphere:
		part = part.inBall(from.Sub(s.Center), step, s.Radius+slack)
	case collide.Plane:
		part = part.between(s.Local(from).X, step.Dot(s.Axes[0]), math.Inf(-1), slack)
	case collide.Cylinder:
		part = part.inCylinder(from, step, s, slack)
	case collide.Capsule: // It is convex, so its parts make one span.
		whole := nowhere.join(part.inCylinder(from, step, s, slack))
		for _, end := range [...]float64{-s.Half.X, s.Half.X} {
			whole = whole.join(part.inBall(from.Sub(s.Center.AddScaled(s.Axes[0], end)), step, s.Radius+slack))
		}
		part = whole
	case collide.Polygon:
		w.polygonRow(from, step, part)
		return
	case collide.Grid:
		w.tilesRow(from, step, part)
		return
	case collide.Mesh:
		w.meshRow(from, step, part)
		return
	default:
	}
	w.line(from, step, part)
}

func (w *walk) polygonRow(from, step Vec, part span) {
	points := w.shape.Points
	w.wasted(len(points) / 64)
	var crossings []float64
	a := points[len(points)-1]
	for _, b := range points {
		if (a.Y > from.Y) != (b.Y > from.Y) {
			crossings = append(crossings, ((&edge{low: a, high: b}).x(from.Y)-from.X)/w.spacing)
		}
		a = b
	}
	w.between(crossings, from, step, part)
}

func (w *walk) meshRow(from, step Vec, part span) {
	const cost = 8 // in sites
	w.wasted(cost)
	var crossings []float64
	local := from.Sub(w.shape.Center)
	for x := range w.shape.Mesh.Crossings(local) {
		crossings = append(crossings, (x-local.X)/w.spacing)
	}
	w.between(crossings[:len(crossings)&^1], from, step, part)
}

// between visits the sites of a row from each odd crossing of the outline to the next.
func (w *walk) between(crossings []float64, from, step Vec, part span) {
	slices.Sort(crossings)
	for pair := range slices.Chunk(crossings, 2) {
		inside := span{max(part.lo, pair[0]-nearly), min(part.hi, pair[1]+nearly)}
		w.line(from, step, inside)
		part.lo = max(part.lo, math.Floor(inside.hi)+1)
	}
}
