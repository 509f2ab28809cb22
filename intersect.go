package mote

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// Intersection is where a segment or a [Ray] first meets a shape.
type Intersection struct {
	_ struct{}

	// Point is the place.
	Point Vec
	// Normal is the shape's unit normal there, on the side that the segment comes from.
	Normal Vec
	// Fraction is how far along the segment it is: 0 at From, and 1 at To.
	Fraction float64
}

// IntersectSegment returns the first point of s that lies on other, in the xy
// plane, ends included. Where they overlap on one line, the normal points back along s.
func (s Segment) IntersectSegment(other Segment) (Intersection, bool) {
	along := flat(s.To.Sub(s.From))
	across := flat(other.To.Sub(other.From))
	offset := flat(other.From.Sub(s.From))
	if turn := along.Cross(across).Z; turn != 0 {
		// From + t along = other.From + u across; crossing with each direction leaves one unknown.
		t := offset.Cross(across).Z / turn
		u := offset.Cross(along).Z / turn
		return s.intersection(t, fmath.Vec{X: -across.Y, Y: across.X}.Scale(turn), u >= 0 && u <= 1)
	}
	if along == (fmath.Vec{}) {
		share := -offset.Dot(across)
		on := offset.Cross(across).Z == 0 && share >= 0 && share <= across.Dot(across) && (across != fmath.Vec{} || offset == fmath.Vec{})
		return s.intersection(0, fmath.Vec{X: -across.Y, Y: across.X}, on)
	}
	from := offset.Dot(along) / along.Dot(along)
	to := offset.Add(across).Dot(along) / along.Dot(along)
	return s.intersection(max(0, min(from, to)), along.Neg(), offset.Cross(along).Z == 0 && max(from, to) >= 0)
}

// IntersectCircle returns the first point of s that lies on the circle's outline,
// in the xy plane. A segment that starts inside meets it on the way out.
func (s Segment) IntersectCircle(c Circle) (Intersection, bool) {
	along := flat(s.To.Sub(s.From))
	offset := flat(s.From.Sub(c.Center))
	room := offset.Dot(offset) - float64(c.Radius*c.Radius)
	if room == 0 {
		return s.intersection(0, offset, true)
	}
	// |offset + t along|² = radius², in the forms that do not cancel.
	closing := -offset.Dot(along)
	root := math.Sqrt(float64(closing*closing) - float64(along.Dot(along)*room))
	if room > 0 {
		t := room / (closing + root)
		return s.intersection(t, offset.AddScaled(along, t), closing > 0)
	}
	t := (closing + root) / along.Dot(along)
	return s.intersection(t, offset.AddScaled(along, t).Neg(), true)
}

func flat(v Vec) fmath.Vec { return fmath.Vec{X: v.X, Y: v.Y} }

// intersection returns the meeting at fraction t, if it is possible and t is on the segment.
func (s Segment) intersection(t float64, normal fmath.Vec, possible bool) (Intersection, bool) {
	if !possible || !(t >= 0 && t <= 1) {
		return Intersection{}, false
	}
	normal, _ = normal.Unit()
	return Intersection{Point: s.From.Add(s.To.Sub(s.From).Scale(t)), Normal: Vec(normal), Fraction: t}, true
}
