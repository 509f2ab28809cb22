package liquid

import (
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/liquid/cutcell"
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
	// Shape is nil for a ball, and Axes then unused. Otherwise Axes holds the directions of the shape's x, y and z.
	Shape *Shape
	Axes  [3]Vec
	// Mass is +Inf for a body that nothing can move.
	Mass float64
	// Gyration is its inertia over its mass, on the world's axes.
	Gyration fmath.Matrix
	// Acceleration and SpinAcceleration are what all else is expected to do to it, its contacts included.
	Acceleration, SpinAcceleration Vec

	// Force and Torque are the results: their means over the step.
	Force, Torque Vec
	// Displacement is one too: the mass of as much of the densest liquid as it has volume.
	Displacement float64
}

// A Shape is a solid of any form, in a frame at its centre of mass.
type Shape struct {
	Parts  []Convex
	Volume float64
	// Breadth is the most that any part measures across its length, in 3D.
	Breadth float64
}

// A Convex is one convex part of a Shape.
type Convex = cutcell.Convex

// A Frame is where a Shape lies.
type Frame = cutcell.Frame

// distance returns how far a point is outside the body, and the way out. The point is an offset from its centre.
func (b *body) distance(offset Vec) (float64, Vec) {
	if b.shaped {
		gap, normal := cutcell.Nearest(b.Shape.Parts, b.solid.Unturn(offset))
		return gap, b.solid.Turn(normal)
	}
	normal, length := offset.Unit()
	return length - b.ballRadius, normal
}

func (b *Body) volume(dims int) float64 {
	switch {
	case b.Shape != nil:
		return b.Shape.Volume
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
	// swept lists the shapes that drops are swept against, and cutting those of them that cut cells.
	swept, cutting []*body
	cracks         cracks
}

func (b *bodies) forget() {
	b.all = b.all[:0]
	b.swept = b.swept[:0]
	b.cutting = b.cutting[:0]
}

// any reports whether any body covers a cell.
func (b *bodies) any() bool { return len(b.patches) > 0 }

// push reports whether any body may push on liquid.
func (b *bodies) push() bool { return b.any() || len(b.cutting) > 0 }

// A body is a Body as the grid has it. All but p are in the grid's units.
type body struct {
	*Body
	p       Vec
	v, spin Vec
	// gain and spinGain are what other forces add to those in a substep.
	gain, spinGain Vec
	radius         float32
	volume         float32
	mass           float64
	// inertia is its moment of inertia, and turning the inverse of that.
	inertia, turning fmath.Matrix
	// excludes is whether drops keep out of it. Liquid seeps through smaller ones, as between grains of sand.
	excludes bool
	// shaped is whether the grid meets it as its shape. Otherwise it meets a ball of ballRadius, in the world's units.
	shaped     bool
	ballRadius float64
	// cuts is whether it cuts cells as a wall does, and has facets. Otherwise it covers them, and has patches.
	cuts bool
	// solid is where its shape lies, in the world's units, and before is where it lay before its last move.
	solid  cutcell.Solid
	before Frame
	// turned is the rotation of that move.
	turned Vec
	// facets has one for each cell that it cuts. Covers holds the areas that those miss: in cracks, and where it is thin.
	facets []facet
	covers []cover

	// patches is its part of those of all bodies.
	patches []patch
	// waterplane is its cross-section at the surface.
	waterplane float32
	// attached is the mass of liquid that moves with it along each axis, while the pressure is found.
	attached triple
	recoil   recoil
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
	// cuttingRadius, in cells, is the least at which a shape cuts them. The sides of a smaller one share all their cells.
	cuttingRadius = 1.1
	// cuttingBreadth, in cells, is the least at which a rod cuts them. The samples would miss a thinner one.
	cuttingBreadth = 0.5
)

// findBodies lists the bodies that are within reach of the liquid.
func (s *Solver) findBodies() {
	s.bodies.forget()
	if s.in.Balls != nil {
		balls := s.in.Balls.bodiesNear(s.reach(mostTravel))
		for i := range balls {
			s.addBody(&balls[i])
		}
	}
	first := len(s.bodies.all)
	for i := range s.in.Shapes {
		s.addBody(&s.in.Shapes[i])
	}
	for i := first; i < len(s.bodies.all); i++ {
		s.addShape(&s.bodies.all[i], int32(i+1))
	}
}

// reach returns a box round the cells of the drops that travel at most some number of them in each substep.
func (s *Solver) reach(travel int) fmath.Box {
	if s.grid.Wraps() {
		return fmath.Everywhere()
	}
	return s.box.Grow(float64(float64(travel*s.substeps+2) * s.grid.Side))
}

func (s *Solver) addBody(given *Body) {
	b := particles.Grow(&s.bodies.all)
	*b = body{Body: given, facets: b.facets[:0], covers: b.covers[:0]}
	b.p = b.P
	b.v = b.V.Scale(1 / s.speed)
	b.spin = b.Spin.Scale(s.h)
	b.gain = b.Acceleration.Scale(s.h / s.speed)
	b.spinGain = b.SpinAcceleration.Scale(s.h * s.h)
	b.ballRadius = b.Radius
	b.radius = float32(b.Radius / s.grid.Side)
	b.excludes = b.Shape == nil && b.radius >= excludingRadius
	volume := b.Body.volume(s.dims) / s.grid.Volume
	b.volume = float32(volume)
	b.mass = fmath.Clamp(b.Mass/s.mass, leastDensity*volume, mostMass)
	b.inertia = b.Gyration.Scale(b.mass / (s.grid.Side * s.grid.Side))
	b.turning = b.inertia.Inverse()
}

// addShape decides how the liquid meets a body that is no ball.
func (s *Solver) addShape(b *body, number int32) {
	b.solid = cutcell.Solid{Frame: Frame{Center: b.P, Axes: b.Axes}, Parts: b.Shape.Parts, Radius: b.Radius, Space: &s.in.Walls.Space}
	b.solid.Owner.Body = number
	s.bodies.swept = append(s.bodies.swept, b)
	if b.radius >= excludingRadius {
		b.shaped = true
		b.cuts = b.radius >= cuttingRadius && (s.dims == 2 || b.Shape.Breadth >= cuttingBreadth*s.grid.Side)
	}
	if b.cuts {
		if s.mayReach(b, float64((b.V.Len()+float64(b.Acceleration.Len()*s.in.Seconds))*s.in.Seconds)) {
			s.bodies.cutting = append(s.bodies.cutting, b)
		}
		return
	}
	// It drags and floats as a ball of its volume does.
	b.radius = sqrt(b.volume / math.Pi)
	if s.dims == 3 {
		b.radius = float32(fmath.Exp(fmath.Log(float64(b.volume)/(4*math.Pi/3)) / 3))
	}
	b.ballRadius = float64(b.radius) * s.grid.Side
}

// mayReach reports whether a body that moves by some distance may come near any drop that is not moved with care.
func (s *Solver) mayReach(b *body, distance float64) bool {
	box := s.reach(farGap).Grow(b.Radius + distance)
	return box.Contains(b.p)
}

// accelerateBodies gives the bodies a substep of the other forces.
func (s *Solver) accelerateBodies() {
	for i := range s.bodies.all {
		b := &s.bodies.all[i]
		if b.cuts {
			b.solid.SetMotion(b.v.Scale(s.speed), b.spin.Scale(1/s.h))
		}
		b.v = b.v.Add(b.gain)
		b.spin = b.spin.Add(b.spinGain)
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

// mobility returns the velocity that an impulse of 1 gives a point of the body along that impulse. Lever is the point's arm, crossed with it.
func (b *body) mobility(lever Vec) float64 { return 1/b.mass + lever.Dot(b.turning.Apply(lever)) }

// moveBodies predicts the bodies' places at the end of the substep.
func (s *Solver) moveBodies() {
	for i := range s.bodies.all {
		b := &s.bodies.all[i]
		b.p = b.p.AddScaled(b.v, s.grid.Side)
		if b.Shape != nil {
			b.before = b.solid.Frame
			b.solid.Center = b.p
			b.solid.Rotate(b.spin)
			b.turned = b.spin
		}
	}
}

// reportLoads writes the force and the torque on each body.
func (s *Solver) reportLoads() {
	densest := slices.Max(s.densities)
	for i := range s.bodies.all {
		b := &s.bodies.all[i]
		// One that counts as heavier than it is must still get the acceleration that was predicted for it.
		mass := min(b.Mass/b.mass, s.mass)
		force := b.totalImpulse.Scale(mass * s.speed / s.in.Seconds)
		torque := b.totalAngularImpulse.Scale(mass * s.speed * s.grid.Side / s.in.Seconds)
		b.Displacement = float64(b.volume*densest) * s.mass
		if b.v.InRange() && b.spin.InRange() {
			b.Force = force
			b.Torque = torque
		}
	}
}
