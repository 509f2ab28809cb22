package particles

import "testing"

// A copy of a store lacks its spare memory, and must continue alike.
func TestANewRowShowsNothingOfItsMemory(t *testing.T) {
	for name, add := range map[string]func(*Store, *Row){"Append": (*Store).Append, "Put": func(s *Store, r *Row) { s.Put(r) }} {
		s := New(3, false)
		for _, column := range s.floats() {
			*column = make([]float32, 100)
			for i := range *column {
				(*column)[i] = -7
			}
			*column = (*column)[:0]
		}
		add(s, &Row{})
		s.Pack()
		for i, column := range s.floats() {
			if (*column)[0] == -7 {
				t.Errorf("%s leaves column %d as it found it", name, i)
			}
		}
	}
}
