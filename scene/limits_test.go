package scene

import (
	"runtime"
	"strings"
	"testing"
)

func TestTooManyValuesAreRefusedBeforeTheyTakeMemory(t *testing.T) {
	data := []byte("gravity: [" + strings.Repeat("0,", 2_100_000) + "0]")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Parse("s", data, nil)
	runtime.ReadMemStats(&after)
	if spent := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), "2000000 values") || spent > 100<<20 {
		t.Errorf("got %v, after allocating %d bytes", err, spent)
	}
}
