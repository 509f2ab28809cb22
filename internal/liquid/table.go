package liquid

import "math/bits"

// A table numbers coords from 1, in the order that they are added.
type table struct {
	coords []coord // by number
	slots  []int32
}

// reset empties the table, leaving room for about as many as it held.
func (t *table) reset() {
	held := len(t.coords)
	t.coords = resize(t.coords, 1)
	t.makeRoom(held)
}

func (t *table) makeRoom(count int) {
	size := 1 << bits.Len(uint(3*count+16))
	if cap(t.slots) < size {
		t.slots = make([]int32, max(2*size, 1024))
	}
	t.slots = t.slots[:size]
	clear(t.slots)
	for number := 1; number < len(t.coords); number++ {
		*t.slot(t.coords[number]) = int32(number)
	}
}

// slot returns c's slot, or the empty one where it belongs.
func (t *table) slot(c coord) *int32 {
	hash := uint32(c.x)*0x9e3779b1 + uint32(c.y)*0x85ebca77 + uint32(c.z)*0xc2b2ae3d
	for at := uint64(hash) * uint64(len(t.slots)) >> 32; ; at++ {
		if s := &t.slots[at&uint64(len(t.slots)-1)]; *s == 0 || t.coords[*s] == c {
			return s
		}
	}
}

// find returns c's number, or 0.
func (t *table) find(c coord) int32 { return *t.slot(c) }

// add returns c's number, and whether it is new.
func (t *table) add(c coord) (int32, bool) {
	s := t.slot(c)
	if *s != 0 {
		return *s, false
	}
	number := int32(len(t.coords))
	*s, t.coords = number, append(t.coords, c)
	if 2*len(t.coords) > len(t.slots) {
		t.makeRoom(len(t.coords))
	}
	return number, true
}

// An arena holds values by their coords, in pages, so that pointers to them last until it is reset.
type arena[T any] struct {
	index  table
	values []*T // by number; nil for a coord that is known to have none
	pages  [][]T
	used   int
}

const pageValues = 256

func (a *arena[T]) reset() {
	a.index.reset()
	a.values, a.used = resize(a.values, 1), 0
}

func (a *arena[T]) find(at coord) (value *T, known bool) {
	number := a.index.find(at)
	return a.values[number], number != 0
}

func (a *arena[T]) addNone(at coord) {
	a.index.add(at)
	a.values = append(a.values, nil)
}

// add returns a zero value for a new coord.
func (a *arena[T]) add(at coord) *T {
	if a.used == len(a.pages)*pageValues {
		a.pages = append(a.pages, make([]T, pageValues))
	}
	var zero T
	value := &a.pages[a.used/pageValues][a.used%pageValues]
	*value = zero
	a.used++
	a.index.add(at)
	a.values = append(a.values, value)
	return value
}
