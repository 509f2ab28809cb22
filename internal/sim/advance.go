package sim

import "math"

// Advance takes the whole steps that are due after some more seconds, and keeps the remainder for the next call:
// a fixed time step with an accumulator. It returns the number taken. An error drops the steps that were still due.
func (w *World) Advance(seconds float64) (steps int, err error) {
	// A step's length in whole nanoseconds, or as a float32, still counts as a step.
	const tolerance = 1e-6
	seconds = min(seconds, max(w.Config.MaxCatchUp, w.Config.Step))
	owed := w.remainder + min(seconds/w.Config.Step, math.MaxInt32-2)
	due := int(owed + tolerance)
	w.remainder = max(owed-float64(due), 0)
	w.Events.reset()
	if due == 0 {
		if w.interpolation.lag > 0 {
			w.interpolation.lag = 1 - w.remainder
		}
		return 0, nil
	}

	first := w.Steps
	w.interpolation.lag = 0
	w.listSpreadMoves(due)
	for left := due; left > 0 && err == nil; left-- {
		w.paceMoves(left)
		if left == 1 {
			w.recordPositions()
		}
		err = w.step()
	}
	if err != nil {
		w.paceMoves(1)
	} else {
		w.beginInterpolation()
	}
	return int(w.Steps - first), err
}

// A spreadMove is a move that an Advance spreads over its steps.
type spreadMove struct {
	collider, emitter uint64 // One is a serial, and the other is 0.
	to                PivotPose
}

// listSpreadMoves lists the moves that were asked for, if there are several steps to spread them over.
func (w *World) listSpreadMoves(steps int) {
	e := w.engine
	e.moves = e.moves[:0]
	if steps == 1 {
		return
	}
	for i := range w.Colliders.Entries {
		if c := &w.Colliders.Entries[i]; c.Value.target.movesIn(w.Steps) {
			e.moves = append(e.moves, spreadMove{collider: c.Serial, to: c.Value.target.to})
		}
	}
	for i := range w.Emitters.Entries {
		if m := &w.Emitters.Entries[i]; m.Value.target.movesIn(w.Steps) {
			e.moves = append(e.moves, spreadMove{emitter: m.Serial, to: m.Value.target.to})
		}
	}
}

// paceMoves gives each move its share for the next step, when so many steps are left.
func (w *World) paceMoves(left int) {
	pace := func(t *target, to PivotPose) {
		t.moveTo(w.Steps, to, false)
		if left > 1 {
			t.to = t.from.toward(&to, 1/float64(left))
		}
	}
	for _, move := range w.engine.moves {
		if c := w.Colliders.bySerial(move.collider); c != nil {
			pace(&c.target, move.to)
			w.tables.wallsPosed = false
		} else if e := w.Emitters.bySerial(move.emitter); e != nil {
			pace(&e.target, move.to)
			e.followTarget(&w.State)
		}
	}
}
