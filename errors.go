package mote

import (
	"errors"
	"fmt"

	"github.com/mote-engine/mote/internal/sim"
)

// ErrGone is returned for a handle whose object was removed, or belongs to another world.
var ErrGone = errors.New("mote: the handle's object is not in this world")

// ErrStepping is returned to a [ForceFunc] that tries to change or step its world, and to the function of
// [World.AdvanceWith] if it tries to step or restore it.
var ErrStepping = errors.New("mote: the world is in the middle of a step, and cannot be changed")

// FieldError is one bad value in a struct given to a world. A call that finds
// several returns them all, joined by [errors.Join].
type FieldError struct {
	_ struct{}

	// Key is the value's path in the words of scene files, such as
	// "in.circle.radius" or "polygon.2". It is empty for the struct as a whole.
	Key string
	// Problem says what is wrong and what would be right.
	Problem string
}

func (e *FieldError) Error() string {
	if e.Key == "" {
		return e.Problem
	}
	return e.Key + ": " + e.Problem
}

// DivergedError reports a particle whose position or velocity left the range
// that the engine can compute with. The world refuses further steps until that
// particle is removed or set right.
type DivergedError struct {
	_ struct{}

	// ID is the particle's; the lowest, if there are several.
	ID uint64
	// Step is the step in which it happened, counted from 1.
	Step int64
	// Body is set if it was a body instead, and ID is then its number, from 1. It is left at rest, and the world can go on.
	Body bool
}

func (e *DivergedError) Error() string {
	what := "particle"
	if e.Body {
		what = "body"
	}
	return fmt.Sprintf("the simulation diverged: %s %d passed a position or speed of %g in step %d; "+
		"try a shorter step, weaker forces or another integrator", what, e.ID, maxMagnitude, e.Step)
}

// publicError restates an error of package sim in the types of this one.
func publicError(err error) error {
	if err == nil {
		return nil
	}
	if d, ok := errors.AsType[*sim.Divergence](err); ok {
		return &DivergedError{ID: d.ID, Step: d.Step, Body: d.Body}
	}
	check := newChecker(0)
	check.include(err)
	return check.err()
}
