// Package particles keeps particles as packed columns.
package particles

// New returns an empty store, for balls or for particles that never meet.
func New(dims int, balls bool) *Store {
	s := &Store{Dims: dims, Narrowest: forever}
	for _, c := range columns {
		c.create(s, balls)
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

// Reserve makes room for n more particles.
func (s *Store) Reserve(n int) { s.apply(operation{kind: reserve, n: n}) }

// Remove deletes row i, moving the last row into its place.
func (s *Store) Remove(i int) {
	s.apply(operation{kind: remove, n: i})
	s.index.log(int32(i))
}

// Truncate keeps the first n rows.
func (s *Store) Truncate(n int) { s.apply(operation{kind: truncate, n: n}) }

// Clone returns a copy that shares nothing with s.
func (s *Store) Clone() *Store {
	c := new(Store)
	c.CopyFrom(s)
	return c
}

// CopyFrom makes s equal to from, in its own memory where that is large enough.
func (s *Store) CopyFrom(from *Store) {
	s.Dims = from.Dims
	s.Narrowest = from.Narrowest
	s.Widest = from.Widest
	s.holes = s.holes[:0]
	s.index.invalidate()
	for _, c := range columns {
		c.copy(s, from)
	}
}
