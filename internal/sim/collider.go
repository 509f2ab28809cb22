package sim

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/pose"
)

// FromParticle stands for the particle's own restitution or friction, in a wall's Surface.
const FromParticle = -1

// Collider is an obstacle.
type Collider struct {
	Source any

	Name string // One that has a name measures the force on it.
	Schedule
	Shape   *collide.Shape
	Offsets []fmath.Vec // Of its copies. The first is zero.
	Surface collide.Surface
	Traits  collide.Traits
	Only    motion.MaterialSet
	OnHit   []Action

	// These are for edges that wrap.
	images []fmath.Vec // The shifts to its images.
	period fmath.Vec   // That of space along the axes on which it has images, and otherwise 0.
	center fmath.Vec   // Of all its copies, as they were given.

	// The rest changes as the world runs.
	present       bool // It is there in the next step.
	target        target
	force, torque fmath.Vec
	joined        bool // It has joined the fixed walls that it touches, and has their skin.
	skin          collide.Skin
	cellsOwner    *cellsOwner // Of a grid that has been edited.
}

// Force returns the mean force on a named collider in the last step.
func (c *Collider) Force() fmath.Vec { return c.force }

// Torque returns the mean torque on a named collider in the last step, about its pivot.
func (c *Collider) Torque() fmath.Vec { return c.torque }

// pivotOf returns the point, in the frame of its shape, that the copy at an offset turns about.
func (c *Collider) pivotOf(offset fmath.Vec) fmath.Vec {
	if c.target.set {
		return c.target.to.Pivot
	}
	return c.Track.Pivot.Add(offset)
}

// Moves reports whether the collider has a motion, or has been moved by hand.
func (c *Collider) Moves() bool { return c.Track.Moves() || c.target.set }

// AddCollider adds a collider.
func (w *World) AddCollider(c Collider) Ref {
	ref := w.Colliders.add(Collider{}, w.generation())
	w.SetCollider(ref, c)
	return ref
}

// SetCollider replaces a collider that is there.
func (w *World) SetCollider(ref Ref, to Collider) {
	c := w.Colliders.Find(ref)
	w.colliderLeaves(ref.Serial, c)
	w.relist(ref.Serial, c, w.unlistCollider)
	*c = to
	c.findImages(w.Config.Space)
	c.present = w.IsDue(c)
	w.relist(ref.Serial, c, w.listCollider)
	w.colliderArrives(ref.Serial, c)
	w.reindex(ref.Serial)
}

// RemoveCollider removes a collider that is there.
func (w *World) RemoveCollider(ref Ref) {
	c := w.Colliders.Find(ref)
	w.colliderLeaves(ref.Serial, c)
	w.relist(ref.Serial, c, w.unlistCollider)
	w.Colliders.vacate(ref)
	w.reindex(ref.Serial)
}

// MoveCollider sets the pose that a collider without a track reaches in the next step.
func (w *World) MoveCollider(ref Ref, to PivotPose, jump bool) {
	c := w.Colliders.Find(ref)
	if jump || !c.target.set {
		w.colliderLeaves(ref.Serial, c)
	}
	if !c.target.set { // It leaves the fixed walls.
		w.reindex(ref.Serial)
	}
	w.tables.wallsPosed = false
	from := c.PoseOf(&w.State, fmath.Vec{}, 0)
	wasFixed := !c.target.set
	c.target.moveTo(w.Steps, to, jump)
	if wasFixed {
		c.findImages(w.Config.Space)
	}
	if jump {
		w.teleportRiders(ref.Serial, c, &from)
		w.colliderArrives(ref.Serial, c)
	}
}

// IsDue reports whether a collider's times have it there for the next step.
func (s *State) IsDue(c *Collider) bool { return c.Window.Holds(s.Time() + float64(s.Config.Step/2)) }

// colliderLeaves reports the place that a collider is about to vanish from.
func (w *World) colliderLeaves(serial uint64, c *Collider) {
	w.noteDeparture(serial, c)
	if c.present {
		w.reportCopies(c, c.Shape.Bounds(), false)
	}
}

// colliderArrives reports the place where a collider has appeared without sweeping.
func (w *World) colliderArrives(serial uint64, c *Collider) {
	w.noteArrival(serial, c)
	w.reportCopies(c, c.Shape.Bounds(), c.Shape.Solid())
}

// wallsChanged notes that walls for some materials have appeared or vanished in a box, without sweeping, and whether new ones are solid.
// Every edit of a collider or of a cell comes through here. Restore does not.
func (w *World) wallsChanged(box fmath.Box, only motion.MaterialSet, solid bool) {
	w.disturb(box, only)
	if !solid || w.Len() == 0 {
		return
	}
	if w.newSolids != (fmath.Box{}) {
		box = w.newSolids.Union(box)
	}
	w.newSolids = box
}

// trackOf returns the track of one copy over the next step, and the pose that it starts from.
func (c *Collider) trackOf(s *State, offset fmath.Vec) (pose.Track, pose.Pose) {
	if c.target.set {
		return c.target.track(s)
	}
	track := c.Track
	track.Pivot = track.Pivot.Add(offset)
	return track, pose.Pose{}
}

// PoseOf returns the pose that the copy at an offset had a part of a step ago.
func (c *Collider) PoseOf(s *State, offset fmath.Vec, lag float64) pose.Pose {
	track, base := c.trackOf(s, offset)
	if c.target.set && lag > 0 {
		track = pose.Track{}
		base = c.target.poseBefore(s.Steps, lag)
	}
	at := track.At(max(s.timeBefore(lag), c.Added))
	at = at.After(&base)
	return at.After(&pose.Pose{Shift: offset})
}

// ColliderRef returns the Ref of the collider that an event or a query names by its serial.
func (s *State) ColliderRef(serial uint64) Ref { return s.Colliders.refTo(serial, s.generation()) }

// sumColliderForces turns the impulses in the step's logs into the forces on colliders.
func (w *World) sumColliderForces() {
	totals := &w.engine.impulses
	totals.Reset()
	for _, log := range w.engine.logs {
		for i := range log.Impulses {
			total := totals.ImpulseOn(log.Impulses[i].Collider)
			for axis := range total.Sums {
				total.Sums[axis].Merge(&log.Impulses[i].Sums[axis])
			}
		}
	}
	for _, c := range w.watchedColliders() {
		c.force = fmath.Vec{}
		c.torque = fmath.Vec{}
	}
	for i := range totals.Impulses {
		total := &totals.Impulses[i]
		if c := w.Colliders.bySerial(total.Collider); c != nil {
			impulse, angular := total.Totals()
			if !c.Moves() { // It was logged about the origin.
				angular = angular.Sub(c.Track.Pivot.Cross(impulse))
			}
			c.torque = angular.Scale(1 / w.Config.Step)
			c.force = impulse.Scale(1 / w.Config.Step)
		}
	}
}
