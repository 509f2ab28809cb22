package sim

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/rigid"
)

// A bodyStepper takes the bodies that are awake through a step.
type bodyStepper struct {
	solver rigid.Solver
	awake  []*Body
	input  rigid.Input
	path   bodyPath // That which their riders follow.
	ended  []Ref    // Those that a zone or an edge removes.
	// diverged is the first body that the step would have taken out of range, or nil.
	diverged error
}

// A BodyHit is an impact of a body, timed from the world's beginning.
type BodyHit = rigid.Hit

// bodyMaterial returns the material that stands for bodies. No force or collider that is limited to some materials names it.
func (s *State) bodyMaterial() uint16 { return uint16(len(s.Materials)) }

// prepareBodies lists the bodies that are awake, and gives them the forces of the field.
func (w *World) prepareBodies() {
	e := &w.engine.bodies
	e.awake = e.awake[:0]
	e.diverged = nil
	e.path = predicted
	for b := range w.Bodies.values() {
		if !b.Asleep {
			e.awake = append(e.awake, b)
			b.before = b.Motion
			b.Forcing = w.forcingOf(b)
		}
	}
}

func (w *World) fieldParticle(b *Body) motion.Particle {
	return motion.Particle{P: b.P, V: b.V, Mass: b.Mass, Material: w.bodyMaterial()}
}

// forcingOf samples the field at a body's centre of mass. Doing that halfway through the step makes an orbit of second order.
func (w *World) forcingOf(b *Body) rigid.Forcing {
	field, step := &w.tables.field, w.Config.Step
	p := w.fieldParticle(b)
	acceleration := field.Acceleration(&p, p.P.AddScaled(p.V, step/2))
	if len(field.Confined()) > 0 {
		acceleration = field.MeanAcceleration(&p, step)
	}
	acceleration = acceleration.AddScaled(field.Gravity, b.GravityScale)
	drag := field.LinearDrag(&p, acceleration, step)
	return rigid.Forcing{Acceleration: acceleration.Add(drag.Pull), Drag: drag.Rate + b.OwnDrag, SpinDrag: b.OwnDrag}
}

// beginBodies finds which bodies may meet, and poses their walls for the balls. It returns their solver, or nil if none is awake.
func (w *World) beginBodies() *rigid.Solver {
	e := &w.engine.bodies
	if len(e.awake) == 0 {
		return nil
	}
	e.input = rigid.Input{Bodies: e.input.Bodies[:0], Joints: e.input.Joints[:0], Step: w.Config.Step, Cache: w.bodyContacts}
	e.input.Walls = w.wallCache.walls.Of(w.bodyMaterial())
	for _, b := range e.awake {
		e.input.Bodies = append(e.input.Bodies, &b.Body)
	}
	for j := range w.Joints.values() {
		if base, body := w.BodiesOf(&j.Attachment); !body.Asleep && (base == nil || !base.Asleep) {
			e.input.Joints = append(e.input.Joints, &j.Joint)
		}
	}
	e.solver.Begin(&e.input)
	if w.Balls.Len() > 0 {
		w.poseBodies(forBalls)
		w.holdStuckNearBodies()
	}
	return &e.solver
}

// holdStuckNearBodies gives the contact solver the stuck balls that a body may run into. The sweep would never notice them.
func (w *World) holdStuckNearBodies() {
	for row := 0; row < w.Balls.Len() && w.anyStuck; row++ {
		if w.Balls.Flags[row]&(particles.Stuck|particles.Held) != particles.Stuck {
			continue
		}
		p := w.Balls.Pos.At(row)
		box := fmath.Box{Min: p, Max: p}.Grow(float64(w.Balls.Radius[row]))
		var room [4]int
		if len(w.engine.bodies.solver.AppendNear(room[:0], &box)) > 0 {
			w.Balls.Flags[row] |= particles.Held
			w.held++
		}
	}
}

// finishBodies takes the bodies that no ball has moved through the step, and poses all walls on the paths that they really took.
func (w *World) finishBodies() {
	e := &w.engine.bodies
	if len(e.awake) == 0 {
		return
	}
	e.solver.Finish()
	e.path = asMoved
	w.bodyContacts, e.solver.Cache = e.solver.Cache, w.bodyContacts
	w.engine.logs = append(w.engine.logs, &e.solver.Log)
	for _, hit := range e.solver.Hits[:min(len(e.solver.Hits), maxArchived-len(w.Events.BodyHits))] {
		hit.Time += w.Time()
		w.Events.BodyHits = append(w.Events.BodyHits, hit)
	}
	if len(e.solver.Diverged) > 0 {
		e.diverged = &Divergence{ID: e.solver.Diverged[0], Step: w.Steps + 1, Body: true}
	}
	for _, b := range e.awake {
		travel := w.moveOfBody(b).Len() + float64(b.Turned.Sub(b.before.Turned).Len()*b.Shape.Radius)
		b.peak = max(b.peak, travel/w.Config.Step)
	}
	if w.mayHaveParticles() {
		w.poseBodies(asMoved)
	}
}

// moveOfBody returns how far a body's centre has moved in the step under way.
func (w *World) moveOfBody(b *Body) fmath.Vec { return w.Config.Space.Nearest(b.P.Sub(b.before.P)) }

// removeBrokenJoints removes those that broke in this step.
func (w *World) removeBrokenJoints() {
	for i := 0; i < len(w.Joints.Entries) && len(w.engine.bodies.awake) > 0; i++ {
		if e := &w.Joints.Entries[i]; e.Value.BrokeAt > 0 {
			_, point := w.JointEnds(&e.Value, 0)
			w.AddBreak(Break{Time: w.Time() + e.Value.BrokeAt, Joint: e.Ref, Point: point})
			w.RemoveJoint(e.Ref)
			i--
		}
	}
}
