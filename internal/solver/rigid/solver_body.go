package rigid

import (
	"math"

	"github.com/mote-engine/mote/internal/convex"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/pose"
)

// A SolverBody is a body in the course of a step. One without a Body is a wall, which nothing moves.
type SolverBody struct {
	// moved and turned are the integrals of its velocity and its spin since the step began.
	moved, turned  Vec
	inverseMass    float64
	number         int // In its island's batches.
	inverseInertia fmath.Matrix
	Motion

	Body *Body
	// Reach is the most that its outline is expected to move in the step.
	Reach float64
	// Frame takes its frame to the world's. It is kept up to date only while the body is coupled.
	Frame pose.Pose

	island   *island
	firstRow int       // Of the island's jointSystem that acts on it.
	box      fmath.Box // Round all that it may reach.
	weight   float64   // The magnitude of its acceleration without contacts.
	// A substep makes its velocity V × keep + gain, and its spin Spin × spinKeep.
	keep, spinKeep float64
	gain           Vec
	// kick is what the forces added to its velocity in this substep, and free and freeSpin are how it then moved.
	kick, free, freeSpin Vec
	before               [2]Vec // Its velocity and its spin, while Strike works.
	start                Vec    // What moved was as calm substeps began.
	// gained and gainedAngular are the velocity and the angular momentum that it has got from outside.
	gained, gainedAngular Vec
	// pushed and twisted are the impulses that other solvers gave it in the last substep.
	pushed, twisted Vec
	cached          []Cached
	touched         bool // Whether it had any of those.

	// Its contacts were found for the hulls, and hold until its travel since then passes the allowance.
	hulls             []convex.Hull
	placed, stale     bool
	travel, allowance float64
	wallSpeed         float64
}

func (b *SolverBody) load(body *Body, step float64) {
	*b = SolverBody{Motion: body.Motion, Body: body, inverseMass: 1 / body.Mass, hulls: b.hulls}
	if len(b.hulls) != len(body.Shape.Parts) {
		b.hulls = make([]convex.Hull, len(body.Shape.Parts))
	}
	b.updateInertia()
	b.place()
	b.weight = body.Acceleration.AddScaled(body.Force, b.inverseMass).Len()
	spinUp := b.inverseInertia.Apply(body.Torque).Len()
	b.Reach = float64(step * (b.outlineSpeed() + float64(step*(b.weight+float64(spinUp*body.Shape.lever)))))
}

// ExpectedSpeed is Reach over the step, less what its support will take up of a liquid's push.
// On a light body that lies on the bottom, that push may be a thousand times its weight.
func (b *SolverBody) ExpectedSpeed(step float64) float64 {
	body := b.Body
	if body.Force == (Vec{}) && body.Torque == (Vec{}) {
		return max(b.Reach/step, b.outlineSpeed())
	}
	outline := func(force, torque Vec) float64 {
		return float64(force.Len()*b.inverseMass) + float64(b.inverseInertia.Apply(torque).Len()*body.Shape.lever)
	}
	borne := outline(body.Force, body.Torque) - outline(body.Force.Add(body.Support), body.Torque.Add(body.SupportTorque))
	return max(b.Reach/step-float64(step*max(borne, 0)), b.outlineSpeed())
}

// outlineSpeed returns the most speed at which the body's outline moves. A wheel's does not as it turns.
func (b *SolverBody) outlineSpeed() float64 {
	return b.V.Len() + float64(b.Spin.Len()*b.Body.Shape.lever)
}

func (b *SolverBody) updateInertia() {
	if !b.Body.Locked {
		inverse := turnMatrix(&b.Body.Shape.inverseGyration, b.Q)
		b.inverseInertia = inverse.Scale(b.inverseMass)
	}
}

// place puts the hulls where the body is.
func (b *SolverBody) place() {
	if b.placed {
		return
	}
	b.placed = true
	b.Frame = b.Motion.Frame()
	for i := range b.hulls {
		b.hulls[i].Place(&b.Body.Shape.Parts[i], &b.Frame)
	}
}

// discretize fits the forces to substeps of h seconds.
func (b *SolverBody) discretize(h float64) {
	decay := motion.NewDecay(b.Body.Drag * h)
	b.keep = decay.Keep
	b.gain = b.Body.Acceleration.AddScaled(b.Body.Force, b.inverseMass).Scale(decay.Speed * h)
	b.spinKeep = motion.NewDecay(b.Body.SpinDrag * h).Keep
}

// accelerate applies the forces for some share of a substep.
func (b *SolverBody) accelerate(share, h float64) {
	b.kick = b.gain.AddScaled(b.V, b.keep-1).Scale(share)
	b.V = b.V.Add(b.kick)
	b.free = b.V
	b.gained = b.gained.Add(b.kick)
	if b.spinKeep != 1 || b.Body.Torque != (Vec{}) {
		angular := b.Body.Torque.Scale(h).AddScaled(b.Body.angularMomentumOf(&b.Motion), b.spinKeep-1).Scale(share)
		b.Spin = b.Spin.Add(b.inverseInertia.Apply(angular))
		b.gainedAngular = b.gainedAngular.Add(angular)
	}
	b.freeSpin = b.Spin
}

// FreeVelocityAt is VelocityAt without what lasting constraints have done in this substep, which is partly a guess.
func (b *SolverBody) FreeVelocityAt(arm Vec) Vec { return b.free.Add(b.freeSpin.Cross(arm)) }

// drift returns the body's motion after some seconds without any force.
//
// In 3D its spin changes as it turns. The implicit midpoint rule for that keeps both the energy and the angular
// momentum exactly (Simo and Wong 1991). A few iterations solve it, since a substep is a small turn.
func (b *SolverBody) drift(seconds float64, dims int) Motion {
	const iterations = 3
	m := b.Motion
	m.P = m.P.AddScaled(m.V, seconds)
	if m.Spin == (Vec{}) || b.Body == nil {
		return m
	}
	m.Turned = m.Turned.AddScaled(m.Spin, seconds)
	if dims == 2 {
		m.Q = m.Q.Times(cayley(m.Spin, seconds)).Normalized()
		return m
	}
	shape := b.Body.Shape
	spin := m.Q.Inverse().Turn(m.Spin)
	before := shape.Gyration.Apply(spin)
	var turn pose.Quaternion
	var after Vec
	for range iterations {
		turn = cayley(spin, seconds).Normalized()
		after = turn.Inverse().Turn(before)
		spin = shape.inverseGyration.Apply(before.Add(after).Scale(0.5))
	}
	m.Q = m.Q.Times(turn).Normalized()
	spin = shape.inverseGyration.Apply(after)
	// They fall short for a thin rod that turns by radians in a substep, and that must not gain by it.
	if had, has := before.Dot(shape.inverseGyration.Apply(before)), after.Dot(spin); has > had*(1+1e-9) {
		spin = spin.Scale(math.Sqrt(had / has))
	}
	m.Spin = m.Q.Turn(spin)
	return m
}

// cayley returns a multiple of the quaternion for a spin over some seconds. A series stands for the tangent of half the angle.
func cayley(spin Vec, seconds float64) pose.Quaternion {
	half := spin.Scale(seconds / 2)
	square := min(half.Dot(half), 1)
	return pose.Quaternion{W: 1, V: half.Scale(1 + float64(square*(1.0/3+float64(square*(2.0/15)))))}
}

// spinFrom returns the spin that an angular impulse gives.
func (b *SolverBody) spinFrom(angular Vec, dims int) Vec {
	if dims == 2 {
		return Vec{Z: float64(b.inverseInertia[2].Z * angular.Z)}
	}
	return b.inverseInertia.Apply(angular)
}

// Kick gives the body an impulse at an offset from its centre of mass.
func (b *SolverBody) Kick(arm, impulse Vec) { b.apply(impulse, arm.Cross(impulse)) }

func (b *SolverBody) apply(linear, angular Vec) {
	b.V = b.V.AddScaled(linear, b.inverseMass)
	b.Spin = b.Spin.Add(b.inverseInertia.Apply(angular))
}

// Shift moves the body a little, without changing its velocity.
func (b *SolverBody) Shift(offset Vec) {
	b.P = b.P.Add(offset)
	b.moved = b.moved.Add(offset)
	b.Frame.Shift = b.P
	b.placed = false
}

// Push is for another solver's lasting constraint. It gives the body an impulse and an angular impulse about its centre of mass,
// in this substep and again as each later one begins. So the constraint is warm-started, and pushes only the changes.
func (b *SolverBody) Push(linear, angular Vec) {
	b.apply(linear, angular)
	b.Preload(linear, angular)
}

// Preload is Push between two substeps.
func (b *SolverBody) Preload(linear, angular Vec) {
	b.pushed = b.pushed.Add(linear)
	b.twisted = b.twisted.Add(angular)
}

// Mobility returns the speed that a unit impulse along a direction gives the body's point at an offset, along that direction.
func (b *SolverBody) Mobility(arm, direction Vec) float64 {
	lever := arm.Cross(direction)
	return b.inverseMass + lever.Dot(b.inverseInertia.Apply(lever))
}

// SpinMobility returns the spin about a unit axis that a unit angular impulse about it gives.
func (b *SolverBody) SpinMobility(axis Vec) float64 { return axis.Dot(b.inverseInertia.Apply(axis)) }

// FrictionMobility is the mean Mobility across a normal. One value for all those directions keeps friction opposite to the slip.
func (b *SolverBody) FrictionMobility(arm, normal Vec, dims int) float64 {
	tangent := normal.Perpendicular()
	if dims == 2 {
		return b.Mobility(arm, tangent)
	}
	return float64((b.Mobility(arm, tangent) + b.Mobility(arm, normal.Cross(tangent))) / 2)
}

// store writes the step's result to the Body. It reports false, and leaves that at rest, if the result is out of range.
func (b *SolverBody) store(step float64) bool {
	body := b.Body
	if !b.P.InRange() || !b.V.InRange() || !b.Spin.InRange() {
		body.V, body.Spin = Vec{}, Vec{}
		return false
	}
	if weight, support := b.kick.Len(), b.V.Sub(b.free).Len(); support > weight {
		body.Pressing *= weight / support
	}
	angularBefore := body.AngularMomentum()
	body.Support = b.V.Sub(body.V).Sub(b.gained).Scale(body.Mass / step)
	body.Buoyancy = body.Force
	body.Motion = b.Motion
	body.SupportTorque = body.AngularMomentum().Sub(angularBefore).Sub(b.gainedAngular).Scale(1 / step)
	return true
}
