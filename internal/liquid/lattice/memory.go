package lattice

// Resize returns a scratch slice of length n and no particular content, reusing s if it can.
// It leaves much room to grow, since a liquid's grid changes greatly as it splashes.
func Resize[T any](s []T, n int) []T {
	if cap(s) < n || s == nil {
		return make([]T, n, n+n/2+256)
	}
	return s[:n]
}

// An Arena hands out values that stay where they are until it is reset.
type Arena[T any] struct {
	pages [][]T
	// page is the one in use, and used is how many of its values are taken.
	page, used int
}

// Reset takes back every value, and leaves room for some number.
func (a *Arena[T]) Reset(room int) {
	a.page = 0
	a.used = 0
	if len(a.pages) == 0 {
		a.pages = append(a.pages, make([]T, max(room, 16)))
	}
}

// New returns a zero value.
func (a *Arena[T]) New() *T { return &a.Slice(1)[0] }

// Slice returns n zero values in a row.
func (a *Arena[T]) Slice(n int) []T {
	for a.used+n > len(a.pages[a.page]) {
		if a.page+1 == len(a.pages) {
			a.pages = append(a.pages, make([]T, 2*len(a.pages[a.page])+n))
		}
		a.page++
		a.used = 0
	}
	values := a.pages[a.page][a.used : a.used+n : a.used+n]
	a.used += n
	clear(values)
	return values
}
