package mote

import "github.com/mote-engine/mote/internal/fmath"

// Vec is a point or direction. Z must be 0 in two dimensions.
type Vec struct{ X, Y, Z float64 }

// Add returns v + u.
func (v Vec) Add(u Vec) Vec { return Vec(v.inner().Add(u.inner())) }

// Sub returns v - u.
func (v Vec) Sub(u Vec) Vec { return Vec(v.inner().Sub(u.inner())) }

// Scale returns v × s.
func (v Vec) Scale(s float64) Vec { return Vec(v.inner().Scale(s)) }

// Dot returns the scalar product of v and u.
func (v Vec) Dot(u Vec) float64 { return v.inner().Dot(u.inner()) }

// Len returns the length of v.
func (v Vec) Len() float64 { return v.inner().Len() }

// Unit returns v at a length of 1, or the zero vector if it has none.
func (v Vec) Unit() Vec {
	if unit, length := v.inner().Unit(); length > 0 {
		return Vec(unit)
	}
	return Vec{}
}

// Rotate returns v turned about z by some degrees, +x toward +y. Like the other
// methods, and unlike math.Sin, it gives the same bits on every platform.
func (v Vec) Rotate(degrees float64) Vec {
	sin, cos := fmath.SinCosDegrees(degrees)
	return Vec{X: float64(cos*v.X) - float64(sin*v.Y), Y: float64(sin*v.X) + float64(cos*v.Y), Z: v.Z}
}

func (v Vec) inner() fmath.Vec { return fmath.Vec(v) }

// Range is a number that is drawn for each particle, uniformly from Min to Max.
type Range struct {
	// Min is the least value.
	Min float64 `key:"min,required"`
	// Max is the greatest value.
	Max float64 `key:"max,required"`
}

// Fixed returns the Range that is always value.
func Fixed(value float64) Range { return Range{value, value} }

// VecRange is a vector that is drawn for each particle, uniformly on each axis.
type VecRange struct {
	// Min is the least value on each axis.
	Min Vec `key:"min,required"`
	// Max is the greatest value on each axis.
	Max Vec `key:"max,required"`
}

// FixedVec returns the VecRange that is always value.
func FixedVec(value Vec) VecRange { return VecRange{value, value} }

func vecOf(v [3]float32) Vec { return Vec(fmath.FromFloats(v)) }

func (r VecRange) box() fmath.Box { return fmath.Box{Min: r.Min.inner(), Max: r.Max.inner()} }
