package particles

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
