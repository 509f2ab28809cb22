package liquid

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// A triple is a vector in the grid's units.
type triple [3]float32

func (a triple) plus(b triple) triple  { return triple{a[0] + b[0], a[1] + b[1], a[2] + b[2]} }
func (a triple) minus(b triple) triple { return triple{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }

func (a triple) times(s float32) triple {
	return triple{float32(a[0] * s), float32(a[1] * s), float32(a[2] * s)}
}

func (a triple) dot(b triple) float32 {
	return float32(a[0]*b[0]) + float32(a[1]*b[1]) + float32(a[2]*b[2])
}

func (a triple) cross(b triple) triple { return a.vec().Cross(b.vec()).Floats() }

func (a triple) length() float32 { return sqrt(a.dot(a)) }

func (a triple) vec() Vec { return fmath.FromFloats(a) }

func abs(x float32) float32 { return fmath.Abs32(x) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// clamp limits x to a range. It is quicker than min and max, which must order NaN and signed zeros.
func clamp(x, lo, hi float32) float32 {
	if x < lo {
		return lo
	}
	if x > hi {
		return hi
	}
	return x
}

// outward is -1 for the lower face of a cell, and 1 for the upper.
func outward(side int) float32 { return float32(2*side - 1) }
