package sim

import (
	"fmt"

	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/particles"
)

// Force acts on particles.
type Force struct {
	Source any

	Added float64 // The time from which its own times count.
	motion.Force
	// Custom marks a user's function, which [Options.CallForce] runs. Only its limits and its track are then set.
	Custom bool
}

// AddForce adds a force.
func (w *World) AddForce(f Force) Ref {
	w.tables.current = false
	w.disturb(f.bounds(&w.State), f.Only)
	return w.Forces.add(f, w.generation())
}

// SetForce replaces a force.
func (w *World) SetForce(old *Force, f Force) {
	w.disturb(old.bounds(&w.State), old.Only)
	w.disturb(f.bounds(&w.State), f.Only)
	*old = f
	w.tables.current = false
}

// RemoveForce removes a force that is there.
func (w *World) RemoveForce(ref Ref) {
	old := w.Forces.Find(ref)
	w.disturb(old.bounds(&w.State), old.Only)
	w.Forces.remove(ref)
	w.tables.current = false
}

// kickCustomForces gives half of each custom force's impulse in the step of that number, as the world stands now.
// It returns a Problem for the first acceleration that it could not apply.
func (w *World) kickCustomForces(step int64) (err error) {
	for i := range w.Forces.Entries {
		f := &w.Forces.Entries[i].Value
		if !f.Custom {
			continue
		}
		seconds := float64(f.Window.Share(w.timeAt(step), w.Config.Step) * w.Config.Step / 2)
		for _, s := range w.Stores {
			if seconds == 0 || s == w.Stuck || w.Sleeps(s) || !w.mayHold(s, f.Only.Has) {
				continue
			}
			accelerations := w.callForce(f, s)
			bad := w.accelerate(f, s, accelerations, seconds)
			if bad >= 0 && err == nil {
				err = problemf(fmt.Sprintf("forces.%d.func", i),
					"gave particle %d an acceleration of %v in step %d; give finite numbers", s.ID[bad], accelerations.At(bad), step+1)
			}
		}
	}
	return err
}

// callForce returns the accelerations that a custom force gives to a store, until the next call.
func (w *World) callForce(f *Force, s *particles.Store) *particles.Vectors {
	accelerations := &w.engine.accelerations
	accelerations.Resize(s.Dims, s.Len())
	for _, column := range accelerations {
		clear(column)
	}
	w.busy = true
	defer func() { w.busy = false }()
	w.options.CallForce(w, f, s, accelerations)
	return accelerations
}

// accelerate changes the velocities of the rows that a force acts on. It returns the first row
// whose velocity would leave the range of the arithmetic, or -1.
func (w *World) accelerate(f *Force, s *particles.Store, a *particles.Vectors, seconds float64) (bad int) {
	bad = -1
	at := f.Track.At(w.Time())
	for row := range s.Len() {
		if !f.Only.Has(s.Material[row]) || s.Flags != nil && s.Flags[row]&particles.Stuck != 0 ||
			f.Region != nil && !f.Region.Contains(at.Undo(s.Pos.At(row))) {
			continue
		}
		if v := s.Vel.At(row).AddScaled(a.At(row), seconds); v.InRange() {
			s.Vel.Set(row, v)
		} else if bad < 0 {
			bad = row
		}
	}
	return bad
}
