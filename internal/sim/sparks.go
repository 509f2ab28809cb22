package sim

import (
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/ballistic"
	"github.com/mote-engine/mote/internal/solver/flock"
)

// steerBoids turns each flock. Its boids then move as sparks do.
func (w *World) steerBoids() {
	for i := range w.Materials {
		m := &w.Materials[i]
		if m.Kind != Boid {
			continue
		}
		w.sortByCell(m.Store, i+1, ballSortInterval)
		w.engine.flock.Steer(flock.Job{
			Rules: m.Flock, Boids: m.Store, Walls: w.walls().Of(m.Index),
			Seconds: w.Config.Step, Seed: uint64(w.Config.Seed), Step: uint64(w.Steps),
		})
	}
}

// moveSparks moves the particles that meet only walls. The solver ages them in the same pass over memory.
func (w *World) moveSparks() {
	e, env := w.engine, &w.tables.environment
	env.HitQuota = event.Quota(w.Len() - w.Balls.Len())
	env.Spawns = len(w.tables.spawners) > 0
	env.MaxBirths = int64(w.birthBudget())
	w.prepareEffectEnvironments()
	systems := w.sparkSystems()
	w.resolveSparkEncounters(systems)
	for _, system := range systems {
		if system.Frame == nil {
			w.listSlowParticles(system.Store)
		}
	}
	e.chunks = e.ballistic.Step(env, systems)
	w.compensateRounding()
	for i := range e.chunks {
		c := &e.chunks[i]
		e.logs = append(e.logs, &c.Log)
		c.Store.VacateAll(c.Vacated)
		w.diverge(c.Diverged...)
	}
}

// sparkSystems lists the stores of sparks and boids: those of the materials, and then those of the emitters.
func (w *World) sparkSystems() []ballistic.System {
	e := w.engine
	e.systems = e.systems[:0]
	for i := range w.Materials {
		if m := &w.Materials[i]; m.isBallistic() {
			e.systems = append(e.systems, ballistic.System{Store: m.Store, Material: m.Index})
		}
	}
	e.frames = particles.Resize(e.frames, len(w.Emitters.Entries))
	for i := range w.Emitters.Entries {
		emitter := &w.Emitters.Entries[i].Value
		if emitter.store == nil {
			continue
		}
		system := ballistic.System{Store: emitter.store, Material: emitter.Material, Env: w.environmentOf(emitter)}
		if emitter.Local && emitter.moves() {
			e.frames[i] = ballistic.Frame{From: emitter.poseAt(w, 0), To: emitter.poseAt(w, w.Config.Step)}
			system.Frame = &e.frames[i]
		}
		e.systems = append(e.systems, system)
	}
	return e.systems
}

func (m *Material) isBallistic() bool { return m.Kind == Spark || m.Kind == Boid }
