package sim

import (
	"iter"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/pose"
	"github.com/mote-engine/mote/internal/solver/rigid"
)

// Body is a rigid body.
type Body struct {
	Source any

	Name string
	// Shapes are where they were given.
	Shapes       []*collide.Shape
	GravityScale float64
	OwnDrag      float64
	OnHit        []Action

	rigid.Body
	Asleep bool
	// peak is the greatest speed that it has had since the last search for islands at rest.
	peak float64
	// zones are the serials of those that its centre is in. The slice is replaced, never changed.
	zones []uint64
	// before is its motion as the last step began. Only drawing, and the step under way, read it.
	before rigid.Motion
}

// bodyState is the part of the State that bodies add.
type bodyState struct {
	Bodies Registry[Body]
	Joints Registry[Joint]
	// bodyContacts is the rigid solver's warm start, for the bodies that are awake.
	bodyContacts []rigid.Cached
}

// wallSerial returns the serial that the body has among the walls.
func (b *Body) wallSerial() uint64 { return collide.BodySerials + b.Serial }

// bodyOfWall returns the body that a serial among the walls stands for, or nil.
func (s *State) bodyOfWall(serial uint64) *Body {
	if serial <= collide.BodySerials {
		return nil
	}
	return s.Bodies.bySerial(serial - collide.BodySerials)
}

// BodyRef returns the Ref of the body that an event or a query names by its serial.
func (s *State) BodyRef(serial uint64) Ref { return s.Bodies.refTo(serial, s.generation()) }

// Pose returns what takes the body's shapes from where they were given to where they are.
func (b *Body) Pose() pose.Pose { return b.poseAt(b.P, b.Q) }

func (b *Body) poseAt(p fmath.Vec, q pose.Quaternion) pose.Pose {
	return q.Pose(p.Sub(q.Turn(b.Shape.Center)))
}

// PoseBefore is Pose a part of a step ago.
func (b *Body) PoseBefore(s *State, lag float64) pose.Pose {
	if lag == 0 || b.Asleep {
		return b.Pose()
	}
	back := s.Config.Space.Nearest(b.before.P.Sub(b.P))
	turn := b.before.Q.Times(b.Q.Inverse()).Log()
	return b.poseAt(b.P.AddScaled(back, lag), pose.Exp(turn.Scale(lag)).Times(b.Q))
}

// PlacedBodies yields each body with the pose that it had a part of a step ago, and again for each of its images that comes in at an edge that wraps.
// It changes nothing in the State, and the loop must not either.
func (s *State) PlacedBodies(lag float64) iter.Seq2[*Body, pose.Pose] {
	return func(yield func(*Body, pose.Pose) bool) {
		for b := range s.Bodies.values() {
			at := b.PoseBefore(s, lag)
			center := at.Apply(b.Shape.Center)
			for shift := range s.Config.Space.ImagesOf(fmath.Box{Min: center, Max: center}.Grow(b.Shape.Radius)) {
				image := at
				image.Shift = at.Shift.Add(shift)
				if !yield(b, image) {
					return
				}
			}
		}
	}
}

// AddBody adds a body, which has its first Motion.
func (w *World) AddBody(added Body) Ref {
	ref := w.Bodies.add(added, w.generation())
	b := w.Bodies.Find(ref)
	b.Serial = ref.Serial
	w.bodyArrives(b)
	w.reindexBody(b)
	return ref
}

// SetBody replaces a body. The new shapes take the move that the old ones have made, and its joints stay where they hold it.
func (w *World) SetBody(b *Body, to Body) {
	w.disturbBody(b)
	w.reindexBody(b)
	shift := to.Shape.Center.Sub(b.Shape.Center)
	for j := range w.Joints.values() {
		if j.A == b.Serial {
			j.AnchorA = j.AnchorA.Sub(shift)
		} else if j.B == b.Serial {
			j.AnchorB = j.AnchorB.Sub(shift)
		}
	}
	to.Serial = b.Serial
	to.Progress = b.Progress
	to.Asleep = b.Asleep
	to.zones = b.zones
	to.V = b.VelocityAt(b.Q.Turn(shift))
	to.P = b.P.Add(b.Q.Turn(shift))
	if to.Locked {
		to.Spin = fmath.Vec{}
	}
	*b = to
	w.bodyArrives(b)
	w.reindexBody(b)
}

// RemoveBody removes a body that is there, and its joints.
func (w *World) RemoveBody(ref Ref) {
	b := w.Bodies.Find(ref)
	w.disturbBody(b)
	w.reindexBody(b)
	for _, e := range slices.Backward(w.Joints.Entries) {
		if e.Value.A == b.Serial || e.Value.B == b.Serial {
			w.RemoveJoint(e.Ref)
		}
	}
	w.unpinFromBody(b.Serial)
	w.Bodies.vacate(ref)
}

// MoveBody puts a body in a pose at once, with all that rides it.
func (w *World) MoveBody(b *Body, to *PivotPose) {
	w.disturbBody(b)
	move := carrierMove{from: b.Pose(), center: b.P, period: w.Config.Space.Period}
	turn := pose.QuaternionOf(to.Rotate)
	b.P = w.Config.Space.Wrapped(to.Apply(b.Shape.Center))
	b.Q = turn
	b.Turned = turn.Log()
	if w.Config.Dims == 2 {
		b.Turned = to.Rotate.Scale(fmath.RadiansPerDegree)
	}
	move.to = b.Pose()
	w.moveRiders(b.wallSerial(), &move)
	w.movePinned(b)
	w.bodyArrives(b)
}

// SetBodyVelocity changes how a body moves.
func (w *World) SetBodyVelocity(b *Body, v, spin fmath.Vec) {
	if v != b.V || spin != b.Spin {
		w.disturbBody(b)
	}
	b.V, b.Spin = v, spin
}

// disturbBody wakes a body that is about to change, and all that sleeps near it, as the next step begins.
func (w *World) disturbBody(b *Body) {
	w.tables.bodiesPosed = false
	b.peak = particles.NoPeak
	w.disturb(b.Bounds(), nil)
}

// bodyArrives notes that a body has appeared where it is, without sweeping.
func (w *World) bodyArrives(b *Body) {
	b.before = b.Motion
	w.disturbBody(b)
	if w.Len() > 0 {
		w.addArrival(b.wallSerial())
	}
	for shift := range w.Config.Space.ImagesOf(b.Bounds()) {
		w.wallsChanged(b.Bounds().Shift(shift), b.Only, true)
	}
}

// reindexBody has the walls and the tables take a body in again, or drop it.
func (w *World) reindexBody(b *Body) {
	t := &w.tables
	t.current = t.current && len(b.OnHit) == 0 && !slices.Contains(t.withNames, b.Name) && len(t.field.Materials) > len(w.Materials)
	w.reindex(b.wallSerial())
}

// appendSolids appends the body's shapes, and their images.
func (b *Body) appendSolids(solids []collide.Solid, space *collide.Space) []collide.Solid {
	for shift := range space.ImagesOf(b.Bounds()) {
		at := b.poseAt(b.P.Add(shift), b.Q)
		for _, shape := range b.Shapes {
			solids = append(solids, collide.Solid{Serial: b.wallSerial(), Shape: shape, Pose: at, Only: b.Only})
		}
	}
	return solids
}

// BodiesAt appends the serials of the bodies that a ball would overlap or lie inside, in order.
func (s *State) BodiesAt(serials []uint64, center fmath.Vec, radius float64) []uint64 {
	for b := range s.Bodies.values() {
		offset := s.Config.Space.Nearest(center.Sub(b.P))
		if offset.Len() > b.Shape.Radius+radius {
			continue
		}
		if distance, _ := b.Shape.Distance(b.Q.Inverse().Turn(offset)); distance <= radius {
			serials = append(serials, b.Serial)
		}
	}
	return serials
}
