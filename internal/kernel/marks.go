package kernel

import (
	"math/bits"
	"slices"
)

// Marks is a bit for each row. A kernel writes it without a branch, and at addresses that it knows early.
type Marks []uint64

// reset makes room for n rows, and marks none.
func (m *Marks) reset(n int) {
	words := (n + 63) / 64
	if cap(*m) < words {
		*m = make(Marks, words, max(2*words, 16))
	}
	*m = (*m)[:words]
	clear(*m)
}

func (m Marks) set(row uint) { m[row/64] |= 1 << (row % 64) }

// Append appends the marked rows to a list, in order, counting from first.
func (m Marks) Append(list []int32, first int32) []int32 {
	for _, word := range m {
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
