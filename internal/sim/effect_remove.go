package sim

import (
	"slices"

	"github.com/mote-engine/mote/internal/motion"
)

// RemoveEffect removes the instances of an effect, the particles of its materials, and the forces that act on those alone.
// What is left of it takes its place in the list, on which the random streams of later effects depend.
func (w *World) RemoveEffect(f, left *Effect, materials motion.MaterialSet) {
	w.AddEffect(left)
	w.Emitters.Entries = slices.DeleteFunc(w.Emitters.Entries, func(e Entry[Emitter]) bool {
		isInstance := e.Value.Effect != nil && e.Value.Effect.Name == f.Name
		if isInstance {
			w.releaseStore(&e.Value)
		}
		return isInstance
	})
	for _, s := range w.Stores {
		for row := s.Len() - 1; row >= 0; row-- {
			if materials.Has(s.Material[row]) {
				w.RemoveParticle(Location{s, row})
			}
		}
	}
	w.Forces.Entries = slices.DeleteFunc(w.Forces.Entries, func(e Entry[Force]) bool {
		for i := range w.Materials {
			if e.Value.Only.Has(uint16(i)) && !materials.Has(uint16(i)) {
				return false
			}
		}
		return e.Value.Only != nil
	})
	w.tables.current = false
}
