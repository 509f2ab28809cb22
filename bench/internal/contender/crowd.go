package contender

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/bench/internal/state"
)

// Terrain is the walls of a [Clutter].
type Terrain string

// The terrains.
const (
	Bare  Terrain = "bare"
	Hills Terrain = "hills" // one polyline across the box
	Pegs  Terrain = "pegs"  // separate segments a tenth long, everywhere, at any angle
)

// Clutter is mote running sparks that fill a box of 200 × 100 under gravity, among segments. It needs no start.
type Clutter struct {
	Terrain          Terrain
	Sparks, Segments int
}

var clutterSize = mote.Vec{X: 200, Y: 100}

// hill returns the kth corner of the hills.
func (c Clutter) hill(k int) mote.Vec {
	x := clutterSize.X * float64(k) / float64(c.Segments)
	return mote.Vec{X: x, Y: 25 + 15*math.Sin(x/9) + 4*math.Sin(x/2) + 0.2*math.Sin(3*x)}
}

func (c Clutter) shapes() (shapes []mote.Shape) {
	switch c.Terrain {
	case Bare:
	case Hills:
		line := make(mote.Polyline, c.Segments+1)
		for k := range line {
			line[k] = c.hill(k)
		}
		shapes = append(shapes, line)
	case Pegs:
		random := rand.New(rand.NewPCG(1, 1))
		for range c.Segments {
			from := mote.Vec{X: clutterSize.X * random.Float64(), Y: clutterSize.Y * random.Float64()}
			sin, cos := math.Sincos(2 * math.Pi * random.Float64())
			shapes = append(shapes, mote.Segment{From: from, To: mote.Vec{X: from.X + cos/10, Y: from.Y + sin/10}})
		}
	}
	return shapes
}

func (c Clutter) newWorld() (*mote.World, error) {
	world, err := newWorld(mote.Config{Gravity: mote.Vec{Y: -state.Gravity}, Bounds: &mote.Bounds{Max: clutterSize}})
	if err != nil {
		return nil, err
	}
	for _, shape := range c.shapes() {
		if _, err := world.AddCollider(mote.Collider{Shape: shape}); err != nil {
			return nil, err
		}
	}
	spark, err := world.AddMaterial(mote.Material{Kind: mote.Spark, Restitution: 0.9})
	return world, errors.Join(err, world.Place(mote.Placement{
		Material: spark, In: mote.Box{Max: clutterSize}, Count: &c.Sparks, Launch: mote.Launch{Speed: mote.Range{Max: 5}},
	}))
}

// Run implements [Contender]. It fails if a spark has passed through the hills.
func (c Clutter) Run(ctx context.Context, env Env, _ *state.State, span Span) (Result, error) {
	_, result, err := runOwn(ctx, env, c, span, "sparks", func(ctx context.Context, world *mote.World, steps int) (Result, error) {
		before := c.aboveHills(world)
		result, err := timeSteps(ctx, world, steps)
		for id, above := range c.aboveHills(world) {
			if above != before[id] {
				return result, fmt.Errorf("spark %d has passed through the hills", id)
			}
		}
		return result, err
	})
	return result, err
}

// aboveHills tells each spark's side, by id.
func (c Clutter) aboveHills(world *mote.World) []bool {
	if c.Terrain != Hills {
		return nil
	}
	above := make([]bool, c.Sparks)
	for batch := range world.Particles() {
		for i, id := range batch.ID {
			x := float64(batch.X[i])
			k := int(x / clutterSize.X * float64(c.Segments))
			from, to := c.hill(k), c.hill(k+1)
			above[id] = float64(batch.Y[i]) > from.Y+(to.Y-from.Y)*(x-from.X)/(to.X-from.X)
		}
	}
	return above
}

// Boids is mote running a flock in a walled box, four to a square or cube of their sight. It needs no start.
type Boids struct {
	Count, Dimensions int
	Kernel            mote.Kernel
	// Weigh also measures peak memory, in a child process.
	Weigh bool
}

func (b Boids) newWorld() (*mote.World, error) {
	side := math.Pow(float64(b.Count)/4, 1/float64(b.Dimensions))
	size := mote.Vec{X: side, Y: side, Z: side * float64(b.Dimensions-2)}
	world, err := newWorld(mote.Config{Dimensions: b.Dimensions, Bounds: &mote.Bounds{Max: size}, Kernel: b.Kernel})
	if err != nil {
		return nil, err
	}
	boid, err := world.AddMaterial(mote.Material{Kind: mote.Boid, Flock: mote.Flock{Sight: 1}})
	return world, errors.Join(err, world.Place(mote.Placement{
		Material: boid, In: mote.Box{Max: size}, Count: &b.Count, Launch: mote.Launch{Speed: mote.Fixed(3)},
	}))
}

// Run implements [Contender].
func (b Boids) Run(ctx context.Context, env Env, _ *state.State, span Span) (Result, error) {
	_, result, err := runOwn(ctx, env, b, span, "boids", timeSteps)
	if err == nil && b.Weigh {
		result.PeakBytes, err = weigh(ctx, weighing{Boids: &b, Steps: span.WarmUp}, nil)
		result.PeakBytes /= float64(b.Count)
	}
	return result, err
}

// Chain is mote running short-lived sparks that each leave eight more, until they fill the world. It needs no start.
type Chain struct{ Capacity int }

func (c Chain) newWorld() (*mote.World, error) {
	world, err := newWorld(mote.Config{Capacity: c.Capacity})
	if err != nil {
		return nil, err
	}
	spark, err := world.AddMaterial(mote.Material{
		Name: "spark", Kind: mote.Spark, Lifetime: mote.Range{Min: 0.05, Max: 0.1},
		OnDeath: []mote.Action{{Material: "spark", Count: new(8), Launch: mote.Launch{Speed: mote.Fixed(1)}}},
	})
	return world, errors.Join(err, world.Place(mote.Placement{Material: spark, Count: new(1000)}))
}

// Run implements [Contender]. It also measures peak memory, in a child process.
func (c Chain) Run(ctx context.Context, env Env, _ *state.State, span Span) (Result, error) {
	world, result, err := runOwn(ctx, env, c, span, "sparks", timeSteps)
	if err != nil {
		return Result{}, err
	}
	if world.Len() != c.Capacity {
		return Result{}, fmt.Errorf("%d sparks are alive, not %d", world.Len(), c.Capacity)
	}
	result.PeakBytes, err = weigh(ctx, weighing{Chain: &c, Steps: span.WarmUp + span.Timed}, nil)
	result.PeakBytes /= float64(c.Capacity)
	return result, err
}
