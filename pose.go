package mote

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/pose"
	"github.com/mote-engine/mote/internal/sim"
)

// Pose is where a collider, an emitter or an effect is put, from where it was given: a turn, then a shift.
type Pose struct {
	_ struct{}

	// At is where its pivot goes, wherever that was given.
	At *Vec
	// Offset is the shift instead.
	Offset Vec
	// Rotate is the turn, in degrees: about x, then y, then z. In 2D there is one angle, about z.
	Rotate Vec
	// Pivot is the point, as given, that it turns about. Without it, its centre; for an effect, its Origin.
	Pivot *Vec
	// Jump puts it there at once. A collider then sweeps nothing, and an emitter leaves no trail.
	Jump bool
}

func (p *Pose) compile(check checker, center fmath.Vec) sim.PivotPose {
	pivot := valueOr(p.Pivot, Vec(center))
	check.vec("offset", p.Offset)
	check.axial("rotate", p.Rotate)
	check.vec("pivot", pivot)
	offset := p.Offset
	if p.At != nil && check.vec("at", *p.At) {
		offset = p.At.Sub(pivot)
		if p.Offset != (Vec{}) {
			check.fail("at", "cannot be given together with offset; keep one")
		}
	}
	return sim.PivotPose{Offset: offset.inner(), Rotate: p.Rotate.inner(), Pivot: pivot.inner()}
}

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
	m.Pivot = copied(m.Pivot)
	m.Stop = copied(m.Stop)
	return m
}

// window checks the keys start and stop. What starts at once has always been there, which is what a prewarm sees.
func (c checker) window(added, start float64, stop *float64) pose.Window {
	window := pose.Always()
	if c.nonNegative("start", start) && start > 0 {
		window.Start = added + start
	}
	if stop != nil && c.nonNegative("stop", *stop) {
		window.Stop = added + *stop
		if *stop < start {
			c.fail("stop", "%v is before the start, %v; swap them", *stop, start)
		}
	}
	return window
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

// compileSchedule checks the keys start, stop and motion of a part whose middle is center.
func compileSchedule(check checker, added, start float64, stop *float64, m *Motion, center fmath.Vec) sim.Schedule {
	window := check.window(added, start, stop)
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
	return sim.Schedule{Added: added, Window: window, Track: pose.Track{
		Window: check.window(added, m.Start, m.Stop), Origin: added + m.Start,
		Velocity: m.Velocity.inner(), Spin: m.Spin.inner(), Pivot: valueOr(m.Pivot, Vec(center)).inner(),
		Amplitude: m.Oscillate.Amplitude.inner(), Period: m.Oscillate.Period,
	}}
}
