package draw

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSorterIsStable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var s Sorter
	for range 50 {
		s.Reset()
		mask := random.Uint64() & random.Uint64() & random.Uint64()
		for range random.Uint32N(500) {
			s.Add(random.Uint64() & mask)
		}
		want := slices.Clone(s.items)
		slices.SortStableFunc(want, func(a, b Item) int { return cmp.Compare(a.Key, b.Key) })
		if !slices.Equal(s.Sorted(), want) {
			t.Fatalf("wrong order under the mask %#x", mask)
		}
	}
}
