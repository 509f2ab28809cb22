package sim

import (
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// An effect's own forces also act on the sparks that actions make. For each such material the effect has an heir:
// an emitter that emits nothing, but has a store and an environment. The particles of such an effect carry the
// serial of their instance and hand it down, which leads their descendants to the heir of that instance.

// lineage returns the Instance of an emitter's particles.
func (e *Emitter) lineage() uint64 {
	if e.Effect == nil || e.Effect.Heirs == 0 {
		return 0
	}
	return e.instance
}

// heirOf returns the emitter that keeps a particle which an action made, or nil.
func (s *State) heirOf(row *particles.Row) *Emitter {
	heirs := s.heirsOf(row.Instance)
	for i := range heirs {
		if e := &heirs[i].Value; e.Material == row.Material && e.store != nil {
			return e
		}
	}
	return nil
}

// heirsOf returns the heirs of the instance with a serial, or nil if it is gone.
func (s *State) heirsOf(instance uint64) []Entry[Emitter] {
	if instance == 0 {
		return nil
	}
	i, found := s.Emitters.search(instance)
	if !found || s.Emitters.Entries[i].Value.lineage() != instance {
		return nil
	}
	return s.Emitters.Entries[i:][:s.Emitters.Entries[i].Value.Effect.Heirs]
}

// environmentFor returns what acts on a particle that an action has made or changed.
func (w *World) environmentFor(row *particles.Row) *ballistic.Environment {
	if heir := w.heirOf(row); heir != nil {
		return w.environmentOf(heir)
	}
	return &w.tables.environment
}

// hasAncestors reports whether an instance has a particle whose actions may yet give its heirs something.
func (w *World) hasAncestors(instance uint64) bool {
	e := w.engine
	if e.ancestorsVersion != w.version {
		e.ancestorsVersion = w.version
		if e.ancestors == nil {
			e.ancestors = map[uint64]bool{}
		}
		clear(e.ancestors)
		for _, s := range w.Stores {
			w.listAncestors(s)
		}
	}
	return e.ancestors[instance]
}

func (w *World) listAncestors(s *particles.Store) {
	var last uint64
	for row, instance := range s.Instance {
		if m := &w.Materials[s.Material[row]]; instance != last && len(m.OnHit)+len(m.OnDeath) > 0 {
			w.engine.ancestors[instance] = true
			last = instance
		}
	}
}
