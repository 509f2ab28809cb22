package impact_test

import (
	"math"
	"reflect"
	"testing"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/neighbor"
	"github.com/mote-engine/mote/internal/parallel"
	"github.com/mote-engine/mote/internal/solver/impact"
)

// snap puts equal balls on a lattice, moving along its axes at a few speeds, so that many impacts come at the same instant.
func snap(in *impact.Input, r *fmath.Rand, size vec) {
	taken := map[vec]bool{}
	for row := range in.Balls.Len() {
		site := func(length float64) float64 { return 1.25 * math.Floor(r.Between(1, length/1.25-1)) }
		var p vec
		for p = (vec{}); p == (vec{}) || taken[p]; {
			if p = (vec{X: site(size.X), Y: site(size.Y)}); in.Balls.Dims == 3 {
				p.Z = site(size.Z)
			}
		}
		taken[p] = true
		in.Balls.Pos.Set(row, p)
		in.Balls.Vel.Set(row, vec{}.WithAxis(int(r.Uint64()%uint64(in.Balls.Dims)), []float64{-32, -16, 0, 16, 32}[r.Uint64()%5]))
		in.Padded[row] += 0.5 - in.Balls.Radius[row]
		in.Balls.Radius[row], in.Balls.Mass[row] = 0.5, 1
	}
}

func TestIsolatedPairsGiveTheResultOfTheQueue(t *testing.T) {
	t.Parallel()
	seeds, isolated, woken := 120, 0, 0
	if testing.Short() {
		seeds = 30
	}
	for seed := range seeds {
		r := fmath.NewRand(uint64(seed), 4)
		c := randomRecipe(&r, 900)
		c.size.X, c.held, c.sensors = c.size.X*1.5, float64(seed%5/4)/10, float64(seed%7/6)/20
		if seed%2 == 0 {
			c.scale, c.large = 1, nil
		}
		in := c.input(&r)
		if seed%2 == 0 {
			snap(in, &r, c.size)
		}
		queued := impact.Sweeper{Kernels: kernel.Best(), Method: neighbor.Grid, Pool: parallel.NewPool(1), Queued: true}
		want := merged(queued.Sweep(in))
		for _, kernels := range kernel.Sets() {
			sweeper := impact.Sweeper{Kernels: kernels, Method: neighbor.Method(seed / 2 % 2), Pool: parallel.NewPool(1), SubdomainBalls: []int{0, 0, 300}[seed%3]}
			results := sweeper.Sweep(in)
			if !reflect.DeepEqual(merged(results), want) {
				t.Errorf("seed %d, %+v: the result differs with kernels %d in %d subdomains", seed, c, kernels, len(results))
			}
			isolated, woken = isolated+results[0].Isolated, woken+results[0].Requeued
		}
	}
	if isolated < 10*seeds || woken < seeds/4 {
		t.Errorf("there were only %d isolated, of which %d woke", isolated, woken)
	}
}
