package mote

import (
	"iter"
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/pose"
)

// Pose is where [World.MoveCollider] takes a collider, from where it was given: a turn, then a shift.
type Pose struct {
	// Offset is the shift.
	Offset Vec
	// Rotate is the turn, in degrees: about x, then y, then z. In 2D there is one angle, about z.
	Rotate Vec
	// Pivot is the point of the collider, as given, that it turns about. Without it, its centre.
	Pivot *Vec
}

// A drive is the last move that MoveCollider asked for.
type drive struct {
	on       bool
	step     int64 // in which it moves
	from, to placing
}

// A placing is a Pose with its pivot filled in.
type placing struct{ offset, rotate, pivot fmath.Vec }

func (p *placing) pose() pose.Pose {
	at := pose.Turned(p.pivot, p.rotate)
	at.Shift = at.Shift.Add(p.offset)
	return at
}

// MoveCollider sweeps a collider to a pose during the next step, at a steady velocity and by the
// shortest turn. It strikes and drags particles on the way, and then rests until it is moved again.
// The copies of a repeated collider move as one. A collider that has a [Motion] cannot be moved.
func (w *World) MoveCollider(h ColliderHandle, to Pose) error {
	i, err := w.colliders.find(w, h.ref)
	if err != nil {
		return err
	}
	c, check := &w.colliders.entries[i].value, w.checker()
	pivot := valueOr(to.Pivot, Vec(middle(c.shape)))
	check.vec("offset", to.Offset)
	check.axial("rotate", to.Rotate)
	check.vec("pivot", pivot)
	if c.track.Moves() {
		check.fail("motion", "moves this collider already; remove it to move the collider by hand")
	}
	if err := check.err(); err != nil {
		return err
	}
	if c.drive.step != w.steps {
		c.drive.from = c.drive.to
	}
	w.staleWalls, w.tables.wallsReady = w.staleWalls || !c.drive.on, false
	c.drive.on, c.drive.step, c.drive.to = true, w.steps, placing{to.Offset.inner(), to.Rotate.inner(), pivot.inner()}
	return nil
}

// course returns the track of a copy over the next step, and the pose that it moves on from.
func (c *collider) course(w *World, offset fmath.Vec) (pose.Track, pose.Pose) {
	d := &c.drive
	switch {
	case !d.on:
		track := c.track
		track.Pivot = track.Pivot.Add(offset)
		return track, pose.Pose{}
	case d.step != w.steps:
		return pose.Track{}, d.to.pose()
	}
	base, perSecond := d.from.pose(), 1/w.config.Step
	pivot := base.Apply(d.to.pivot)
	return pose.Track{
		Window: pose.Always(), Origin: w.Time(), Pivot: pivot,
		Velocity: d.to.pivot.Add(d.to.offset).Sub(pivot).Scale(perSecond), Spin: pose.Between(d.from.rotate, d.to.rotate).Scale(perSecond),
	}, base
}

// poses yields the moves that take its shape to where each copy is now.
func (c *collider) poses(w *World) iter.Seq[pose.Pose] {
	return func(yield func(pose.Pose) bool) {
		for _, offset := range c.offsets {
			track, base := c.course(w, offset)
			at := track.At(w.Time())
			at = at.After(&base)
			if !yield(at.After(&pose.Pose{Shift: offset})) {
				return
			}
		}
	}
}

// presentAt reports whether it is there for the next step.
func (c *collider) presentAt(w *World) bool {
	return c.window.Holds(w.Time() + float64(w.config.Step/2))
}

// maxTurnsPerStep bounds the work of sweeping a collider that spins or oscillates.
const maxTurnsPerStep = 4

// trackable complains of a motion that is too quick to follow.
func (c checker) trackable(k *pose.Track, step float64) {
	most := maxTurnsPerStep * 2 * math.Pi / step
	if k.Spin.Len() > most {
		c.fail("motion.spin", "is more than %d turns in a step; slow it, or shorten the step", maxTurnsPerStep)
	}
	if k.Frequency() > most {
		c.fail("motion.oscillate.period", "makes more than %d swings in a step; lengthen it, or shorten the step", maxTurnsPerStep)
	}
}

// Transform is a rigid move. It takes the point (x, y, z) to Origin + x Axes[0] + y Axes[1] + z Axes[2].
type Transform struct {
	Origin Vec
	Axes   [3]Vec
}

// Apply returns where the move takes a point.
func (t Transform) Apply(p Vec) Vec {
	return t.Origin.Add(t.Axes[0].Scale(p.X)).Add(t.Axes[1].Scale(p.Y)).Add(t.Axes[2].Scale(p.Z))
}

// ColliderTransforms yields the moves that take a collider's shape to where it is now, for drawing:
// one for each copy, and none while it is absent or once it is gone.
func (w *World) ColliderTransforms(h ColliderHandle) iter.Seq[Transform] {
	return func(yield func(Transform) bool) {
		i, err := w.colliders.find(w, h.ref)
		if err != nil || !w.colliders.entries[i].value.presentAt(w) {
			return
		}
		c := w.colliders.entries[i].value
		for at := range c.poses(w) {
			t := Transform{Origin: Vec(at.Shift)}
			for axis := range t.Axes {
				t.Axes[axis] = Vec(at.Turn(fmath.Vec{}.WithAxis(axis, 1)))
			}
			if !yield(t) {
				return
			}
		}
	}
}
