package rigid

import (
	"cmp"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// A jointConstraint is a joint in the course of a step.
//
// Each row is measured as it is, but pushed along a direction from which Gram-Schmidt has taken what would disturb the rows
// before it. So a motor feels the inertia about its hinge, and without a jointSystem one pass still solves the whole joint.
type jointConstraint struct {
	*Joint
	a, b  *SolverBody
	size  float64 // The radius of the smaller body.
	shift Vec     // It takes b to its image that the joint holds.

	rows
	// These have an entry for each fixed row, and at driveRow one for the free row.
	directions [mostFixed + 1]row
	masses     [mostFixed + 1]float64
	// curvatures are the speeds at which the rows will change in this substep, beyond what their derivatives say.
	curvatures [mostFixed + 1]float64

	impulses [rowCount]float64
}

// springTurnLimit is the radians of its swing that a spring should take in a substep.
const springTurnLimit = 0.2

func (s *Solver) numberOf(serial uint64) int32 {
	i, _ := slices.BinarySearchFunc(s.in.Bodies, serial, func(b *Body, serial uint64) int { return cmp.Compare(b.Serial, serial) })
	return int32(i)
}

func (s *Solver) pairOf(j *Joint) pair {
	return pair{s.numberOf(min(j.A, j.B)), s.numberOf(max(j.A, j.B))}
}

// withoutJoined removes the pairs that a hinge or a slider joins. Their shapes mostly overlap there, so they pass through each other.
func (s *Solver) withoutJoined(pairs []pair) []pair {
	compare := func(x, y pair) int { return cmp.Or(cmp.Compare(x.a, y.a), cmp.Compare(x.b, y.b)) }
	s.joined = s.joined[:0]
	for _, j := range s.in.Joints {
		if j.A != 0 && j.Kind != Link {
			s.joined = append(s.joined, s.pairOf(j))
		}
	}
	if len(s.joined) == 0 {
		return pairs
	}
	slices.SortFunc(s.joined, compare)
	return slices.DeleteFunc(pairs, func(p pair) bool {
		_, found := slices.BinarySearchFunc(s.joined, p, compare)
		return found
	})
}

func (w *island) addJoint(j *Joint) {
	c := particles.Grow(&w.joints)
	*c = jointConstraint{Joint: j, a: &w.ground, b: w.Find(j.B)}
	c.size = c.b.Body.Shape.Radius
	if j.A != 0 {
		c.a = w.Find(j.A)
		c.size = min(c.size, c.a.Body.Shape.Radius)
	}
	expected := c.a.P.Add(c.a.Q.Turn(j.AnchorA))
	if j.Kind == Slider {
		expected = expected.AddScaled(c.a.Q.Turn(j.Axis), j.Position)
	}
	c.shift = w.imageShift(expected, c.b.P.Add(c.b.Q.Turn(j.AnchorB)))
}

func (w *island) startJoints() {
	w.fragile = false
	for i := range w.joints {
		w.startJoint(&w.joints[i])
		w.fragile = w.fragile || !math.IsInf(w.joints[i].Strength, 1)
	}
	w.linearizeJoints(true)
}

// linearizeJoints readies the joints for where the bodies are. If the list is new, it also plans their system.
func (w *island) linearizeJoints(isNew bool) {
	for i := range w.joints {
		w.joints[i].linearize(w.dims)
	}
	if isNew {
		w.system.plan(w.joints)
	}
	if !w.system.direct {
		return
	}
	for i := range w.joints {
		c := &w.joints[i]
		copy(c.directions[:c.count], c.fixed[:])
	}
	w.system.factor()
}

func (w *island) startJoint(c *jointConstraint) {
	for i, load := range c.Loads {
		c.impulses[i] = float64(load * w.h)
	}
	// A drive or a limit may have been taken away since the last step.
	for i, acts := range [...]bool{c.MotorLimit > 0 || c.Stiffness > 0, !math.IsInf(c.Low, 0), !math.IsInf(c.High, 0)} {
		if !acts {
			c.impulses[driveRow+i] = 0
		}
	}
}

// scale returns the length of the free row for each unit of the joint's Position.
func (c *jointConstraint) scale() float64 {
	if c.Kind == Hinge {
		return c.size
	}
	return 1
}

// linearize measures the rows where the bodies are, and finds the directions to push them in.
func (c *jointConstraint) linearize(dims int) {
	c.measure(&c.rows, &c.a.Motion, &c.b.Motion, dims)
	c.Position = c.free.value / c.scale()
	for i := range c.count {
		c.orthogonalize(i, &c.fixed[i], i)
	}
	c.orthogonalize(driveRow, &c.free, c.count)
}

// orthogonalize sets a direction and its mass, from a row and the first few directions. A row that those already fix gets no mass.
func (c *jointConstraint) orthogonalize(at int, r *row, earlier int) {
	const dependent = 1e-12
	d := *r
	for i := range earlier {
		other := &c.directions[i]
		share := -float64(c.response(&d, other) * c.masses[i])
		d.linear = d.linear.AddScaled(other.linear, share)
		d.angularA = d.angularA.AddScaled(other.angularA, share)
		d.angularB = d.angularB.AddScaled(other.angularB, share)
	}
	c.directions[at] = d
	c.masses[at] = 0
	if mobility := c.response(&d, &d); mobility > dependent*c.response(r, r) {
		c.masses[at] = 1 / mobility
	}
}

// response returns the speed that a unit impulse along one row gives another.
func (c *jointConstraint) response(x, y *row) float64 {
	return float64((c.a.inverseMass+c.b.inverseMass)*x.linear.Dot(y.linear)) +
		x.angularA.Dot(c.a.inverseInertia.Apply(y.angularA)) + x.angularB.Dot(c.b.inverseInertia.Apply(y.angularB))
}

func (c *jointConstraint) speedOf(r *row) float64 {
	return r.linear.Dot(c.b.V.Sub(c.a.V)) + r.angularB.Dot(c.b.Spin) - r.angularA.Dot(c.a.Spin)
}

// freeSpeed returns what the free row's speed will be once the fixed rows hold. Its present speed
// may be mostly that of a light body that was just pushed, and iterations that answered it would diverge.
func (c *jointConstraint) freeSpeed() float64 { return c.speedOf(&c.directions[driveRow]) }

func (c *jointConstraint) pushAlong(d *row, impulse float64) {
	c.a.apply(d.linear.Scale(-impulse), d.angularA.Scale(-impulse))
	c.b.apply(d.linear.Scale(impulse), d.angularB.Scale(impulse))
}

// setImpulse changes one of the impulses.
func (c *jointConstraint) setImpulse(at int, impulse float64) {
	c.pushAlong(&c.directions[min(at, driveRow)], impulse-c.impulses[at])
	c.impulses[at] = impulse
}

// measureCurvature finds how the rows would change if the bodies drifted through the substep. Allowing for that aims each body along the
// chord of its arc, as in RATTLE (Andersen 1983). Along the tangent, a pendulum would lose energy at every substep.
func (w *island) measureCurvature(c *jointConstraint) {
	a, b := c.a.drift(w.h, w.dims), c.b.drift(w.h, w.dims)
	var later rows
	c.measure(&later, &a, &b, w.dims)
	for i := range c.count {
		c.curvatures[i] = float64((later.fixed[i].value-c.fixed[i].value)*w.perSecond) - c.speedOf(&c.fixed[i])
	}
	if c.Kind == Link {
		c.curvatures[driveRow] = float64((later.free.value-c.free.value)*w.perSecond) - c.speedOf(&c.free)
	}
}

func (c *jointConstraint) freeImpulse() float64 {
	return c.impulses[driveRow] + c.impulses[lowRow] + c.impulses[highRow]
}

func (c *jointConstraint) scaleImpulses(factor float64) {
	for i := 0; i < len(c.impulses) && factor != 1; i++ {
		c.impulses[i] *= factor
	}
}

func (c *jointConstraint) warmStart() {
	for i := range c.count {
		c.pushAlong(&c.directions[i], c.impulses[i])
	}
	c.pushAlong(&c.directions[driveRow], c.freeImpulse())
}

// mostPush returns the greatest speed at which a joint's spring closes an error: in a step, a share of the body's size and of that error.
// If it did not grow with the error, joints that contradict each other would find no balance.
func (w *island) mostPush(c *jointConstraint, length float64) float64 {
	const errorShare = 0.25
	return (float64(pushShare*c.size) + float64(errorShare*math.Abs(length))) / w.in.Step
}

// solveJoints takes one iteration. The fixed rows come last, since a drive or a limit disturbs those of the other joints.
func (w *island) solveJoints(relax bool) {
	for k := range w.joints {
		c := &w.joints[inTurn(k, len(w.joints), relax)]
		if relax {
			clear(c.curvatures[:])
		}
		if c.MotorLimit > 0 {
			w.solveMotor(c)
		}
		if c.Stiffness > 0 && !relax {
			w.solveSpring(c)
		}
		w.solveLimit(c, lowRow, 1, c.Low, relax)
		w.solveLimit(c, highRow, -1, c.High, relax)
		for i := 0; i < c.count && !w.system.direct; i++ {
			push, keep := w.softness(-math.Abs(c.fixed[i].value), w.mostPush(c, c.fixed[i].value), relax)
			speed := c.speedOf(&c.fixed[i]) + c.curvatures[i] + math.Copysign(push, c.fixed[i].value)
			c.setImpulse(i, float64(keep*(c.impulses[i]-float64(c.masses[i]*speed))))
		}
	}
	if w.system.direct {
		w.solveDirectly(relax)
	}
}

func (w *island) solveMotor(c *jointConstraint) {
	limit := c.MotorLimit * w.kickShare() * w.h / c.scale()
	lack := float64(c.MotorSpeed*c.scale()) - c.freeSpeed()
	c.setImpulse(driveRow, fmath.Clamp(c.impulses[driveRow]+float64(c.masses[driveRow]*lack), -limit, limit))
}

// solveLimit keeps sign × (Position - limit) from going below zero.
func (w *island) solveLimit(c *jointConstraint, at int, sign, limit float64, relax bool) {
	if math.IsInf(limit, 0) {
		return
	}
	gap := float64(sign * (c.Position - limit) * c.scale())
	room, keep := w.softness(gap, w.mostPush(c, gap), relax)
	speed := float64(sign*(c.freeSpeed()+c.curvatures[driveRow])) + room
	impulse := float64(keep * (float64(sign*c.impulses[at]) - float64(c.masses[driveRow]*speed)))
	c.setImpulse(at, float64(sign*max(impulse, 0)))
}

// solveSpring gives the impulse -h (k (x + θ h v) + c v), for the speed v after it. With θ = 0 that keeps the energy,
// but is stable only for a soft spring. So θ rises toward 1, the implicit step, for one that the substeps cannot follow.
func (w *island) solveSpring(c *jointConstraint) {
	const explicitLimit = 0.1 // Of k h² / m.
	mass := c.masses[driveRow]
	implicit := max(0, float64(c.Stiffness*w.h)-explicitLimit*mass/w.h)
	damper := float64(w.h * (float64(2*c.Damping*math.Sqrt(c.Stiffness*mass)) + implicit))
	speed := c.freeSpeed() + c.curvatures[driveRow]
	lack := -float64(w.kickShare()*w.h*c.Stiffness*c.Position) - float64(damper*speed) - c.impulses[driveRow]
	impulse := c.impulses[driveRow] + lack/(1+damper/mass)
	if c.Slack && (impulse > 0 || c.Position+float64(speed*w.h) < 0) {
		impulse = 0
	}
	c.setImpulse(driveRow, impulse)
}

// frequency returns about that of a spring, in radians a second.
func (c *jointConstraint) frequency() float64 {
	return math.Sqrt(c.Stiffness * (c.a.inverseMass + c.b.inverseMass))
}

// strain returns the greatest impulse of a row that should hold, over its mass and the joint's size.
//
// Rows that are solved directly do not give. But a chain under tension swings sideways like a string, at a frequency
// that the substeps must follow. That takes about a tenth as many as a spring would.
func (c *jointConstraint) strain(direct bool) (strain float64) {
	const stringShare = 0.01
	for i, impulse := range c.impulses {
		if direct && i < mostFixed {
			impulse *= stringShare
		}
		if mass := c.masses[min(i, driveRow)]; mass > 0 && i != driveRow {
			strain = max(strain, math.Abs(impulse)/(mass*c.size))
		}
	}
	return strain
}

// reaction returns the impulse on the second body in the last substep.
func (c *jointConstraint) reaction() Vec {
	total := c.directions[driveRow].linear.Scale(c.freeImpulse())
	for i := range c.count {
		total = total.AddScaled(c.directions[i].linear, c.impulses[i])
	}
	return total
}

func (w *island) breakJoints() {
	kept := 0
	for i := range w.joints {
		c := &w.joints[i]
		if !math.IsInf(c.Strength, 1) && c.reaction().Len() > c.Strength*w.h {
			c.store(w.h)
			c.BrokeAt = w.now()
			continue
		}
		if kept < i {
			w.joints[kept] = *c
		}
		kept++
	}
	if kept < len(w.joints) {
		w.joints = w.joints[:kept]
		w.linearizeJoints(true)
	}
}

func (c *jointConstraint) store(h float64) {
	c.Reaction = c.reaction().Scale(1 / h)
	for i, impulse := range c.impulses {
		c.Loads[i] = impulse / h
	}
}
