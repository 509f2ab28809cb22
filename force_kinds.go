package mote

import (
	"cmp"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
)

// Drag is air resistance. With u = v - wind, dv/dt = -(rate + quadratic × |u| / mass) u.
type Drag struct {
	_ struct{}

	// Rate is the linear part, per second.
	Rate float64 `key:"rate" default:"0"`
	// Quadratic is the part that grows with speed.
	Quadratic float64 `key:"quadratic" default:"0"`
	// Wind is the velocity of the air.
	Wind Vec `key:"wind"`
}

func (d *Drag) compile(check checker) motion.Force {
	check.nonNegative("rate", d.Rate)
	check.nonNegative("quadratic", d.Quadratic)
	check.vec("wind", d.Wind)
	return motion.Force{Kind: motion.Drag, Strength: d.Rate, Quadratic: d.Quadratic, Vector: d.Wind.inner()}
}

// Spring is the force -stiffness × (x - center).
type Spring struct {
	_ struct{}

	// Center is the point that it pulls toward.
	Center Vec `key:"center"`
	// Stiffness is the force per unit of distance.
	Stiffness float64 `key:"stiffness,required"`
}

func (s *Spring) compile(check checker) motion.Force {
	check.vec("center", s.Center)
	check.nonNegative("stiffness", s.Stiffness)
	return motion.Force{Kind: motion.Spring, Strength: s.Stiffness, Center: s.Center.inner()}
}

// Attractor is the acceleration strength × r / (r² + softening²)^1.5, at a distance r from its centre.
type Attractor struct {
	_ struct{}

	// Center is the point that it pulls toward.
	Center Vec `key:"center"`
	// Strength is the acceleration at a distance of 1, without softening. Negative repels.
	Strength float64 `key:"strength,required"`
	// Softening is the distance within which the pull fades, so that close passes fling nothing away.
	Softening float64 `key:"softening" default:"0"`
}

func (a *Attractor) compile(check checker) motion.Force {
	check.vec("center", a.Center)
	check.finite("strength", a.Strength)
	check.nonNegative("softening", a.Softening)
	return motion.Force{Kind: motion.Attractor, Strength: a.Strength, Center: a.Center.inner(), Radius: a.Softening}
}

// Vortex accelerates particles round an axis, toward it and along it. With drag, they settle into a steady swirl.
type Vortex struct {
	_ struct{}

	// Center is a point of the axis.
	Center Vec `key:"center"`
	// Axis is its direction, in 3D. Without it, +y.
	Axis Vec `key:"axis"`
	// Strength is the acceleration round the axis, at the radius. Positive is
	// anticlockwise, seen from the axis's tip; in 2D, it turns +x toward +y.
	Strength float64 `key:"strength,required"`
	// Radius is where swirl and pull are strongest. They fade to nothing on the axis, and as 1/distance far away.
	Radius float64 `key:"radius,positive" default:"1"`
	// Pull is the acceleration toward the axis, at the radius.
	Pull float64 `key:"pull" default:"0"`
	// Lift is the acceleration along the axis, on it, in 3D. It is half as much at the radius.
	Lift float64 `key:"lift" default:"0"`
	// Flare widens the radius by this much for each unit along the axis from the centre, in 3D: a funnel.
	Flare float64 `key:"flare" default:"0"`
}

func (v *Vortex) compile(check checker) motion.Force {
	check.vec("center", v.Center)
	check.finite("strength", v.Strength)
	check.positive("radius", cmp.Or(v.Radius, 1))
	check.finite("pull", v.Pull)
	check.finite("lift", v.Lift)
	check.between("flare", v.Flare, 0, 1000)
	axis := Vec{Z: 1}
	const flat = "needs 3 dimensions, since a vortex in 2 turns about z; remove it"
	switch {
	case check.dims == 3:
		axis = cmp.Or(v.Axis, Vec{Y: 1})
		check.direction("axis", axis)
	case v.Axis != Vec{}:
		check.fail("axis", flat)
	case v.Lift != 0:
		check.fail("lift", flat)
	case v.Flare != 0:
		check.fail("flare", flat)
	}
	unit, _ := axis.inner().Unit()
	return motion.Force{
		Kind: motion.Vortex, Center: v.Center.inner(), Vector: unit,
		Strength: v.Strength, Radius: cmp.Or(v.Radius, 1), Pull: v.Pull, Lift: v.Lift, Flare: v.Flare,
	}
}

// Turbulence is a smooth, random acceleration without divergence: a flow with eddies, and no sources or sinks.
type Turbulence struct {
	_ struct{}

	// Strength is the typical acceleration: its root mean square.
	Strength float64 `key:"strength,required"`
	// Size is the width of the largest eddies. The smallest are a fifth of it.
	Size float64 `key:"size,positive" default:"1"`
	// Rate is about how many times a second the eddies change. 0 freezes them.
	Rate *float64 `key:"rate" default:"1"`
}

func (t *Turbulence) compile(check checker, random fmath.Rand) motion.Force {
	size, rate := cmp.Or(t.Size, 1), valueOr(t.Rate, 1)
	check.nonNegative("strength", t.Strength)
	check.positive("size", size)
	check.nonNegative("rate", rate)
	return motion.Force{Kind: motion.Turbulence, Waves: motion.NewWaves(check.dims, t.Strength, size, rate, &random)}
}
