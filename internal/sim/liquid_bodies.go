package sim

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/convex"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/liquid"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/particles"
)

// Liquids are solved before the bodies' contacts and joints are. As with a ball, they take each body to have the support
// that those gave it in the last step, and hand back a force and a torque. A body that sleeps is a wall to them.

// wetBodies is the bodies that are awake and meet liquids, as the liquid solver has them in one step.
type wetBodies struct {
	// These have an entry for each.
	bodies []liquid.Body
	shapes []liquid.Shape
	owners []wetBody
}

// A wetBody is a body, and what it began the step with.
type wetBody struct {
	*Body
	// support and supportTorque are the sizes of those, and ownMass is its mass.
	support, supportTorque, ownMass float64
	// load is the mass of what it carries on the liquid, and ballast is what [liquid.Ballast] adds to that.
	load, ballast float64
}

// A support that is a step old says nothing of a load's inertia, and the bodies' solver knows nothing of the liquid's. A light raft
// would rattle between the two, and be shot off as its load left. So the liquid takes a body to have its load's mass too. The bodies'
// solver takes it to have as much again of liquid, which has the acceleration that was predicted. At rest neither changes anything.

// loadOf returns the mass whose weight a body hands on to the liquid.
func loadOf(b *Body) float64 {
	square := b.Acceleration.Dot(b.Acceleration)
	if square == 0 {
		return 0
	}
	return max(min(b.Support.Dot(b.Acceleration), -b.Buoyancy.Dot(b.Acceleration)), 0) / square
}

func (w *World) newWetBody(b *Body) wetBody {
	wet := wetBody{Body: b, support: b.Support.Len(), supportTorque: b.SupportTorque.Len(), ownMass: b.Mass, load: loadOf(b)}
	againstLiquid := min(wet.support, b.Buoyancy.Len())
	wet.ballast = liquid.Ballast(b.Mass+wet.load, againstLiquid, b.Acceleration.Len(), w.Config.Step, w.engine.liquids)
	return wet
}

// listWetBodies describes the bodies to the liquid solver.
func (w *World) listWetBodies() []liquid.Body {
	e, wet := w.engine, &w.engine.wet
	wet.owners = wet.owners[:0]
	for _, b := range e.bodies.awake {
		for i := range e.liquids {
			if b.Only.Has(e.liquids[i].Material) {
				wet.owners = append(wet.owners, w.newWetBody(b))
				break
			}
		}
	}
	wet.bodies = particles.Resize(wet.bodies, len(wet.owners))
	wet.shapes = particles.Resize(wet.shapes, len(wet.owners))
	for i, b := range wet.owners {
		b.describeShape(&wet.shapes[i], w.Config.Space.Dims)
		wet.bodies[i] = b.liquidBody(&wet.shapes[i], w.Config.Step)
	}
	return wet.bodies
}

func (b *Body) describeShape(shape *liquid.Shape, dims int) {
	*shape = liquid.Shape{Parts: shape.Parts[:0], Volume: b.Shape.Volume}
	for i := range b.Shape.Parts {
		shape.Parts = append(shape.Parts, &b.Shape.Parts[i])
		shape.Breadth = max(shape.Breadth, breadthOf(&b.Shape.Parts[i], dims))
	}
}

// breadthOf returns the middle one of a box's three sides in 3D, or else a hull's width.
func breadthOf(h *convex.Hull, dims int) float64 {
	var sides [3]float64
	if dims != len(sides) || len(h.Normals) != len(sides) {
		return h.Width()
	}
	for i, normal := range h.Normals {
		sides[i] = h.Extent(normal) + h.Extent(normal.Neg())
	}
	return max(min(sides[0], sides[1]), min(max(sides[0], sides[1]), sides[2]))
}

// axes returns the directions of a body's own x, y and z.
func (b *Body) axes() (axes [3]fmath.Vec) {
	for axis := range axes {
		axes[axis] = b.Q.Turn(fmath.Vec{}.WithAxis(axis, 1))
	}
	return axes
}

func (b wetBody) liquidBody(shape *liquid.Shape, step float64) liquid.Body {
	mass := b.Mass + b.load + b.ballast
	body := liquid.Body{P: b.P, V: b.V, Spin: b.Spin, Radius: b.Shape.Radius, Shape: shape, Axes: b.axes(), Mass: mass, Gyration: b.Gyration()}
	body.Acceleration = b.freeAcceleration(step).Scale(b.Mass/mass).AddScaled(b.Support, 1/mass)
	if b.Locked {
		const unturnable = 1e18
		body.Gyration = fmath.Diagonal(unturnable * body.Radius * body.Radius)
		return body
	}
	turning := body.Gyration.Inverse()
	body.SpinAcceleration = turning.Apply(b.SupportTorque).Scale(1/mass).AddScaled(b.Spin, (motion.NewDecay(b.SpinDrag*step).Keep-1)/step)
	return body
}

// freeAcceleration returns the mean over a step of what the field does to a body.
func (b *Body) freeAcceleration(step float64) fmath.Vec {
	return b.Acceleration.AddScaled(b.V, -b.Drag).Scale(motion.NewDecay(b.Drag * step).Speed)
}

// pushWetBodies gives the bodies what the liquids do to them, and the mass of liquid that they have until followBodies.
func (w *World) pushWetBodies() {
	wet := &w.engine.wet
	for i, b := range wet.owners {
		body := &wet.bodies[i]
		predicted := body.Acceleration.AddScaled(body.Force, 1/body.Mass)
		b.Mass = body.Mass
		free := b.freeAcceleration(w.Config.Step)
		b.Force = body.Force.AddScaled(predicted.Sub(free), b.load).AddScaled(free, -b.ballast)
		b.Torque = body.Torque.AddScaled(body.Torque.Add(b.SupportTorque), b.load/body.Mass)
	}
}

// followBodies moves the drops out of the way of the bodies, as those have really moved.
func (w *World) followBodies() {
	wet := &w.engine.wet
	if len(wet.owners) == 0 {
		return
	}
	for i, b := range wet.owners {
		b.Mass = b.ownMass
		b.Force = wet.bodies[i].Force
		b.Torque = wet.bodies[i].Torque
		b.Buoyancy = b.Force
		wet.bodies[i].P = b.P
		wet.bodies[i].Axes = b.axes()
		b.limitSupport(wet.bodies[i].Displacement)
	}
	w.engine.liquid.FollowBodies()
}

// limitSupport takes impacts out of the support of a body in liquid. They will not be repeated, and would do work that nothing pays for.
// A support may grow in a step only by a share of itself, by what a body at rest could need, and by a share of what the liquid calls for.
func (b wetBody) limitSupport(displacement float64) {
	const growth, answer = 1.25, 0.1
	if b.Force == (fmath.Vec{}) && b.Torque == (fmath.Vec{}) {
		return
	}
	unbalanced := b.Force.AddScaled(b.Acceleration, b.Mass).Len()
	static := min(float64(max(b.Mass, displacement)*b.Acceleration.Len()), unbalanced)
	b.Support = collide.Limited(b.Support, float64(growth*b.support)+static+float64(answer*unbalanced))
	b.SupportTorque = collide.Limited(b.SupportTorque, float64(growth*b.supportTorque)+float64(static*b.Shape.Radius)+float64(answer*b.Torque.Len()))
}
