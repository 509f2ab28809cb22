package impact_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/mote-engine/mote/internal/collide"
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

func TestOneOutlierLeavesTheOtherSubdomains(t *testing.T) {
	t.Parallel()
	for seed := range uint64(12) {
		r := fmath.NewRand(seed, 5)
		c := recipe{dims: 2, count: 2000, edge: []collide.Edge{collide.Wall, collide.Wrap}[seed%2], size: vec{X: 400, Y: 90}, scale: 1, restitution: 1}
		if seed%4 < 2 {
			c.large = []float64{40}
		} else {
			c.fast, c.size = []float64{150}, vec{X: 800, Y: 12}
		}
		in := c.input(&r)
		if c.fast != nil {
			in.Balls.Mass[slices.Index(in.Balls.ID, 0)] = 1e-6 // It keeps its speed to itself.
		}
		one := impact.Sweeper{Kernels: kernel.Best(), Pool: parallel.NewPool(1)}
		want := merged(one.Sweep(in))
		many := impact.Sweeper{Kernels: kernel.Best(), Pool: parallel.NewPool(1), SubdomainBalls: 200}
		many.Sweep(in)
		replays := many.Replays
		results := many.Sweep(in)
		if !reflect.DeepEqual(merged(results), want) || len(results) < 5 || many.Replays > replays {
			t.Errorf("seed %d: %d subdomains after %d more replays, or their result differs", seed, len(results), many.Replays-replays)
		}
	}
}
