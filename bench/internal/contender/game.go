//go:build !child

package contender

import (
	"context"
	"time"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/bench/internal/state"
	"github.com/mote-engine/mote/scene"
)

// Game is mote stepping a built-in scene as a game would, with a pause after each step. It needs no start.
type Game struct {
	Scene   string
	Threads int // 0 is the default, every core
}

// gamePause is long enough for every thread to go to sleep.
const gamePause = 2 * time.Millisecond

func (g Game) newWorld() (*mote.World, error) {
	s, err := scene.Load(g.Scene)
	if err != nil {
		return nil, err
	}
	s.Threads = g.Threads
	return s.Build()
}

// Run implements [Contender].
func (g Game) Run(ctx context.Context, env Env, _ *state.State, span Span) (Result, error) {
	_, result, err := runOwn(ctx, env, g, span, "built-in scenes", func(ctx context.Context, world *mote.World, steps int) (result Result, err error) {
		used := processorTime()
		for range steps {
			took, _, err := step(ctx, world, 1)
			if err != nil {
				return result, err
			}
			result.Mean += took.Seconds() / float64(steps)
			result.Slowest = max(result.Slowest, took.Seconds())
			time.Sleep(gamePause)
		}
		result.Processor = (processorTime() - used).Seconds() / float64(steps)
		return result, nil
	})
	return result, err
}
