package island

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
		var tree Tree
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

func TestRowsThatTouchAreOneIsland(t *testing.T) {
	for _, c := range []struct {
		period float64
		joined bool
	}{{0, false}, {100, true}} {
		var clusters Clusters
		clusters.Reset(4, 100)
		var of [100]int
		for x := range of {
			if x < 40 || x >= 50 {
				of[x] = clusters.Add(fmath.Vec{X: float64(x) + 0.5}, 0.6)
			}
		}
		clusters.Connect(fmath.Vec{X: c.period}, func(int) bool { return true })
		root := func(x int) int { return clusters.Root(of[x]) }
		if root(0) != root(39) || root(50) != root(99) || (root(39) == root(50)) != c.joined {
			t.Errorf("with a period of %g, the roots are %d, %d, %d and %d", c.period, root(0), root(39), root(50), root(99))
		}
	}
}
