package store

import "slices"

// Vacate marks row i as a hole: its particle is gone, but no row moves until Pack.
func (s *Store) Vacate(i int) { s.holes = append(s.holes, int32(i)) }

// Holes returns the rows that are holes.
func (s *Store) Holes() []int32 { return s.holes }

// Alive returns the number of rows that are not holes.
func (s *Store) Alive() int { return s.Len() - len(s.holes) }

// Put adds a particle in a hole, which it makes if it must. Pack must follow.
func (s *Store) Put(r *Row) {
	if len(s.holes) == 0 && s.Flags != nil {
		s.Append(r) // balls are searched for room, so they get no holes that they did not have
		return
	}
	if len(s.holes) == 0 {
		const batch = 64 // rows: extending costs the same for one
		s.apply(operation{kind: extend, n: batch})
		for i := range batch {
			s.Vacate(s.Len() - 1 - i)
		}
	}
	last := len(s.holes) - 1
	i := int(s.holes[last])
	s.holes = s.holes[:last]
	if s.Touched != nil {
		s.Touched[i] = 0
	}
	s.SetRow(i, r)
}

// Pack moves the last rows into the holes that are left.
func (s *Store) Pack() {
	if len(s.holes) > 0 {
		slices.Sort(s.holes)
		s.apply(operation{kind: pack, rows: s.holes})
		s.holes = s.holes[:0]
	}
}
