package kernel

// Stencil is a sparse matrix with a row for each of some cells, in strips of eight along x. Row i of its
// product with a vector is Diagonal × the vector at i, less the sum of each face's Weight × the vector across it.
// Strip 0 is all zeros, and stands in for those that are absent.
type Stencil struct {
	Strips []Strip
	Links  []Links
	Step   []float32 // of each row: what Smooth multiplies its residual by
	Dims   int
}

// Strip is eight rows of a Stencil. Faces are in order of axis, the lower first.
type Strip struct {
	Diagonal Lane
	Weight   [6]Lane
}

// Links is where a strip's neighbours are.
type Links struct {
	Next   [6]int32 // the first row of the strip across each face
	Parent int32    // the first of the four rows of a coarser matrix that stand for its pairs of rows
}
