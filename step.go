package mote

import (
	"cmp"
	"math"
)

// Step advances the world by the [Config]'s Step, however long the call takes. Calling it once a frame
// therefore ties the world's speed to the frame rate; a game should call [World.Advance] instead.
//
// It returns once all threads have finished. It ends the life of every [Batch], and replaces the lists of
// [World.Hits], [World.Deaths], [World.Crossings] and [World.Breaks]. Handles stay valid for as long as their objects last.
//
// A [*FieldError] for a material that is named but has not been added means that no step was taken. One for a bad
// value from a [ForceFunc] comes after a whole step, as does the first [*DivergedError].
func (w *World) Step() error {
	if w.sim.Busy() || w.advancing {
		return ErrStepping
	}
	w.events.reset()
	return publicError(w.sim.Step())
}

// Advance lets some seconds pass: a frame's time, of any length. It takes as many whole steps as are due,
// which may be none, keeps the remainder for the next call, and returns the number taken. So the frame rate never
// changes the physics. Draw with [World.InterpolatedParticles], which is smooth between steps.
// The lists of events cover all of its steps, and are empty if it took none.
//
// A pose given since the last call, as to [World.MoveCollider], belongs to the end of these seconds. So give
// the frame's poses first. What is left of a move after the last whole step is made in the next one.
//
// Time beyond the [Config]'s MaxCatchUp is dropped, so that one long frame cannot lead to ever longer ones.
// A time that is negative or not finite is a [*FieldError], and changes nothing. Other errors are
// those of [World.Step], and drop the steps that were still due.
func (w *World) Advance(seconds float64) (steps int, err error) {
	return w.AdvanceWith(seconds, nil)
}

// AdvanceWith is [World.Advance], and calls beforeStep before each step that it takes. That is the place for what must not
// depend on the frame rate, such as steering a particle. The lists of events then hold this call's earlier steps.
//
// BeforeStep may change the world, but gets [ErrStepping] if it steps or restores it. A pose that it gives belongs to the end
// of that step. Its error is returned as it is, and drops the steps that were still due.
func (w *World) AdvanceWith(seconds float64, beforeStep func() error) (steps int, err error) {
	if w.sim.Busy() || w.advancing {
		return 0, ErrStepping
	}
	if !(seconds >= 0 && seconds <= math.MaxFloat64) {
		check := w.checker()
		check.nonNegative("seconds", seconds)
		return 0, check.err()
	}
	w.events.reset()
	if beforeStep == nil {
		steps, err = w.sim.Advance(seconds, nil)
		return steps, publicError(err)
	}
	w.advancing = true
	defer func() { w.advancing = false }()
	var own error
	steps, err = w.sim.Advance(seconds, func() error {
		own = beforeStep()
		w.events.reset() // The lists that it read are about to grow.
		return own
	})
	return steps, cmp.Or(own, publicError(err))
}

// InterpolatedTime returns the instant to draw. After [World.Advance] it runs steadily with the frames' time,
// one step behind it, and so lies within the last step. After [World.Step] or [World.Restore] it is [World.Time].
func (w *World) InterpolatedTime() float64 { return w.sim.InterpolatedTime() }
