package sim

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// tables is a world's materials, forces and colliders, in the form that the solvers read.
type tables struct {
	current bool // No part has changed since they were built.

	field       motion.Field
	rules       collide.Rules
	surfaces    []collide.Surface // Of each material.
	environment ballistic.Environment
	spawners    []spawner
	partners    partnerTable
	ballsSpin   bool    // Some friction, besides that of colliders, can turn a ball.
	ballsReact  bool    // Some hit of a ball has an action.
	widestDrop  float64 // The largest radius of any liquid.
	// uniform is whether each ball and liquid has one acceleration everywhere, and heaviest is then the greatest.
	uniform    bool
	heaviest   float64
	ridersRest bool // No rider has a velocity.
	// missingMaterials is the names in actions and filters that no material has.
	missingMaterials error

	plans        []motion.UniformPlan // Of each material.
	plansCurrent bool
	// ballPlan is the plan of every ball, if they share one that is just a parabola.
	ballPlan *motion.UniformPlan

	watched        []uint64 // The colliders that each step must look at, in order.
	roughColliders int      // How many have a friction of their own.
	withNames      []string // The names that actions are limited to.
	wallsPosed     bool     // The walls are posed for the step numbered wallsStep.
	wallsStep      int64
	bodiesPosed    bool // So are the bodies among them.
}

// updateTables brings the tables up to date. It changes nothing in the State.
func (w *World) updateTables() *tables {
	t := &w.tables
	if !t.current {
		w.buildField()
		w.listColliders()
		w.linkNames()
		t.current = true
		t.ridersRest = false
		t.plansCurrent = false
	}
	forcesChanged := t.field.Begin(w.Time())
	if forcesChanged || !t.plansCurrent {
		w.buildPlans()
	}
	t.environment.Field = &t.field
	t.environment.Plans = t.plans
	t.environment.Rules = t.rules
	return t
}

// Filter returns the table of which materials meet.
func (w *World) Filter() *collide.Filter { return w.updateTables().rules.Filter }

func (w *World) buildField() {
	t := &w.tables
	t.field = motion.Field{
		Step: w.Config.Step, Integrator: w.Config.Integrator, Gravity: w.Config.Gravity,
		Materials: t.field.Materials[:0], Forces: t.field.Forces[:0],
	}
	t.rules = collide.Rules{Step: w.Config.Step, Lag: t.field.Lag()}
	for f := range w.Forces.values() {
		if !f.Custom {
			t.field.Forces = append(t.field.Forces, f.Force)
		}
	}
	t.ballsSpin = w.Config.BoundsSurface.Friction > 0
	t.surfaces = t.surfaces[:0]
	for i := range w.Materials {
		m := &w.Materials[i]
		t.field.Materials = append(t.field.Materials, m.Motion)
		t.surfaces = append(t.surfaces, m.Surface)
		t.ballsSpin = t.ballsSpin || m.Kind == Ball && m.Surface.Friction > 0
	}
	if w.Bodies.Len() > 0 {
		t.field.Materials = append(t.field.Materials, motion.Material{}) // It is the bodyMaterial.
	}
}

func (w *World) buildPlans() {
	t := &w.tables
	t.plansCurrent = true
	t.plans = t.plans[:0]
	for i := range w.Materials {
		t.plans = append(t.plans, t.field.UniformPlan(uint16(i)))
	}
	w.surveySleepers()
	t.ballPlan = nil
	for i := range t.plans {
		if w.Materials[i].Kind != Ball {
			continue
		}
		if !t.plans[i].IsParabola() || t.ballPlan != nil && *t.ballPlan != t.plans[i] {
			t.ballPlan = nil
			return
		}
		t.ballPlan = &t.plans[i]
	}
}

// plan returns a particle's plan for a whole step.
func (t *tables) plan(p *motion.Particle) motion.Plan {
	if plan := &t.plans[p.Material]; plan.Uniform && !p.Stuck {
		return plan.For(p.V)
	}
	return t.field.Plan(p, t.rules.Step)
}
