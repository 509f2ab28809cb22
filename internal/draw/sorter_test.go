package draw

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSorterIsStable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var s sorter
	for range 50 {
		s.reset()
		mask := random.Uint64() & random.Uint64() & random.Uint64()
		for n := range random.Int32N(500) {
			s.add(random.Uint64()&mask, n)
		}
		want := slices.Clone(s.items)
		slices.SortStableFunc(want, func(a, b sortItem) int { return cmp.Compare(a.key, b.key) })
		if !slices.Equal(s.sorted(), want) {
			t.Fatalf("wrong order under the mask %#x", mask)
		}
	}
}
