package level

import (
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
)

// Kind is the form of an object.
type Kind uint8

// The kinds of Object.
const (
	Box      Kind = iota // Center, Half and Rotation
	Circle               // Center; Half.X is the radius
	Polygon              // Points
	Polyline             // Points
)

// Object is a shape.
type Object struct {
	Kind Kind
	// ID is empty for a part of a tile in a layer of tiles.
	Layer, ID    string
	Center, Half fmath.Vec
	Rotation     float64 // degrees clockwise
	Points       []fmath.Vec
}

// roundSides keeps an ellipse's polygon within 0.25% of its radius.
const roundSides = 48

// RoundOutline returns the polygon that stands for an ellipse or a capsule.
func RoundOutline(center, half fmath.Vec, capsule bool) (points []fmath.Vec) {
	const quarter = roundSides / 4
	radii := half
	if capsule {
		radii = fmath.Vec{X: min(half.X, half.Y), Y: min(half.X, half.Y)}
	}
	straight := half.Sub(radii)
	for corner, sign := range []fmath.Vec{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
		middle := center.Add(fmath.Vec{X: float64(sign.X * straight.X), Y: float64(sign.Y * straight.Y)})
		for i := range quarter + 1 {
			sin, cos := fmath.SinCosDegrees(float64(corner*quarter+i) * 360 / roundSides)
			points = append(points, middle.Add(fmath.Vec{X: float64(cos * radii.X), Y: float64(sin * radii.Y)}))
		}
	}
	points = slices.Compact(points)
	if points[0] == points[len(points)-1] {
		points = points[1:]
	}
	return points
}

// Turned returns p turned clockwise about the origin, as y points down.
func Turned(p fmath.Vec, degrees float64) fmath.Vec {
	sin, cos := fmath.SinCosDegrees(degrees)
	return p.Scale(cos).AddScaled(fmath.Vec{X: -p.Y, Y: p.X}, sin)
}

// outline returns the corners of an object, in memory of their own.
func (o *Object) outline() []fmath.Vec {
	switch o.Kind {
	case Circle:
		return RoundOutline(o.Center, o.Half, false)
	case Box:
		corners := []fmath.Vec{o.Half.Neg(), {X: o.Half.X, Y: -o.Half.Y}, o.Half, {X: -o.Half.X, Y: o.Half.Y}}
		for i, corner := range corners {
			corners[i] = o.Center.Add(Turned(corner, o.Rotation))
		}
		return corners
	}
	return slices.Clone(o.Points)
}

// Mapped returns an object after an affine map, in the simplest kind that holds it.
func (o Object) Mapped(move func(fmath.Vec) fmath.Vec) Object {
	if o.Kind == Circle {
		center := move(o.Center)
		wide := move(o.Center.Add(fmath.Vec{X: o.Half.X})).Sub(center).Len()
		high := move(o.Center.Add(fmath.Vec{Y: o.Half.X})).Sub(center).Len()
		if math.Abs(wide-high) <= 1e-6*wide {
			return Object{Kind: Circle, Layer: o.Layer, ID: o.ID, Center: center, Half: fmath.Vec{X: wide, Y: wide}}
		}
	}
	points := o.outline()
	for i, p := range points {
		points[i] = move(p)
	}
	mapped := Object{Kind: Polyline, Points: points}
	if o.Kind != Polyline {
		mapped = Solid(points)
	}
	mapped.Layer = o.Layer
	mapped.ID = o.ID
	return mapped
}

// Solid returns a polygon as an object: a box, if it is an upright rectangle.
func Solid(points []fmath.Vec) Object {
	if len(points) == 4 {
		a, c := points[0], points[2]
		b, d := fmath.Vec{X: a.X, Y: c.Y}, fmath.Vec{X: c.X, Y: a.Y}
		if a.X != c.X && a.Y != c.Y && (points[1] == b && points[3] == d || points[1] == d && points[3] == b) {
			return Object{Kind: Box, Center: a.Add(c).Scale(0.5), Half: a.Sub(c).Abs().Scale(0.5)}
		}
	}
	return Object{Kind: Polygon, Points: points}
}

// extend joins the line of one tile to that of another, if it goes on from there, and reports whether it did.
func (o *Object) extend(next *Object) bool {
	if o.Kind != Polyline || next.Kind != Polyline || o.ID != "" || next.ID != "" || o.Layer != next.Layer || len(o.Points) < 2 || len(next.Points) < 2 {
		return false
	}
	isEnd := func(p fmath.Vec) bool { return p == next.Points[0] || p == next.Points[len(next.Points)-1] }
	if !isEnd(o.Points[len(o.Points)-1]) {
		if !isEnd(o.Points[0]) {
			return false
		}
		slices.Reverse(o.Points)
	}
	last := len(o.Points) - 1
	if next.Points[0] != o.Points[last] {
		slices.Reverse(next.Points)
	}
	before, after := o.Points[last].Sub(o.Points[last-1]), next.Points[1].Sub(o.Points[last])
	if before.Cross(after).Z == 0 && before.Dot(after) > 0 {
		o.Points = o.Points[:last]
	}
	o.Points = append(o.Points, next.Points[1:]...)
	return true
}
