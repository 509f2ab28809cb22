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
		s.Append(r) // balls are searched for room, so they get no holes that they did not have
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
	first := rows[0]
	if s.SetRow(int(first), r); n == 1 {
		return rows
	}
	for i, row := range rows {
		s.ID[row] = r.ID + uint64(i)
	}
	for _, column := range [...]*[]float32{&s.Radius, &s.Mass, &s.Left, &s.Span, &s.Spin[0], &s.Spin[1], &s.Spin[2]} {
		repeat(*column, rows)
	}
	repeat(s.Material, rows)
	repeat(s.Color, rows)
	repeat(s.Tag, rows)
	return rows
}

// repeat copies the first of some rows to the others, if the column is in use.
func repeat[T any](column []T, rows []int32) {
	if column != nil {
		value := column[rows[0]]
		for _, row := range rows[1:] {
			column[row] = value
		}
	}
}

// makeHoles adds rows until there are at least n holes.
func (s *Store) makeHoles(n int) {
	const batch = 64 // rows: extending costs the same for one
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
	if len(s.holes) > 0 {
		slices.Sort(s.holes)
		// Those at the end, which Put made and did not need, are only cut off.
		inner, rows := s.holes, s.Len()
		for len(inner) > 0 && int(inner[len(inner)-1]) == rows-1 {
			inner, rows = inner[:len(inner)-1], rows-1
		}
		if rows < s.Len() {
			s.Truncate(rows)
		}
		if len(inner) > 0 {
			s.apply(operation{kind: pack, rows: inner})
		}
		s.holes = s.holes[:0]
	}
}
