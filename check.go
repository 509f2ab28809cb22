package mote

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/sim"
)

// maxMagnitude bounds every length, speed and acceleration, so that their
// squares fit a float32.
const maxMagnitude = fmath.Limit

// A checker collects every bad value of a struct, under the keys of scene files.
type checker struct {
	dims     int
	prefix   string
	problems *[]error
	// What a grid needs to know of its world.
	files fs.FS
	yDown bool
}

func newChecker(dims int) checker { return checker{dims: dims, problems: new([]error)} }

// under returns a checker for the struct at key.
func (c checker) under(key string) checker {
	c.prefix = c.path(key)
	return c
}

func (c checker) path(key string) string { return strings.Trim(c.prefix+"."+key, ".") }

func (c checker) fail(key, format string, args ...any) {
	*c.problems = append(*c.problems, &FieldError{Key: c.path(key), Problem: fmt.Sprintf(format, args...)})
}

func (c checker) err() error { return errors.Join(*c.problems...) }

// between reports whether value is from lo to hi, and complains if not.
func (c checker) between(key string, value, lo, hi float64) bool {
	switch {
	case value >= lo && value <= hi:
		return true
	case math.IsNaN(value) || math.IsInf(value, 0):
		c.fail(key, "%v is not a finite number", value)
	case value < 0 && lo == 0 && hi >= maxMagnitude:
		c.fail(key, "%v is negative; use 0 or more", value)
	default:
		c.fail(key, "%v is out of range; use %v to %v", value, lo, hi)
	}
	return false
}

func (c checker) finite(key string, value float64) bool {
	return c.between(key, value, -maxMagnitude, maxMagnitude)
}

func (c checker) nonNegative(key string, value float64) bool {
	return c.between(key, value, 0, maxMagnitude)
}

func (c checker) positive(key string, value float64) bool {
	if value <= 0 {
		c.fail(key, "%v is not positive; use a number above 0", value)
		return false
	}
	return c.between(key, value, 1/maxMagnitude, maxMagnitude)
}

// fraction checks an optional value from 0 to 1.
func (c checker) fraction(key string, value *float64) {
	if value != nil {
		c.between(key, *value, 0, 1)
	}
}

// maxFriction is far beyond any real surface.
const maxFriction = 1000

func (c checker) friction(key string, value float64) { c.between(key, value, 0, maxFriction) }

func (c checker) vec(key string, v Vec) bool {
	if !c.finite(key, v.X) || !c.finite(key, v.Y) || !c.finite(key, v.Z) {
		return false
	}
	if c.dims == 2 && v.Z != 0 {
		c.fail(key, "has a z of %v in a world of 2 dimensions; leave z out, or set dimensions to 3", v.Z)
		return false
	}
	return true
}

// direction checks a vector that will be scaled to length 1.
func (c checker) direction(key string, v Vec) {
	if c.vec(key, v) && v.Len() == 0 {
		c.fail(key, "has no length; give a direction, such as [0, 1%s]", strings.Repeat(", 0", c.dims-2))
	}
}

// span checks both ends of a Range with each, and their order.
func (c checker) span(key string, r Range, each func(key string, value float64) bool) bool {
	if !each(key, r.Min) || !each(key, r.Max) {
		return false
	}
	if r.Min > r.Max {
		c.fail(key, "min %v is above max %v; swap them", r.Min, r.Max)
	}
	return r.Min <= r.Max
}

// corners checks the keys min and max of a box, which may be flat.
func (c checker) corners(lo, hi Vec) bool {
	if okLo, okHi := c.vec("min", lo), c.vec("max", hi); !okLo || !okHi {
		return false
	}
	for axis := range 3 {
		if a, b := lo.inner().Axis(axis), hi.inner().Axis(axis); a > b {
			c.fail("max", "%c is %v, below the %v of min; swap them", "xyz"[axis], b, a)
			return false
		}
	}
	return true
}

func (c checker) vecRange(key string, r VecRange) {
	if r.Min == r.Max {
		c.vec(key, r.Min)
	} else {
		c.under(key).corners(r.Min, r.Max)
	}
}

// oneOf checks that value is one of allowed, or empty for the default.
func oneOf[T ~string](c checker, key string, value T, allowed ...T) {
	if value == "" || slices.Contains(allowed, value) {
		return
	}
	names := make([]string, len(allowed))
	for i, name := range allowed {
		names[i] = string(name)
	}
	c.fail(key, "%q is unknown; use one of %s", value, strings.Join(names, ", "))
}

// valueOr returns what an optional field holds, or fallback if it is absent.
func valueOr[T any](optional *T, fallback T) T {
	if optional == nil {
		return fallback
	}
	return *optional
}

// copied returns an optional field that its caller can no longer change.
func copied[T any](optional *T) *T {
	if optional == nil {
		return nil
	}
	return new(*optional)
}

// axial checks a turn about each axis, of which 2D has only z.
func (c checker) axial(key string, v Vec) bool {
	if c.dims == 2 && (v.X != 0 || v.Y != 0) {
		c.fail(key, "turns about x or y in a world of 2 dimensions; give z alone")
		return false
	}
	c.dims = 3
	return c.vec(key, v)
}

func (c checker) mass(key string, value float64) bool {
	if value <= 0 {
		return c.positive(key, value)
	}
	return c.between(key, value, particles.MinMass, particles.MaxMass)
}

// include takes the faults that another call found, under c's key.
func (c checker) include(err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			c.include(each)
		}
	} else if field, ok := errors.AsType[*FieldError](err); ok {
		c.fail(field.Key, "%s", field.Problem)
	} else if problem, ok := errors.AsType[*sim.Problem](err); ok {
		c.fail(problem.Key, "%s", problem.Text)
	} else if err != nil {
		c.fail("", "%v", err)
	}
}

// separate returns a checker with c's settings that has found nothing yet, and has no key.
func (c checker) separate() checker {
	c.prefix = ""
	c.problems = new([]error)
	return c
}
