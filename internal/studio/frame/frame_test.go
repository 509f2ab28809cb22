package frame

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestHalfIsTheNearestFloat16(t *testing.T) {
	for bits := range uint64(0x7c00) {
		value := math.Ldexp(float64(bits&0x3ff+min(bits>>10, 1)<<10), int(max(bits>>10, 1))-25)
		if got := half(float32(value * 1.0001)); got != bits {
			t.Fatalf("%v gave %#x, want %#x", value, got, bits)
		}
	}
	if half(-1) != 0 || half(float32(math.NaN())) != 0 || half(1e9) != 0x7bff {
		t.Error("values out of range are not held in it")
	}
}

func TestSorterIsStable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var s sorter
	for range 50 {
		s.items = s.items[:0]
		mask := random.Uint64() & random.Uint64() & random.Uint64()
		for i := range random.Uint32N(500) {
			s.items = append(s.items, item{random.Uint64() & mask, i})
		}
		want := slices.Clone(s.items)
		slices.SortStableFunc(want, func(a, b item) int { return cmp.Compare(a.key, b.key) })
		if !slices.Equal(s.sorted(), want) {
			t.Fatalf("wrong order under the mask %#x", mask)
		}
	}
}
