package fmath

// Matrix is a symmetric matrix, such as a moment of inertia, by rows.
type Matrix [3]Vec

// Diagonal returns s times the identity.
func Diagonal(s float64) Matrix { return Matrix{{X: s}, {Y: s}, {Z: s}} }

// Apply returns m × v.
func (m *Matrix) Apply(v Vec) Vec { return Vec{m[0].Dot(v), m[1].Dot(v), m[2].Dot(v)} }

// Scale returns m × s.
func (m *Matrix) Scale(s float64) Matrix { return Matrix{m[0].Scale(s), m[1].Scale(s), m[2].Scale(s)} }

// AddPoint adds the moment of inertia of a mass at an offset. A negative mass takes one away.
func (m *Matrix) AddPoint(offset Vec, mass float64) {
	square := offset.Dot(offset)
	for axis := range m {
		row := Vec{}.WithAxis(axis, square).AddScaled(offset, -offset.Axis(axis))
		m[axis] = m[axis].AddScaled(row, mass)
	}
}

// Inverse returns the inverse of a positive definite matrix, and zero for a singular one.
func (m *Matrix) Inverse() Matrix {
	cofactors := Matrix{m[1].Cross(m[2]), m[2].Cross(m[0]), m[0].Cross(m[1])}
	determinant := m[0].Dot(cofactors[0])
	if !(determinant > 0) {
		return Matrix{}
	}
	return cofactors.Scale(1 / determinant)
}
