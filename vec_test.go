package mote_test

import "testing"

func TestVectorsTurnAndShrink(t *testing.T) {
	if got := (vec{X: 2, Y: 1, Z: 3}).Rotate(90); got != (vec{X: -1, Y: 2, Z: 3}) {
		t.Errorf("a quarter turn gives %v", got)
	}
	if got, none := (vec{X: 3, Z: -4}).Unit(), (vec{}).Unit(); got.Sub(vec{X: 0.6, Z: -0.8}).Len() > 1e-15 || none != (vec{}) {
		t.Errorf("the unit vectors are %v and %v", got, none)
	}
}
