package mote

import (
	"cmp"
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/sim"
	"github.com/mote-engine/mote/internal/solver/rigid"
)

// Hinge is a joint that lets bodies turn.
type Hinge struct {
	_ struct{}

	// At is the point that they turn about.
	At Vec `key:"at,required"`
	// Axis is the direction that they turn about, in 3D. Without it, z.
	Axis Vec `key:"axis"`
	// Limits are the least and the most that it may turn from its start, in degrees.
	Limits *[2]float64 `key:"limits"`
	// Motor turns it. With a spin of 0 it is a brake.
	Motor *HingeMotor `key:"motor"`
}

// HingeMotor turns a hinge.
type HingeMotor struct {
	_ struct{}

	// Spin is the radians per second that it tries to keep.
	Spin float64 `key:"spin" default:"0"`
	// MaxTorque is the most that it can give.
	MaxTorque float64 `key:"max_torque,required"`
}

// Slider is a joint that lets bodies slide.
type Slider struct {
	_ struct{}

	// Direction is that of the line. It turns with the first of two bodies.
	Direction Vec `key:"direction,required"`
	// Limits are the least and the most that it may slide from its start.
	Limits *[2]float64 `key:"limits"`
	// Motor drives it. With a speed of 0 it is a brake.
	Motor *SliderMotor `key:"motor"`
}

// SliderMotor drives a slider.
type SliderMotor struct {
	_ struct{}

	// Speed is what it tries to keep.
	Speed float64 `key:"speed" default:"0"`
	// MaxForce is the most that it can give.
	MaxForce float64 `key:"max_force,required"`
}

// Link is a joint that keeps two points at the distance that they start at. Each body takes the end that is nearer to it.
type Link struct {
	_ struct{}

	// From is one end.
	From Vec `key:"from,required"`
	// To is the other end.
	To Vec `key:"to,required"`
	// Stiffness makes it a spring, with this force for each unit of stretch. Without it, it does not stretch.
	Stiffness float64 `key:"stiffness,positive"`
	// Damping is a spring's damping ratio. At 1 it just stops swinging.
	Damping float64 `key:"damping" default:"0"`
	// Slack makes it a cord, which only pulls.
	Slack bool `key:"slack" default:"false"`
}

func (j Joint) clone() Joint {
	j.Bodies, j.Handles = nil, nil
	j.Link = copied(j.Link)
	if j.Hinge = copied(j.Hinge); j.Hinge != nil {
		j.Hinge.Limits = copied(j.Hinge.Limits)
		j.Hinge.Motor = copied(j.Hinge.Motor)
	}
	if j.Slider = copied(j.Slider); j.Slider != nil {
		j.Slider.Limits = copied(j.Slider.Limits)
		j.Slider.Motor = copied(j.Slider.Motor)
	}
	return j
}

// compileJoint checks and compiles all of a joint but its bodies.
func compileJoint(check checker, j Joint) sim.Joint {
	j = j.clone()
	compiled := rigid.Joint{Low: math.Inf(-1), High: math.Inf(1), Strength: cmp.Or(j.Strength, math.Inf(1))}
	if j.Strength != 0 {
		check.positive("strength", j.Strength)
	}
	switch {
	case j.Hinge != nil && j.Slider == nil && j.Link == nil:
		j.Hinge.compile(check.under("hinge"), &compiled)
	case j.Slider != nil && j.Hinge == nil && j.Link == nil:
		j.Slider.compile(check.under("slider"), &compiled)
	case j.Link != nil && j.Hinge == nil && j.Slider == nil:
		j.Link.compile(check.under("link"), &compiled)
	default:
		check.fail("", "must have exactly one of hinge, slider and link")
	}
	return sim.Joint{Source: &j, Name: j.Name, Joint: compiled}
}

func (h *Hinge) compile(check checker, to *rigid.Joint) {
	to.Kind = rigid.Hinge
	check.vec("at", h.At)
	if h.Axis != (Vec{}) && check.dims == 2 {
		check.fail("axis", "is always z in a world of 2 dimensions; leave it out")
	} else if h.Axis != (Vec{}) {
		check.direction("axis", h.Axis)
	}
	compileLimits(check, h.Limits, fmath.RadiansPerDegree, to)
	if h.Motor != nil {
		check.finite("motor.spin", h.Motor.Spin)
		check.nonNegative("motor.max_torque", h.Motor.MaxTorque)
		to.MotorSpeed, to.MotorLimit = h.Motor.Spin, h.Motor.MaxTorque
	}
}

func (s *Slider) compile(check checker, to *rigid.Joint) {
	to.Kind = rigid.Slider
	check.direction("direction", s.Direction)
	compileLimits(check, s.Limits, 1, to)
	if s.Motor != nil {
		check.finite("motor.speed", s.Motor.Speed)
		check.nonNegative("motor.max_force", s.Motor.MaxForce)
		to.MotorSpeed, to.MotorLimit = s.Motor.Speed, s.Motor.MaxForce
	}
}

func compileLimits(check checker, limits *[2]float64, unit float64, to *rigid.Joint) {
	if limits != nil && check.span("limits", Range{Min: limits[0], Max: limits[1]}, check.finite) {
		to.Low, to.High = limits[0]*unit, limits[1]*unit
	}
}

func (l *Link) compile(check checker, to *rigid.Joint) {
	to.Kind = rigid.Link
	if okFrom, okTo := check.vec("from", l.From), check.vec("to", l.To); okFrom && okTo && l.To.Sub(l.From).Len() == 0 {
		check.fail("to", "is the same point as from, which leaves the link no length; move it, or use a hinge")
	}
	if l.Stiffness != 0 {
		check.positive("stiffness", l.Stiffness)
	}
	if check.nonNegative("damping", l.Damping) && l.Damping > 0 && l.Stiffness == 0 {
		check.fail("damping", "has no effect without a stiffness; give one, or remove it")
	}
	to.Stiffness, to.Damping, to.Slack = l.Stiffness, l.Damping, l.Slack
	if l.Slack && l.Stiffness == 0 {
		to.High = 0
	}
}

// geometry returns the points and directions that say where a joint takes hold.
func (j *Joint) geometry() [2]Vec {
	switch {
	case j.Hinge != nil:
		return [2]Vec{j.Hinge.At, j.Hinge.Axis}
	case j.Slider != nil:
		return [2]Vec{j.Slider.Direction}
	}
	return [2]Vec{j.Link.From, j.Link.To}
}

// attach takes hold of a body and its base, which is nil for the world.
func (j *Joint) attach(base, body *rigid.Body) rigid.Attachment {
	switch {
	case j.Hinge != nil:
		axis, _ := cmp.Or(j.Hinge.Axis, Vec{Z: 1}).inner().Unit()
		return rigid.Attach(base, body, j.Hinge.At.inner(), j.Hinge.At.inner(), axis)
	case j.Slider != nil:
		axis, _ := j.Slider.Direction.inner().Unit()
		return rigid.Attach(base, body, body.P, body.P, axis)
	}
	from, to := j.Link.From.inner(), j.Link.To.inner()
	distance := func(b *rigid.Body, p fmath.Vec) float64 {
		if b == nil {
			return 0
		}
		gap, _ := b.Shape.Distance(b.Q.Inverse().Turn(p.Sub(b.P)))
		return max(gap, 0)
	}
	if distance(base, to)+distance(body, from) < distance(base, from)+distance(body, to) {
		from, to = to, from
	}
	return rigid.Attach(base, body, from, to, fmath.Vec{Z: 1})
}
