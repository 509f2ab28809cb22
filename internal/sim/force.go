package sim

import "github.com/mote-engine/mote/internal/motion"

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
