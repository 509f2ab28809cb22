package mote

import (
	"math"
	"strconv"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/emit"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/place"
)

// compileEmitter checks an emitter. One that roams may be moved anywhere.
func (w *World) compileEmitter(e Emitter, added float64, roams bool) (emitter, error) {
	check := w.checker()
	c := emitter{Emitter: e.clone(), center: e.At.inner(), launcher: e.compile(check)}
	oneOf(check, "space", e.Space, SpaceWorld, SpaceLocal)
	if e.Material == "" {
		check.fail("material", "is missing; name the material to emit")
	} else if m := w.checkMaterial(check, "material", e.Material); m != nil {
		c.material = m.index
		w.checkFit(check, "material", m.Radius.Max)
		if check.nonNegative("max_alive", float64(e.MaxAlive)) && e.MaxAlive > 0 && m.Kind == Ball {
			check.fail("max_alive", "does not count balls; remove it, and limit them with the scene's capacity")
		}
		if e.Space == SpaceLocal && m.Kind != Spark {
			check.fail("space", "local carries sparks only; remove it, or emit a material of kind spark")
		}
	}
	var shape collide.Shape
	if check.vec("at", e.At); e.In != nil {
		shape = compileShape(check.under("in"), e.In)
		if c.center = middle(&shape); e.At != (Vec{}) {
			check.fail("in", "cannot be given together with at; keep one")
		}
	}
	c.presence = newPresence(check, added, e.Start, e.Stop, &e.Motion, c.center)
	c.compileTimes(check)
	if check.err() == nil {
		w.placeEmitter(check, &c, &shape, roams || c.track.Moves())
	}
	c.In = check.withoutFile(c.In)
	return c, check.err()
}

func (e *emitter) compileTimes(check checker) {
	check.nonNegative("rate", e.Rate)
	check.nonNegative("per_distance", e.PerDistance)
	check.finite("inherit_velocity", e.InheritVelocity)
	if check.nonNegative("prewarm", e.Prewarm) && e.Prewarm > 0 && e.Start > 0 {
		check.fail("prewarm", "cannot be given together with a later start; keep one")
	}
	e.flow = emit.Stream{Rate: e.Rate, Window: e.window, Since: e.added - e.Prewarm}
	e.trail = emit.Trail{PerDistance: e.PerDistance}
	for i, b := range e.Bursts {
		check := check.under("bursts." + strconv.Itoa(i))
		check.nonNegative("count", float64(b.Count))
		if b.Every != 0 {
			check.positive("every", b.Every)
		}
		if check.nonNegative("time", b.Time) && (b.Every == 0 && b.Time < e.Start || b.Time >= valueOr(e.Stop, math.Inf(1))) {
			check.fail("time", "%v is outside the emitter's start and stop, so it would never come; move it between them", b.Time)
		}
		// A prewarm carries on backward only what is already regular from the start.
		past := e.Prewarm > 0 && b.Time < b.Every
		e.bursts = append(e.bursts, emit.Burst{Time: e.added + b.Time, Every: b.Every, Count: float64(b.Count), Past: past})
	}
}

// placeEmitter prepares the emitter's shape. One that roams may begin anywhere.
func (w *World) placeEmitter(check checker, e *emitter, shape *collide.Shape, roams bool) {
	if e.In == nil {
		return
	}
	clip := w.space().CenterBounds(0)
	if roams && shape.Kind != collide.Plane {
		clip = fmath.Everywhere()
	}
	var err error
	if e.region, err = place.NewRegion(shape, clip); err != nil {
		check.fail("in", "%v", err)
	}
}

// unclip gives an emitter back the part of its shape that lies outside the bounds, before it is moved.
func (w *World) unclip(e *emitter) error {
	if e.In == nil {
		return nil
	}
	check := w.checker()
	shape, clipped := compileShape(check.under("in"), e.In), e.region
	if w.placeEmitter(check, e, &shape, true); check.err() != nil {
		e.region = clipped
	}
	return check.err()
}
