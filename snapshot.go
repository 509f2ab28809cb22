package mote

import (
	"errors"
	"maps"
	"slices"

	"github.com/mote-engine/mote/internal/liquid"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/contact"
)

// Snapshot is all that a world's later steps depend on. The zero value is empty: fill it
// with [World.Save] or [Snapshot.UnmarshalBinary]. A copy of one shares its memory.
type Snapshot struct {
	state    World // without an engine
	solver   contact.State
	supports []liquid.Support
}

var errEmptySnapshot = errors.New("mote: the snapshot is empty; fill it with World.Save")

// Save records the world in s. It reuses the memory of s, so saving every step makes no garbage.
func (w *World) Save(s *Snapshot) {
	s.state.copyState(w)
	s.solver.CopyFrom(&w.engine.solver.State)
	s.supports = append(s.supports[:0], w.engine.floats.Supports...)
}

// Restore makes the world what it was when s was saved, ids, random streams and the remainder of
// [World.Advance] included, so that it continues with the same bits. It keeps its own Threads, Kernel and Files, and has no events.
//
// If this world saved s, the handles that were valid then are valid again, and later ones
// are gone, even once their ids are given out anew. If s comes from another world or from
// bytes, every handle is gone.
func (w *World) Restore(s *Snapshot) error {
	if s == nil || s.state.balls == nil {
		return errEmptySnapshot
	}
	if w.calling {
		return ErrStepping
	}
	own, era := w.config, w.era
	w.copyState(&s.state)
	w.config.Threads, w.config.Kernel, w.config.Files = own.Threads, own.Kernel, own.Files
	if w.era = era; era == s.state.era {
		w.branch()
	} else {
		w.disown()
		w.tables, w.staleWalls, w.engine = tables{}, true, newEngine(w)
	}
	w.engine.solver.CopyFrom(&s.solver)
	w.engine.floats.Supports = append(w.engine.floats.Supports[:0], s.supports...)
	w.stale, w.tables.wallsReady, w.engine.logs = true, false, w.engine.logs[:0]
	w.locator.forget()
	w.edition++
	w.events.reset()
	w.showing.lag = 0
	return nil
}

// copyState gives w all of from that outlasts a step, but for the solver's State.
func (w *World) copyState(from *World) {
	w.config, w.bounds, w.progress, w.era = from.config, from.bounds, from.progress, from.era
	w.lineage = lineage{append(w.lineage.runs[:0], from.lineage.runs...), from.lineage.pruned}
	// Walls are dear to build. Only their movers change, and those are posed afresh for each step.
	w.tables.walls, w.tables.movers, w.staleWalls = from.tables.walls, from.tables.movers, from.staleWalls

	for len(w.stores) < len(from.stores) {
		w.stores = append(w.stores, new(particles.Store))
	}
	w.stores = slices.Delete(w.stores, len(from.stores), len(w.stores))
	for i, s := range from.stores {
		w.stores[i].CopyFrom(s)
	}
	twin := func(s *particles.Store) *particles.Store {
		if s == nil {
			return nil
		}
		return w.stores[slices.Index(from.stores, s)]
	}
	w.balls, w.stuck = twin(from.balls), twin(from.stuck)

	w.materials = append(w.materials[:0], from.materials...)
	for i := range w.materials {
		w.materials[i].store = twin(w.materials[i].store)
	}
	if w.materialIndex == nil || !maps.Equal(w.materialIndex, from.materialIndex) {
		w.materialIndex = maps.Clone(from.materialIndex)
	}
	w.orders, w.occupants = append(w.orders[:0], from.orders...), append(w.occupants[:0], from.occupants...)
	w.effects = from.effects
	w.colliders.copyFrom(&from.colliders)
	w.forces.copyFrom(&from.forces)
	w.zones.copyFrom(&from.zones)
	w.emitters.copyFrom(&from.emitters)
	for i := range w.emitters.entries {
		e := &w.emitters.entries[i].value
		e.own = twin(e.own)
	}
}

func (r *registry[T]) copyFrom(from *registry[T]) {
	r.entries, r.last = append(r.entries[:0], from.entries...), from.last
	r.removed = append(r.removed[:0], from.removed...)
}
