package contender

import (
	"context"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/bench/internal/state"
)

// Water is mote running a dam break with its defaults. It needs no start.
type Water struct {
	state.Dam
	Threads int
	Kernel  mote.Kernel
	// Weigh also measures peak memory, in a child process.
	Weigh bool
}

func (w Water) newWorld() (*mote.World, error) {
	world, err := newWorld(mote.Config{Gravity: mote.Vec{Y: -state.Gravity}, Bounds: &mote.Bounds{Max: vec(w.Size())}, Threads: w.Threads, Kernel: w.Kernel})
	if err != nil {
		return nil, err
	}
	water, err := world.AddMaterial(mote.Material{Kind: mote.Liquid, Radius: mote.Fixed(w.Spacing() / 2)})
	if err != nil {
		return nil, err
	}
	for _, drop := range w.Start() {
		if _, err := world.AddParticle(mote.Particle{Material: water, Position: vec(drop.Pos)}); err != nil {
			return nil, err
		}
	}
	return world, nil
}

// Run implements [Contender].
func (w Water) Run(ctx context.Context, env Env, _ *state.State, span Span) (Result, error) {
	world, result, err := runOwn(ctx, env, w, span, "water", timeSteps)
	if err != nil {
		return Result{}, err
	}
	if result.Volume = w.Volume(ballsOf(world, w.Count())); w.Weigh {
		result.PeakBytes, err = weigh(ctx, weighing{Water: &w, Steps: span.Timed}, nil)
		result.PeakBytes /= float64(w.Count())
	}
	return result, err
}
