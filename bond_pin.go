package mote

import (
	"errors"
	"strconv"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/sim"
)

// Pin holds balls where they are: to the world, or to something that they then ride on.
type Pin struct {
	_ struct{}

	// At holds the nearest ball.
	At Vec `key:"at,choice"`
	// In holds all the balls whose centres are inside.
	In Shape `key:"in,choice"`
	// Collider is the name of a collider that they ride on.
	Collider string `key:"collider" excludes:"body"`
	// Body is the name of a body that they ride on, and pull.
	Body string `key:"body"`
}

// An anchor is the serial of what a pin holds its balls to. The zero value is the world.
type anchor struct{ collider, body uint64 }

func (w *World) compileAnchor(check checker, p *Pin) (a anchor) {
	var err error
	key := "collider"
	switch {
	case p.Collider != "" && p.Body != "":
		check.fail("body", "cannot be given together with collider; keep one")
	case p.Collider != "":
		var h ColliderHandle
		h, err = w.FindCollider(p.Collider)
		a.collider = h.id.Serial
	case p.Body != "":
		var h BodyHandle
		h, err = w.FindBody(p.Body)
		a.body = h.id.Serial
		key = "body"
	}
	if unknown, ok := errors.AsType[*FieldError](err); ok {
		check.fail(key, "%s", unknown.Problem)
	}
	return a
}

func (w *World) pin(at sim.Location, to anchor) {
	if to.body != 0 {
		w.sim.PinToBody(at, to.body)
	} else {
		w.sim.Pin(at, to.collider)
	}
}

// PinParticle holds a ball where it is, to what a pin names. It need have no bond. The pin takes no At and no In.
func (w *World) PinParticle(h ParticleHandle, p Pin) error {
	at, err := w.locateToChange(h)
	if err != nil {
		return err
	}
	check := w.checker()
	w.checkBall(check, "", at)
	if p.At != (Vec{}) || p.In != nil {
		check.fail("", "at and in choose among the balls of a placement; leave them out")
	}
	to := w.compileAnchor(check, &p)
	if err := check.err(); err != nil {
		return err
	}
	w.pin(at, to)
	return nil
}

// UnpinParticle frees a particle that is pinned or stuck, as [World.SetParticle] also does.
func (w *World) UnpinParticle(h ParticleHandle) error {
	at, err := w.locateToChange(h)
	if err == nil {
		w.sim.Unpin(at)
	}
	return err
}

// A pinnedBall is one of a placement, by its number there.
type pinnedBall struct {
	number int
	anchor anchor
}

// choosePinned returns the balls that some pins hold, given where they all begin.
func (w *World) choosePinned(check checker, pins []Pin, points []fmath.Vec, spacing float64) (pinned []pinnedBall) {
	for i := range pins {
		pin, check := &pins[i], check.under("pins").under(strconv.Itoa(i))
		to := w.compileAnchor(check, pin)
		for _, number := range pin.choose(check, points, spacing) {
			pinned = append(pinned, pinnedBall{number, to})
		}
	}
	return pinned
}

// pinSpacings is how far a pin's point may be from its ball. A lattice stops up to a spacing and a half short of its shape's ends.
const pinSpacings = 3

func (p *Pin) choose(check checker, points []fmath.Vec, spacing float64) (numbers []int) {
	switch in := shapeValue(p.In); {
	case in != nil && p.At != Vec{}:
		check.fail("in", "cannot be given together with at; keep one")
	case in != nil:
		return chooseInside(check, in, points)
	case check.vec("at", p.At):
		nearest, distance := nearestPoint(points, p.At.inner())
		if distance <= pinSpacings*spacing {
			return []int{nearest}
		}
		check.fail("at", "is %.3g from the nearest ball, which is at %s; move it to within %.3g", distance, formatPoint(points[nearest], check.dims), pinSpacings*spacing)
	}
	return nil
}

func chooseInside(check checker, in Shape, points []fmath.Vec) (numbers []int) {
	own := check.separate()
	shape := compileShape(own, in)
	if err := own.err(); err != nil {
		check.under("in").include(err)
		return nil
	}
	if shape.Kind == collide.Polyline {
		check.fail("in", "is a line, which has no inside; use a capsule or a box round the balls")
		return nil
	}
	for number, point := range points {
		if shape.Contains(point) {
			numbers = append(numbers, number)
		}
	}
	if len(numbers) == 0 {
		bounds := shape.Bounds()
		nearest, _ := nearestPoint(points, bounds.Center())
		check.fail("in", "holds no ball's centre; enlarge it to hold one, such as that at %s", formatPoint(points[nearest], check.dims))
	}
	return numbers
}

func nearestPoint(points []fmath.Vec, to fmath.Vec) (nearest int, distance float64) {
	distance = points[0].Sub(to).Len()
	for i, point := range points {
		if d := point.Sub(to).Len(); d < distance {
			nearest, distance = i, d
		}
	}
	return nearest, distance
}
