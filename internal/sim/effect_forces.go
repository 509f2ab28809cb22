package sim

import (
	"slices"

	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/pose"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// An effectEnvironment is what acts on the sparks of one emitter of an instance in a step:
// the world's environment, and the forces that have a place or a time in the effect.
type effectEnvironment struct {
	ballistic.Environment
	field motion.Field
	plans []motion.UniformPlan
	base  pose.Pose
}

// prepareEffectEnvironments builds one for each emitter that has forces of its own.
func (w *World) prepareEffectEnvironments() {
	count := 0
	for i := range w.Emitters.Entries {
		e := &w.Emitters.Entries[i].Value
		if len(e.OwnForces()) == 0 {
			continue
		}
		if count == len(w.engine.environments) {
			w.engine.environments = append(w.engine.environments, new(effectEnvironment))
		}
		w.engine.environments[count].prepare(w, e)
		e.environment = count
		count++
	}
}

func (v *effectEnvironment) prepare(w *World, e *Emitter) {
	v.base = e.movedAt(w, w.Config.Step)
	v.field.Forces = v.field.Forces[:0]
	for i, own := range e.OwnForces() {
		v.field.Forces = append(v.field.Forces, *own)
		force := &v.field.Forces[i]
		force.Base = &v.base
		force.Window.Delay(e.Added)
		force.Track.Delay(e.Added)
	}
	v.field.Extend(&w.tables.field, e.Material)
	n := int(e.Material) + 1
	v.plans = slices.Grow(v.plans[:0], n)[:n]
	v.plans[e.Material] = v.field.UniformPlan(e.Material)
	v.Environment = w.tables.environment
	v.Field = &v.field
	v.Plans = v.plans
}

// environmentOf returns what acts on an emitter's particles in this step.
func (w *World) environmentOf(e *Emitter) *ballistic.Environment {
	if len(e.OwnForces()) == 0 {
		return &w.tables.environment
	}
	return &w.engine.environments[e.environment].Environment
}
