package sim

import "github.com/mote-engine/mote/internal/solver/rigid"

// Joint ties a body to another, or to the world.
type Joint struct {
	Source any

	Name string
	rigid.Joint
}

// AddJoint adds a joint, whose bodies are there.
func (w *World) AddJoint(j Joint) Ref {
	w.disturbJoined(&j)
	return w.Joints.add(j, w.generation())
}

// SetJoint replaces a joint.
func (w *World) SetJoint(old *Joint, j Joint) {
	w.disturbJoined(old)
	w.disturbJoined(&j)
	*old = j
}

// RemoveJoint removes a joint that is there.
func (w *World) RemoveJoint(ref Ref) {
	w.disturbJoined(w.Joints.Find(ref))
	w.Joints.remove(ref)
}

// BodiesOf returns the base of an attachment, which is nil for the world, and the body that moves on it.
func (s *State) BodiesOf(a *rigid.Attachment) (base, body *Body) {
	return s.Bodies.bySerial(a.A), s.Bodies.bySerial(a.B)
}

func (w *World) disturbJoined(j *Joint) {
	base, body := w.BodiesOf(&j.Attachment)
	w.disturbBody(body)
	if base != nil {
		w.disturbBody(base)
	}
}

// JointEnds returns the two points that a joint holds, on its base and on its body, a part of a step ago.
func (s *State) JointEnds(j *Joint, lag float64) (onBase, onBody rigid.Vec) {
	base, body := s.BodiesOf(&j.Attachment)
	at := body.PoseBefore(s, lag)
	onBody = at.Apply(j.AnchorB.Add(body.Shape.Center))
	if base == nil {
		return j.AnchorA, onBody
	}
	at = base.PoseBefore(s, lag)
	return at.Apply(j.AnchorA.Add(base.Shape.Center)), onBody
}
