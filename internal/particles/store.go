// Package particles keeps particles as packed columns.
package particles

import (
	"image/color"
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
	v[0][i], v[1][i] = float32(p.X), float32(p.Y)
	if v[2] != nil {
		v[2][i] = float32(p.Z)
	}
}

// Within yields every row in box, and perhaps some that are within rounding of it.
func (v *Vectors) Within(box fmath.Box) iter.Seq[int] {
	return func(yield func(int) bool) {
		lo, hi := box.Min.Floats(), box.Max.Floats()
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

// Resize returns a scratch slice of length n and no particular content, reusing
// s if it can. It leaves room to grow, so that steady use stops allocating.
func Resize[T any](s []T, n int) []T {
	if cap(s) < n || s == nil {
		return make([]T, n, n+n/8+64)
	}
	return s[:n]
}

// Grow lengthens a scratch slice by one element of no particular content, and returns
// it. Filling that in place is much quicker than appending a large struct, which
// Go builds on the stack and reads back before the processor has finished writing it.
func Grow[T any](s *[]T) *T {
	n := len(*s)
	if n == cap(*s) {
		*s = append(make([]T, 0, 2*n+64), *s...)
	}
	*s = (*s)[:n+1]
	return &(*s)[n]
}

// Store is a set of particles, one a row. Removal moves the last row into the gap.
// A column marked optional is nil until a particle needs it.
type Store struct {
	Dims         int
	ID           []uint64
	Material     []uint16
	Pos, Vel     Vectors
	Radius, Mass []float32

	// Balls only.
	Flags   []Flags
	Touched []uint32 // the step, from 1, in which it last touched a ball; 0 for never

	Left, Span []float32     // optional: steps to live, and in all (they count down exactly); +Inf for ever
	Color      []color.NRGBA // optional: its own colour; the zero value for its material's
	Spin       Vectors       // optional: all three axes, even in two dimensions
	Pressure   []float32     // optional: of lasting contacts, in the last step
	Tag        []uint64      // optional: the user's own value
	Before     Vectors       // optional: where it was a step ago, for drawing; anything for one born since

	// No radius is outside these.
	Narrowest, Widest float32
	holes             []int32 // none outlasts a step
}

// Flags is a ball's standing with the two collision regimes.
type Flags uint8

const (
	// Held marks a ball that the contact solver owns.
	Held Flags = 1 << iota
	// Sensor marks a ball that passes through other balls.
	Sensor
	// Stuck marks a particle that stays where it is. Only the balls' store keeps it.
	Stuck
)

// Row is one particle.
type Row struct {
	ID           uint64
	Material     uint16
	Pos, Vel     fmath.Vec
	Spin         fmath.Vec
	Radius, Mass float64
	Flags        Flags
	Left, Span   float64 // a Span of 0 is for ever
	Color        color.NRGBA
	Tag          uint64
}

// New returns an empty store, for balls or for particles that never meet.
func New(dims int, balls bool) *Store {
	s := &Store{Dims: dims, Narrowest: forever, ID: []uint64{}, Material: []uint16{}, Radius: []float32{}, Mass: []float32{}}
	for axis := range dims {
		s.Pos[axis], s.Vel[axis] = []float32{}, []float32{}
	}
	if balls {
		s.Flags, s.Touched = []Flags{}, []uint32{}
	}
	return s
}

// Len returns the number of particles.
func (s *Store) Len() int { return len(s.ID) }

// Append adds a particle as the last row.
func (s *Store) Append(r *Row) { s.SetRow(s.Extend(1), r) }

// Extend adds n rows, each of which SetRow must fill, and returns the first.
func (s *Store) Extend(n int) (first int) {
	first = s.Len()
	s.apply(operation{kind: extend, n: n})
	s.blank(first, first+n)
	return first
}

// blank clears what SetRow does not write, in new rows whose memory may hold anything.
func (s *Store) blank(from, to int) {
	if s.Touched != nil {
		clear(s.Touched[from:to])
	}
	if s.Pressure != nil {
		clear(s.Pressure[from:to]) // a liquid's next solve starts from it
	}
}

// SetRow overwrites row i.
func (s *Store) SetRow(i int, r *Row) {
	s.ID[i], s.Material[i] = r.ID, r.Material
	s.Pos.Set(i, r.Pos)
	s.Vel.Set(i, r.Vel)
	s.SetRadius(i, float32(r.Radius))
	s.Mass[i] = float32(r.Mass)
	if s.Flags != nil {
		s.Flags[i] = r.Flags
	}
	if r.Span > 0 && s.Left == nil || r.Color != (color.NRGBA{}) || r.Spin != (fmath.Vec{}) || r.Tag != 0 {
		s.addColumnsFor(r)
	}
	if s.Left != nil {
		s.Left[i], s.Span[i] = forever, forever
		if r.Span > 0 {
			s.Left[i], s.Span[i] = float32(r.Left), float32(r.Span)
		}
	}
	if s.Color != nil {
		s.Color[i] = r.Color
	}
	if s.Spin[0] != nil {
		s.Spin.Set(i, r.Spin)
	}
	if s.Tag != nil {
		s.Tag[i] = r.Tag
	}
	if s.Before[0] != nil {
		s.Before.Set(i, r.Pos)
	}
}

// SetRadius changes that of row i.
func (s *Store) SetRadius(i int, radius float32) {
	if s.Radius[i] = radius; radius > s.Widest || radius < s.Narrowest {
		s.Narrowest, s.Widest = min(s.Narrowest, radius), max(s.Widest, radius)
	}
}

var forever = float32(math.Inf(1))

func (s *Store) addColumnsFor(r *Row) {
	n := s.Len()
	if r.Span > 0 && s.Left == nil {
		s.Left, s.Span = make([]float32, n, cap(s.ID)), make([]float32, n, cap(s.ID))
		for i := range n {
			s.Left[i], s.Span[i] = forever, forever
		}
	}
	if r.Color != (color.NRGBA{}) && s.Color == nil {
		s.Color = make([]color.NRGBA, n)
	}
	if r.Tag != 0 && s.Tag == nil {
		s.Tag = make([]uint64, n)
	}
	if r.Spin != (fmath.Vec{}) {
		s.AddSpin()
	}
}

// AddSpin adds the columns of spin, if they are absent.
func (s *Store) AddSpin() {
	if n := s.Len(); s.Spin[0] == nil {
		s.Spin = Vectors{make([]float32, n), make([]float32, n), make([]float32, n)}
	}
}

// Row returns row i.
func (s *Store) Row(i int) Row {
	r := Row{
		ID: s.ID[i], Material: s.Material[i], Pos: s.Pos.At(i), Vel: s.Vel.At(i),
		Radius: float64(s.Radius[i]), Mass: float64(s.Mass[i]),
	}
	if s.Flags != nil {
		r.Flags = s.Flags[i]
	}
	if s.Left != nil && s.Span[i] != forever {
		r.Left, r.Span = float64(s.Left[i]), float64(s.Span[i])
	}
	if s.Color != nil {
		r.Color = s.Color[i]
	}
	if s.Spin[0] != nil {
		r.Spin = s.Spin.At(i)
	}
	if s.Tag != nil {
		r.Tag = s.Tag[i]
	}
	return r
}

// Reserve makes room for n more particles.
func (s *Store) Reserve(n int) { s.apply(operation{kind: reserve, n: n}) }

// Remove deletes row i, moving the last row into its place.
func (s *Store) Remove(i int) { s.apply(operation{kind: remove, n: i}) }

// Truncate keeps the first n rows.
func (s *Store) Truncate(n int) { s.apply(operation{kind: truncate, n: n}) }

// Clone returns a copy that shares nothing with s.
func (s *Store) Clone() *Store {
	c := *s
	c.holes = nil
	c.apply(operation{kind: detach})
	return &c
}
