package kernel

import "math/bits"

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
		for ; word != 0; word &= word - 1 {
			list = append(list, first+int32(bits.TrailingZeros64(word)))
		}
		first += 64
	}
	return list
}
