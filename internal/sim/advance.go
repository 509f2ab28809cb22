package sim

import "math"

// stepTolerance is the part of a step by which a time may fall short of it.
// A step's length in whole nanoseconds, or as a float32, still counts as a step.
const stepTolerance = 1e-6

// Advance takes the whole steps that are due after some more seconds, and keeps the remainder for the next call:
// a fixed time step with an accumulator. It returns the number taken. An error drops the steps that were still due.
// Unless it is nil, beforeStep is called before each step, and may change the world.
func (w *World) Advance(seconds float64, beforeStep func() error) (steps int, err error) {
	seconds = min(seconds, max(w.Config.MaxCatchUp, w.Config.Step))
	frame := frameSpan{start: w.remainder, length: min(seconds/w.Config.Step, math.MaxInt32-2)}
	owed := frame.start + frame.length
	due := int(owed + stepTolerance)
	w.remainder = max(owed-float64(due), 0)
	w.Events.reset()
	w.listFrameMoves()
	defer w.endFrameMoves()
	if due == 0 {
		if w.interpolation.lag > 0 {
			w.interpolation.lag = 1 - w.remainder
		}
		return 0, nil
	}

	first := w.Steps
	w.interpolation.lag = 0
	for taken := 1; taken <= due && err == nil; taken++ {
		w.paceFrameMoves(frame.partBy(taken))
		if beforeStep != nil {
			if err = beforeStep(); err != nil {
				break
			}
		}
		if taken == due {
			w.recordPositions()
		}
		err = w.step()
	}
	if err == nil {
		w.beginInterpolation()
	}
	return int(w.Steps - first), err
}

// A frameSpan is the time that one Advance covers, in steps from the start of its first step.
type frameSpan struct{ start, length float64 }

// partBy returns the part of the frame that has passed at the end of so many steps.
func (f frameSpan) partBy(steps int) float64 {
	passed := float64(steps) - f.start
	if passed >= f.length-stepTolerance {
		return 1
	}
	return passed / f.length
}
