package kernel

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// Marks is a bit for each row, in whole words of 64. Vectors write it without a branch, and at addresses that they know early.
type Marks []uint8

// reset makes room for n rows, and marks none.
func (m *Marks) reset(n int) {
	bytes := (n + 63) / 64 * 8
	if cap(*m) < bytes {
		*m = make(Marks, bytes, max(2*bytes, 128))
	}
	*m = (*m)[:bytes]
	clear(*m)
}

// Append appends the marked rows to a list, in order, counting from first.
func (m Marks) Append(list []int32, first int32) []int32 {
	for ; len(m) >= 8; m = m[8:] {
		word := binary.LittleEndian.Uint64(m)
		// How many bits a word has cannot be guessed, so four rows are written whether it has them or not.
		for count := bits.OnesCount64(word); count > 0; count -= 4 {
			n := len(list)
			list = slices.Grow(list, 4)[:n+min(count, 4)]
			next := func() int32 {
				row := first + int32(bits.TrailingZeros64(word))
				word &= word - 1
				return row
			}
			four := (*[4]int32)(list[n : n+4])
			four[0], four[1], four[2], four[3] = next(), next(), next(), next()
		}
		first += 64
	}
	return list
}
