package collide

import (
	"testing"

	"github.com/mote-engine/mote/internal/fmath"
)

func TestASearchFindsWhatAScanFinds(t *testing.T) {
	for seed := range uint64(40) {
		random := fmath.NewRand(seed, 0)
		draw := func() fmath.Box {
			center := fmath.Vec{X: random.Between(0, 10), Y: random.Between(0, 10), Z: random.Between(0, 2)}
			return fmath.Box{Min: center, Max: center}.Grow(random.Between(0, 1))
		}
		boxes := make([]fmath.Box, seed*3)
		for i := range boxes {
			boxes[i] = draw()
		}
		var tree BoxTree
		tree.Build(boxes)
		period := fmath.Vec{X: float64(seed % 2 * 10)}
		wanted := draw()
		found := map[int]bool{}
		tree.Search(&wanted, period, func(i int) bool {
			found[i] = true
			return true
		})
		for i, box := range boxes {
			left, right := box.Shift(period.Neg()), box.Shift(period)
			if want := wanted.Overlaps(&box) || wanted.Overlaps(&left) || wanted.Overlaps(&right); found[i] != want {
				t.Errorf("seed %d: box %d is found: %v", seed, i, found[i])
			}
		}
	}
}
