package state

import (
	"math"
	"testing"
)

func TestDenseGasStartsApartAtUnitTemperature(t *testing.T) {
	for _, wraps := range []bool{false, true} {
		s := DenseGas(5, 0.45, wraps)
		if got := Judge(s, s.Balls); got != (Accuracy{Energy: 1}) || math.Abs(kineticEnergy(s.Balls)/500-1.5) > 1e-6 {
			t.Errorf("wraps %t: %+v, with an energy of %g", wraps, got, kineticEnergy(s.Balls))
		}
	}
}

func TestJudgeSeesAcrossEdgesThatWrap(t *testing.T) {
	start := &State{Space{Dimensions: 2, Size: Vec{10, 10}, Wraps: true}, []Ball{disc(9.25, 5, 3), disc(9.5, 1, 4)}}
	want := Accuracy{Energy: 1, Overlap: 0.25, Travel: 2.5}
	if got := Judge(start, []Ball{disc(0.25, 5, 3), disc(9.5, 5, 4)}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
