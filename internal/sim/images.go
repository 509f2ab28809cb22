package sim

import (
	"iter"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/pose"
)

// Where edges wrap, a collider has periodic images, as in any molecular dynamics code. The walls hold them as more copies.
// A fixed collider has those that a ball inside the bounds can touch. One that moves is brought back within the bounds,
// and has an image on each side. Along an axis on which it is longer than the period, it covers both edges as it is, and has none.

// findImages fills in the shifts to a collider's images, and what they follow from.
func (c *Collider) findImages(space *collide.Space) {
	const rounding = 1 + 0x1p-20
	c.period = fmath.Vec{}
	c.images = nil
	if !space.Wraps() || c.Shape.Kind == collide.Plane {
		return
	}
	var offsets fmath.Box
	for _, offset := range c.Offsets {
		offsets = offsets.Include(offset)
	}
	box := c.Shape.Bounds()
	box = fmath.Box{Min: box.Min.Add(offsets.Min), Max: box.Max.Add(offsets.Max)}
	c.center = box.Center()
	var lo, hi [3]float64
	for axis := range 3 {
		if period := space.Period.Axis(axis); period > 0 && box.Size().Axis(axis) <= period*rounding {
			c.period = c.period.WithAxis(axis, period)
			lo[axis], hi[axis] = -1, 1
		}
	}
	reached := space.Box.Grow(space.LargestRadius())
	for shift := range collide.Images(c.period, lo, hi) {
		if image := box.Shift(shift); c.Moves() || space.Box.Overlaps(&box) && reached.Overlaps(&image) {
			c.images = append(c.images, shift)
		}
	}
}

// imageShift returns what takes a collider to the image of some number, a part of a step ago. The first is the collider itself.
func (c *Collider) imageShift(s *State, image int, lag float64) (shift fmath.Vec) {
	if image > 0 {
		shift = c.images[image-1]
	}
	if c.period == (fmath.Vec{}) || !c.Moves() {
		return shift
	}
	at := c.PoseOf(s, fmath.Vec{}, lag)
	center := at.Apply(c.center)
	if c.Track.Turns() && len(c.Offsets) > 1 { // Each copy spins about its own pivot.
		center = c.center.Add(at.Apply(c.Track.Pivot).Sub(c.Track.Pivot))
	}
	back := s.Config.Space.Wrapped(center).Sub(center)
	for axis := range 3 {
		if c.period.Axis(axis) != 0 {
			shift = shift.WithAxis(axis, shift.Axis(axis)+back.Axis(axis))
		}
	}
	return shift
}

// poses yields the pose that each copy and image of a collider had a part of a step ago, and whether it is an image.
func (c *Collider) poses(s *State, lag float64) iter.Seq2[pose.Pose, bool] {
	return func(yield func(pose.Pose, bool) bool) {
		for image := range 1 + len(c.images) {
			shift := c.imageShift(s, image, lag)
			for _, offset := range c.Offsets {
				at := c.PoseOf(s, offset, lag)
				at.Shift = at.Shift.Add(shift)
				if !yield(at, image > 0) {
					return
				}
			}
		}
	}
}

// VisiblePoses yields the pose that each copy of a collider had a part of a step ago, and those of its images that reach inside the bounds.
func (c *Collider) VisiblePoses(s *State, lag float64) iter.Seq[pose.Pose] {
	return func(yield func(pose.Pose) bool) {
		var inside, bounds fmath.Box
		if len(c.images) > 0 {
			inside = s.Config.Space.Box.Grow(float64(-0x1p-20 * c.period.Len()))
			bounds = c.Shape.Bounds()
		}
		for at, isImage := range c.poses(s, lag) {
			if (!isImage || new(at.Around(bounds)).Overlaps(&inside)) && !yield(at) {
				return
			}
		}
	}
}
