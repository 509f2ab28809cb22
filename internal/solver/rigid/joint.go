package rigid

import (
	"math"

	"github.com/mote-engine/mote/internal/pose"
)

// JointKind is the one way that a joint leaves its bodies to move.
type JointKind uint8

// The kinds of Joint.
const (
	Hinge  JointKind = iota // They turn about an axis.
	Slider                  // They slide along one.
	Link                    // Two points keep their distance.
)

// A Joint ties a body to another, or to the world.
type Joint struct {
	Kind JointKind
	// Low and High limit the Position, and may be infinite.
	Low, High float64
	// A motor drives the Position at MotorSpeed, with a force or a torque of at most MotorLimit.
	MotorSpeed, MotorLimit float64
	// A link with a Stiffness is a spring with a ratio of Damping. One that is Slack only pulls.
	Stiffness, Damping float64
	Slack              bool
	// Strength is the force that breaks it, and may be infinite.
	Strength float64

	Attachment
	JointProgress
}

// An Attachment is where a joint holds its bodies.
type Attachment struct {
	// A is the serial of the base, or 0 for the world. B is that of the body that moves on it.
	A uint64 `key:"a"`
	B uint64 `key:"b"`
	// The anchors are in their bodies' frames, and the axis in the base's.
	AnchorA Vec `key:"anchor_a"`
	AnchorB Vec `key:"anchor_b"`
	Axis    Vec `key:"axis"`
	// Rest is how the second body was turned in the base's frame when they were joined.
	Rest   pose.Quaternion `key:"rest"`
	Length float64         `key:"length"` // Of a link.
}

// Attach returns the attachment of two points and an axis to two bodies, as they stand. The base is nil for the world.
func Attach(base, body *Body, onBase, onBody, axis Vec) Attachment {
	if base == nil {
		base = &Body{}
		base.Q.W = 1
	}
	undo := base.Q.Inverse()
	return Attachment{
		A: base.Serial, B: body.Serial,
		AnchorA: undo.Turn(onBase.Sub(base.P)), AnchorB: body.Q.Inverse().Turn(onBody.Sub(body.P)), Axis: undo.Turn(axis),
		Rest: undo.Times(body.Q), Length: onBody.Sub(onBase).Len(),
	}
}

// JointProgress is what the solver changes about a joint.
type JointProgress struct {
	// Position is how far it has gone since it was attached: a hinge's radians, a slider's travel, or a link's stretch.
	Position float64
	// Reaction is the force on the second body as the last step ended.
	Reaction Vec
	// Loads are the forces of its rows, which the next step starts from.
	Loads [rowCount]float64
	// BrokeAt is the seconds into the last step at which it broke, or 0.
	BrokeAt float64
}

// Energy returns what a spring has stored.
func (j *Joint) Energy() float64 {
	if j.Slack && j.Position < 0 {
		return 0
	}
	return float64(j.Stiffness * j.Position * j.Position / 2)
}

// A row is one equation of a joint: a length that depends on where the two bodies are, and its derivatives by their moves.
// Those by the base's moves have the opposite sign.
type row struct {
	value              float64
	linear             Vec
	angularA, angularB Vec
}

// A joint holds up to mostFixed rows at zero. One more, the free row, is its Position, on which the drive and the limits act.
const (
	mostFixed = 5
	// These are the places of the other impulses, after those of the fixed rows.
	driveRow, lowRow, highRow = mostFixed, mostFixed + 1, mostFixed + 2
	rowCount                  = mostFixed + 3
)

// rows is the equations of a joint at one instant.
type rows struct {
	fixed [mostFixed]row
	count int
	free  row
}

func (r *rows) fix(fixed row) {
	r.fixed[r.count] = fixed
	r.count++
}

// measure sets the rows for two motions of the joint's bodies. Its angles are multiplied by a length, so that all rows are alike.
func (c *jointConstraint) measure(r *rows, a, b *Motion, dims int) {
	armA, armB := a.Q.Turn(c.AnchorA), b.Q.Turn(c.AnchorB)
	offset := b.P.Add(armB).Add(c.shift).Sub(a.P.Add(armA))
	// A direction that turns with the base acts on it where the second anchor is.
	along := func(direction Vec) row {
		return row{offset.Dot(direction), direction, armA.Add(offset).Cross(direction), armB.Cross(direction)}
	}
	about := func(angle float64, axis Vec) row {
		axis = axis.Scale(c.size)
		return row{value: float64(angle * c.size), angularA: axis, angularB: axis}
	}
	r.count = 0
	if c.Kind == Link {
		direction, _ := offset.Unit()
		r.free = along(direction)
		r.free.value -= c.Length
		if c.Stiffness == 0 && !c.Slack {
			r.fix(r.free)
		}
		return
	}
	turn := a.Q.Inverse().Times(b.Q).Times(c.Rest.Inverse()) // Since they were attached, in the base's frame.
	first := c.Axis.Perpendicular()
	across := [...]Vec{first, c.Axis.Cross(first)}
	if c.Kind == Slider {
		r.free = along(a.Q.Turn(c.Axis))
		for _, direction := range across[:dims-1] {
			r.fix(along(a.Q.Turn(direction)))
		}
		for axis := 3 - dims*(dims-1)/2; axis < 3; axis++ {
			r.fix(about(math.Copysign(2, turn.W)*turn.V.Axis(axis), a.Q.Turn(Vec{}.WithAxis(axis, 1))))
		}
		return
	}
	r.free = about(twist(turn, c.Axis, c.Position), a.Q.Turn(c.Axis))
	for axis := range dims {
		r.fix(along(a.Q.Turn(Vec{}.WithAxis(axis, 1))))
	}
	own := turn.Turn(c.Axis)
	for _, direction := range across[:2*(dims-2)] {
		r.fix(about(own.Dot(direction), a.Q.Turn(own.Cross(direction))))
	}
}

// twist returns the angle of a turn about an axis, as near as possible to an earlier angle, so that whole turns count.
func twist(turn pose.Quaternion, axis Vec, earlier float64) float64 {
	rest := turn.Times(pose.Exp(axis.Scale(-earlier)))
	sine := float64(2 * rest.W * rest.V.Dot(axis))
	return earlier + float64(sine*(1+sine*sine/6))
}
