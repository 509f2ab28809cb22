package mote

import (
	"cmp"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/mazegrid"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/sim"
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
	size := cmp.Or(t.Size, 1)
	rate := valueOr(t.Rate, 1)
	check.nonNegative("strength", t.Strength)
	check.positive("size", size)
	check.nonNegative("rate", rate)
	return motion.Force{Kind: motion.Turbulence, Waves: motion.NewWaves(check.dims, t.Strength, size, rate, &random)}
}

// Radial accelerates away from a point and round it, as strongly at any distance.
// A range gives each particle a value of its own, and needs materials of kind spark.
type Radial struct {
	_ struct{}

	// Center is the point.
	Center Vec `key:"center"`
	// Outward is the acceleration away from it. Negative pulls toward it.
	Outward Range `key:"outward" default:"0"`
	// Around is the acceleration round it, about z. Positive turns +x toward +y.
	Around Range `key:"around" default:"0"`
}

func (r *Radial) compile(check checker, random fmath.Rand) motion.Force {
	check.vec("center", r.Center)
	check.span("outward", r.Outward, check.finite)
	check.span("around", r.Around, check.finite)
	own := &motion.PerParticle{Seed: random.Uint64(), Outward: motion.Range(r.Outward), Around: motion.Range(r.Around)}
	return motion.Force{Kind: motion.Radial, Center: r.Center.inner(), PerParticle: own}
}

func (r *Radial) varies() bool {
	return r != nil && (r.Outward.Min != r.Outward.Max || r.Around.Min != r.Around.Max)
}

// Orbit carries sparks round a point, about z, on circles or spirals. It overrules
// their launch and every other force, and needs materials of kind spark.
type Orbit struct {
	_ struct{}

	// Center is the point.
	Center Vec `key:"center"`
	// Radius is the distance from it; a list is a curve over life. Negative is on the far side.
	Radius []Range `key:"radius,oneOrList,required"`
	// Angle is where each spark begins, in degrees from +x toward +y.
	Angle Range `key:"angle" default:"0"`
	// Rate is how fast it goes round, in degrees per second.
	Rate Range `key:"rate" default:"0"`
}

func (o *Orbit) compile(check checker, random fmath.Rand) motion.Force {
	check.vec("center", o.Center)
	check.span("angle", o.Angle, check.finite)
	check.span("rate", o.Rate, check.finite)
	checkCurve(check, "radius", o.Radius, func(key string, radius Range) { check.span(key, radius, check.finite) })
	if len(o.Radius) == 0 {
		check.fail("radius", "is missing; give the distance from the centre")
	}
	own := &motion.PerParticle{Seed: random.Uint64(), Angle: motion.Range(o.Angle), Around: motion.Range(o.Rate)}
	for _, radius := range o.Radius {
		own.Radius = append(own.Radius, motion.Range(radius))
	}
	return motion.Force{Kind: motion.Orbit, Center: o.Center.inner(), PerParticle: own}
}

func (o *Orbit) clone() *Orbit {
	o = copied(o)
	if o != nil {
		o.Radius = slices.Clone(o.Radius)
	}
	return o
}

// checkPerParticle keeps forces that differ from particle to particle to sparks, the only ones that fly with their ids.
func (w *World) checkPerParticle(check checker, f *Force) {
	if f.Orbit == nil && !f.Radial.varies() {
		return
	}
	notSpark := func(name MaterialName) bool { m := w.material(name); return m != nil && m.Kind != sim.Spark }
	if len(f.Materials) == 0 || slices.ContainsFunc(f.Materials, notSpark) {
		check.fail("materials", "an orbit, or a radial force with a range, acts on sparks only; list materials of kind spark")
	}
	if f.Orbit != nil && f.In != nil {
		check.fail("in", "cannot limit an orbit, which sets its sparks' places; remove it")
	}
}

// Follow carries particles by the shortest way through a grid to its goal, in 2D. The goal is
// every cell marked G, or else the last open one. It does nothing where no way leads there.
type Follow struct {
	_ struct{}

	// Grid is the maze. Give it to a collider too, for its walls to be solid.
	Grid Grid `key:"grid,required"`
	// Speed is how fast they travel. Without it, three cells a second.
	Speed float64 `key:"speed,positive"`
	// Rate is how quickly they take up that velocity, per second. Without it, quickly enough to turn within a cell.
	Rate float64 `key:"rate,positive"`
}

func (f *Follow) clone() *Follow {
	f = copied(f)
	if f != nil {
		f.Grid, _ = cloneShape(f.Grid).(Grid)
	}
	return f
}

func (f *Follow) compile(check checker) motion.Force {
	const cellsPerSecond, turnsPerCell = 3, 5
	cells := f.Grid.cells(check.under("grid"))
	size := f.Grid.cellSize()
	if f.Speed != 0 {
		check.positive("speed", f.Speed)
	}
	if f.Rate != 0 {
		check.positive("rate", f.Rate)
	}
	if cells == nil {
		return motion.Force{}
	}
	if len(cells.Goals) == 0 {
		check.fail("grid", "has no open cell to be the goal; 0 or a dot is open, and 1 or # a wall")
	}
	speed := cmp.Or(f.Speed, cellsPerSecond*size)
	current := &motion.FlowField{Flow: mazegrid.NewFlow(cells), Corner: f.Grid.Origin.inner(), Cell: size, Down: 1, Speed: speed}
	if !check.yDown {
		current.Corner.Y += float64(size * float64(cells.Rows))
		current.Down = -1
	}
	return motion.Force{Kind: motion.Drag, Strength: cmp.Or(f.Rate, turnsPerCell*speed/size), FlowField: current}
}
