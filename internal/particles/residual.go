package particles

import "github.com/mote-engine/mote/internal/fmath"

// AddResidual adds the columns of residuals, if they are absent.
func (s *Store) AddResidual() {
	for axis := 0; axis < s.Dims && s.Residual[axis] == nil; axis++ {
		s.Residual[axis] = make([]float32, s.Len(), cap(s.ID))
	}
}

// ExactPosition returns the position of row i, with what rounding took from it.
func (s *Store) ExactPosition(i int) fmath.Vec {
	if s.Residual[0] == nil {
		return s.Pos.At(i)
	}
	return s.Pos.At(i).Add(s.Residual.At(i))
}

// SetExactPosition sets the position of row i, and keeps what rounding takes from it.
func (s *Store) SetExactPosition(i int, p fmath.Vec) {
	s.AddResidual()
	s.Pos.Set(i, p)
	s.Residual.Set(i, p.Sub(s.Pos.At(i)))
}
