package sim

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// A Location is where a particle is stored. It is valid until the world changes.
type Location struct {
	Store *particles.Store
	Row   int
}

// Locate finds a particle, in amortised constant time for each store.
func (s *State) Locate(ref Ref) (at Location, found bool) {
	if ref.Serial >= s.NextID || ref != s.ParticleRef(ref.Serial) {
		return Location{}, false
	}
	// Most look-ups end in the first pass, which spares the other stores the work of updating their indexes.
	for _, store := range s.Stores {
		if row := store.FindIndexed(ref.Serial); row >= 0 {
			return Location{store, row}, true
		}
	}
	for _, store := range s.Stores {
		if row := store.Find(ref.Serial); row >= 0 {
			return Location{store, row}, true
		}
	}
	return Location{}, false
}

// AddParticles adds count particles of a material between steps, with the next ids. RowAt gives all else of each.
func (w *World) AddParticles(m *Material, count int, rowAt func(i int) particles.Row) {
	first := m.Store.Extend(count)
	for i := range count {
		row := rowAt(i)
		row.ID = w.NextID + uint64(i)
		m.Store.SetRow(first+i, &row)
	}
	w.NextID += uint64(count)
	w.version++
}

// AddParticle is AddParticles for one.
func (w *World) AddParticle(row *particles.Row) {
	w.AddParticles(&w.Materials[row.Material], 1, func(int) particles.Row { return *row })
}

// SetParticle replaces a particle with a row of the same id. It is no longer stuck or pinned, and keeps its lifetime
// unless its material changes. One that stays where it is is still drawn on its way there.
func (w *World) SetParticle(at Location, row *particles.Row) {
	w.Disturb(at)
	old := at.Store.Row(at.Row)
	w.Bonds.RemovePin(old.ID)
	if row.Pos != old.Pos {
		w.Bonds.NoteJump()
	}
	row.Variation = old.Variation
	row.Instance = old.Instance
	if row.Material == old.Material {
		row.Left = old.Left
		row.Span = old.Span
	}
	before := row.Pos
	if row.Pos == old.Pos && at.Store.Before[0] != nil {
		before = at.Store.Before.At(at.Row)
	}
	w.diverged = nil
	w.version++
	home := w.Materials[row.Material].Store
	if at.Store == w.Stuck || row.Material != old.Material && home != at.Store {
		at.Store.Remove(at.Row)
		if at.Store.Flags != nil && home != w.Balls {
			w.UpdateBonds() // They end now, even if it is a ball again before the next step.
		}
		at = Location{home, home.Extend(1)}
	} else {
		row.Flags |= old.Flags & particles.Held
	}
	at.Store.SetRow(at.Row, row)
	if at.Store.Before[0] != nil {
		at.Store.Before.Set(at.Row, before)
	}
}

// SetVelocity changes a particle's velocity, unless it is stuck.
func (w *World) SetVelocity(at Location, v fmath.Vec) {
	if !w.isStuck(at) {
		w.Disturb(at)
		at.Store.Vel.Set(at.Row, v)
	}
}

// RemoveParticle removes a particle between steps.
func (w *World) RemoveParticle(at Location) {
	w.Disturb(at)
	at.Store.Remove(at.Row)
	w.diverged = nil
	w.version++
}

func (s *State) isStuck(at Location) bool {
	return at.Store == s.Stuck || at.Store.Flags != nil && at.Store.Flags[at.Row]&particles.Stuck != 0
}
