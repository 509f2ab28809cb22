package impact_test

import (
	"reflect"
	"testing"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/neighbor"
	"github.com/mote-engine/mote/internal/parallel"
	"github.com/mote-engine/mote/internal/solver/impact"
)

func TestSubdomainsAndCellsGiveTheResultOfOneQueue(t *testing.T) {
	t.Parallel()
	seeds, tiled, replays := 150, 0, 0
	if testing.Short() {
		seeds = 20
	}
	for seed := range seeds {
		r := fmath.NewRand(uint64(seed), 2)
		c := randomRecipe(&r, 700)
		if c.dims == 3 {
			c.count, c.size.X = 1400, 3*c.size.X
		}
		c.held, c.sensors, c.pushed = []float64{0, 0, 0.3, 0.95}[r.Uint64()%4], float64(r.Uint64()%2)/10, float64(r.Uint64()%3/2)/3
		c.restitution = []float64{1, 0.8, 0}[r.Uint64()%3]
		in := c.input(&r)
		one := impact.Sweeper{Kernels: kernel.Best(), Method: neighbor.Brute, Pool: parallel.NewPool(1), Queued: true}
		want := reflect.ValueOf(merged(one.Sweep(in)))
		for _, many := range []*impact.Sweeper{
			{Kernels: kernel.Best(), Method: neighbor.Grid, Pool: parallel.NewPool(1)},
			{Kernels: kernel.Best(), Method: neighbor.Grid, Pool: parallel.NewPool(3), SubdomainBalls: 60},
			{Kernels: kernel.Go, Method: neighbor.Hash, Pool: parallel.NewPool(1), SubdomainBalls: 400},
		} {
			results := many.Sweep(in)
			tiled, replays = tiled+min(len(results)-1, 1), replays+many.Replays
			got := reflect.ValueOf(merged(results))
			for i := range got.NumField() {
				if !reflect.DeepEqual(got.Field(i).Interface(), want.Field(i).Interface()) {
					t.Errorf("seed %d, %+v: %s differs with method %d in %d subdomains", seed, c, got.Type().Field(i).Name, many.Method, len(results))
					break
				}
			}
		}
	}
	if tiled < seeds/2 || replays < seeds/10 {
		t.Errorf("only %d sweeps were tiled, with %d replays", tiled, replays)
	}
}
