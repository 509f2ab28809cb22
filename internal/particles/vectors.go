package particles

import (
	"iter"
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// Vectors is one float32 column per axis. The third is nil in two dimensions.
type Vectors [3][]float32

// At returns row i.
func (v *Vectors) At(i int) fmath.Vec {
	p := fmath.Vec{X: float64(v[0][i]), Y: float64(v[1][i])}
	if v[2] != nil {
		p.Z = float64(v[2][i])
	}
	return p
}

// Set writes row i.
func (v *Vectors) Set(i int, p fmath.Vec) {
	v[0][i] = float32(p.X)
	v[1][i] = float32(p.Y)
	if v[2] != nil {
		v[2][i] = float32(p.Z)
	}
}

// Largest returns the greatest size of any axis of row i.
func (v *Vectors) Largest(i int) float32 {
	// Floats without their signs are in the order of their bits.
	const size = 1<<31 - 1
	largest := max(math.Float32bits(v[0][i])&size, math.Float32bits(v[1][i])&size)
	if v[2] != nil {
		largest = max(largest, math.Float32bits(v[2][i])&size)
	}
	return math.Float32frombits(largest)
}

// Within yields every row in box, and perhaps some that are within rounding of it.
func (v *Vectors) Within(box fmath.Box) iter.Seq[int] {
	return func(yield func(int) bool) {
		lo := box.Min.Floats()
		hi := box.Max.Floats()
		xs, zs := v[0], v[2]
		for i, y := range v[1] {
			if y >= lo[1] && y <= hi[1] && xs[i] >= lo[0] && xs[i] <= hi[0] && (zs == nil || zs[i] >= lo[2] && zs[i] <= hi[2]) && !yield(i) {
				return
			}
		}
	}
}

// Resize gives the first dims columns n rows, of no particular content.
func (v *Vectors) Resize(dims, n int) {
	for axis := range dims {
		v[axis] = Resize(v[axis], n)
	}
}

// Zero gives the first dims columns n rows of zeros.
func (v *Vectors) Zero(dims, n int) {
	v.Resize(dims, n)
	for _, column := range v {
		clear(column)
	}
}
