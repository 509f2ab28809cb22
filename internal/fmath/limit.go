package fmath

import "math"

// Limit bounds every coordinate and velocity, so that squares fit a float32.
const Limit = 1e15

// InRange reports whether a is a position or a velocity that the engine can compute with.
func (a Vec) InRange() bool {
	return math.Abs(a.X) <= Limit && math.Abs(a.Y) <= Limit && math.Abs(a.Z) <= Limit
}
