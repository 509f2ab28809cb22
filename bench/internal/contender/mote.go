package contender

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/bench/internal/state"
)

// Mote is mote, through its public API. The zero value is its defaults on one thread.
type Mote struct {
	Threads    int
	Kernel     mote.Kernel
	Broadphase mote.Broadphase
	// Weigh also measures peak memory, in a child process.
	Weigh bool
}

// Run implements [Contender].
func (m Mote) Run(ctx context.Context, env Env, start *state.State, span Span) (Result, error) {
	world, add, err := m.newWorld(start.Space)
	if err != nil {
		return Result{}, err
	}
	for _, b := range start.Balls {
		if err := add(b); err != nil {
			return Result{}, err
		}
	}
	debug.FreeOSMemory() // the harness's garbage is not to be collected on mote's time
	if _, _, err := step(ctx, world, span.WarmUp); err != nil {
		return Result{}, err
	}
	var result Result
	err = env.Profile.during(func() (err error) {
		result, err = timeSteps(ctx, world, span.Timed)
		return err
	})
	if err != nil {
		return Result{}, err
	}
	result.About = aboutMote(world)
	result.Final = ballsOf(world, len(start.Balls))
	if m.Weigh {
		result.PeakBytes, err = weigh(ctx, weighing{Mote: m, Space: start.Space, Steps: span.WarmUp}, start.Balls)
	}
	return result, err
}

func aboutMote(world *mote.World) string {
	config := world.Config()
	return fmt.Sprintf("mote: kernel %s, %s broad phase, threads %d", config.Kernel, config.Broadphase, config.Threads)
}

// newWorld returns an empty world, and the function that adds a ball to it.
func (m Mote) newWorld(space state.Space) (*mote.World, func(state.Ball) error, error) {
	config := mote.Config{
		Dimensions: space.Dimensions, Step: state.StepSeconds,
		Threads: cmp.Or(m.Threads, 1), Kernel: m.Kernel, Broadphase: m.Broadphase,
	}
	if !space.Open {
		config.Bounds = &mote.Bounds{Max: vec(space.Size)}
	}
	if space.Wraps {
		config.Bounds.Edge = []mote.Edge{mote.EdgeWrap}
	}
	material := mote.Material{Radius: mote.Fixed(state.GasRadius), Mass: mote.Fixed(1), Restitution: 1}
	if space.Sand {
		config.Gravity.Y, material.Friction, material.Restitution = -state.Gravity, state.SandFriction, state.SandRestitution
	}
	world, err := mote.NewWorld(config)
	if err != nil {
		return nil, nil, err
	}
	name, err := world.AddMaterial(material)
	return world, func(b state.Ball) error {
		_, err := world.AddParticle(mote.Particle{Material: name, Position: vec(b.Pos), Velocity: vec(b.Vel), Radius: b.Radius, Mass: b.Mass})
		return err
	}, err
}

func timeSteps(ctx context.Context, world *mote.World, steps int) (Result, error) {
	before, steady := world.Stats(), (steps+1)/2
	early, slowestEarly, err := step(ctx, world, steps-steady)
	if err != nil {
		return Result{}, err
	}
	var from, to runtime.MemStats
	runtime.ReadMemStats(&from)
	late, slowestLate, err := step(ctx, world, steady)
	runtime.ReadMemStats(&to)
	after := world.Stats()
	return Result{
		Mean:        (early + late).Seconds() / float64(steps),
		Slowest:     max(slowestEarly, slowestLate).Seconds(),
		Impacts:     float64(after.Collisions+after.WallHits-before.Collisions-before.WallHits) / float64(steps),
		Allocations: float64(to.Mallocs-from.Mallocs) / float64(steady),
	}, err
}

func step(ctx context.Context, world *mote.World, steps int) (total, slowest time.Duration, err error) {
	for range steps {
		began := time.Now()
		err := world.Step()
		took := time.Since(began)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return 0, 0, err
		}
		total, slowest = total+took, max(slowest, took)
	}
	return total, slowest, nil
}

// ballsOf returns the balls with ids below count, in order. A missing one is at NaN.
func ballsOf(world *mote.World, count int) []state.Ball {
	balls := slices.Repeat([]state.Ball{{Pos: state.Vec{math.NaN()}}}, count)
	for batch := range world.Particles() {
		for i := range batch.Len() {
			b := state.Ball{
				Pos:    state.Vec{float64(batch.X[i]), float64(batch.Y[i])},
				Vel:    state.Vec{float64(batch.VX[i]), float64(batch.VY[i])},
				Radius: float64(batch.Radius[i]), Mass: float64(batch.Mass[i]),
			}
			if batch.Z != nil {
				b.Pos[2], b.Vel[2] = float64(batch.Z[i]), float64(batch.VZ[i])
			}
			balls[batch.ID[i]] = b
		}
	}
	return balls
}

func vec(v state.Vec) mote.Vec { return mote.Vec{X: v[0], Y: v[1], Z: v[2]} }
