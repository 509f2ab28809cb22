package island

import (
	"testing"

	"github.com/mote-engine/mote/internal/fmath"
)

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
