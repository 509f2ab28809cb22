package liquid

import (
	"math/bits"
	"slices"
)

// A table numbers coords from 1, in the order that they are added.
type table struct {
	coords []coord // by number
	slots  []int32
}

// reset empties the table. It can then take some number of coords without allocating.
func (t *table) reset(room int) {
	held := len(t.coords)
	if t.coords = resize(t.coords, room+1)[:1]; cap(t.slots) < slotsFor(cap(t.coords)) {
		t.slots = make([]int32, slotsFor(cap(t.coords)))
	}
	t.makeRoom(held)
}

func slotsFor(count int) int { return 1 << bits.Len(uint(3*count+16)) }

// makeRoom uses only the slots that some count needs, so that a small table stays in the cache.
func (t *table) makeRoom(count int) {
	t.slots = resize(t.slots, slotsFor(count))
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

// A pool holds values in pages, so that pointers to them last until it is reset.
type pool[T any] struct {
	pages []*[pageValues]T
	used  int
}

const pageValues = 64

func (p *pool[T]) reset(room int) {
	if p.used = 0; len(p.pages)*pageValues < room {
		p.addPages(room/pageValues + 1)
	}
}

func (p *pool[T]) addPages(count int) {
	more := make([][pageValues]T, count)
	p.pages = slices.Grow(p.pages, count)
	for i := range more {
		p.pages = append(p.pages, &more[i])
	}
}

// add returns a zero value.
func (p *pool[T]) add() *T {
	if p.used == len(p.pages)*pageValues {
		p.addPages(len(p.pages) + 1)
	}
	var zero T
	value := &p.pages[p.used/pageValues][p.used%pageValues]
	*value = zero
	p.used++
	return value
}

// An arena is a pool whose values are found by their coords.
type arena[T any] struct {
	pool   pool[T]
	index  table
	values []*T // by number; nil for a coord that is known to have none
}

func (a *arena[T]) reset(room int) {
	a.pool.reset(room)
	a.index.reset(room)
	a.values = resize(a.values, room+1)[:1]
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
	a.index.add(at)
	a.values = append(a.values, a.pool.add())
	return a.values[len(a.values)-1]
}
