package kernel

import "math"

// CellLimit bounds cell coordinates, so that they convert to integers alike everywhere.
const CellLimit = 1 << 30

// KeyJob asks for the key of the cell that holds the middle of each path.
type KeyJob struct {
	Motion
	Keys     []uint32 // the result
	HalfTime float32
	PerCell  float32 // 1 over a cell's width
	// A key is (Offset + the sum of cell coordinate × Stride) & Mask.
	Stride       [3]uint32
	Offset, Mask uint32
	// Rows whose Along is not in [Lo, Hi) get the key Mask + 1.
	Along  []float32
	Lo, Hi float32
}

// Cell returns the coordinate of the cell that holds the middle of a path, on one axis.
func Cell(x, v, halfTime, perCell float32) int32 {
	at := lesser(greater((x+float32(v*halfTime))*perCell, -CellLimit), CellLimit)
	return int32(math.Floor(float64(at)))
}

// Keys does a KeyJob.
func (s Set) Keys(j *KeyJob) {
	done := s.widest(len(j.Keys))
	switch flat := j.Dims() == 2; {
	case done == 0:
	case s == AVX512 && flat:
		keys2Wide(j, done)
	case s == AVX512:
		keys3Wide(j, done)
	case flat:
		keys2(j, done)
	default:
		keys3(j, done)
	}
	keys := j.Keys[done:]
	rows, along := j.Rows(done, len(j.Keys)), j.Along[done:][:len(keys)]
	xs, ys, vxs, vys := rows.Pos[0][:len(keys)], rows.Pos[1][:len(keys)], rows.Vel[0][:len(keys)], rows.Vel[1][:len(keys)]
	for i, at := range along {
		key := j.Offset + uint32(Cell(xs[i], vxs[i], j.HalfTime, j.PerCell))*j.Stride[0] + uint32(Cell(ys[i], vys[i], j.HalfTime, j.PerCell))*j.Stride[1]
		if rows.Pos[2] != nil {
			key += uint32(Cell(rows.Pos[2][i], rows.Vel[2][i], j.HalfTime, j.PerCell)) * j.Stride[2]
		}
		if keys[i] = key & j.Mask; !(at >= j.Lo && at < j.Hi) {
			keys[i] = j.Mask + 1
		}
	}
}

// Extent returns the least and greatest of some numbers, of which there is at least one.
// Of two zeros it may return either.
func (s Set) Extent(values []float32) (lo, hi float32) {
	lo, hi = values[0], values[0]
	done := s.vectored(len(values))
	if done > 0 {
		lo, hi = extent(&values[0], done)
	}
	for _, v := range values[done:] {
		lo, hi = lesser(v, lo), greater(v, hi)
	}
	return lo, hi
}
