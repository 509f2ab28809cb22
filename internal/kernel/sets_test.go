package kernel

import (
	"flag"
	"testing"
)

var (
	wantBest = flag.String("best", "", "the name of the set that this build must choose here")
	onlyWide = flag.Bool("wide", false, "compare only the kernels that AVX-512 has its own version of, to save an emulator time")
)

// Without this, the check of an instruction set could pass on the Go kernels alone.
func TestTheBestSetIsChosen(t *testing.T) {
	if *wantBest == "" {
		t.Skipf("this build has %v here; name the best with -best", Sets())
	}
	if got := Best().String(); got != *wantBest {
		t.Errorf("the best set is %s, not %s", got, *wantBest)
	}
}
