package session

import (
	"context"
	"fmt"
	"time"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/draw"
	"github.com/mote-engine/mote/internal/studio/frame"
	"github.com/mote-engine/mote/render"
	"github.com/mote-engine/mote/scene"
)

// A simulation is a scene's world, from when it is built until it starts again.
type simulation struct {
	scene   *scene.Scene
	world   *mote.World
	step    float64
	parts   parts
	builder *draw.Builder
	packer  *frame.Packer
	home    *draw.Framing // as the page knows it; nil if it is to be told anew
	fresh   bool          // the packer has made no frame yet
	// touched is set once edits or tools have made the world differ from a plain run of its scene.
	touched bool
	strokes []stroke
	// lag is how far the world is ahead of the time that is shown, in slow motion or with long steps.
	lag      float64
	pending  float64 // seconds that are due, but too few for a step
	meter    meter
	tool     tool
	target   mote.ParticleHandle
	timeline timeline
	// dragging is set while the edit of a drag is applied.
	dragging bool
}

const (
	// maxCapacity bounds the memory of one page's world.
	maxCapacity = 4_000_000
	// surveyTime is how long a scene in open space is run ahead to frame it.
	surveyTime = 400 * time.Millisecond
)

// newSimulation builds a scene. An earlier simulation of the same scene saves surveying it.
func newSimulation(ctx context.Context, s *scene.Scene, earlier *simulation) (*simulation, error) {
	if s.Capacity > maxCapacity {
		return nil, &mote.FieldError{Key: "capacity", Problem: fmt.Sprintf("the studio holds at most %d particles; lower it, or use mote render", maxCapacity)}
	}
	world, err := s.Build()
	if err != nil {
		return nil, err
	}
	sim := &simulation{scene: s, world: world, step: world.Config().Step, parts: partsOf(world, s), tool: tool{unsprayed: 1}}
	if earlier != nil {
		sim.builder = earlier.builder
	}
	if err := sim.setView(s.View); err != nil {
		return nil, err
	}
	if earlier == nil {
		sim.survey(ctx)
	}
	sim.builder.Track()
	return sim, nil
}

func (sim *simulation) survey(ctx context.Context) {
	deadline := time.Now().Add(surveyTime)
	sim.builder.Survey(pacedContext{ctx, func() error {
		if time.Now().After(deadline) {
			return context.DeadlineExceeded
		}
		return nil
	}}, sim.scene.Steps())
}

// setView makes a new draw list builder, for a view and the world's present materials.
func (sim *simulation) setView(view render.View) error {
	builder, err := draw.New(sim.world, draw.Options{View: view})
	if err != nil {
		return err
	}
	builder.Inherit(sim.builder)
	sim.builder = builder
	sim.packer, sim.fresh = frame.NewPacker(sim.world, sim.builder), true
	return nil
}

// advance moves the time that is shown on by some seconds, or as far as it gets in a tick.
func (sim *simulation) advance(seconds float64) error {
	sim.spray()
	// Frames fall between steps only if whole steps would look jerky.
	between, least := seconds < 0.75*sim.step, sim.step/2
	if between {
		least = sim.step * 1e-6
	}
	sim.pending, sim.lag = sim.pending+seconds-sim.lag, 0
	for start := time.Now(); sim.pending > least; sim.pending -= sim.step {
		if time.Since(start) > tick {
			sim.pending = 0
			break
		}
		if between {
			sim.builder.SavePositions()
		}
		if err := sim.takeStep(); err != nil {
			return err
		}
	}
	if between && sim.pending < 0 {
		sim.pending, sim.lag = 0, -sim.pending
	}
	return nil
}

func (sim *simulation) stepOnce() error {
	sim.pending, sim.lag = 0, 0
	return sim.takeStep()
}

func (sim *simulation) takeStep() error {
	sim.recordKeyframe()
	if held := sim.tool.grip; held != nil {
		held.lead(sim.world, sim.step)
	}
	start := time.Now()
	err := sim.world.Step()
	sim.meter.stepped(time.Since(start))
	sim.builder.Track()
	return err
}

// hasEnded reports whether the scene has played out and left nothing to look at.
func (sim *simulation) hasEnded() bool {
	return sim.world.Len() == 0 && len(sim.scene.Bodies) == 0 && sim.world.Time() >= max(sim.scene.Duration, 1) && sim.tool.Kind == "" && sim.world.Stats().Emitted > 0
}
