package sim

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/pose"
)

// A Schedule is when a part of the world is there, and how it moves by itself.
type Schedule struct {
	Added  float64 // The time from which its own times count.
	Window pose.Window
	Track  pose.Track
}

// A PivotPose is a pose as users give it: a turn about a pivot by Euler angles in degrees, and then a shift.
type PivotPose struct {
	Offset fmath.Vec `key:"offset"`
	Rotate fmath.Vec `key:"rotate"`
	Pivot  fmath.Vec `key:"pivot"`
}

func (p *PivotPose) pose() pose.Pose {
	at := pose.Turned(p.Pivot, p.Rotate)
	at.Shift = at.Shift.Add(p.Offset)
	return at
}

// Apply returns where the pose takes a point.
func (p *PivotPose) Apply(point fmath.Vec) fmath.Vec {
	at := p.pose()
	return at.Apply(point)
}

// toward returns the pose that is a part of the way to another. Each angle goes the short way round.
func (p *PivotPose) toward(to *PivotPose, part float64) PivotPose {
	if *p == *to {
		return *to
	}
	at := p.pose()
	offset := at.Apply(to.Pivot).Sub(to.Pivot)
	rotate := shortWay(p.Rotate)
	return PivotPose{
		Offset: offset.AddScaled(to.Offset.Sub(offset), part),
		Rotate: rotate.AddScaled(shortWay(to.Rotate.Sub(rotate)), part),
		Pivot:  to.Pivot,
	}
}

// shortWay returns the same angles, within half a turn of 0.
func shortWay(degrees fmath.Vec) fmath.Vec {
	return fmath.Vec{X: math.Remainder(degrees.X, 360), Y: math.Remainder(degrees.Y, 360), Z: math.Remainder(degrees.Z, 360)}
}

// A target is the last move that the user asked of a part, as for a kinematic body.
type target struct {
	set      bool  // The part has been moved at least once.
	step     int64 // The number of the step in which it moves.
	from, to PivotPose
	previous PivotPose // The pose a step before from. Only drawing reads it.
	// frameStart is the pose that it had been given when the last Advance ended. That instant lies within the step.
	frameStart PivotPose
}

// moveTo sets where the part will be after the step of that number.
func (t *target) moveTo(step int64, to PivotPose, jump bool) {
	switch {
	case jump:
		t.previous = to
		t.from = to
	case t.step == step-1:
		t.previous = t.from
		t.from = t.to
	case t.step != step:
		t.previous = t.to
		t.from = t.to
	}
	if jump || t.step != step {
		t.frameStart = t.from
	}
	t.set = true
	t.step = step
	t.to = to
}

// movesIn reports whether the part goes anywhere in the step of that number.
func (t *target) movesIn(step int64) bool { return t.set && t.step == step && t.from != t.to }

// isUnderWay reports whether the part goes anywhere in a frame that begins within the step of that number.
func (t *target) isUnderWay(step int64) bool {
	return t.set && t.step == step && (t.from != t.to || t.frameStart != t.to)
}

// track returns the part's track over the next step, and the pose that it starts from.
func (t *target) track(s *State) (pose.Track, pose.Pose) {
	if !t.movesIn(s.Steps) {
		return pose.Track{}, t.to.pose()
	}
	start := t.from.pose()
	pivot := start.Apply(t.to.Pivot)
	perSecond := 1 / s.Config.Step
	return pose.Track{
		Window: pose.Always(), Origin: s.Time(), Pivot: pivot,
		Velocity: t.to.Pivot.Add(t.to.Offset).Sub(pivot).Scale(perSecond),
		Spin:     pose.Between(t.from.Rotate, t.to.Rotate).Scale(perSecond),
	}, start
}

// poseBefore returns the pose a part of a step before the step of that number.
func (t *target) poseBefore(step int64, lag float64) pose.Pose {
	at := t.to
	switch t.step {
	case step:
		at = t.previous.toward(&t.from, 1-lag)
	case step - 1:
		at = t.from.toward(&t.to, 1-lag)
	}
	return at.pose()
}
