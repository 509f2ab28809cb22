package mote

import (
	"cmp"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/pose"
)

// BodyState is where a body is, and how it moves.
type BodyState struct {
	_ struct{}

	// Position is its centre of mass.
	Position Vec
	// Velocity is that of its centre of mass.
	Velocity Vec
	// Angle is the degrees that it has turned since it was added, not wrapped. In 2D it is about z, so it turns +x toward +y.
	// In 3D it is the length of the sum of its turns, with the sign of its greatest part. That is its angle if it has kept to one axis.
	Angle float64
	// Quaternion is its turn since it was added, as w, x, y and z.
	Quaternion [4]float64
	// Spin is in radians per second about each axis.
	Spin Vec
	// Mass is its mass, whether that or a density was given.
	Mass float64
	// Support is the mean force that its contacts and joints had on it in its last step. It points up for a character that stands.
	Support Vec
	// Buoyancy is the mean force that liquids had on it then, their drag included. It is zero unless it swims.
	Buoyancy Vec
	// Asleep is whether it is at rest, and costs a step nothing.
	Asleep bool
}

// BodyState returns where a body is and how it moves, or [ErrGone].
func (w *World) BodyState(h BodyHandle) (BodyState, error) {
	b, err := find(w, &w.sim.Bodies, h.ref)
	if err != nil {
		return BodyState{}, err
	}
	greatest := slices.MaxFunc([]float64{b.Turned.X, b.Turned.Y, b.Turned.Z}, func(a, b float64) int { return cmp.Compare(math.Abs(a), math.Abs(b)) })
	angle := math.Copysign(b.Turned.Len(), greatest)
	return BodyState{
		Position: Vec(b.P), Velocity: Vec(b.V), Angle: angle / fmath.RadiansPerDegree, Quaternion: [4]float64{b.Q.W, b.Q.V.X, b.Q.V.Y, b.Q.V.Z},
		Spin: Vec(b.Spin), Mass: b.Mass, Support: Vec(b.Support), Buoyancy: Vec(b.Buoyancy), Asleep: b.Asleep,
	}, nil
}

// BodyTransform returns the move that takes a body's shapes from where they were given to where they are, for drawing; or [ErrGone].
func (w *World) BodyTransform(h BodyHandle) (Transform, error) { return w.bodyTransform(h, 0) }

// InterpolatedBodyTransform is [World.BodyTransform] at [World.InterpolatedTime].
func (w *World) InterpolatedBodyTransform(h BodyHandle) (Transform, error) {
	return w.bodyTransform(h, w.sim.Lag())
}

func (w *World) bodyTransform(h BodyHandle, lag float64) (Transform, error) {
	b, err := find(w, &w.sim.Bodies, h.ref)
	if err != nil {
		return Transform{}, err
	}
	return transformOf(new(b.PoseBefore(&w.sim.State, lag))), nil
}

func transformOf(at *pose.Pose) Transform {
	t := Transform{Origin: Vec(at.Shift)}
	for axis := range t.Axes {
		t.Axes[axis] = Vec(at.Turn(fmath.Vec{}.WithAxis(axis, 1)))
	}
	return t
}

// SetBodyVelocity sets the velocity of a body's centre of mass, and its spin. One that has LockRotation takes no spin.
func (w *World) SetBodyVelocity(h BodyHandle, velocity, spin Vec) error {
	b, err := findToChange(w, &w.sim.Bodies, h.ref)
	if err != nil {
		return err
	}
	check := w.checker()
	check.vec("velocity", velocity)
	if check.axial("spin", spin) && b.Locked && spin != (Vec{}) {
		check.fail("spin", "cannot be given to a body with lock_rotation; give zero")
	}
	if err := check.err(); err != nil {
		return err
	}
	w.sim.SetBodyVelocity(b, velocity.inner(), spin.inner())
	return nil
}

// ApplyBodyImpulse gives a body some momentum at a point of the world. Unless that is its centre of mass, it also turns it.
// For a steady force, give the force × the step before each step, as in [World.AdvanceWith].
func (w *World) ApplyBodyImpulse(h BodyHandle, impulse, at Vec) error {
	b, err := findToChange(w, &w.sim.Bodies, h.ref)
	if err != nil {
		return err
	}
	check := w.checker()
	struck := b.Body
	if okImpulse, okAt := check.vec("impulse", impulse), check.vec("at", at); okImpulse && okAt {
		arm := w.sim.Config.Space.Nearest(at.inner().Sub(b.P))
		struck.ApplyImpulse(impulse.inner(), arm.Cross(impulse.inner()))
	}
	if !struck.V.InRange() || !struck.Spin.InRange() {
		check.fail("impulse", "would give the body a speed or a spin above %g; give less", maxMagnitude)
	}
	if err := check.err(); err != nil {
		return err
	}
	w.sim.SetBodyVelocity(b, struck.V, struck.Spin)
	return nil
}

// MoveBody puts a body in a pose at once, as if [Pose.Jump] were set. Its pivot is its centre of mass, unless the pose has one.
// It keeps its velocity. To push things on the way, use [World.SetBodyVelocity] instead.
func (w *World) MoveBody(h BodyHandle, to Pose) error {
	b, err := findToChange(w, &w.sim.Bodies, h.ref)
	if err != nil {
		return err
	}
	check := w.checker()
	target := to.compile(check, b.Shape.Center)
	if space := w.sim.Config.Space; check.err() == nil {
		if center := target.Apply(b.Shape.Center); !center.InRange() || !space.Holds(space.Wrapped(center)) {
			check.fail("", "puts the body's centre of mass outside the bounds; keep it inside")
		}
	}
	if err := check.err(); err != nil {
		return err
	}
	w.sim.MoveBody(b, &target)
	return nil
}

// BodiesAt returns the bodies that a ball would overlap or lie inside, in the order they were added.
// With a radius of 0, those are the ones that hold the point. It takes one pass over the bodies.
func (w *World) BodiesAt(center Vec, radius float64) ([]BodyHandle, error) {
	check := w.checker()
	check.vec("center", center)
	check.nonNegative("radius", radius)
	if err := check.err(); err != nil {
		return nil, err
	}
	var handles []BodyHandle
	for _, serial := range w.sim.BodiesAt(nil, center.inner(), radius) {
		handles = append(handles, w.bodyHandle(serial))
	}
	return handles, nil
}

// BodyHit is an impact of a body on another, on a collider or on the bounds. Lasting contact makes none.
// [World.Hits] has those of particles on bodies.
type BodyHit struct {
	_ struct{}

	// Time is in seconds since the world began.
	Time float64
	// Body is the one that was hit; of two, the one that was added first.
	Body BodyHandle
	// Other is the second body, if there is one.
	Other BodyHandle
	// Collider is the collider that was hit. It is zero for the bounds and for bodies.
	Collider ColliderHandle
	// Point is where they touched.
	Point Vec
	// Normal is the unit direction in which Body was pushed.
	Normal Vec
	// Speed is how fast they were closing along the normal.
	Speed float64
	// Impulse is the momentum that Body would gain along the normal, if nothing else touched the two.
	Impulse float64
}

// BodyHits returns the impacts of bodies in every step of the last [World.Step] or [World.Advance], in order of time.
// The slice is valid until the next.
func (w *World) BodyHits() []BodyHit {
	v := &w.events
	for _, h := range w.sim.Events.BodyHits[len(v.bodyHits):] {
		hit := BodyHit{Time: h.Time, Body: w.bodyHandle(h.Body), Point: Vec(h.Point), Normal: Vec(h.Normal), Speed: h.Speed, Impulse: h.Impulse}
		if h.Wall {
			hit.Collider = w.colliderHandle(h.Other)
		} else {
			hit.Other = w.bodyHandle(h.Other)
		}
		v.bodyHits = append(v.bodyHits, hit)
	}
	slices.SortStableFunc(v.bodyHits, func(a, b BodyHit) int { return cmp.Compare(a.Time, b.Time) })
	return v.bodyHits
}
