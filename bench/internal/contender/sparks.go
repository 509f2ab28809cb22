package contender

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/bench/internal/state"
	"github.com/mote-engine/mote/render"
)

// SparkLifetime is how long the sparks of a fountain live, in seconds.
const SparkLifetime = 2

const defaultCapacity = 4_000_000

// Sparks is mote running a 3D fountain with gravity, drag, a floor and steady emission. It needs no start.
type Sparks struct {
	// Alive is how many there are after one lifetime.
	Alive   int
	Threads int
	Kernel  mote.Kernel
	// Stirred adds turbulence.
	Stirred bool
	// Draw times drawing frames at 1280 × 720, instead of steps.
	Draw bool
	// Weigh also measures peak memory, in a child process.
	Weigh bool
}

func (s Sparks) newWorld() (*mote.World, error) {
	world, err := newWorld(mote.Config{Dimensions: 3, Gravity: mote.Vec{Y: -state.Gravity}, Capacity: max(2*s.Alive, defaultCapacity), Threads: s.Threads, Kernel: s.Kernel})
	if err != nil {
		return nil, err
	}
	spark, badMaterial := world.AddMaterial(mote.Material{
		Kind: mote.Spark, Lifetime: mote.Fixed(SparkLifetime), Drag: 0.2, Restitution: 0.5, Look: mote.Look{Blend: mote.BlendAdditive},
	})
	_, badFloor := world.AddCollider(mote.Collider{Shape: mote.Plane{Normal: mote.Vec{Y: 1}}})
	_, badEmitter := world.AddEmitter(mote.Emitter{
		Material: spark, At: mote.Vec{Y: 1}, Rate: float64(s.Alive) / SparkLifetime,
		Launch: mote.Launch{Speed: mote.Range{Min: 5, Max: 9}, Direction: mote.Vec{Y: 1}, Spread: 30},
	})
	if s.Stirred {
		_, err = world.AddForce(mote.Force{Turbulence: &mote.Turbulence{Strength: 2}})
	}
	return world, errors.Join(badMaterial, badFloor, badEmitter, err)
}

// Run implements [Contender].
func (s Sparks) Run(ctx context.Context, env Env, _ *state.State, span Span) (Result, error) {
	measure := timeSteps
	if s.Draw {
		measure = timeFrames
	}
	world, result, err := runOwn(ctx, env, s, span, "sparks", measure)
	if err == nil {
		err = s.check(world)
	}
	if err != nil {
		return Result{}, err
	}
	if s.Weigh {
		result.PeakBytes, err = weigh(ctx, weighing{Sparks: &s, Steps: span.WarmUp}, nil)
		result.PeakBytes /= float64(s.Alive)
	}
	return result, err
}

// check fails a run that did less than the workload asks.
func (s Sparks) check(world *mote.World) error {
	if stats := world.Stats(); max(stats.Particles-s.Alive, s.Alive-stats.Particles) > 1+s.Alive/10_000 || stats.WallHits == 0 {
		return fmt.Errorf("%d sparks are alive, not %d, after %d bounces", stats.Particles, s.Alive, stats.WallHits)
	}
	for batch := range world.Particles() {
		if lowest := slices.Min(batch.Y); !(lowest >= 0) {
			return fmt.Errorf("a spark is under the floor, at a height of %g", lowest)
		}
	}
	return nil
}

func timeFrames(ctx context.Context, world *mote.World, frames int) (result Result, err error) {
	renderer, err := render.New(world, render.Options{Width: 1280, Height: 720})
	if err != nil {
		return Result{}, err
	}
	for frame := range 1 + frames {
		began := time.Now()
		_, err := renderer.Draw()
		if took := time.Since(began).Seconds(); frame > 0 { // the first makes the buffers
			result.Mean, result.Slowest = result.Mean+took/float64(frames), max(result.Slowest, took)
		}
		if err := cmp.Or(err, world.Step(), ctx.Err()); err != nil {
			return Result{}, err
		}
	}
	return result, nil
}

// Copy is the yardstick for sparks: Go's copy of seven float32 columns. It needs no start.
type Copy struct{ Rows int }

// Run implements [Contender].
func (c Copy) Run(ctx context.Context, _ Env, _ *state.State, span Span) (Result, error) {
	from, to := slices.Repeat([]float32{1}, 7*c.Rows), slices.Repeat([]float32{2}, 7*c.Rows)
	result := Result{About: "copy: Go's built-in, of seven float32 columns"}
	for range span.Timed {
		began := time.Now()
		copy(to, from)
		took := time.Since(began).Seconds()
		result.Mean, result.Slowest = result.Mean+took/float64(span.Timed), max(result.Slowest, took)
	}
	return result, ctx.Err()
}
