package mote

import (
	"math"
	"slices"
	"strconv"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/pose"
)

// Motion moves a collider, an emitter, a force or a zone. Outside its own times, it holds its pose.
type Motion struct {
	_ struct{}

	// Velocity is a steady drift.
	Velocity Vec `key:"velocity"`
	// Spin is in radians per second about each axis. In 2D there is one number, about z.
	Spin Vec `key:"spin,axial"`
	// Pivot is the point that it spins about. Without it, its own centre.
	Pivot *Vec `key:"pivot"`
	// Oscillate swings it to and fro.
	Oscillate Oscillation `key:"oscillate"`
	// Start is when it begins to move, in seconds.
	Start float64 `key:"start" default:"0"`
	// Stop is when it comes to rest, in seconds. Without it, never.
	Stop *float64 `key:"stop"`
}

// Oscillation is the offset amplitude × sin(2π seconds / period).
type Oscillation struct {
	_ struct{}

	// Amplitude is the farthest offset, which it takes first.
	Amplitude Vec `key:"amplitude,required"`
	// Period is the seconds that a full swing takes.
	Period float64 `key:"period,required,positive"`
}

func (m Motion) clone() Motion {
	m.Pivot, m.Stop = copied(m.Pivot), copied(m.Stop)
	return m
}

// A presence is when a part of the world is there, and how it moves.
type presence struct {
	added  float64 // the time from which its own times count
	window pose.Window
	track  pose.Track
}

// newPresence checks the keys start, stop and motion of a part whose middle is center.
func newPresence(check checker, added, start float64, stop *float64, m *Motion, center fmath.Vec) presence {
	p := presence{added: added, window: check.window(added, start, stop)}
	check = check.under("motion")
	check.vec("velocity", m.Velocity)
	check.axial("spin", m.Spin)
	if m.Pivot != nil && check.vec("pivot", *m.Pivot) && m.Spin == (Vec{}) {
		check.fail("pivot", "has no effect without a spin; give one, or remove it")
	}
	if m.Oscillate != (Oscillation{}) {
		check.vec("oscillate.amplitude", m.Oscillate.Amplitude)
		check.positive("oscillate.period", m.Oscillate.Period)
	}
	p.track = pose.Track{
		Window: check.window(added, m.Start, m.Stop), Origin: added + m.Start,
		Velocity: m.Velocity.inner(), Spin: m.Spin.inner(), Pivot: valueOr(m.Pivot, Vec(center)).inner(),
		Amplitude: m.Oscillate.Amplitude.inner(), Period: m.Oscillate.Period,
	}
	return p
}

// window checks the keys start and stop. What starts at once has always been there, which is what a prewarm sees.
func (c checker) window(added, start float64, stop *float64) pose.Window {
	window := pose.Always()
	if c.nonNegative("start", start) && start > 0 {
		window.Start = added + start
	}
	if stop != nil && c.nonNegative("stop", *stop) {
		if window.Stop = added + *stop; *stop < start {
			c.fail("stop", "%v is before the start, %v; swap them", *stop, start)
		}
	}
	return window
}

// middle returns the point that a shape spins about by default.
func middle(shape *collide.Shape) fmath.Vec {
	if len(shape.Points) > 0 {
		return shape.Bounds().Center()
	}
	return shape.Center
}

// volume compiles the key in, for a part that acts on what is inside it.
func (c checker) volume(shape Shape) *collide.Shape {
	c = c.under("in")
	compiled := compileShape(c, shape)
	switch shape.(type) {
	case Cone: // what is inside it
	case Mesh:
		if compiled.Hollow {
			c.fail("", "is a mesh with a hole or a rim, which has no inside; close it, or use a solid shape")
		}
	case Segment, Polyline:
		c.fail("", "is a line, which has no inside; use a box, or another solid shape")
	default:
		if compiled.Hollow {
			c.fail("", "is hollow, which leaves it no inside; remove hollow")
		}
	}
	return &compiled
}

// materialSet checks the key materials. Without names, the set has every material.
func (w *World) materialSet(check checker, names []MaterialName) (set motion.MaterialSet) {
	for i, name := range names {
		if m := w.checkMaterial(check, "materials."+strconv.Itoa(i), name); m != nil {
			set = append(set, slices.Repeat([]bool{false}, max(int(m.index)+1-len(set), 0))...)
			set[m.index] = true
		}
	}
	return set
}

// drop counts particles that were refused. The count stops short of overflowing.
func (w *World) drop(count float64) {
	const most = math.MaxInt64 / 2
	w.dropped = min(w.dropped+int64(min(count, most/2)), most)
}
