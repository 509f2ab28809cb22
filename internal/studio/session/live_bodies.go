package session

import (
	"errors"
	"iter"
	"reflect"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/scene"
)

// Joints and pins are written where their bodies start. Once those have moved, only starting again can take a new hold of them.

// heldBodies returns the names of the bodies that joints or pins hold.
func heldBodies(s *scene.Scene) map[string]bool {
	held := map[string]bool{}
	for i := range s.Joints {
		for _, name := range s.Joints[i].Bodies {
			held[name] = true
		}
	}
	for i := range s.Particles {
		if bond := s.Particles[i].Bond; bond != nil {
			for _, pin := range bond.Pins {
				held[pin.Body] = true
			}
		}
	}
	delete(held, "")
	return held
}

// startOf returns what says where a body starts, and how it moves then.
func startOf(b *mote.Body) []any { return []any{b.Shape, b.Shapes, b.Velocity, b.Spin} }

// holdOf returns what says which bodies a joint holds, and where.
func holdOf(j *mote.Joint) []any {
	switch {
	case j.Hinge != nil:
		return []any{j.Bodies, "hinge", j.Hinge.At, j.Hinge.Axis}
	case j.Slider != nil:
		return []any{j.Bodies, "slider", j.Slider.Direction}
	case j.Link != nil:
		return []any{j.Bodies, "link", j.Link.From, j.Link.To}
	}
	return nil
}

// keepsHolds reports whether every joint and pin of one scene holds the same bodies in the same places in the next.
func keepsHolds(before, next *scene.Scene) bool {
	held := heldBodies(next)
	starts := func(s *scene.Scene) map[string][]any {
		all := map[string][]any{}
		for i := range s.Bodies {
			if b := &s.Bodies[i]; held[b.Name] {
				all[b.Name] = startOf(b)
			}
		}
		return all
	}
	holdAlike := func(a, b mote.Joint) bool { return reflect.DeepEqual(holdOf(&a), holdOf(&b)) }
	return slices.EqualFunc(before.Joints, next.Joints, holdAlike) && reflect.DeepEqual(held, heldBodies(before)) && reflect.DeepEqual(starts(before), starts(next))
}

// addsOnlyBonds reports whether the next scene has all the placements of another, and after them, none but ropes and their like that hold no body.
func addsOnlyBonds(before, next *scene.Scene) bool {
	n := len(before.Particles)
	if n > len(next.Particles) || n > 0 && !reflect.DeepEqual(before.Particles, next.Particles[:n]) {
		return false
	}
	added := &scene.Scene{Particles: next.Particles[n:]}
	return len(heldBodies(added)) == 0 && !slices.ContainsFunc(added.Particles, func(p mote.Placement) bool { return p.Bond == nil })
}

// applyBodies gives the world a scene's bodies and joints, and the placements that it has not had.
func (sim *simulation) applyBodies(s *scene.Scene) error {
	w, p := sim.world, &sim.parts
	held := heldBodies(s)
	set := func(h mote.BodyHandle, b mote.Body) error { return sim.setBody(h, b, held) }
	remove := func(h mote.BodyHandle) error { return unlessGone(w.RemoveBody(h)) }
	err := p.bodies.match(s.Bodies, partKind[mote.Body, mote.BodyHandle]{w.AddBody, set, remove, neverIdle[mote.Body]}, &sim.touched)
	if err != nil {
		return err
	}
	setJoint := func(h mote.JointHandle, j mote.Joint) error { return unlessGone(w.SetJoint(h, j)) } // One that has broken stays broken.
	err = p.joints.match(s.Joints, partKind[mote.Joint, mote.JointHandle]{w.AddJoint, setJoint, w.RemoveJoint, neverIdle[mote.Joint]}, &sim.touched)
	for ; err == nil && p.placements < len(s.Particles); p.placements++ {
		sim.touched = true
		err = w.Place(s.Particles[p.placements])
	}
	return err
}

var errOtherBody = errors.New("a body that is held cannot become another")

// setBody leaves a body where it is, unless its start has changed. Then it starts anew from there.
func (sim *simulation) setBody(h mote.BodyHandle, b mote.Body, held map[string]bool) error {
	old, err := sim.world.Body(h)
	if err != nil {
		return err
	}
	if old.Name != b.Name && (held[old.Name] || held[b.Name]) {
		return errOtherBody
	}
	if err := sim.world.SetBody(h, b); err != nil || reflect.DeepEqual(startOf(&old), startOf(&b)) {
		return err
	}
	return errors.Join(sim.world.MoveBody(h, mote.Pose{}), sim.world.SetBodyVelocity(h, b.Velocity, b.Spin))
}

func neverIdle[Entry any](entry Entry) (Entry, bool) { return entry, false }

func unlessGone(err error) error {
	if errors.Is(err, mote.ErrGone) {
		return nil
	}
	return err
}

// survivorsOf pairs a scene's entries with the parts that a world still has of them. Those that it has lost get no handle.
func survivorsOf[Entry, Handle any](left iter.Seq2[Handle, Entry], entries []Entry) (l partList[Entry, Handle]) {
	found := newPartList(left, nil).active
	for _, entry := range entries {
		part, _ := take(&found, entry)
		l.active = append(l.active, placed[Entry, Handle]{entry, part.handle})
	}
	return l
}
