package particles

import "slices"

// An operation is done alike to every column in use.
type operation struct {
	kind operationKind
	n    int
	rows []int32
	skew int // The rows left unused before a large column.
}

// Large allocations begin on a page. If every column did, a pass over them would compete for the same
// cache sets, and wait for new pages at the same moments. So each column begins nine cache lines after the last.
const skewRows, largeRows = 144, 1 << 14

type operationKind uint8

const (
	extend   operationKind = iota // Add n rows of no particular content.
	reserve                       // Make room for n more rows.
	remove                        // Move the last row into row n.
	truncate                      // Keep n rows.
	pack                          // Move the last rows into these rows, which are in order.
)

func applyTo[T any](column *[]T, op operation) {
	c := *column
	if c == nil {
		return
	}
	switch op.kind {
	case extend:
		*column = slices.Grow(c, op.n)[:len(c)+op.n]
	case reserve:
		if need := len(c) + op.n; cap(c) < need {
			skew := op.skew * min(need/largeRows, 1)
			room := max(need, cap(c)+cap(c)/4)
			*column = make([]T, skew+len(c), skew+room)[skew:] // Unlike growing, this touches no spare memory.
			copy(*column, c)
		}
	case remove:
		c[op.n] = c[len(c)-1]
		*column = c[:len(c)-1]
	case truncate:
		*column = c[:op.n]
	case pack:
		for _, row := range slices.Backward(op.rows) {
			c[row] = c[len(c)-1]
			c = c[:len(c)-1]
		}
		*column = c
	}
}

func (s *Store) apply(op operation) {
	for i, c := range columns {
		op.skew = 3 * i * skewRows
		c.apply(s, op)
	}
}
