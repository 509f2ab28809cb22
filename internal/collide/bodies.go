package collide

import (
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
)

// To particles, a rigid body is a kinematic collider whose track is set anew for each phase of a step.
// Its serial is above those of all colliders, so the bodies are the last of the walls' kinematics.

// BodySerials is added to a body's serial to give that of its walls.
const BodySerials = 1 << 38

// IsBody reports whether the piece is part of a rigid body.
func (c *Piece) IsBody() bool { return c.Collider > BodySerials }

// IsAwakeBody reports whether the piece is part of a body that a ball can push.
func (c *Piece) IsAwakeBody() bool { return c.kinematic != nil && c.kinematic.Awake }

// AnyColliderMoves is Moves without the bodies.
func (w *Walls) AnyColliderMoves() bool {
	return w.Moves() && w.kinematics[0].sources[0].Serial < BodySerials
}

// kinematicIndex is a tree over the boxes that the kinematic colliders sweep, if there are many.
type kinematicIndex struct {
	tree    BoxTree
	boxes   []fmath.Box
	current bool
}

// fewKinematics are searched one by one.
const fewKinematics = 12

func (w *Walls) indexKinematics() {
	index := &w.kinematicIndex
	index.boxes = index.boxes[:0]
	index.current = len(w.kinematics) > fewKinematics
	for i := 0; i < len(w.kinematics) && index.current; i++ {
		const far = 4 * fmath.Limit // The tree needs a centre, which a plane's box lacks.
		box := w.kinematics[i].swept
		index.boxes = append(index.boxes, fmath.Box{Min: box.Min.Max(fmath.Splat(-far)), Max: box.Max.Min(fmath.Splat(far))})
	}
	index.tree.Build(index.boxes)
}

// kinematicRoom is room on the stack for the kinematic colliders that one query finds.
type kinematicRoom [fewKinematics]*Kinematic

// kinematicsNear returns, in order, at least the kinematic colliders that sweep into a box.
func (w *Walls) kinematicsNear(box *fmath.Box, room *kinematicRoom) []*Kinematic {
	if !w.kinematicIndex.current {
		return w.kinematics
	}
	var few [len(room)]int32
	found := few[:0]
	fits := w.kinematicIndex.tree.nodes.overlapping(0, box, func(item int32) bool {
		if len(found) == len(few) {
			return false
		}
		found = append(found, item)
		return true
	})
	if !fits {
		return w.kinematics
	}
	slices.Sort(found)
	for i, item := range found {
		room[i] = w.kinematics[item]
	}
	return room[:len(found)]
}

// sees reports whether the view has a kinematic collider, and that sweeps into a box.
func (v *View) sees(m *Kinematic, box *fmath.Box) bool {
	return m.swept.Overlaps(box) && (!v.SkipsAwakeBodies || !m.Awake)
}
