package mote

import (
	"slices"

	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/pose"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// An ownSky is what acts on the sparks of one emitter of one spawned effect in a step: all
// that acts on others, and the forces that have a place or a time in the effect.
type ownSky struct {
	ballistic.Environment
	field  motion.Field
	steady []motion.UniformPlan
	base   pose.Pose
}

func (e *emitter) ownForces() []*motion.Force {
	if e.effect == nil {
		return nil
	}
	return e.effect.forces[e.part]
}

// raiseSkies readies the skies of the step.
func (w *World) raiseSkies() {
	count := 0
	for i := range w.emitters.entries {
		e := &w.emitters.entries[i].value
		if len(e.ownForces()) == 0 {
			continue
		}
		if count == len(w.engine.skies) {
			w.engine.skies = append(w.engine.skies, new(ownSky))
		}
		w.engine.skies[count].raise(w, e)
		e.sky, count = count, count+1
	}
}

func (s *ownSky) raise(w *World, e *emitter) {
	s.base, s.field.Forces = e.drivenAt(w, w.config.Step), s.field.Forces[:0]
	for i, own := range e.ownForces() {
		s.field.Forces = append(s.field.Forces, *own)
		force := &s.field.Forces[i]
		force.Base = &s.base
		force.Window.Delay(e.added)
		force.Track.Delay(e.added)
	}
	s.field.Extend(&w.tables.field, e.material)
	s.steady = slices.Grow(s.steady[:0], int(e.material)+1)[:int(e.material)+1]
	s.steady[e.material] = s.field.UniformPlan(e.material)
	s.Environment = w.tables.sky
	s.Field, s.Plans = &s.field, s.steady
}

// skyOf returns what acts on an emitter's particles in this step.
func (w *World) skyOf(e *emitter) *ballistic.Environment {
	if len(e.ownForces()) == 0 {
		return &w.tables.sky
	}
	return &w.engine.skies[e.sky].Environment
}
