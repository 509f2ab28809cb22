package kernel

// A BoxGrid looks closer than a [Clearance] does. For each cell it holds eight small boxes that cover all walls in it
// and the next on each axis, one to each byte of two words, so that a few additions try a path against all.
// In 2D their corners are cut off, so that they fit a slanted wall too: they are 8-DOPs (Klosowski et al. 1998).
type BoxGrid struct {
	// Words holds four for each of the BoxGridAxes of each cell: two of the boxes' greatest marks, and two of
	// BoxGridTop less their least. Marks count from the start of the cell. It is nil if there is no grid.
	Words  []uint32
	Stride [3]int32 // in words
	// A coordinate x lies at mark x × PerUnit - Origin, and the cells go from 0 to Last.
	PerUnit      float32
	Origin, Last [3]float32
	// Margin is how far, in marks, a particle reaches from its straight path on each axis.
	Margin float32
}

// The marks of a BoxGrid have seven bits, so that adding two never carries into the next byte.
const (
	BoxGridMarks = 64 // in a cell
	BoxGridTop   = 2*BoxGridMarks - 1
)

// A BoxGridAxis is a direction in which boxes are bounded. A point's mark on it is Along · its marks + Offset.
// The magnitudes of Along sum to 1, so every mark within two cells has seven bits, and Margin holds on it too.
type BoxGridAxis struct {
	Along  [3]float32
	Offset float32
}

// BoxGridAxes has those of a grid, for each number of dimensions.
var BoxGridAxes = [...][]BoxGridAxis{
	2: {{Along: [3]float32{1}}, {Along: [3]float32{0, 1}}, {Along: [3]float32{0.5, 0.5}}, {[3]float32{0.5, -0.5}, BoxGridMarks}},
	3: {{Along: [3]float32{1}}, {Along: [3]float32{0, 1}}, {Along: [3]float32{0, 0, 1}}},
}
