package draw

import "github.com/mote-engine/mote/internal/particles"

// A sortItem is the key of a sprite, and its place in a list.
type sortItem struct {
	key   uint64
	index int32
}

// A sorter orders items by radix, skipping the digits in which no keys differ.
type sorter struct{ items, spare []sortItem }

func (s *sorter) add(key uint64, index int32) { s.items = append(s.items, sortItem{key, index}) }

func (s *sorter) reset() { s.items = s.items[:0] }

// sorted returns the items in drawing order.
func (s *sorter) sorted() []sortItem {
	const bits, mask = 11, 1<<11 - 1
	var differing uint64
	for _, it := range s.items {
		differing |= it.key ^ s.items[0].key
	}
	s.spare = particles.Resize(s.spare, len(s.items))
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
