package frame

import "slices"

type item struct {
	key   uint64
	index uint32
}

// A sorter orders items by radix, skipping the digits in which no keys differ.
type sorter struct{ items, spare []item }

func (s *sorter) sorted() []item {
	const bits, mask = 11, 1<<11 - 1
	var differing uint64
	for _, it := range s.items {
		differing |= it.key ^ s.items[0].key
	}
	s.spare = slices.Grow(s.spare[:0], len(s.items))[:len(s.items)]
	for shift := 0; shift < 64; shift += bits {
		if differing>>shift&mask == 0 {
			continue
		}
		var next [mask + 2]uint32
		for _, it := range s.items {
			next[it.key>>shift&mask+1]++
		}
		for digit := range mask {
			next[digit+1] += next[digit]
		}
		for _, it := range s.items {
			digit := it.key >> shift & mask
			s.spare[next[digit]] = it
			next[digit]++
		}
		s.items, s.spare = s.spare, s.items
	}
	return s.items
}
