package mote

import (
	"iter"
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/pose"
)

// MoveCollider sweeps a collider to a pose during the next [World.Step], or evenly over the steps of the
// next [World.Advance], by the shortest turn. It strikes and drags particles on the way, and then rests until
// it is moved again. The copies of a repeated collider move as one. One that has a [Motion] cannot be moved.
func (w *World) MoveCollider(h ColliderHandle, to Pose) error {
	c, err := w.colliders.edit(w, h.ref)
	if err != nil {
		return err
	}
	check := w.checker()
	target := to.compile(check, middle(c.shape))
	if c.track.Moves() {
		check.fail("motion", "moves this collider already; remove it to move the collider by hand")
	}
	if err := check.err(); err != nil {
		return err
	}
	w.staleWalls, w.tables.wallsReady = w.staleWalls || !c.drive.on, false
	if c.drive.aim(w.steps, target, to.Jump); to.Jump {
		w.cover(c)
	}
	return nil
}

// course returns the track of a copy over the next step, and the pose that it moves on from.
func (c *collider) course(w *World, offset fmath.Vec) (pose.Track, pose.Pose) {
	if c.drive.on {
		return c.drive.course(w)
	}
	track := c.track
	track.Pivot = track.Pivot.Add(offset)
	return track, pose.Pose{}
}

// poses yields the moves that take its shape to where each copy was a part of a step ago.
func (c *collider) poses(w *World, lag float64) iter.Seq[pose.Pose] {
	return func(yield func(pose.Pose) bool) {
		for _, offset := range c.offsets {
			track, base := c.course(w, offset)
			if c.drive.on && lag > 0 {
				track, base = pose.Track{}, c.drive.past(w.steps, lag)
			}
			at := track.At(max(w.timeLess(lag), c.added))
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

// Transform is a rigid move as a matrix, for drawing. It takes the point (x, y, z) to Origin + x Axes[0] + y Axes[1] + z Axes[2].
type Transform struct {
	// Origin is where it takes the origin.
	Origin Vec
	// Axes are where it turns x, y and z.
	Axes [3]Vec
}

// Apply returns where the move takes a point.
func (t Transform) Apply(p Vec) Vec {
	return t.Origin.Add(t.Axes[0].Scale(p.X)).Add(t.Axes[1].Scale(p.Y)).Add(t.Axes[2].Scale(p.Z))
}

// ColliderTransforms yields the moves that take a collider's shape to where it is now, for drawing:
// one for each copy, and none while it is absent or once it is gone.
func (w *World) ColliderTransforms(h ColliderHandle) iter.Seq[Transform] { return w.transforms(h, 0) }

func (w *World) transforms(h ColliderHandle, lag float64) iter.Seq[Transform] {
	return func(yield func(Transform) bool) {
		i, err := w.colliders.find(w, h.ref)
		if err != nil || !w.colliders.entries[i].value.presentAt(w) {
			return
		}
		c := w.colliders.entries[i].value
		for at := range c.poses(w, lag) {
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
