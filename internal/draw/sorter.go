package draw

import "slices"

// Item is the key of a sprite, and its place in a list.
type Item struct {
	Key   uint64
	Index uint32
}

// Sorter orders items by radix, skipping the digits in which no keys differ.
type Sorter struct{ items, spare []Item }

// Add lists the next sprite.
func (s *Sorter) Add(key uint64) { s.items = append(s.items, Item{key, uint32(len(s.items))}) }

// Len returns how many are listed.
func (s *Sorter) Len() int { return len(s.items) }

// Reset empties the list.
func (s *Sorter) Reset() { s.items = s.items[:0] }

// Sorted returns the items in drawing order.
func (s *Sorter) Sorted() []Item {
	const bits, mask = 11, 1<<11 - 1
	var differing uint64
	for _, it := range s.items {
		differing |= it.Key ^ s.items[0].Key
	}
	s.spare = slices.Grow(s.spare[:0], len(s.items))[:len(s.items)]
	for shift := 0; shift < 64; shift += bits {
		if differing>>shift&mask == 0 {
			continue
		}
		var next [mask + 2]uint32
		for _, it := range s.items {
			next[it.Key>>shift&mask+1]++
		}
		for digit := range mask {
			next[digit+1] += next[digit]
		}
		for _, it := range s.items {
			digit := it.Key >> shift & mask
			s.spare[next[digit]] = it
			next[digit]++
		}
		s.items, s.spare = s.spare, s.items
	}
	return s.items
}
