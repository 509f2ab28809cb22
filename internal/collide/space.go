package collide

import (
	"iter"
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// Edge is what happens at the two faces of space along one axis.
type Edge uint8

// The kinds of Edge.
const (
	Open Edge = iota
	Wall
	Wrap
	Remove
)

// Space is a world's bounds.
type Space struct {
	Dims  int
	Box   fmath.Box // infinite along open axes
	Edges [3]Edge
	// Period is the length of each axis that wraps, and 0 for the others.
	Period Vec
}

// NewSpace returns the space within box, which is ignored along open axes.
// Faces that wrap move to the nearest float32, so that the period is exact.
func NewSpace(dims int, box fmath.Box, edges [3]Edge) Space {
	s := Space{Dims: dims, Box: fmath.Everywhere(), Edges: edges}
	for axis, edge := range edges {
		lo, hi := box.Min.Axis(axis), box.Max.Axis(axis)
		if edge == Wrap {
			lo, hi = float64(float32(lo)), float64(float32(hi))
			s.Period = s.Period.WithAxis(axis, hi-lo)
		}
		if edge != Open {
			s.Box = fmath.Box{Min: s.Box.Min.WithAxis(axis, lo), Max: s.Box.Max.WithAxis(axis, hi)}
		}
	}
	return s
}

// Wraps reports whether any axis wraps.
func (s *Space) Wraps() bool { return s.Period != Vec{} }

// Holds reports whether a centre at p is within the bounds, as float32 sees them.
func (s *Space) Holds(p Vec) bool {
	box := fmath.Box{Min: s.Box.Min.Rounded(), Max: s.Box.Max.Rounded()}
	return box.Contains(p.Rounded())
}

// CenterBounds returns the box that the centre of a particle of that radius stays in.
func (s *Space) CenterBounds(radius float64) fmath.Box {
	var inset Vec
	for axis, edge := range s.Edges {
		if edge == Wall {
			inset = inset.WithAxis(axis, radius)
		}
	}
	return fmath.Box{Min: s.Box.Min.Add(inset), Max: s.Box.Max.Sub(inset)}
}

// LargestRadius returns the radius of the largest ball that fits: between two
// walls, or in a wrapped axis without touching two images of another ball.
func (s *Space) LargestRadius() float64 {
	limit := math.Inf(1)
	for axis, edge := range s.Edges {
		switch size := s.Box.Size().Axis(axis); edge {
		case Wall:
			limit = min(limit, float64(float32(size/2)), float64(size/2)+float64(size*0x1p-24))
		case Wrap:
			limit = min(limit, size/4)
		case Open, Remove:
		}
	}
	return limit
}

// Confine returns p wrapped into the bounds, and moved clear of their walls.
func (s *Space) Confine(p Vec, radius float64) Vec {
	for axis, edge := range s.Edges {
		if edge == Wall {
			p = p.WithAxis(axis, fmath.Clamp(p.Axis(axis), s.Box.Min.Axis(axis)+radius, s.Box.Max.Axis(axis)-radius))
		}
	}
	return s.Wrapped(p)
}

// Wrapped returns p brought within the bounds on each axis that wraps.
func (s *Space) Wrapped(p Vec) Vec {
	if !s.Wraps() {
		return p
	}
	for axis, edge := range s.Edges {
		if x, lo, hi := p.Axis(axis), s.Box.Min.Axis(axis), s.Box.Max.Axis(axis); edge == Wrap && (x < lo || x > hi) {
			p = p.WithAxis(axis, fmath.Clamp(x-float64(math.Floor((x-lo)/(hi-lo))*(hi-lo)), lo, hi))
		}
	}
	return p
}

// AppendWrapped appends a leg that starts within the bounds, cut into one for each time that it wraps round them.
func (s *Space) AppendWrapped(legs []Leg, leg Leg) []Leg {
	const mostWraps = 64
	for range mostWraps {
		seconds, shift := leg.To-leg.From, Vec{}
		for axis, edge := range s.Edges {
			if edge != Wrap {
				continue
			}
			x, v, a := leg.P.Axis(axis), leg.V.Axis(axis), leg.A.Axis(axis)
			if t := closing(max(x-s.Box.Min.Axis(axis), 0), v, a); t < seconds {
				seconds, shift = t, Vec{}.WithAxis(axis, s.Period.Axis(axis))
			}
			if t := closing(max(s.Box.Max.Axis(axis)-x, 0), -v, -a); t < seconds {
				seconds, shift = t, Vec{}.WithAxis(axis, -s.Period.Axis(axis))
			}
		}
		if shift == (Vec{}) {
			break
		}
		legs = append(legs, Leg{leg.Path, Span{leg.From, leg.From + seconds}})
		leg.Advance(seconds)
		leg.P = leg.P.Add(shift)
		leg.From += seconds
	}
	return append(legs, leg)
}

// Nearest returns the shortest of the offsets that d stands for in wrapped space.
func (s *Space) Nearest(d Vec) Vec {
	return Vec{X: nearest(d.X, s.Period.X), Y: nearest(d.Y, s.Period.Y), Z: nearest(d.Z, s.Period.Z)}
}

func nearest(d, period float64) float64 {
	if period == 0 {
		return d
	}
	return d - float64(math.RoundToEven(d/period)*period)
}

// ImagesOf yields the shifts by whole periods that make a box reach into the bounds. Along an axis on which
// the box is more than a few periods long, as a plane's is, it stays where it is.
func (s *Space) ImagesOf(box fmath.Box) iter.Seq[Vec] {
	const mostPeriods = 4
	return func(yield func(Vec) bool) {
		var lo, hi [3]float64
		itself := true
		for axis := range 3 {
			if period := s.Period.Axis(axis); period > 0 && box.Size().Axis(axis) <= mostPeriods*period {
				lo[axis] = math.Ceil((s.Box.Min.Axis(axis) - box.Max.Axis(axis)) / period)
				hi[axis] = math.Floor((s.Box.Max.Axis(axis) - box.Min.Axis(axis)) / period)
				if max(-lo[axis], hi[axis]) >= 1<<52 { // Whole numbers so large cannot be counted through.
					return
				}
				itself = itself && lo[axis] <= 0 && hi[axis] >= 0
			}
		}
		if !itself || yield(Vec{}) {
			Images(s.Period, lo, hi)(yield)
		}
	}
}

// Images yields the shifts by lo to hi whole periods on each axis, except none at all.
func Images(period Vec, lo, hi [3]float64) iter.Seq[Vec] {
	return func(yield func(Vec) bool) {
		for k := lo[2]; k <= hi[2]; k++ {
			for j := lo[1]; j <= hi[1]; j++ {
				for i := lo[0]; i <= hi[0]; i++ {
					shift := Vec{X: float64(i * period.X), Y: float64(j * period.Y), Z: float64(k * period.Z)}
					if shift != (Vec{}) && !yield(shift) {
						return
					}
				}
			}
		}
	}
}
