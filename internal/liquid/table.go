package liquid

import (
	"math/bits"

	"github.com/mote-engine/mote/internal/store"
)

// A coord is a cell's place in the grid.
type coord struct{ x, y, z int32 }

func (c coord) moved(axis int, by int32) coord {
	switch axis {
	case 0:
		c.x += by
	case 1:
		c.y += by
	default:
		c.z += by
	}
	return c
}

// corner returns the cell at a corner of the node that starts at c. Bit k of a corner is its step along axis k.
func (c coord) corner(corner int) coord {
	return coord{c.x + int32(corner&1), c.y + int32(corner>>1&1), c.z + int32(corner>>2)}
}

func (c coord) vec() Vec { return Vec{X: float64(c.x), Y: float64(c.y), Z: float64(c.z)} }

// A table numbers coords from 1, in the order that they are added.
type table struct {
	slots []slot
	count int32
}

type slot struct {
	coord
	number int32
}

// reset empties the table, leaving room for about as many as it held.
func (t *table) reset() {
	t.slots = store.Resize(t.slots, 1<<bits.Len32(uint32(2*t.count+64)))
	clear(t.slots)
	t.count = 0
}

// find returns c's slot, or the empty one where it belongs. Cells in a row start
// in consecutive slots, in fours, so that neighbours share a cache line.
func (t *table) find(c coord) *slot {
	hash := (uint32(c.x>>2)*0x9e3779b1 + uint32(c.y)*0x85ebca77 + uint32(c.z)*0xc2b2ae3d) * 0x27d4eb2f
	mask := uint32(len(t.slots) - 1)
	for at := (hash^hash>>15)<<2 + uint32(c.x&3); ; at += 5 {
		if s := &t.slots[at&mask]; s.number == 0 || s.coord == c {
			return s
		}
	}
}

// add returns c's number, and whether it is new.
func (t *table) add(c coord) (int32, bool) {
	s := t.find(c)
	if s.number != 0 {
		return s.number, false
	}
	t.count++
	s.coord, s.number = c, t.count
	if int(t.count)*4 > len(t.slots)*3 {
		old := t.slots
		t.slots = make([]slot, 2*len(old), 4*len(old))
		for _, s := range old {
			if s.number != 0 {
				*t.find(s.coord) = s
			}
		}
	}
	return t.count, true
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
	a.values, a.used = append(a.values[:0], nil), 0
}

func (a *arena[T]) find(at coord) (value *T, known bool) {
	number := a.index.find(at).number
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
