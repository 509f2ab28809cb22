package mote

import (
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// tables is a world's materials, forces and colliders, in the numbers that the engine reads.
type tables struct {
	walls       *collide.Walls
	movers      []mover
	watched     []int // places among the colliders
	wallsReady  bool  // for the step numbered wallsStep
	wallsStep   int64
	field       motion.Field
	rules       collide.Rules
	surfaces    []collide.Surface // of each material
	ballsSpin   bool              // whether any friction can turn a ball
	sky         ballistic.Environment
	spawners    []spawner
	ballsReact  bool                 // to some hit
	unresolved  error                // the names in actions that no material has
	steady      []motion.UniformPlan // of each material
	staleSteady bool
	// plainBalls is the plan of every ball, if they share one that is just a parabola.
	plainBalls *motion.UniformPlan
}

var integrators = map[Integrator]motion.Integrator{
	Euler: motion.Euler, SemiImplicitEuler: motion.SemiImplicitEuler, Midpoint: motion.Midpoint,
	Verlet: motion.Verlet, Leapfrog: motion.Leapfrog, RK4: motion.RK4,
}

// compile brings the tables up to date. It changes nothing else.
func (w *World) compile() *tables {
	t := &w.tables
	if w.stale {
		w.stale, t.staleSteady = false, true
		w.compileField()
		w.listWatched()
		t.unresolved = w.compileActions()
	}
	if t.field.Begin(w.Time()) || t.staleSteady {
		w.compileSteady()
	}
	t.sky.Field, t.sky.Plans, t.sky.Rules = &t.field, t.steady, t.rules
	return t
}

func (w *World) compileField() {
	t := &w.tables
	t.field = motion.Field{
		Step: w.config.Step, Integrator: integrators[w.config.Integrator], Gravity: w.config.Gravity.inner(),
		Materials: t.field.Materials[:0], Forces: t.field.Forces[:0],
	}
	t.rules, t.surfaces = collide.Rules{Step: w.config.Step, Lag: t.field.Lag()}, t.surfaces[:0]
	t.ballsSpin = valueOr(valueOr(w.config.Bounds, Bounds{}).Friction, 0) > 0 ||
		slices.ContainsFunc(w.colliders.entries, func(e entry[collider]) bool { return valueOr(e.value.Friction, 0) > 0 })
	for i := range w.forces.entries {
		if f := &w.forces.entries[i].value; f.Func == nil {
			t.field.Forces = append(t.field.Forces, f.compiled)
		}
	}
	for i := range w.materials {
		m := &w.materials[i]
		t.field.Materials = append(t.field.Materials, motion.Material{GravityScale: *m.GravityScale, Drag: m.Drag})
		t.surfaces = append(t.surfaces, collide.Surface{Restitution: m.Restitution, Friction: m.Friction, Rolling: m.RollingFriction})
		t.ballsSpin = t.ballsSpin || m.Kind == Ball && m.Friction > 0
	}
}

func (w *World) compileSteady() {
	t := &w.tables
	t.steady, t.plainBalls, t.staleSteady = t.steady[:0], nil, false
	for i := range w.materials {
		t.steady = append(t.steady, t.field.UniformPlan(uint16(i)))
	}
	for i := range t.steady {
		if w.materials[i].store != w.balls {
			continue
		}
		if !t.steady[i].IsParabola() || t.plainBalls != nil && *t.plainBalls != t.steady[i] {
			t.plainBalls = nil
			break
		}
		t.plainBalls = &t.steady[i]
	}
}

// plan returns a body's plan for a whole step.
func (t *tables) plan(body *motion.Particle) motion.Plan {
	if steady := &t.steady[body.Material]; steady.Uniform && !body.Stuck {
		return steady.For(body.V)
	}
	return t.field.Plan(body, t.rules.Step)
}
