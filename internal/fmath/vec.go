// Package fmath is arithmetic that gives the same bits on every platform.
//
// Go may fuse a*b + c into one instruction with one rounding, and does on arm64.
// An explicit conversion forbids that, so the engine writes every product that
// feeds a sum as float64(a*b), or uses the functions here.
package fmath

import "math"

// Vec is a point or direction. Z is 0 in two dimensions.
type Vec struct{ X, Y, Z float64 }

// Splat returns a vector with s on every axis.
func Splat(s float64) Vec { return Vec{s, s, s} }

// Add returns a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a - b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Neg returns -a.
func (a Vec) Neg() Vec { return Vec{-a.X, -a.Y, -a.Z} }

// Scale returns a × s.
func (a Vec) Scale(s float64) Vec { return Vec{float64(a.X * s), float64(a.Y * s), float64(a.Z * s)} }

// AddScaled returns a + b × s.
func (a Vec) AddScaled(b Vec, s float64) Vec {
	return Vec{a.X + float64(b.X*s), a.Y + float64(b.Y*s), a.Z + float64(b.Z*s)}
}

// Dot returns the scalar product.
func (a Vec) Dot(b Vec) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) + float64(a.Z*b.Z) }

// Cross returns the vector product.
func (a Vec) Cross(b Vec) Vec {
	return Vec{
		float64(a.Y*b.Z) - float64(a.Z*b.Y),
		float64(a.Z*b.X) - float64(a.X*b.Z),
		float64(a.X*b.Y) - float64(a.Y*b.X),
	}
}

// Len returns the length.
func (a Vec) Len() float64 { return math.Sqrt(a.Dot(a)) }

// Unit returns a scaled to length 1, and its length. The zero vector gives +x.
func (a Vec) Unit() (Vec, float64) {
	length := a.Len()
	if length == 0 {
		return Vec{X: 1}, 0
	}
	return Vec{a.X / length, a.Y / length, a.Z / length}, length
}

// Perpendicular returns a unit vector at right angles to the unit vector a.
// It lies in the xy plane if a does.
func (a Vec) Perpendicular() Vec {
	p := Vec{X: -a.Y, Y: a.X}
	if math.Abs(a.Z) > 0.9 {
		p = Vec{X: a.Z, Z: -a.X}
	}
	p, _ = p.Unit()
	return p
}

// Abs returns the magnitude on each axis.
func (a Vec) Abs() Vec { return Vec{math.Abs(a.X), math.Abs(a.Y), math.Abs(a.Z)} }

// Min returns the lesser value on each axis.
func (a Vec) Min(b Vec) Vec { return Vec{min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z)} }

// Max returns the greater value on each axis.
func (a Vec) Max(b Vec) Vec { return Vec{max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z)} }

// Sum returns X + Y + Z.
func (a Vec) Sum() float64 { return a.X + a.Y + a.Z }

// Axis returns X, Y or Z for 0, 1 or 2.
func (a Vec) Axis(axis int) float64 {
	switch axis {
	case 0:
		return a.X
	case 1:
		return a.Y
	}
	return a.Z
}

// WithAxis returns a with one axis replaced.
func (a Vec) WithAxis(axis int, value float64) Vec {
	switch axis {
	case 0:
		a.X = value
	case 1:
		a.Y = value
	default:
		a.Z = value
	}
	return a
}

// Rounded returns a as float32 columns would store it.
func (a Vec) Rounded() Vec {
	return Vec{float64(float32(a.X)), float64(float32(a.Y)), float64(float32(a.Z))}
}

// Clamp limits x to [lo, hi].
func Clamp(x, lo, hi float64) float64 {
	if x < lo {
		return lo
	}
	if x > hi {
		return hi
	}
	return x
}

// Abs32 is math.Abs in single precision.
func Abs32(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Floats returns a in single precision.
func (a Vec) Floats() [3]float32 { return [3]float32{float32(a.X), float32(a.Y), float32(a.Z)} }

// FromFloats is the inverse of Vec.Floats.
func FromFloats(a [3]float32) Vec { return Vec{float64(a[0]), float64(a[1]), float64(a[2])} }
