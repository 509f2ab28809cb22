package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/mote-engine/mote"
)

// errDiedAway stops the drawing of a last frame that would be empty.
var errDiedAway = errors.New("the effect has died away")

// A population follows the number of particles through a run, to find the moment that shows a one-shot effect.
type population struct {
	peak int
	sum  float64 // over the steps
}

func (p *population) observe(world *mote.World) {
	p.peak = max(p.peak, world.Len())
	p.sum += float64(world.Len())
}

// hasDiedAway reports whether a world of particles with lifetimes has lost nearly all of them, and has no body to show.
func (p *population) hasDiedAway(world *mote.World) bool {
	for range world.Bodies() {
		return false
	}
	const remnant = 0.1 // of the peak
	isMortal := func(m mote.Material) bool { return m.Lifetime != mote.Range{} }
	return float64(world.Len()) < remnant*float64(p.peak) && slices.ContainsFunc(world.Materials(), isMortal)
}

// bestStep returns the number of steps after which a fresh world shows the effect best. The peak of the population
// comes too early, when a burst is still one point. So this waits until the population, summed over the steps,
// reaches a third of its total.
func (p *population) bestStep(ctx context.Context, fresh *mote.World) (steps int64, err error) {
	for lived := float64(fresh.Len()); lived < p.sum/3; lived += float64(fresh.Len()) {
		if ctx.Err() != nil {
			return 0, errInterrupted
		}
		if err := fresh.Step(); err != nil {
			return 0, err
		}
		steps++
	}
	return steps, nil
}
