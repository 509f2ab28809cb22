package lattice

import "math/bits"

// An Index is a hash table that numbers coordinates from 1, in the order that they are added.
type Index struct {
	// Coords lists them by number.
	Coords []Coord
	slots  []int32
}

// Reset empties the index. It can then take some number of coordinates without allocating.
func (t *Index) Reset(room int) {
	held := len(t.Coords)
	t.Coords = Resize(t.Coords, room+1)[:1]
	if need := slotsFor(cap(t.Coords)); cap(t.slots) < need {
		t.slots = make([]int32, need)
	}
	t.rehash(held)
}

func slotsFor(count int) int { return 1 << bits.Len(uint(3*count+16)) }

// rehash uses only the slots that some count needs, so that a small index stays in the cache.
func (t *Index) rehash(count int) {
	t.slots = Resize(t.slots, slotsFor(count))
	clear(t.slots)
	for number := 1; number < len(t.Coords); number++ {
		*t.slot(t.Coords[number]) = int32(number)
	}
}

// slot returns c's slot, or the empty one where it belongs.
func (t *Index) slot(c Coord) *int32 {
	hash := uint32(c.X)*0x9e3779b1 + uint32(c.Y)*0x85ebca77 + uint32(c.Z)*0xc2b2ae3d
	for at := uint64(hash) * uint64(len(t.slots)) >> 32; ; at++ {
		if s := &t.slots[at&uint64(len(t.slots)-1)]; *s == 0 || t.Coords[*s] == c {
			return s
		}
	}
}

// Find returns c's number, or 0.
func (t *Index) Find(c Coord) int32 { return *t.slot(c) }

// Add returns c's number, and whether it is new.
func (t *Index) Add(c Coord) (int32, bool) {
	s := t.slot(c)
	if *s != 0 {
		return *s, false
	}
	number := int32(len(t.Coords))
	*s = number
	t.Coords = append(t.Coords, c)
	if 2*len(t.Coords) > len(t.slots) {
		t.rehash(len(t.Coords))
	}
	return number, true
}

// A Map holds a pointer for each of some coordinates.
type Map[T any] struct {
	index  Index
	values []*T
}

// Reset empties the map, and leaves room for some entries.
func (m *Map[T]) Reset(room int) {
	m.index.Reset(room)
	m.values = Resize(m.values, room+1)[:1]
}

// Len returns the number of entries.
func (m *Map[T]) Len() int { return len(m.values) - 1 }

// Find returns the value at some coordinates, and whether there is one. A value may be nil.
func (m *Map[T]) Find(at Coord) (value *T, known bool) {
	number := m.index.Find(at)
	return m.values[number], number != 0
}

// Add gives a value to coordinates that have none.
func (m *Map[T]) Add(at Coord, value *T) {
	m.index.Add(at)
	m.values = append(m.values, value)
}
