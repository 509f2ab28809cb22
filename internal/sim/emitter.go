package sim

import (
	"slices"

	"github.com/mote-engine/mote/internal/emit"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/place"
)

// Emitter makes particles as time passes.
type Emitter struct {
	Source any

	Schedule
	Material uint16
	Center   fmath.Vec
	Region   *place.Region // Nil for a point.
	Launcher Launcher
	Tag      uint64

	Stream   emit.Stream
	Trail    emit.Trail
	Bursts   []emit.Burst
	MaxAlive int     // 0 for no limit.
	Prewarm  float64 // In seconds.

	InheritVelocity float64
	Local           bool // Its sparks move with it.

	Effect *Effect // The effect that it belongs to an instance of, or nil.
	Part   int     // Its place among that effect's emitters.

	instance  uint64              // The serial of that instance.
	variation particles.Variation // Of that instance.

	// The rest changes as the world runs.
	random fmath.Rand
	store  *particles.Store // Its own sparks, if they are local, or if its effect must tell them from others.
	target target
	emitterMove
	stopped     bool // By StopEffect.
	environment int  // Its place among the engine's environments in this step, if it has forces of its own.
}

// Moved reports whether the user has ever moved it.
func (e *Emitter) Moved() bool { return e.target.set }

// AddEmitter adds an emitter, and prewarms it. On an error it adds nothing.
func (w *World) AddEmitter(e Emitter) (Ref, error) {
	if e.Local {
		e.store = w.newStore()
	}
	return w.startEmitter(&e)
}

// startEmitter is AddEmitter for one that has its store, if it needs one.
func (w *World) startEmitter(e *Emitter) (Ref, error) {
	e.random = w.Random(emitterStreams, w.Emitters.Last+1)
	if e.Prewarm > 0 {
		if err := w.prewarm(e); err != nil {
			w.releaseStore(e)
			return Ref{}, err
		}
	}
	return w.Emitters.add(*e, w.generation()), nil
}

// SetEmitter replaces an emitter. The new one carries on from the old: its pose, its random stream and what it owes.
func (w *World) SetEmitter(old *Emitter, e Emitter) {
	e.Stream.Since = w.Time()
	e.Stream.Credit = old.Stream.Owed(w.Time())
	e.Trail.Credit = old.Trail.Credit
	e.random = old.random
	e.target = old.target
	e.base = old.base
	e.sweep = old.sweep
	e.lag = old.centerAt(w, 0).Sub(e.centerAt(w, 0))
	if e.Local && e.Material == old.Material {
		e.store = old.store
		old.store = nil
	}
	w.releaseStore(old)
	if e.Local && e.store == nil {
		e.store = w.newStore()
	}
	*old = e
}

// RemoveEmitter removes an emitter that is there. Its particles live on.
func (w *World) RemoveEmitter(ref Ref) {
	w.releaseStore(w.Emitters.Find(ref))
	w.Emitters.remove(ref)
}

// releaseStore hands an emitter's own sparks to their material.
func (w *World) releaseStore(e *Emitter) {
	if e.store == nil {
		return
	}
	for i := range e.store.Len() {
		row := e.store.Row(i)
		w.Materials[e.Material].Store.Append(&row)
	}
	w.Stores = slices.DeleteFunc(w.Stores, func(s *particles.Store) bool { return s == e.store })
	e.store = nil
	w.version++
}
