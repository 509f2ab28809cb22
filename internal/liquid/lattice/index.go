package lattice

import (
	"math"
	"math/bits"

	"github.com/mote-engine/mote/internal/fmath"
)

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
	values []mapValue[T]
	added  int
}

type mapValue[T any] struct {
	value *T
	known bool
}

// Reset empties the map, and leaves room for some entries.
func (m *Map[T]) Reset(room int) {
	m.index.Reset(room)
	m.values = Resize(m.values, room+1)[:1]
	m.added = 0
}

// Len returns how many entries have been added, those that are forgotten included.
func (m *Map[T]) Len() int { return m.added }

// Replaced returns how many entries have taken the place of one that was forgotten.
func (m *Map[T]) Replaced() int { return m.added - max(len(m.values)-1, 0) }

// Find returns the value at some coordinates, and whether there is one. A value may be nil.
func (m *Map[T]) Find(at Coord) (value *T, known bool) {
	v := &m.values[m.index.Find(at)]
	return v.value, v.known
}

// Add gives a value to coordinates that have none.
func (m *Map[T]) Add(at Coord, value *T) {
	number, isNew := m.index.Add(at)
	if isNew {
		m.values = append(m.values, mapValue[T]{})
	}
	m.values[number] = mapValue[T]{value, true}
	m.added++
}

// Forget removes the values whose coordinates are within some cells of a box, in a lattice that may wrap.
// All coordinates in the map are multiples of stride.
func (m *Map[T]) Forget(l *Lattice, box fmath.Box, cells float64, stride Coord) {
	if m.added == 0 {
		return
	}
	box = fmath.Box{Min: l.Locate(box.Min), Max: l.Locate(box.Max)}.Grow(cells)
	var lo, hi Coord
	places := 1.0
	for axis := range l.Dims {
		step := stride.Along(axis)
		from, to := box.Min.Axis(axis), box.Max.Axis(axis)
		if period := float64(l.Period.Along(axis)); period != 0 && (from < 0 || to >= period) {
			from, to = 0, period
		}
		lo = lo.Moved(axis, int32(math.Floor(fmath.Clamp(from, -Limit, Limit)/float64(step)))*step)
		hi = hi.Moved(axis, int32(math.Ceil(fmath.Clamp(to, -Limit, Limit))))
		places *= (float64(hi.Along(axis))-float64(lo.Along(axis)))/float64(step) + 1
	}
	if places > float64(len(m.values)) {
		for number, c := range m.index.Coords {
			if c.X >= lo.X && c.X <= hi.X && c.Y >= lo.Y && c.Y <= hi.Y && c.Z >= lo.Z && c.Z <= hi.Z {
				m.values[number] = mapValue[T]{}
			}
		}
		return
	}
	for z := lo.Z; z <= hi.Z; z += stride.Z {
		for y := lo.Y; y <= hi.Y; y += stride.Y {
			for x := lo.X; x <= hi.X; x += stride.X {
				m.values[m.index.Find(Coord{x, y, z})] = mapValue[T]{}
			}
		}
	}
}
