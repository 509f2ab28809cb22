package mote

import (
	"iter"
	"reflect"
	"slices"
	"strconv"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/sim"
	"github.com/mote-engine/mote/internal/solver/rigid"
)

// Joint ties a body to another, or to the world. Its points and directions are in the world, as the bodies stand when it is added.
// Its limits and its motor are for the last body's motion over the first, or over the world.
type Joint struct {
	_ struct{}

	// Name identifies it to a program.
	Name string `key:"name"`
	// Bodies are the names of two bodies, or of one to join it to the world.
	Bodies []string `key:"bodies,required,oneOrList"`
	// Handles stand in place of Bodies, for bodies that have no names.
	Handles []BodyHandle
	// Strength is the force that breaks it. Without it, it never breaks.
	Strength float64 `key:"strength,positive"`
	// Hinge lets the bodies turn about a point, or in 3D an axis. They pass through each other.
	Hinge *Hinge `key:"hinge,choice"`
	// Slider lets the bodies slide along a line, without turning. They pass through each other.
	Slider *Slider `key:"slider,choice"`
	// Link ties a point of each together: as a rod, a spring or a cord. It has no mass, and touches nothing.
	Link *Link `key:"link,choice"`
}

const maxJoints = 200_000

// AddJoint adds a joint between bodies that have been added.
func (w *World) AddJoint(j Joint) (JointHandle, error) {
	if w.sim.Busy() {
		return JointHandle{}, ErrStepping
	}
	check := w.checker()
	if w.sim.Joints.Len() >= maxJoints {
		check.fail("", "is one too many; a world has at most %d joints", maxJoints)
	}
	compiled := compileJoint(check, j)
	base, body := w.findJoined(check, &j)
	if err := check.err(); err != nil {
		return JointHandle{}, err
	}
	compiled.Attachment = j.attach(base, body)
	return JointHandle{ref[Joint]{w, w.sim.AddJoint(compiled)}}, nil
}

// SetJoint replaces a joint, as to steer its motor. If its bodies, its points and its direction are the same, it
// goes on holding them where it does. Otherwise it takes hold of them anew, as they stand.
func (w *World) SetJoint(h JointHandle, j Joint) error {
	old, err := findToChange(w, &w.sim.Joints, h.ref)
	if err != nil {
		return err
	}
	check := w.checker()
	compiled := compileJoint(check, j)
	base, body := w.findJoined(check, &j)
	if err := check.err(); err != nil {
		return err
	}
	compiled.Attachment = j.attach(base, body)
	if compiled.A == old.A && compiled.B == old.B && compiled.Kind == old.Kind && j.geometry() == givenJoint(old).geometry() {
		if reflect.DeepEqual(compiled.Source, old.Source) {
			return nil // A program that sets it at every frame must not keep its bodies awake.
		}
		compiled.Attachment = old.Attachment
		compiled.JointProgress = old.JointProgress
	}
	w.sim.SetJoint(old, compiled)
	return nil
}

// RemoveJoint removes a joint. That makes no event, as breaking does.
func (w *World) RemoveJoint(h JointHandle) error {
	if _, err := findToChange(w, &w.sim.Joints, h.ref); err != nil {
		return err
	}
	w.sim.RemoveJoint(h.id)
	return nil
}

// Joints yields every joint, as [World.Joint] gives it, in the order they were added. The loop may change the world.
func (w *World) Joints() iter.Seq2[JointHandle, Joint] {
	return func(yield func(JointHandle, Joint) bool) {
		for _, e := range slices.Clone(w.sim.Joints.Entries) {
			h := JointHandle{ref[Joint]{w, e.Ref}}
			if j, err := w.Joint(h); err == nil && !yield(h, j) {
				return
			}
		}
	}
}

// FindJoint returns the first joint with a name, such as one that a scene gave it.
func (w *World) FindJoint(name string) (JointHandle, error) {
	h, err := findNamed[Joint](w, &w.sim.Joints, "joint", name, func(j *sim.Joint) string { return j.Name })
	return JointHandle{h}, err
}

// Joint returns a joint as it was given, to read, or to change for [World.SetJoint]; or [ErrGone].
// It has the present names of its bodies, or their handles if one has no name.
func (w *World) Joint(h JointHandle) (Joint, error) {
	found, err := find(w, &w.sim.Joints, h.ref)
	if err != nil {
		return Joint{}, err
	}
	j := givenJoint(found).clone()
	base, body := w.sim.BodiesOf(&found.Attachment)
	for _, b := range [...]*sim.Body{base, body} {
		if b != nil {
			j.Bodies = append(j.Bodies, b.Name)
			j.Handles = append(j.Handles, w.bodyHandle(b.Serial))
		}
	}
	if slices.Contains(j.Bodies, "") {
		j.Bodies = nil
	} else {
		j.Handles = nil
	}
	return j, nil
}

// JointState is what a joint measures.
type JointState struct {
	_ struct{}

	// Position is how far it has gone since it took hold: a hinge's degrees, not wrapped; a slider's travel; or a link's stretch.
	Position float64
	// Force is that on its last body, as that body's last step ended.
	Force Vec
	// From and To are the points that it holds: on the first body or the world, and on the last body. A slider's is that body's centre of mass.
	From, To Vec
}

// JointState returns what a joint measures, or [ErrGone].
func (w *World) JointState(h JointHandle) (JointState, error) {
	j, err := find(w, &w.sim.Joints, h.ref)
	if err != nil {
		return JointState{}, err
	}
	from, to := w.sim.JointEnds(j, 0)
	state := JointState{Position: j.Position, Force: Vec(j.Reaction), From: Vec(from), To: Vec(to)}
	if j.Kind == rigid.Hinge {
		state.Position /= fmath.RadiansPerDegree
	}
	return state, nil
}

// givenJoint returns a joint without its bodies, which its attachment has.
func givenJoint(j *sim.Joint) *Joint { return j.Source.(*Joint) }

// findJoined checks the key bodies. It returns the base, which is nil for the world, and the body that moves on it.
func (w *World) findJoined(check checker, j *Joint) (base, body *rigid.Body) {
	count := len(j.Bodies) + len(j.Handles)
	switch {
	case len(j.Bodies) > 0 && len(j.Handles) > 0:
		check.fail("bodies", "cannot be given together with Handles; keep one")
		return nil, nil
	case count < 1 || count > 2:
		check.fail("bodies", "has %d entries; give two bodies, or one to join it to the world", count)
		return nil, nil
	}
	for i := range count {
		key := "bodies." + strconv.Itoa(i)
		var h BodyHandle
		var err error
		if len(j.Handles) > 0 {
			h = j.Handles[i]
		} else if h, err = w.FindBody(j.Bodies[i]); err != nil {
			check.fail(key, "%s", err.(*FieldError).Problem) //nolint:errorlint // FindBody has no other error.
			continue
		}
		found, err := find(w, &w.sim.Bodies, h.ref)
		if err != nil {
			check.fail(key, "is not in this world")
			continue
		}
		base, body = body, &found.Body
	}
	if base != nil && base == body {
		check.fail("bodies", "has the same body twice; give it once to join it to the world")
	}
	return base, body
}
