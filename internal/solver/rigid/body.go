package rigid

import (
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/convex"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/pose"
)

// Vec is a point or direction.
type Vec = fmath.Vec

// A Shape is the solid of a body, in the body's frame: about its centre of mass, and along the axes that it was given in. It never changes.
type Shape struct {
	Parts []convex.Hull
	// Center is where the centre of mass was given.
	Center Vec
	Volume float64
	// Gyration is the inertia over the mass.
	Gyration fmath.Matrix
	// Radius is how far it reaches from its centre of mass.
	Radius float64
	// Size is the length that its overlaps and its travel are judged by: the width of its thinnest part, within reason.
	Size float64

	inverseGyration fmath.Matrix
	widths          []float64 // Of the parts.
	lever           float64   // How far a turn by one radian can move its outline.
}

// NewShape returns the union of some parts, which it keeps. Its Volume is not positive if they have none.
func NewShape(parts []convex.Hull) *Shape {
	s := &Shape{Parts: parts}
	// Moments about a far origin would lose their digits, so the parts come near it first.
	s.recenter(parts[0].Center())
	moments := convex.MomentsOf(parts)
	s.Volume = moments.Volume
	if !(s.Volume > 0) {
		return s
	}
	offset := moments.First.Scale(1 / s.Volume)
	s.recenter(offset)
	s.Gyration = moments.Inertia.Scale(1 / s.Volume)
	s.Gyration.AddPoint(offset, -1)
	s.inverseGyration = s.Gyration.Inverse()
	for i := range parts {
		for _, corner := range parts[i].Corners {
			s.lever = max(s.lever, corner.Len())
			s.Radius = max(s.Radius, corner.Len()+parts[i].Radius)
		}
		s.widths = append(s.widths, parts[i].Width())
	}
	const mostSlender = 8
	s.Size = max(slices.Min(s.widths), s.Radius/mostSlender)
	return s
}

func (s *Shape) recenter(offset Vec) {
	s.Center = s.Center.Add(offset)
	for i := range s.Parts {
		s.Parts[i].Place(&s.Parts[i], &pose.Pose{Shift: offset.Neg()})
	}
}

// Distance returns how far a point in the body's frame is outside the nearest part, and the direction in which that grows.
func (s *Shape) Distance(p Vec) (distance float64, normal Vec) {
	distance = math.Inf(1)
	for i := range s.Parts {
		if own, outward := s.Parts[i].Distance(p); own < distance {
			distance, normal = own, outward
		}
	}
	return distance, normal
}

// Motion is where a body is, and how it moves.
type Motion struct {
	P    Vec             `key:"position"` // Of its centre of mass.
	Q    pose.Quaternion `key:"rotation"`
	V    Vec             `key:"velocity"`
	Spin Vec             `key:"spin"`
	// Turned is the integral of its spin.
	Turned Vec `key:"turned"`
}

// Frame returns what takes the body's frame to the world's.
func (m *Motion) Frame() pose.Pose { return m.Q.Pose(m.P) }

// VelocityAt returns the velocity of the body's point at an offset from its centre of mass.
func (m *Motion) VelocityAt(arm Vec) Vec { return m.V.Add(m.Spin.Cross(arm)) }

// Progress is what the solver changes about a body.
type Progress struct {
	Motion
	// Support and SupportTorque are the means of what its contacts and joints did to it in its last step.
	Support       Vec `key:"support"`
	SupportTorque Vec `key:"support_torque"`
	// Buoyancy is the Force that it had then.
	Buoyancy Vec `key:"buoyancy"`
	// Substeps is how many the loads on its island called for.
	Substeps int `key:"substeps"`
	// Substep is the seconds of its last, or 0 if it has taken none.
	Substep float64 `key:"substep"`
	// Pressing is the greatest force that it had on one ball, over that ball's mass and diameter.
	// It leaves out the part that was stopping the body, which is soon over.
	Pressing float64 `key:"pressing"`
}

// A Body is a rigid solid that everything pushes.
type Body struct {
	Serial  uint64
	Shape   *Shape
	Mass    float64
	Locked  bool // It never turns.
	Surface collide.Surface
	Only    motion.MaterialSet // The particles that it meets.

	Progress
	Forcing
}

// Forcing is what acts on a body from outside, all through a step.
type Forcing struct {
	// Without contacts, dv/dt = Acceleration + Force / mass - Drag × v.
	Acceleration   Vec
	Drag, SpinDrag float64
	// Force and Torque are those of liquids.
	Force, Torque Vec
}

// Gyration returns the body's inertia over its mass, on the world's axes.
func (b *Body) Gyration() fmath.Matrix { return turnMatrix(&b.Shape.Gyration, b.Q) }

// turnMatrix returns R m Rᵀ, for the rotation R of a quaternion.
func turnMatrix(m *fmath.Matrix, q pose.Quaternion) (turned fmath.Matrix) {
	at := q.Pose(Vec{})
	for axis := range turned {
		turned[axis] = at.Turn(m.Apply(at.Unturn(Vec{}.WithAxis(axis, 1))))
	}
	return turned
}

// AngularMomentum returns that about the body's centre of mass.
func (b *Body) AngularMomentum() Vec { return b.angularMomentumOf(&b.Motion) }

func (b *Body) angularMomentumOf(m *Motion) Vec {
	return m.Q.Turn(b.Shape.Gyration.Apply(m.Q.Inverse().Turn(m.Spin))).Scale(b.Mass)
}

// KineticEnergy includes rotation.
func (b *Body) KineticEnergy() float64 {
	return float64((float64(b.Mass*b.V.Dot(b.V)) + b.Spin.Dot(b.AngularMomentum())) / 2)
}

// ApplyImpulse gives the body some momentum, and some angular momentum about its centre of mass.
func (b *Body) ApplyImpulse(linear, angular Vec) {
	b.V = b.V.AddScaled(linear, 1/b.Mass)
	if !b.Locked {
		inverse := turnMatrix(&b.Shape.inverseGyration, b.Q)
		b.Spin = b.Spin.AddScaled(inverse.Apply(angular), 1/b.Mass)
	}
}

// Speed returns the most speed that any point of the body has.
func (b *Body) Speed() float64 { return b.V.Len() + float64(b.Spin.Len()*b.Shape.Radius) }

// Bounds returns a box round the body.
func (b *Body) Bounds() fmath.Box {
	at := b.Frame()
	box := fmath.EmptyBox()
	for i := range b.Shape.Parts {
		part := &b.Shape.Parts[i]
		own := fmath.EmptyBox()
		for _, corner := range part.Corners {
			own = own.Include(at.Apply(corner))
		}
		box = box.Union(own.Grow(part.Radius))
	}
	return box
}
