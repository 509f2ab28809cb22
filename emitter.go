package mote

import (
	"iter"
	"slices"

	"github.com/mote-engine/mote/internal/emit"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/place"
	"github.com/mote-engine/mote/internal/pose"
)

// Emitter makes particles as time passes. Its times count from when it is added.
type Emitter struct {
	_ struct{}

	// Name identifies it, to people and to Go programs.
	Name string `key:"name"`
	// Material is what its particles are made of.
	Material MaterialName `key:"material,required"`
	// At is the point where they are born.
	At Vec `key:"at" excludes:"in"`
	// In is the shape that they are born in. In a segment or polyline means along it.
	In Shape `key:"in"`
	// Rate is particles per second, evenly spaced in time.
	Rate float64 `key:"rate" default:"0"`
	// Bursts are many particles at once.
	Bursts []Burst `key:"bursts,oneOrList"`
	// PerDistance is particles for each unit of distance that it moves.
	PerDistance float64 `key:"per_distance" default:"0"`
	// MaxAlive holds it back while its material has this many particles in flight. Those it skips are not dropped. Not for balls.
	MaxAlive int `key:"max_alive,positive"`

	Launch

	// InheritVelocity is the part of its own velocity that its particles take.
	InheritVelocity float64 `key:"inherit_velocity" default:"0"`
	// Space says whether its sparks move with it.
	Space Space `key:"space" default:"world"`
	// Prewarm makes it begin as if it had been running for so many seconds.
	Prewarm float64 `key:"prewarm" default:"0"`
	// Start is when it begins to emit, in seconds.
	Start float64 `key:"start" default:"0"`
	// Stop is when it ceases, in seconds. Without it, never.
	Stop *float64 `key:"stop"`
	// Motion moves it. A spin turns its launch too.
	Motion Motion `key:"motion"`
	// Tag is given to each of its particles; see [Particle].
	Tag uint64
}

// Burst is many particles at one instant.
type Burst struct {
	_ struct{}

	// Time is when, in seconds.
	Time float64 `key:"time" default:"0"`
	// Count is how many.
	Count int `key:"count,required"`
	// Every repeats it at this interval, in seconds.
	Every float64 `key:"every,positive"`
}

// Space is what an emitter's sparks move with.
type Space string

// The spaces.
const (
	SpaceWorld Space = "world" // they stay behind when it moves
	SpaceLocal Space = "local" // they move and turn with it, and their velocities are relative to it
)

// EmitterHandle refers to an emitter in a world. The zero value refers to none.
type EmitterHandle struct{ ref[emitter] }

func (h EmitterHandle) String() string { return h.describe("emitter") }

// An emitter is an Emitter as a world holds it.
type emitter struct {
	Emitter
	presence
	material uint16
	center   fmath.Vec
	region   *place.Region // nil for a point
	launcher launcher
	bursts   []emit.Burst
	effect   *effect // that it was spawned from, or nil
	part     int     // its place among that effect's emitters

	// The rest changes as it runs.
	flow    emit.Stream
	trail   emit.Trail
	random  fmath.Rand
	lag     fmath.Vec        // from where it was set to where it was; it closes the gap in the next step
	own     *particles.Store // its sparks, if they are in local space, or its effect must tell them from others
	drive   drive
	base    pose.Pose  // where the drive has it as the step begins
	sweep   pose.Track // from there, during the step
	stopped bool       // by StopEffect
	sky     int        // its place among the engine's skies in this step, if it has forces of its own
}

// AddEmitter adds an emitter. A prewarm runs now, among the colliders, forces
// and zones that are there, and moves no other particle.
func (w *World) AddEmitter(e Emitter) (EmitterHandle, error) {
	if w.calling {
		return EmitterHandle{}, ErrStepping
	}
	compiled, err := w.compileEmitter(e, w.Time(), false)
	if err != nil {
		return EmitterHandle{}, err
	}
	// One that is given at the origin may be waiting for MoveEmitter.
	if problem := w.centerProblem(&w.materials[compiled.material], compiled.center); problem != "" && e.At != (Vec{}) && !compiled.track.Moves() {
		return EmitterHandle{}, &FieldError{Key: "at", Problem: problem}
	}
	compiled.random = w.random(emitterStreams, w.emitters.last+1)
	if e.Space == SpaceLocal {
		compiled.own = w.newStore()
	}
	if e.Prewarm > 0 {
		if err := w.prewarm(&compiled); err != nil {
			w.release(&compiled)
			return EmitterHandle{}, err
		}
	}
	return EmitterHandle{w.emitters.add(w, compiled)}, nil
}

// SetEmitter replaces an emitter. Its times still count from when it was first added,
// it keeps the pose that [World.MoveEmitter] gave it, and it does not prewarm again.
// It travels to its new place during the next step, emitting on the way.
func (w *World) SetEmitter(h EmitterHandle, e Emitter) error {
	if w.calling {
		return ErrStepping
	}
	i, err := w.emitters.find(w, h.ref)
	if err != nil {
		return err
	}
	old, now := &w.emitters.entries[i].value, w.Time()
	next, err := w.compileEmitter(e, old.added, old.drive.on)
	if err != nil {
		return err
	}
	next.flow.Since, next.flow.Credit = now, old.flow.Owed(now)
	next.trail.Credit, next.random = old.trail.Credit, old.random
	next.drive, next.base, next.sweep = old.drive, old.base, old.sweep
	next.lag = old.centerAt(w, 0).Sub(next.centerAt(w, 0))
	if e.Space == SpaceLocal && next.material == old.material {
		next.own, old.own = old.own, nil
	}
	w.release(old)
	if e.Space == SpaceLocal && next.own == nil {
		next.own = w.newStore()
	}
	*old = next
	return nil
}

// RemoveEmitter removes an emitter. Its particles live on.
func (w *World) RemoveEmitter(h EmitterHandle) error {
	if w.calling {
		return ErrStepping
	}
	i, err := w.emitters.find(w, h.ref)
	if err != nil {
		return err
	}
	w.release(&w.emitters.entries[i].value)
	return w.emitters.remove(w, h.ref)
}

// Emitters yields every emitter, in the order they were added, but for those of spawned effects.
func (w *World) Emitters() iter.Seq2[EmitterHandle, Emitter] {
	return func(yield func(EmitterHandle, Emitter) bool) {
		for _, e := range slices.Clone(w.emitters.entries) {
			if e.value.effect == nil && !yield(EmitterHandle{ref[emitter]{w, e.serial, e.era}}, e.value.clone()) {
				return
			}
		}
	}
}

// release hands an emitter's own sparks to their material.
func (w *World) release(e *emitter) {
	if e.own == nil {
		return
	}
	for i := range e.own.Len() {
		row := e.own.Row(i)
		w.materials[e.material].store.Append(&row)
	}
	w.stores = slices.DeleteFunc(w.stores, func(s *particles.Store) bool { return s == e.own })
	e.own = nil
	w.edition++
	w.locator.forget()
}

func (e Emitter) clone() Emitter {
	e.In, e.Bursts, e.Stop, e.Motion = cloneShape(e.In), slices.Clone(e.Bursts), copied(e.Stop), e.Motion.clone()
	return e
}
