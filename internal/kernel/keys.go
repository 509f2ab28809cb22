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
	for i := range keys {
		keys[i] = j.Offset
	}
	for axis := range j.Dims() {
		pos, vel, stride := j.Pos[axis][done:][:len(keys)], j.Vel[axis][done:][:len(keys)], j.Stride[axis]
		for i := range keys {
			keys[i] += uint32(Cell(pos[i], vel[i], j.HalfTime, j.PerCell)) * stride
		}
	}
	for i, at := range j.Along[done:][:len(keys)] {
		keys[i] &= j.Mask
		if !(at >= j.Lo && at < j.Hi) {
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
