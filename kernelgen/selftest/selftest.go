// Package selftest holds kernels that try every word of the vocabulary, for its test to check on each target.
package selftest

import "github.com/mote-engine/mote/internal/kernel"

// Set is kernel.Set, with this package's kernels.
type Set kernel.Set

// The sets that have assembly.
const (
	AVX2    = Set(kernel.AVX2)
	AVX512  = Set(kernel.AVX512)
	NEON    = Set(kernel.NEON)
	SIMD128 = Set(kernel.SIMD128)
)

// Rows fills the widest vector, and leaves some over.
const Rows = 19

// Table is the operands of some operations, and a column for the results of each.
type Table[T any] struct {
	X, Y    [Rows]T
	Results [40][Rows]T
}

// Numbers is a table for each type.
type Numbers struct {
	Floats  Table[float32]
	Doubles Table[float64]
	Ints    Table[int32]
	Indices Table[int]
}

// Record has a size that is no power of two, and floats that run on across its fields.
type Record struct {
	Byte  uint8
	First float32
	Rest  [3]float32
}

// Moves is memory to move numbers about in.
type Moves struct {
	Where                [Rows]int32 // in the records; some are the same
	Source, Copies, Sums [Rows]Record
	Gathered             [6][Rows]float32
	Lanes                [32]float32
	Shuffled             [len(Orders)][16]float32
}

// Orders are for shuffles of two sources of 16 lanes.
var Orders = [...][]int{
	{21}, {3, 2, 1, 0}, {4, 5, 6, 7}, {0, 17, 2, 19}, {31, 0, 9, 20}, {1, 1, 18, 16}, {0, 2, 4, 6},
	{7, 8, 9, 10, 11, 12, 13, 14}, {0, 1, 2, 3, 16, 17, 18, 19}, {0, 16, 1, 17, 2, 18, 3, 19}, {30, 5, 12, 5, 19, 0, 27, 8},
	{15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30}, {9, 3, 28, 14, 0, 0, 21, 7, 31, 16, 2, 11, 25, 6, 18, 13},
}
