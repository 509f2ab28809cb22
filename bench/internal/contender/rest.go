//go:build !child

package contender

import (
	"context"
	"fmt"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/bench/internal/state"
	"github.com/mote-engine/mote/scene"
)

// A Filling is the materials and the particles of a tank 10 wide, in a scene file's words.
type Filling string

// The fillings: the sand of the pile, and a pond that falls by two spacings.
const (
	Sand Filling = "materials: {a: {radius: {min: 0.0225, max: 0.0275}, mass: 1, friction: 0.5, restitution: 0.3}}\n" +
		"particles: [{material: a, count: 20000, layout: lattice, spacing: 0.06, jitter: 0.002, in: {box: {min: [0, 0], max: [10, 12]}}}]"
	Pond Filling = "materials: {a: {kind: liquid, radius: 0.025}}\nparticles: [{material: a, in: {box: {min: [0, 0.1], max: [10, 2.1]}}}]"
)

// Tank is mote running a filling from its start, or from when all of it sleeps. It needs no start.
type Tank struct {
	Filling Filling
	Asleep  bool
}

func (t Tank) newWorld() (*mote.World, error) {
	const patience = 120 // seconds of the world's time
	s, err := scene.Parse("tank", []byte("gravity: [0, -9.81]\nbounds: {min: [0, 0], max: [10, 12]}\n"+t.Filling), nil)
	if err != nil {
		return nil, err
	}
	s.Threads = 1
	world, err := s.Build()
	for err == nil && t.Asleep && world.Stats().Asleep < world.Len() {
		if err = world.Step(); world.Time() > patience {
			return nil, fmt.Errorf("the tank is still awake after %d s", patience)
		}
	}
	return world, err
}

// Run implements [Contender].
func (t Tank) Run(ctx context.Context, env Env, _ *state.State, span Span) (Result, error) {
	_, result, err := runOwn(ctx, env, t, span, "tanks", timeSteps)
	return result, err
}
