package state

import (
	"math"
	"testing"
)

func TestPilesStartApartAndInside(t *testing.T) {
	for _, s := range []*State{Pile(2, 20_000, 10), Pile(3, 2000, 0.72)} {
		if rest := JudgeRest(s, s.Balls); rest != (Rest{}) || rest.Sound() {
			t.Errorf("%dD: %+v", s.Dimensions, rest)
		}
	}
}

func TestRestCountsEachPairOnce(t *testing.T) {
	// Cells are 8 wide, so the first pair shares four of them, and the second pair one.
	s := &State{Space: Space{Dimensions: 2, Size: Vec{30, 30}}}
	for _, p := range []Vec{{7.2, 8}, {8.8, 8}, {20, 19}, {20, 20.8}, {40, 1}} {
		s.Balls = append(s.Balls, Ball{Pos: p, Vel: Vec{3, 4}, Radius: 1, Mass: 1})
	}
	if r := JudgeRest(s, s.Balls); math.Abs(r.Mean-0.15) > 1e-9 || math.Abs(r.Worst-0.2) > 1e-9 || r.Speed != 5 || r.Lost != 1 {
		t.Errorf("got %+v", r)
	}
}
