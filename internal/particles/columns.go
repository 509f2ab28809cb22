package particles

import "slices"

// An operation is done alike to every column in use.
type operation struct {
	kind operationKind
	n    int
	rows []int32
	skew int // rows left unused before a large column
}

// Large allocations begin on a page. Were all columns to, a pass over them would want the same
// cache sets, and wait for new pages, at the same moments. So each begins nine cache lines after the last.
const skewRows, largeRows = 144, 1 << 14

type operationKind uint8

const (
	extend   operationKind = iota // by n rows, of no particular content
	reserve                       // room for n more rows
	remove                        // row n
	truncate                      // to n rows
	pack                          // away these rows, which are in order
	detach                        // from the memory it shares with a copy
)

func (s *Store) apply(op operation) {
	for i, column := range s.floats() {
		op.skew = i * skewRows
		applyTo(column, op)
	}
	applyTo(&s.ID, op)
	applyTo(&s.Material, op)
	applyTo(&s.Flags, op)
	applyTo(&s.Touched, op)
	applyTo(&s.Color, op)
	applyTo(&s.Tag, op)
}

func (s *Store) floats() [17]*[]float32 {
	return [...]*[]float32{
		&s.Pos[0], &s.Pos[1], &s.Pos[2], &s.Vel[0], &s.Vel[1], &s.Vel[2], &s.Radius, &s.Mass,
		&s.Left, &s.Span, &s.Spin[0], &s.Spin[1], &s.Spin[2], &s.Pressure, &s.Before[0], &s.Before[1], &s.Before[2],
	}
}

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
			*column = make([]T, skew+len(c), skew+room)[skew:] // unlike growing, this touches no spare memory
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
	case detach:
		*column = slices.Clone(c)
	}
}
