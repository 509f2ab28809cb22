package contender

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/bench/internal/state"
)

// An ownScene is a contender that builds its own world, and needs no start.
type ownScene interface {
	newWorld() (*mote.World, error)
}

// newWorld returns an empty world with the benchmark's step, on one thread unless config says otherwise.
func newWorld(config mote.Config) (*mote.World, error) {
	config.Step, config.Threads = state.StepSeconds, cmp.Or(config.Threads, 1)
	return mote.NewWorld(config)
}

// A timer measures a world over some steps.
type timer func(ctx context.Context, world *mote.World, steps int) (Result, error)

// runOwn builds a scene, warms it up and times it. It returns the world as that leaves it, to be judged.
func runOwn(ctx context.Context, env Env, scene ownScene, span Span, name string, measure timer) (world *mote.World, result Result, err error) {
	if world, err = scene.newWorld(); err != nil {
		return nil, Result{}, err
	}
	debug.FreeOSMemory() // the harness's garbage is not to be collected on mote's time
	if _, _, err := step(ctx, world, span.WarmUp); err != nil {
		return nil, Result{}, err
	}
	err = env.Profile.during(func() (err error) {
		result, err = measure(ctx, world, span.Timed)
		return err
	})
	result.Alive = world.Len()
	result.About = fmt.Sprintf("mote's %s: kernel %s, threads %d", name, world.Config().Kernel, world.Config().Threads)
	return world, result, err
}
