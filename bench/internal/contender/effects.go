package contender

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/bench/internal/state"
)

// EffectLifetime is the mean life of an effect's sparks, in seconds.
const EffectLifetime = 1

// EffectKind is what an effect does.
type EffectKind string

// The kinds of effect.
const (
	// Torch emits steadily.
	Torch EffectKind = "torch"
	// Explosion is one burst. New ones are spawned as the old ones fade, on the clock.
	Explosion EffectKind = "explosion"
	// Swirl is a torch with a force about its own centre and a limit of its own, as a .pex file has.
	Swirl EffectKind = "swirl"
)

// Effects is mote running spawned effects in 2D, under gravity and over a floor. It needs no start.
type Effects struct {
	Kind EffectKind
	// Count effects share Alive sparks.
	Count, Alive int
}

// explosionsAlive is how many bursts one large effect makes in a lifetime.
const explosionsAlive = 200

func (e Effects) effect() mote.Effect {
	each := float64(e.Alive) / float64(e.Count)
	emitter := mote.Emitter{
		Material: "spark", Rate: each / EffectLifetime, Launch: mote.Launch{Speed: mote.Range{Min: 2, Max: 5}, Direction: mote.Vec{Y: 1}, Spread: 60},
	}
	effect := mote.Effect{Materials: []mote.Material{{
		Name: "spark", Kind: mote.Spark, Lifetime: mote.Range{Min: 0.8 * EffectLifetime, Max: 1.2 * EffectLifetime}, Drag: 0.2, Restitution: 0.5,
	}}}
	switch {
	case e.Kind == Swirl:
		emitter.MaxAlive = int(2 * each)
		effect.Forces = []mote.Force{{Radial: &mote.Radial{Outward: mote.Range{Min: -2, Max: -1}, Around: mote.Fixed(3)}}}
	case e.Kind == Explosion && e.Count == 1:
		emitter.Rate, emitter.Bursts = 0, []mote.Burst{{Count: e.Alive / explosionsAlive, Every: float64(EffectLifetime) / explosionsAlive}}
	case e.Kind == Explosion:
		emitter.Rate, emitter.Bursts = 0, []mote.Burst{{Count: int(each)}}
	}
	effect.Emitters = []mote.Emitter{emitter}
	return effect
}

// A show spawns effects into a world as they are due.
type show struct {
	Effects
	world   *mote.World
	name    mote.EffectName
	spawned int
}

func (s *show) steps(ctx context.Context, count int) (total, slowest time.Duration, err error) {
	for ; count > 0 && err == nil; count-- {
		began, due := time.Now(), s.Count
		if s.Kind == Explosion && s.Count > 1 {
			due = int(float64(s.world.Steps()+1) * state.StepSeconds / EffectLifetime * float64(s.Count))
		}
		for ; s.spawned < due && err == nil; s.spawned++ {
			_, err = s.world.Spawn(s.name, mote.Pose{Offset: mote.Vec{X: float64(s.spawned % s.Count), Y: 1}})
		}
		err = cmp.Or(err, s.world.Step())
		took := time.Since(began)
		total, slowest, err = total+took, max(slowest, took), cmp.Or(err, ctx.Err())
	}
	return total, slowest, err
}

// Run implements [Contender].
func (e Effects) Run(ctx context.Context, env Env, _ *state.State, span Span) (result Result, err error) {
	world, err := mote.NewWorld(mote.Config{Step: state.StepSeconds, Gravity: mote.Vec{Y: -9.81}, Threads: 1})
	if err != nil {
		return Result{}, err
	}
	_, badFloor := world.AddCollider(mote.Collider{Shape: mote.Plane{Normal: mote.Vec{Y: 1}}})
	name, badEffect := world.AddEffect(e.effect())
	s := show{Effects: e, world: world, name: name}
	if _, _, err := s.steps(ctx, span.WarmUp); errors.Join(badFloor, badEffect, err) != nil {
		return Result{}, errors.Join(badFloor, badEffect, err)
	}
	err = env.Profile.during(func() error {
		var from, to runtime.MemStats
		runtime.ReadMemStats(&from)
		total, slowest, err := s.steps(ctx, span.Timed)
		runtime.ReadMemStats(&to)
		steps := float64(span.Timed)
		result = Result{Mean: total.Seconds() / steps, Slowest: slowest.Seconds(), Allocations: float64(to.Mallocs-from.Mallocs) / steps}
		return err
	})
	if alive := world.Len(); err == nil && max(alive-e.Alive, e.Alive-alive) > e.Alive/30 {
		err = fmt.Errorf("%d sparks are alive, not %d", alive, e.Alive)
	}
	result.About = fmt.Sprintf("mote effects: kernel %s, threads 1", world.Config().Kernel)
	return result, err
}
