//go:build !child

package contender

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/bench/internal/state"
)

// LookUps is mote running a gas, and reading some of its balls by handle after each step.
// If it reads any, its time is that of the reading, with the upkeep of the index; otherwise that of the steps. It needs no start.
type LookUps struct {
	Balls, Reads int
	// Lifetime, unless it is 0, is the most seconds that a ball lives. An emitter replaces those that die.
	Lifetime float64
}

func (l LookUps) newWorld() (*mote.World, error) {
	world, err := newWorld(mote.Config{Bounds: &mote.Bounds{Min: mote.Vec{X: -100, Y: -100}, Max: mote.Vec{X: 100, Y: 100}}})
	if err != nil {
		return nil, err
	}
	gas, err := world.AddMaterial(mote.Material{Radius: mote.Fixed(0.1), Restitution: 1, Lifetime: mote.Range{Max: l.Lifetime}})
	all, launch := mote.Box{Min: mote.Vec{X: -99, Y: -99}, Max: mote.Vec{X: 99, Y: 99}}, mote.Launch{Speed: mote.Fixed(1)}
	err = errors.Join(err, world.Place(mote.Placement{Material: gas, In: all, Count: &l.Balls, Launch: launch}))
	if err == nil && l.Lifetime > 0 {
		_, err = world.AddEmitter(mote.Emitter{Material: gas, In: all, Rate: 2 * float64(l.Balls) / l.Lifetime, Launch: launch})
	}
	return world, err
}

// Run implements [Contender].
func (l LookUps) Run(ctx context.Context, env Env, _ *state.State, span Span) (Result, error) {
	measure := l.timeReads
	if l.Reads == 0 {
		measure = timeSteps
	}
	_, result, err := runOwn(ctx, env, l, span, "look-ups", measure)
	return result, err
}

func (l LookUps) timeReads(ctx context.Context, world *mote.World, steps int) (Result, error) {
	random := rand.New(rand.NewPCG(1, 2))
	var reading time.Duration
	for range steps {
		if _, _, err := step(ctx, world, 1); err != nil {
			return Result{}, err
		}
		ids := uint64(world.Stats().Emitted)
		began := time.Now()
		for range l.Reads {
			_, _ = world.Particle(world.ParticleHandle(random.Uint64N(ids))) // Some are gone.
		}
		reading += time.Since(began)
	}
	return Result{Mean: reading.Seconds() / float64(steps)}, nil
}
