package particles

import "slices"

// Vacate marks row i as a hole: its particle is gone, but no row moves until Pack.
func (s *Store) Vacate(i int) { s.holes = append(s.holes, int32(i)) }

// VacateAll is Vacate for some rows.
func (s *Store) VacateAll(rows []int32) { s.holes = append(s.holes, rows...) }

// Holes returns the rows that are holes.
func (s *Store) Holes() []int32 { return s.holes }

// Alive returns the number of rows that are not holes.
func (s *Store) Alive() int { return s.Len() - len(s.holes) }

// Room returns how many particles can be put before the columns must move.
func (s *Store) Room() int { return cap(s.ID) - s.Alive() }

// Put adds a particle in a hole, which it makes if it must, and returns its row. Pack must follow.
func (s *Store) Put(r *Row) int {
	if len(s.holes) == 0 && s.Flags != nil {
		s.Append(r) // Births search the balls for room, and must not find a new hole's contents.
		return s.Len() - 1
	}
	s.makeHoles(1)
	last := len(s.holes) - 1
	i := int(s.holes[last])
	s.holes = s.holes[:last]
	s.blank(i, i+1)
	s.SetRow(i, r)
	return i
}

// PutAlike adds n sparks that are like r, but for ids that count up from its own, and returns their rows.
// The list is valid until the store changes. The caller sets their positions and velocities. Pack must follow.
func (s *Store) PutAlike(r *Row, n int) []int32 {
	s.makeHoles(n)
	rest := len(s.holes) - n
	rows := s.holes[rest:]
	s.holes = s.holes[:rest]
	s.SetRow(int(rows[0]), r)
	if n == 1 {
		return rows
	}
	ids := s.ID
	for i, row := range rows {
		ids[row] = r.ID + uint64(i)
	}
	for _, c := range columns {
		c.repeat(s, rows)
	}
	s.index.log(rows[1:]...)
	return rows
}

// makeHoles adds rows until there are at least n holes.
func (s *Store) makeHoles(n int) {
	const batch = 64 // Extending by this many rows costs as little as by one.
	if lacking := n - len(s.holes); lacking > 0 {
		lacking = max(lacking, batch)
		s.apply(operation{kind: extend, n: lacking})
		// The older holes stay on top, to be filled first.
		s.holes = slices.Grow(s.holes, lacking)[:len(s.holes)+lacking]
		copy(s.holes[lacking:], s.holes)
		for i := range lacking {
			s.holes[i] = int32(s.Len() - 1 - i)
		}
	}
}

// Pack moves the last rows into the holes that are left.
func (s *Store) Pack() {
	if len(s.holes) == 0 {
		return
	}
	slices.Sort(s.holes)
	// The holes at the end, which Put made and did not need, are only cut off.
	inner := s.holes
	rows := s.Len()
	for len(inner) > 0 && int(inner[len(inner)-1]) == rows-1 {
		inner = inner[:len(inner)-1]
		rows--
	}
	if rows < s.Len() {
		s.Truncate(rows)
	}
	if len(inner) > 0 {
		s.apply(operation{kind: pack, rows: inner})
		s.index.log(inner...)
	}
	s.holes = s.holes[:0]
}
