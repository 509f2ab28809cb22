package impact_test

import (
	"math"
	"testing"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/parallel"
	"github.com/mote-engine/mote/internal/solver/impact"
)

// cost returns the work of a sweep for each ball, and for each impact.
func cost(c recipe) (perBall, perImpact float64) {
	r, sweeper := fmath.NewRand(1, 3), impact.Sweeper{Kernels: kernel.Best(), Pool: parallel.NewPool(1)}
	work, impacts := 0, int64(0)
	for _, result := range sweeper.Sweep(c.input(&r)) {
		work, impacts = work+result.Tested+result.Followed, impacts+result.Log.Collisions+result.Log.WallHits
	}
	return float64(work) / float64(c.count), float64(work) / float64(impacts)
}

func TestOddBallsAtMostTripleTheCost(t *testing.T) {
	t.Parallel()
	scales := []float64{1, 1000, 0.001}
	if testing.Short() {
		scales = scales[:1]
	}
	for _, scale := range scales {
		for dims := 2; dims <= 3; dims++ {
			// The large ball has room of its own, so that the rest are equally dense.
			cube := func(volume float64) vec {
				side := math.Pow(volume, 1/float64(dims))
				return vec{X: side, Y: side, Z: side * float64(dims-2)}
			}
			plain := recipe{dims: dims, count: 3000, edge: collide.Wall, size: cube(3000 * 5), scale: scale, restitution: 1}
			fast, large := plain, plain
			fast.fast = []float64{1000}
			large.large, large.size = []float64{100}, cube(3000*5+math.Pi*95*95/4)
			if dims == 3 {
				large.size = cube(103 * 103 * 103) // the least that holds it
			}
			baseBall, baseImpact := cost(plain)
			for name, odd := range map[string]recipe{"fast": fast, "large": large} {
				if perBall, perImpact := cost(odd); !(perBall <= 3*baseBall || perImpact <= 3*baseImpact) {
					t.Errorf("%dD at a scale of %g: a %s ball costs %.1f times as much for each ball, and %.1f for each impact",
						dims, scale, name, perBall/baseBall, perImpact/baseImpact)
				}
			}
		}
	}
}
