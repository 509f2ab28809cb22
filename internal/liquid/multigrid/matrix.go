// Package multigrid solves Poisson's equation on a sparse set of cells, by conjugate gradients with a
// V-cycle as the preconditioner. See McAdams, Sifakis and Teran 2010, "A parallel multigrid Poisson
// solver for fluids simulation on large grids". Coarse levels here come from aggregation, so they need no geometry.
//
// Rows lie in strips of eight along x, so that a neighbour is one vector load. Row 0 stands for
// no row, and stays 0. A row that has no place in a strip is loose: only couplings join it to others.
package multigrid

import (
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/liquid/lattice"
)

// A Matrix is symmetric. A row's diagonal is the sum of its weights toward other rows, and its leak.
type Matrix struct {
	kernel.Stencil
	// Leak is each row's weight toward a value that is held at 0.
	Leak []float32
	// couplings are the weights that the strips have no place for.
	couplings []Coupling
}

// A Coupling is a weight in one row toward another. Its mirror image is a Coupling of its own.
type Coupling struct {
	From, To int32
	Weight   float32
}

// jacobi damps a sweep of Jacobi's method, so that it smooths.
const jacobi = 0.8

// LanesAt returns the strip of a vector that begins at a row.
func LanesAt(vector []float32, first int32) *kernel.Lane {
	return (*kernel.Lane)(vector[first : first+kernel.Lanes])
}

// resizeStrips is lattice.Resize for a slice with some elements for each strip.
// It leaves even an empty level room to grow, so that one that comes into use allocates nothing.
func resizeStrips[T any](s []T, strips, each int) []T {
	const spareStrips = 32
	if cap(s) < strips*each {
		s = make([]T, (strips+strips/2+spareStrips)*each)
	}
	return s[:strips*each]
}

func (m *Matrix) resize(dims, strips int) {
	m.Dims = dims
	m.Strips = resizeStrips(m.Strips, strips, 1)
	m.Links = resizeStrips(m.Links, strips, 1)
	m.Step = resizeStrips(m.Step, strips, kernel.Lanes)
	m.Leak = resizeStrips(m.Leak, strips, kernel.Lanes)
	m.couplings = lattice.Resize(m.couplings, 0)
}

// clearStrips sets some strips to 0.
func (m *Matrix) clearStrips(from, to int) {
	clear(m.Strips[from:to])
	clear(m.Leak[from*kernel.Lanes : to*kernel.Lanes])
	clear(m.Step[from*kernel.Lanes : to*kernel.Lanes])
}

// Vector returns a slice with a value for each row, reusing the one given if it can. Only its first strip is set, to 0.
func (m *Matrix) Vector(old []float32) []float32 {
	vector := resizeStrips(old, len(m.Strips), kernel.Lanes)
	clear(vector[:kernel.Lanes])
	return vector
}

// FinishStrip works out the diagonal and the Jacobi steps of a strip whose weights and leaks are written.
func FinishStrip(strip *kernel.Strip, leak, step *kernel.Lane, dims int) {
	w := &strip.Weight
	for lane := range kernel.Lanes {
		sum := leak[lane] + (w[0][lane] + w[1][lane]) + (w[2][lane] + w[3][lane])
		if dims == 3 {
			sum += w[4][lane] + w[5][lane]
		}
		strip.Diagonal[lane] = sum * diagonalMargin
		step[lane] = 0
		if sum > leastDiagonal {
			step[lane] = jacobi / sum
		}
	}
}

const (
	// diagonalMargin keeps rounding from leaving a diagonal weaker than its neighbours' pull.
	diagonalMargin = 1 + 0x1p-22
	// leastDiagonal is the least whose inverse, times any residual, is sure to stay finite.
	leastDiagonal = 1e-20
)

// AddLeak adds to a finished row's leak.
func (m *Matrix) AddLeak(row int32, weight float32) {
	m.Leak[row] += weight
	m.addDiagonal(row, weight)
}

// Couple adds to a finished row's weight toward another. The caller must add the mirror image too.
func (m *Matrix) Couple(from, to int32, weight float32) {
	if from == to {
		return
	}
	m.addDiagonal(from, weight)
	for face := range 2 * m.Dims {
		if m.neighbour(from, face) == to {
			m.Strips[from/kernel.Lanes].Weight[face][from%kernel.Lanes] += weight
			return
		}
	}
	// Coarsening brings several couplings between the same rows close together.
	const recent = 16
	for i := len(m.couplings) - 1; i >= max(len(m.couplings)-recent, 0); i-- {
		if c := &m.couplings[i]; c.From == from && c.To == to {
			c.Weight += weight
			return
		}
	}
	m.couplings = append(m.couplings, Coupling{from, to, weight})
}

func (m *Matrix) addDiagonal(row int32, weight float32) {
	diagonal := &m.Strips[row/kernel.Lanes].Diagonal[row%kernel.Lanes]
	*diagonal = (*diagonal + weight) * diagonalMargin
	if *diagonal > leastDiagonal {
		m.Step[row] = jacobi / *diagonal
	}
}

// neighbour returns the row that the strips put across a face of another. It is in strip 0 if there is none.
func (m *Matrix) neighbour(row int32, face int) int32 {
	lane := row % kernel.Lanes
	next := m.Links[row/kernel.Lanes].Next[face]
	switch {
	case face == 0 && lane > 0:
		return row - 1
	case face == 0:
		return next + kernel.Lanes - 1
	case face == 1 && lane < kernel.Lanes-1:
		return row + 1
	case face == 1:
		return next
	}
	return next + lane
}

// Residual sets out = from - m x. Out may not be x.
func (m *Matrix) Residual(kernels kernel.Set, out, from, x []float32) {
	kernels.Residual(&m.Stencil, out, from, x)
	for _, c := range m.couplings {
		out[c.From] += float32(c.Weight * x[c.To])
	}
}

// smooth sets out to x after one sweep of Jacobi's method. Out may not be x.
func (m *Matrix) smooth(kernels kernel.Set, out, wanted, x []float32) {
	kernels.Smooth(&m.Stencil, out, wanted, x)
	for _, c := range m.couplings {
		out[c.From] += float32(m.Step[c.From] * c.Weight * x[c.To])
	}
}

// CopyFrom makes m equal to another matrix.
func (m *Matrix) CopyFrom(from *Matrix) {
	m.resize(from.Dims, len(from.Strips))
	copy(m.Strips, from.Strips)
	copy(m.Links, from.Links)
	copy(m.Step, from.Step)
	copy(m.Leak, from.Leak)
	m.couplings = append(m.couplings, from.couplings...)
}

// SetRow writes a whole row, but for its couplings.
func (m *Matrix) SetRow(row int32, weights *[6]float32, leak float32) {
	strip, lane := &m.Strips[row/kernel.Lanes], row%kernel.Lanes
	sum := leak
	for face, weight := range weights[:2*m.Dims] {
		strip.Weight[face][lane] = weight
		sum += weight
	}
	m.Leak[row] = leak
	strip.Diagonal[lane] = sum * diagonalMargin
	m.Step[row] = 0
	if sum > leastDiagonal {
		m.Step[row] = jacobi / sum
	}
}

// Diagonal returns that of a row.
func (m *Matrix) Diagonal(row int32) float32 {
	return m.Strips[row/kernel.Lanes].Diagonal[row%kernel.Lanes]
}
