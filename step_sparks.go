package mote

import (
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// moveSparks moves the particles that meet only walls. Those that end leave holes, for newborns to fill.
func (w *World) moveSparks() {
	e, sky := w.engine, &w.tables.sky
	sky.HitQuota = event.Quota(w.Len() - w.balls.Len())
	sky.Spawns, sky.MaxBirths = len(w.tables.spawners) > 0, int64(max(w.config.Capacity, leastBudget))
	w.raiseSkies()
	e.swarms, e.frames = e.swarms[:0], particles.Resize(e.frames, len(w.emitters.entries))
	for i := range w.materials {
		if m := &w.materials[i]; m.store != w.balls && m.Kind != Liquid {
			e.swarms = append(e.swarms, ballistic.System{Store: m.store, Material: m.index})
		}
	}
	for i := range w.emitters.entries {
		if local := &w.emitters.entries[i].value; local.own != nil {
			swarm := ballistic.System{Store: local.own, Material: local.material, Env: w.skyOf(local)}
			if local.carries() && local.moves() {
				e.frames[i] = ballistic.Frame{From: local.poseAt(w, 0), To: local.poseAt(w, w.config.Step)}
				swarm.Frame = &e.frames[i]
			}
			e.swarms = append(e.swarms, swarm)
		}
	}
	e.chunks = e.sparks.Step(sky, e.swarms)
	for i := range e.chunks {
		c := &e.chunks[i]
		e.logs = append(e.logs, &c.Log)
		w.vacate(c.Store, c.Vacated)
		for _, id := range c.Diverged {
			w.diverge(id)
		}
	}
}

// rehouse stores the particles that stuck or changed material, once all others have moved.
func (w *World) rehouse() {
	w.storeTurned(w.engine.fates.turned)
	for i := range w.engine.chunks {
		w.storeTurned(w.engine.chunks[i].Transitions)
	}
}

func (w *World) storeTurned(turned []ballistic.Transition) {
	for i := range turned {
		if t := &turned[i]; w.finish(&t.Particle, t.Status) {
			w.home(&t.Row).Put(&t.Row)
		}
	}
}

// vacate ends the particles of some rows.
func (w *World) vacate(s *particles.Store, rows []int32) {
	if s.VacateAll(rows); len(rows) > 0 {
		w.locator.forget()
	}
}

// ageStuck ages the sparks that are stuck.
func (w *World) ageStuck() {
	s := w.stuck
	for row, left := range s.Left {
		if left <= 1 {
			w.tables.sky.Age(&ballistic.Particle{Row: s.Row(row)}, &w.engine.births.record)
			w.vacate(s, []int32{int32(row)})
		}
		s.Left[row]--
	}
}
