package frame

import (
	"math"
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
