package kernel

import "math"

// CellLimit bounds cell coordinates, so that they convert to integers alike everywhere.
const CellLimit = 1 << 30

// Grid gives each cell of space a key: (Offset + the sum of cell coordinate × Stride) & Mask.
type Grid struct {
	PerCell      float32 // 1 over a cell's width
	Stride       [3]uint32
	Offset, Mask uint32
}

// KeyJob asks for the key of the cell that holds the middle of each path.
type KeyJob struct {
	Motion
	Keys     []uint32 // the result
	HalfTime float32
	Grid     Grid
	// Rows whose Along is not in [Lo, Hi) get the key Mask + 1.
	Along  []float32
	Lo, Hi float32
}

// Cell returns the coordinate of the cell that holds the middle of a path, on one axis.
func Cell(x, v, halfTime, perCell float32) int32 {
	at := clamp((x+float32(v*halfTime))*perCell, -CellLimit, CellLimit)
	return int32(math.Floor(float64(at)))
}
