package liquid

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// A Body is a rigid solid that liquid pushes.
//
// Its velocity is an unknown of the equations for pressure and viscosity, so buoyancy and added mass come out
// together, and a light body is stable. The liquid only predicts its path. The body's own solver then moves it, with Force and Torque.
type Body struct {
	// P is its centre of mass, and Radius how far it reaches from that.
	P, V, Spin Vec
	Radius     float64
	// Shape is nil for a ball.
	Shape Shape
	// Mass is +Inf for a body that nothing can move.
	Mass float64
	// Gyration is its inertia over its mass, on the world's axes.
	Gyration fmath.Matrix
	// Acceleration and SpinAcceleration are what all else is expected to do to it, its contacts included.
	Acceleration, SpinAcceleration Vec

	// Force and Torque are the results: their means over the step.
	Force, Torque Vec
}

// A Shape is a solid of any form, as it lies when the step begins.
type Shape interface {
	// Distance returns how far a point is outside the solid, and the way out. The point is an offset from the centre of mass.
	Distance(offset Vec) (float64, Vec)
	Volume() float64
}

// A BodySource lists the bodies that may touch liquid.
type BodySource interface {
	// BodiesNear returns at least those that may enter a box in this step. The solver writes its results into them.
	BodiesNear(box fmath.Box) []Body
}

func (b *Body) distance(offset Vec) (float64, Vec) {
	if b.Shape != nil {
		return b.Shape.Distance(offset)
	}
	normal, length := offset.Unit()
	return length - b.Radius, normal
}

func (b *Body) volume(dims int) float64 {
	switch {
	case b.Shape != nil:
		return b.Shape.Volume()
	case dims == 3:
		return 4 * math.Pi / 3 * b.Radius * b.Radius * b.Radius
	}
	return math.Pi * b.Radius * b.Radius
}

// bodies is the bodies of a step, and what they cover of the grid in a substep.
type bodies struct {
	all     []body
	patches []patch
	spans   []patchSpan
	shares  []share
}

// any reports whether any body covers a cell.
func (b *bodies) any() bool { return len(b.patches) > 0 }

// A body is a Body as the grid has it. All but p are in the grid's units.
type body struct {
	*Body
	p       Vec
	v, spin Vec
	radius  float32
	volume  float32
	mass    float64
	// inertia is its moment of inertia, and turning the inverse of that.
	inertia, turning fmath.Matrix
	// excludes is whether drops keep out of it. Liquid seeps through smaller ones, as between grains of sand.
	excludes bool

	// patches is its part of those of all bodies.
	patches []patch
	// waterplane is its cross-section at the surface.
	waterplane float32
	// attached is the mass of liquid that moves with it along each axis, while the pressure is found.
	attached triple
	// These sum what the liquid has given it: in this substep, and in the whole step.
	impulse, angularImpulse           Vec
	totalImpulse, totalAngularImpulse Vec
}

const (
	// leastDensity, in that of the lightest liquid, bounds how light a body counts as.
	leastDensity = 0.01
	// mostMass stands for a body that nothing can move.
	mostMass = 1e24
	// excludingRadius, in cells, is the least at which a body keeps drops out.
	excludingRadius = 0.74
)

// findBodies lists the bodies that are within reach of the liquid.
func (s *Solver) findBodies() {
	s.bodies.all = s.bodies.all[:0]
	if s.in.Bodies == nil {
		return
	}
	box := s.box.Grow(float64(float64(mostTravel*s.substeps+2) * s.grid.Side))
	if s.grid.Wraps() {
		box = fmath.Everywhere()
	}
	given := s.in.Bodies.BodiesNear(box)
	for i := range given {
		b := particles.Grow(&s.bodies.all)
		*b = body{Body: &given[i]}
		b.p = b.P
		b.v = b.V.Scale(1 / s.speed)
		b.spin = b.Spin.Scale(s.h)
		b.radius = float32(b.Radius / s.grid.Side)
		b.excludes = b.radius >= excludingRadius
		volume := b.Body.volume(s.dims) / s.grid.Volume
		b.volume = float32(volume)
		b.mass = fmath.Clamp(b.Mass/s.mass, leastDensity*volume, mostMass)
		b.inertia = b.Gyration.Scale(b.mass / (s.grid.Side * s.grid.Side))
		b.turning = b.inertia.Inverse()
	}
}

// accelerateBodies gives the bodies a substep of the other forces.
func (s *Solver) accelerateBodies() {
	for i := range s.bodies.all {
		b := &s.bodies.all[i]
		b.v = b.v.AddScaled(b.Acceleration, s.h/s.speed)
		b.spin = b.spin.AddScaled(b.SpinAcceleration, s.h*s.h)
		b.impulse = Vec{}
		b.angularImpulse = Vec{}
	}
}

// push gives a body an impulse and an angular impulse from the liquid.
func (b *body) push(impulse, angular Vec) {
	b.v = b.v.AddScaled(impulse, 1/b.mass)
	b.spin = b.spin.Add(b.turning.Apply(angular))
	b.impulse = b.impulse.Add(impulse)
	b.angularImpulse = b.angularImpulse.Add(angular)
	b.totalImpulse = b.totalImpulse.Add(impulse)
	b.totalAngularImpulse = b.totalAngularImpulse.Add(angular)
}

// moveBodies predicts the bodies' places at the end of the substep.
func (s *Solver) moveBodies() {
	for i := range s.bodies.all {
		b := &s.bodies.all[i]
		b.p = b.p.AddScaled(b.v, s.grid.Side)
	}
}

// reportLoads writes the force and the torque on each body.
func (s *Solver) reportLoads() {
	for i := range s.bodies.all {
		b := &s.bodies.all[i]
		// One that counts as heavier than it is must still get the acceleration that was predicted for it.
		mass := min(b.Mass/b.mass, s.mass)
		force := b.totalImpulse.Scale(mass * s.speed / s.in.Seconds)
		torque := b.totalAngularImpulse.Scale(mass * s.speed * s.grid.Side / s.in.Seconds)
		if b.v.InRange() && b.spin.InRange() {
			b.Force = force
			b.Torque = torque
		}
	}
}
