package shortest

import (
	"bytes"
	"flag"
	"math"
	"testing"
)

var stride = flag.Uint("stride", 1999, "try every so many float32s; 1 takes minutes")

func TestSinglesAreWrittenAsStrconvWritesThem(t *testing.T) {
	var got, want []byte
	try := func(value float32) {
		if got, want = AppendSingle(got[:0], value), Append(want[:0], float64(value), 32); !bytes.Equal(got, want) {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
	for raw := uint64(0); raw < 1<<32; raw += uint64(*stride) {
		try(math.Float32frombits(uint32(raw)))
	}
	for i := range 50_000 { // short numbers, and ties
		for _, unit := range []float32{1, 10, 1000, 1e6, 4, 1024} {
			try(float32(i) / unit)
			try(-1<<20 - float32(i)/unit)
		}
	}
}
