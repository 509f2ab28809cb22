package audit

import (
	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/sim"
)

// measureBodies adds the bodies and their springs to the totals, and returns the sum of the squares of their speeds.
// The API does not give their inertia or their parts, so it reads those from the engine.
func (t *totals) measureBodies(world *mote.World, f *facts) (squares float64) {
	center := f.frame.point(vec{})
	floor := f.frame.point(vec{Y: f.vessel.lowest})
	undoMotion := f.motion.inverseAt(t.time)
	engine := sim.Of(world)
	for e := range engine.Bodies.All() {
		b := &e.Value
		p, v := vec(b.P), vec(b.V)
		t.mass += b.Mass
		t.kinetic += b.KineticEnergy()
		t.potential -= b.Mass * world.Config().Gravity.Dot(p.Sub(floor))
		t.momentum = t.momentum.Add(v.Scale(b.Mass))
		t.agitation += b.Mass * v.Len()
		t.angularMomentum = t.angularMomentum.Add(cross(p.Sub(center), v).Scale(b.Mass)).Add(vec(b.AngularMomentum()))
		t.massMoment = t.massMoment.Add(p.Sub(center).Scale(b.Mass))
		squares += 2 * b.KineticEnergy() / b.Mass
		frame := b.Frame()
		for i := range b.Shape.Parts {
			if middle := vec(frame.Apply(b.Shape.Parts[i].Center())); !f.vessel.admits(f.frame.local(center.Add(undoMotion(middle.Sub(center))))) {
				t.strays++
				t.stray = middle
			}
		}
	}
	for e := range engine.Joints.All() {
		t.stored += e.Value.Energy()
	}
	return squares
}

// isInsideBody reports whether a point is deeper than a spacing inside a body.
func isInsideBody(world *mote.World, f *facts, p vec) bool {
	for e := range sim.Of(world).Bodies.All() {
		b := &e.Value
		if offset := fmath.Vec(p).Sub(b.P); offset.Len() < b.Shape.Radius {
			if distance, _ := b.Shape.Distance(b.Q.Inverse().Turn(offset)); distance < -f.frame.spacing {
				return true
			}
		}
	}
	return false
}
