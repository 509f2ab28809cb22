package place

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
)

// clippedBounds returns a finite box round the part of s within clip.
func clippedBounds(s *collide.Shape, clip fmath.Box) (fmath.Box, error) {
	box, ok := intersection(s.Bounds(), clip)
	if s.Dims == 2 {
		box.Min.Z, box.Max.Z = 0, 0
	}
	switch {
	case !ok:
		return box, ErrOutside
	case math.IsInf(box.Size().Sum(), 0):
		return box, ErrEndless
	}
	return box, nil
}

func intersection(a, b fmath.Box) (fmath.Box, bool) {
	box := fmath.Box{Min: a.Min.Max(b.Min), Max: a.Max.Min(b.Max)}
	return box, box.Min.Min(box.Max) == box.Min
}

// localBounds returns a box in the frame of s that holds a box of the world.
func localBounds(s *collide.Shape, box fmath.Box) fmath.Box {
	center, half := s.Local(box.Center()), box.Size().Scale(0.5)
	reach := Vec{X: half.Dot(s.Axes[0].Abs()), Y: half.Dot(s.Axes[1].Abs()), Z: half.Dot(s.Axes[2].Abs())}
	reach = reach.AddScaled(fmath.Splat(magnitude(box)), 1e-15) // for rounding, where a box is flat
	local := fmath.Box{Min: center.Sub(reach), Max: center.Add(reach)}
	if s.Dims == 2 {
		local.Min.Z, local.Max.Z = 0, 0
	}
	return local
}

func volume(box fmath.Box, dims int) float64 {
	size := box.Size()
	if dims == 2 {
		size.Z = 1
	}
	return size.X * size.Y * size.Z
}

// magnitude returns the largest coordinate in box, ignoring signs.
func magnitude(box fmath.Box) float64 {
	far := box.Min.Abs().Max(box.Max.Abs())
	return max(far.X, far.Y, far.Z)
}

// flat reports whether s is a box with no thickness: a patch, a line or a point.
func flat(s *collide.Shape) bool {
	return s.Kind == collide.Box && (s.Half.X == 0 || s.Half.Y == 0 || s.Dims == 3 && s.Half.Z == 0)
}

// aligned reports whether the axes of s lie along the world's.
func aligned(s *collide.Shape) bool {
	for _, axis := range s.Axes {
		if a := axis.Abs(); a != (Vec{X: 1}) && a != (Vec{Y: 1}) && a != (Vec{Z: 1}) {
			return false
		}
	}
	return true
}

// A span is the values of t, from lo to hi, for which a line's point is wanted.
type span struct{ lo, hi float64 }

var nowhere = span{math.Inf(1), math.Inf(-1)}

func (s span) empty() bool { return s.lo > s.hi }

// between narrows s to where from + t × rate is from lo to hi.
func (s span) between(from, rate, lo, hi float64) span {
	if rate == 0 {
		if from < lo || from > hi {
			return nowhere
		}
		return s
	}
	a, b := (lo-from)/rate, (hi-from)/rate
	return span{max(s.lo, min(a, b)), min(s.hi, max(a, b))}
}

// inBox narrows s to where from + t × step is in box.
func (s span) inBox(from, step Vec, box *fmath.Box) span {
	for axis := range 3 {
		s = s.between(from.Axis(axis), step.Axis(axis), box.Min.Axis(axis), box.Max.Axis(axis))
	}
	return s
}

// inBall narrows s to where from + t × step is within radius of the origin.
func (s span) inBall(from, step Vec, radius float64) span {
	square, nearest := step.Dot(step), 0.0
	if square > 0 {
		nearest = -from.Dot(step) / square
	}
	miss := from.AddScaled(step, nearest)
	spare := float64(radius*radius) - miss.Dot(miss)
	if spare < 0 {
		return nowhere
	}
	if square == 0 {
		return s
	}
	reach := math.Sqrt(spare / square)
	return span{max(s.lo, nearest-reach), min(s.hi, nearest+reach)}
}

// inCylinder narrows s to where from + t × step is within some slack of the cylinder that has a shape's axis and radius.
func (s span) inCylinder(from, step Vec, c *collide.Shape, slack float64) span {
	q := c.Local(from)
	s = s.between(q.X, step.Dot(c.Axes[0]), -c.Half.X-slack, c.Half.X+slack)
	return s.inBall(Vec{Y: q.Y, Z: q.Z}, Vec{Y: step.Dot(c.Axes[1]), Z: step.Dot(c.Axes[2])}, c.Radius+slack)
}

// join returns the least span that holds s and another.
func (s span) join(other span) span {
	if other.empty() {
		return s
	}
	return span{min(s.lo, other.lo), max(s.hi, other.hi)}
}
