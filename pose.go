package mote

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/pose"
)

// Pose is where a collider, an emitter or an effect is put, from where it was given: a turn, then a shift.
// For one that was given at the origin, Offset is simply its position.
type Pose struct {
	_ struct{}

	// Offset is the shift.
	Offset Vec
	// Rotate is the turn, in degrees: about x, then y, then z. In 2D there is one angle, about z.
	Rotate Vec
	// Pivot is the point, as given, that it turns about. Without it, its centre; for an effect, its Origin.
	Pivot *Vec
	// Jump puts it there at once. A collider then sweeps nothing, and an emitter leaves no trail.
	Jump bool
}

func (p *Pose) compile(check checker, center fmath.Vec) placing {
	pivot := valueOr(p.Pivot, Vec(center))
	check.vec("offset", p.Offset)
	check.axial("rotate", p.Rotate)
	check.vec("pivot", pivot)
	return placing{p.Offset.inner(), p.Rotate.inner(), pivot.inner()}
}

// A placing is a Pose with its pivot filled in.
type placing struct{ offset, rotate, pivot fmath.Vec }

func (p *placing) pose() pose.Pose {
	at := pose.Turned(p.pivot, p.rotate)
	at.Shift = at.Shift.Add(p.offset)
	return at
}

// toward returns the placing that is a part of the way to another. Each angle goes the short way round.
func (p *placing) toward(to *placing, part float64) placing {
	if *p == *to {
		return *to
	}
	at := p.pose()
	offset, rotate := at.Apply(to.pivot).Sub(to.pivot), shortWay(p.rotate)
	return placing{offset.AddScaled(to.offset.Sub(offset), part), rotate.AddScaled(shortWay(to.rotate.Sub(rotate)), part), to.pivot}
}

// shortWay returns the same angles, within half a turn of 0.
func shortWay(degrees fmath.Vec) fmath.Vec {
	return fmath.Vec{X: math.Remainder(degrees.X, 360), Y: math.Remainder(degrees.Y, 360), Z: math.Remainder(degrees.Z, 360)}
}

// A drive is the last move that a part was asked to make.
type drive struct {
	on       bool
	step     int64 // in which it moves
	from, to placing
	before   placing // a step earlier than from; only drawing reads it
}

// aim sets where it will be after the step of that number.
func (d *drive) aim(step int64, to placing, jump bool) {
	switch {
	case jump:
		d.before, d.from = to, to
	case d.step == step-1:
		d.before, d.from = d.from, d.to
	case d.step != step:
		d.before, d.from = d.to, d.to
	}
	d.on, d.step, d.to = true, step, to
}

// movesIn reports whether it goes anywhere in the step of that number.
func (d *drive) movesIn(step int64) bool { return d.on && d.step == step && d.from != d.to }

// course returns its track over the next step, and the pose that it moves on from.
func (d *drive) course(w *World) (pose.Track, pose.Pose) {
	if !d.movesIn(w.steps) {
		return pose.Track{}, d.to.pose()
	}
	base, perSecond := d.from.pose(), 1/w.config.Step
	pivot := base.Apply(d.to.pivot)
	return pose.Track{
		Window: pose.Always(), Origin: w.Time(), Pivot: pivot,
		Velocity: d.to.pivot.Add(d.to.offset).Sub(pivot).Scale(perSecond), Spin: pose.Between(d.from.rotate, d.to.rotate).Scale(perSecond),
	}, base
}

// past returns its pose a part of a step before the step of that number.
func (d *drive) past(step int64, lag float64) pose.Pose {
	at := d.to
	switch d.step {
	case step:
		at = d.before.toward(&d.from, 1-lag)
	case step - 1:
		at = d.from.toward(&d.to, 1-lag)
	}
	return at.pose()
}
