package place

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// path visits sites along a polyline. Each is a spacing from the last in a
// straight line, so that balls do not overlap round bends.
func (w *walk) path() {
	points := w.shape.Points
	last := points[0]
	gap := float64(w.spacing / 2)
	found := false
	for i, from := range points[:len(points)-1] {
		along, length := points[i+1].Sub(from).Unit()
		start := span{0, math.Inf(1)}.inBall(from.Sub(last), along, gap).hi
		start = max(start, 0)
		more := math.Floor((length-start)/w.spacing + nearly)
		if length == 0 || more < 0 {
			continue
		}
		first := from.AddScaled(along, start)
		step := along.Scale(w.spacing)
		w.line(first, step, span{0, more})
		last = first.AddScaled(step, more)
		gap = w.spacing
		found = true
	}
	if !found {
		w.site(points[0].Add(points[1]).Scale(0.5))
	}
}

// divide returns how many equal parts of at least a spacing a length has, and how long each is.
func (w *walk) divide(length float64) (parts, each float64) {
	parts = math.Floor(length/w.spacing + nearly)
	return parts, length / max(parts, 1)
}

// boxSurface visits the outermost sites of a grid stretched from corner to corner.
func (w *walk) boxSurface() {
	s := w.shape
	var parts [3]float64
	var steps [3]Vec
	for axis := range 3 {
		var each float64
		parts[axis], each = w.divide(2 * s.Half.Axis(axis))
		steps[axis] = s.Axes[axis].Scale(each)
	}
	corner := s.Center.Sub(s.Direction(s.Half))
	for y := 0.0; y <= parts[1] && !w.done; y++ {
		for z := 0.0; z <= parts[2] && !w.done; z++ {
			w.wasted(1)
			from := corner.AddScaled(steps[1], y).AddScaled(steps[2], z)
			if parts[0] == 0 || y == 0 || y == parts[1] || s.Dims == 3 && (z == 0 || z == parts[2]) {
				w.line(from, steps[0], span{0, parts[0]})
			} else {
				w.line(from, steps[0].Scale(parts[0]), span{0, 1})
			}
		}
	}
}

// chords returns the most equal chords of at least a spacing that span an arc of some degrees.
func (w *walk) chords(radius, degrees float64) float64 {
	n := math.Floor(radius * degrees * (math.Pi / 180) / w.spacing)
	for ; n > 0 && n < 1e6; n-- { // past a million, a chord is as long as its arc
		if sin, _ := fmath.SinCosDegrees(degrees / n / 2); 2*radius*sin >= w.spacing*(1-nearly) {
			break
		}
	}
	return n
}

// ring visits sites evenly round a circle, from u toward v.
func (w *walk) ring(center, u, v Vec, radius float64) {
	n := max(w.chords(radius, 360), 1)
	for i := 0.0; i < n && !w.done; i++ {
		sin, cos := fmath.SinCosDegrees(360 * i / n)
		w.site(center.AddScaled(u, radius*cos).AddScaled(v, radius*sin))
	}
}

// sphereSurface visits a circle, or a sphere's circles of latitude from the bottom up.
func (w *walk) sphereSurface() {
	s := w.shape
	if s.Dims == 2 {
		w.ring(s.Center, Vec{X: 1}, Vec{Y: 1}, s.Radius)
		return
	}
	n := w.chords(s.Radius, 180)
	for i := 0.0; i <= n && !w.done; i++ {
		sin, cos := fmath.SinCosDegrees(180 * i / max(n, 1))
		w.ring(s.Center.AddScaled(Vec{Y: -s.Radius}, cos), Vec{X: 1}, Vec{Z: 1}, s.Radius*math.Abs(sin))
	}
}

// cylinderSurface visits rings along a cylinder's side, and within its ends.
func (w *walk) cylinderSurface() {
	s := w.shape
	layers, rise := w.divide(2 * s.Half.X)
	rings, gap := w.divide(s.Radius)
	for i := 0.0; i <= layers && !w.done; i++ {
		center := s.Center.AddScaled(s.Axes[0], float64(i*rise)-s.Half.X)
		for k := 0.0; k < rings && (i == 0 || i == layers) && !w.done; k++ {
			w.ring(center, s.Axes[1], s.Axes[2], k*gap)
		}
		w.ring(center, s.Axes[1], s.Axes[2], s.Radius)
	}
}

func (w *walk) coneSurface() {
	s := w.shape
	slant := Vec{X: 2 * s.Half.X, Y: s.Radii[1] - s.Radii[0]}
	layers, _ := w.divide(slant.Len())
	for i := 0.0; i <= layers && !w.done; i++ {
		x := float64(slant.X*(i/max(layers, 1))) - s.Half.X
		w.ring(s.Center.AddScaled(s.Axes[0], x), s.Axes[1], s.Axes[2], max(s.RadiusAt(x), 0))
	}
}

// meshSurface covers a mesh with sites a spacing or more apart. It tries points of each triangle that are
// much closer than that, and keeps those that have room.
func (w *walk) meshSurface() {
	const triesPerSpacing = 4
	var surface mesh
	surface.addTriangles(w.shape, &w.clip)
	taken := spacedSet{spacing: w.spacing, cells: map[Vec][]Vec{}}
	for _, t := range surface.pieces {
		across := math.Ceil(triesPerSpacing * t.u.Len() / w.spacing)
		along := math.Ceil(triesPerSpacing * t.v.Len() / w.spacing)
		for i := 0.0; i <= across && !w.done; i++ {
			for j := 0.0; i/across+j/along <= 1+nearly && !w.done; j++ {
				if p := t.corner.AddScaled(t.u, i/across).AddScaled(t.v, j/along); taken.add(p) {
					w.site(p)
				} else {
					w.wasted(1)
				}
			}
		}
	}
}

// A spacedSet is points of which no two are nearer than a spacing, in cells twice that wide.
type spacedSet struct {
	spacing float64
	cells   map[Vec][]Vec
	last    Vec // the point that was last added or in the way
}

// add reports whether there was room for p.
func (s *spacedSet) add(p Vec) bool {
	crowds := func(q Vec) bool { return q.Sub(p).Len() < s.spacing*(1-nearly) }
	if len(s.cells) > 0 && crowds(s.last) {
		return false
	}
	cellOf := func(p Vec) Vec {
		p = p.Scale(0.5 / s.spacing)
		return Vec{X: math.Floor(p.X), Y: math.Floor(p.Y), Z: math.Floor(p.Z)}
	}
	first := cellOf(p.Sub(fmath.Splat(s.spacing)))
	for k := range 8 {
		for _, q := range s.cells[first.Add(Vec{X: float64(k & 1), Y: float64(k >> 1 & 1), Z: float64(k >> 2)})] {
			if crowds(q) {
				s.last = q
				return false
			}
		}
	}
	s.last = p
	s.cells[cellOf(p)] = append(s.cells[cellOf(p)], p)
	return true
}
