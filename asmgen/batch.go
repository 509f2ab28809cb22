package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
)

// transpose turns the 4 × 4 matrix in each 128 bits of the vectors, and returns its first rows.
func transpose(m [4]vector, rows int) (out [4]vector) {
	shuffle := func(x, y vector, order op.U8) vector {
		v := newVector()
		b.VSHUFPS(order, y, x, v)
		return v
	}
	for k, unpack := range []func(vector, op.Op) vector{binary(b.VUNPCKLPS), binary(b.VUNPCKHPS)} {
		if 2*k >= rows {
			break
		}
		upper, lower := unpack(m[0], m[1]), unpack(m[2], m[3])
		out[2*k] = shuffle(upper, lower, 0x44)
		if 2*k+1 < rows {
			out[2*k+1] = shuffle(upper, lower, 0xee)
		}
	}
	return out
}
