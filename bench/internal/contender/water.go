package contender

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/bench/internal/state"
)

// Water is mote running a dam break with its defaults. It needs no start.
type Water struct {
	state.Dam
	Threads int
	Kernel  mote.Kernel
}

func (w Water) newWorld() (*mote.World, error) {
	world, err := mote.NewWorld(mote.Config{
		Step: state.StepSeconds, Gravity: mote.Vec{Y: -state.Gravity}, Bounds: &mote.Bounds{Max: vec(w.Size())},
		Threads: cmp.Or(w.Threads, 1), Kernel: w.Kernel,
	})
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
func (w Water) Run(ctx context.Context, env Env, _ *state.State, span Span) (result Result, err error) {
	world, err := w.newWorld()
	if err != nil {
		return Result{}, err
	}
	debug.FreeOSMemory()
	if _, _, err := step(ctx, world, span.WarmUp); err != nil {
		return Result{}, err
	}
	err = env.Profile.during(func() (err error) {
		result, err = timeSteps(ctx, world, span.Timed)
		return err
	})
	config := world.Config()
	result.About = fmt.Sprintf("mote's water: kernel %s, threads %d", config.Kernel, config.Threads)
	result.Volume = w.Volume(ballsOf(world, w.Count()))
	return result, err
}
