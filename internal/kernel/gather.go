package kernel

// Gather sets to[i] = from[rows[i]], for rows that are all within from.
func (s Set) Gather(to, from []float32, rows []int32) {
	to = to[:len(rows)]
	done := s.vectored(len(rows))
	if done > 0 {
		gather(&to[0], &from[0], &rows[0], done)
	}
	for i := done; i < len(rows); i++ {
		to[i] = from[rows[i]]
	}
}
