// Package shortest writes numbers in the fewest digits that read back to the same float.
package shortest

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"strconv"
)

// Append appends a float of that many bits, with an exponent only if it is very small or large.
func Append(text []byte, value float64, bits int) []byte {
	format := byte('f')
	if size := math.Abs(value); size != 0 && (size < 1e-4 || size >= 1e9) {
		format = 'e'
	}
	return strconv.AppendFloat(text, value, format, -1, bits)
}

// A scale is the power of ten that makes the gap between the float32s of one exponent from 1 to 10.
type scale struct {
	times, halfGap float64
	padding        uint64 // what brings its decimals to twelve
}

const (
	// The exponents of 2⁻¹³ to 2²², for which AppendSingle has a way of its own.
	leastExponent, exponents = 127 - 13, 36
	fractionBits             = 23
)

var scales = func() (table [exponents]scale) {
	for i := range table {
		s := scale{1, math.Ldexp(0.5, i+leastExponent-127-fractionBits), 1e12}
		for s.halfGap < 0.5 {
			s = scale{10 * s.times, 10 * s.halfGap, s.padding / 10}
		}
		table[i] = s
	}
	return table
}()

// AppendSingle is Append for a float32, and several times quicker.
//
// Scaled, the numbers that read back to value span 1 to 10 units, and are exact in a float64: 25 bits times 5¹².
// So at most one multiple of ten is among them, which is then the shortest. Otherwise the nearest whole number is.
func AppendSingle(text []byte, value float32) []byte {
	raw := math.Float32bits(value)
	exponent := raw>>fractionBits&0xff - leastExponent
	if raw == 0 {
		return append(text, '0')
	}
	if exponent >= exponents || raw<<(32-fractionBits) == 0 { // below a power of two, the gap is narrower
		return Append(text, float64(value), 32)
	}
	s, size := &scales[exponent], math.Abs(float64(value))
	const rounder = 0x1p52 // adding it leaves the nearest whole number, in the low bits
	scaled := float64(size * s.times)
	digits := uint32(math.Float64bits(scaled + rounder))
	if tens := uint32(scaled+s.halfGap) / 10 * 10; tens > uint32(scaled-s.halfGap) {
		digits = tens
	}
	whole := uint32(size)
	decimals := uint64(digits)*s.padding - uint64(whole)*1e12

	const room = 1 + 8 + 1 + 16
	text = slices.Grow(text, room)
	out, n := (*[room]byte)(text[len(text):len(text)+room]), int(raw>>31)
	out[0] = '-'
	front := spread(whole)
	blanks := bits.TrailingZeros64(front|1<<56) / 8
	binary.LittleEndian.PutUint64(out[n:], front>>(8*blanks)|zeros)
	n += 8 - blanks
	if decimals == 0 {
		return text[:len(text)+n]
	}
	first, last := spread(uint32(decimals/1e4)), spread(uint32(decimals%1e4))>>32
	out[n] = '.'
	binary.LittleEndian.PutUint64(out[n+1:], first|zeros)
	binary.LittleEndian.PutUint64(out[n+9:], last|zeros)
	count := (bits.Len64(first) + 7) / 8
	if more := 8 + (bits.Len64(last)+7)/8; last != 0 {
		count = more
	}
	return text[:len(text)+n+1+count]
}

// zeros turns eight digits into their characters.
const zeros = 0x3030303030303030

// spread returns the eight digits of x, one to a byte, the first lowest. It splits
// all the parts of a word at once, dividing by a multiplication and a shift.
func spread(x uint32) uint64 {
	fours := uint64(x/1e4) | uint64(x%1e4)<<32
	high := fours * 10486 >> 20 & 0x7f0000007f
	twos := high | (fours-100*high)<<16
	high = twos * 103 >> 10 & 0x000f000f000f000f
	return high | (twos-10*high)<<8
}
