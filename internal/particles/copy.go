package particles

// CopyFrom makes s equal to from, in its own memory where that is large enough.
func (s *Store) CopyFrom(from *Store) {
	old := *s
	*s = *from
	s.holes = old.holes[:0]
	spare := old.floats()
	for i, column := range s.floats() {
		copyInto(column, *spare[i])
	}
	copyInto(&s.ID, old.ID)
	copyInto(&s.Material, old.Material)
	copyInto(&s.Flags, old.Flags)
	copyInto(&s.Touched, old.Touched)
	copyInto(&s.Color, old.Color)
	copyInto(&s.Tag, old.Tag)
}

// copyInto moves a column to spare memory. An absent one stays absent.
func copyInto[T any](column *[]T, spare []T) {
	if from := *column; from != nil {
		*column = Resize(spare, len(from))
		copy(*column, from)
	}
}
