package mote

import "math"

// Advance lets some seconds pass: a frame's time, of any length. It takes as many whole steps as are due,
// keeps the remainder for the next call, and returns the number taken. So the frame rate never changes
// the physics. Draw with [World.InterpolatedParticles], which is smooth between steps.
//
// Time beyond the [Config]'s MaxCatchUp is dropped, so that one long frame cannot lead to ever longer ones.
// A time that is negative or not finite is a [*FieldError], and changes nothing. Other errors are
// those of [World.Step], and drop the steps that were still due.
func (w *World) Advance(seconds float64) (steps int, err error) {
	if w.calling {
		return 0, ErrStepping
	}
	if !(seconds >= 0 && seconds <= math.MaxFloat64) {
		check := w.checker()
		check.nonNegative("seconds", seconds)
		return 0, check.err()
	}
	// A step's length in whole nanoseconds, or as a float32, still counts as a step.
	const forgiven = 1e-6
	owed := w.remainder + min(min(seconds, max(w.config.MaxCatchUp, w.config.Step))/w.config.Step, math.MaxInt32-2)
	due := int(owed + forgiven)
	w.remainder = max(owed-float64(due), 0)
	w.events.reset()
	if due == 0 {
		w.showing.catchUp(w.remainder)
		return 0, nil
	}

	first := w.steps
	w.showing.lag = 0
	w.noteMoves(due)
	for left := due; left > 0 && err == nil; left-- {
		w.paceMoves(left)
		if left == 1 {
			w.notePositions()
		}
		err = w.step()
	}
	if err != nil {
		w.paceMoves(1)
	} else {
		w.beginShowing()
	}
	return int(w.steps - first), err
}

// A move is one that an Advance spreads over its steps.
type move struct {
	collider, emitter uint64 // one is a serial, and the other 0
	to                placing
}

// noteMoves lists the moves that were asked for, if there are several steps to spread them over.
func (w *World) noteMoves(steps int) {
	moves := w.engine.moves[:0]
	for i := 0; i < len(w.colliders.entries) && steps > 1; i++ {
		if e := &w.colliders.entries[i]; e.value.drive.movesIn(w.steps) {
			moves = append(moves, move{collider: e.serial, to: e.value.drive.to})
		}
	}
	for i := 0; i < len(w.emitters.entries) && steps > 1; i++ {
		if e := &w.emitters.entries[i]; e.value.drive.movesIn(w.steps) {
			moves = append(moves, move{emitter: e.serial, to: e.value.drive.to})
		}
	}
	w.engine.moves = moves
}

// paceMoves aims each move's next step, when so many are left.
func (w *World) paceMoves(left int) {
	pace := func(d *drive, to placing) {
		if d.aim(w.steps, to, false); left > 1 {
			d.to = d.from.toward(&to, 1/float64(left))
		}
	}
	for _, m := range w.engine.moves {
		if i, found := w.colliders.search(m.collider); found {
			pace(&w.colliders.entries[i].value.drive, m.to)
			w.tables.wallsReady = false
		} else if i, found := w.emitters.search(m.emitter); found {
			e := &w.emitters.entries[i].value
			pace(&e.drive, m.to)
			e.repose(w)
		}
	}
}
