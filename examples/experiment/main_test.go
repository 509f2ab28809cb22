package main

import (
	"math"
	"testing"
)

func TestThePressureIsWithinAHundredthOfTheory(t *testing.T) {
	for _, fraction := range fractions {
		if got, err := measure(fraction); err != nil || math.Abs(got/theory(fraction)-1) > 0.01 {
			t.Errorf("at an area fraction of %v it is %v (%v); want %v", fraction, got, err, theory(fraction))
		}
	}
}
