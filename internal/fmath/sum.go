package fmath

import "math"

// Sum adds numbers, each rounded to float32, without further rounding. The
// total therefore does not depend on their order, or on how threads share them.
// It holds 2³¹ terms.
type Sum struct {
	bins [32]int64 // bin k counts units of 2^(8k - 150)
}

// Add adds x.
func (s *Sum) Add(x float64) {
	bits := math.Float32bits(float32(x))
	exponent := bits >> 23 & 0xff
	if exponent == 0 {
		return
	}
	units := int64(bits&(1<<23-1)|1<<23) << (exponent & 7)
	if bits>>31 != 0 {
		units = -units
	}
	s.bins[exponent>>3] += units
}

// Merge adds all of other's terms.
func (s *Sum) Merge(other *Sum) {
	for k, units := range &other.bins {
		s.bins[k] += units
	}
}

// Value returns the total.
func (s *Sum) Value() float64 {
	total, unit := 0.0, 0x1p-150
	for _, units := range &s.bins {
		total += float64(float64(units) * unit)
		unit *= 256
	}
	return total
}
