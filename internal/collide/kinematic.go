package collide

import (
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/pose"
)

// A Kinematic is a kinematic collider: a rigid group of walls whose motion is prescribed. Its pieces stay where they were
// made, and particles are taken into their frame. It belongs to one world, and
// changes only between steps. All its times count from the start of the step.
type Kinematic struct {
	// TorqueOrigin is the point, in its own frame, that torque is measured about.
	TorqueOrigin Vec
	// Awake is set for a rigid body that balls can push. It may stray from its track by Slack, which thickens its skin.
	Awake bool
	Slack float64

	local   *Walls
	sources []Collider

	track       pose.Track
	base        pose.Pose // where it is before the track moves it
	step        float64
	first, last pose.Pose
	swept       fmath.Box
	pivot       Vec // as the step begins
	// The most that the pivot's speed, acceleration and jerk, and the spin, can be in this step.
	speed, acceleration, jerk, spin float64
	// pad thickens its skin, to cover the error of fitting parabolas to paths in its frame.
	pad float64
}

const (
	// padShare of a kinematic collider's coordinates is its pad.
	padShare = 0x1p-19
	// fitShare of the pad is the most that a fitted path is in error. A particle that
	// touches is lifted hoverShare of it clear, so that the error alone makes no new contact at once.
	fitShare, hoverShare = 1.0 / 8, 1.0 / 4
	// maxHalvings bounds how finely a sweep is cut.
	maxHalvings = 14
)

// NewKinematic groups colliders that act on the same materials. Call Begin before using it.
func NewKinematic(dims int, colliders []Collider) *Kinematic {
	open := NewSpace(dims, fmath.Box{}, [3]Edge{})
	m := &Kinematic{local: index(&open, Surface{}, colliders, nil), sources: slices.Clone(colliders)}
	for i := range m.local.pieces {
		leaf := &m.local.pieces[i]
		leaf.kinematic = m
		if leaf.compound != nil {
			leaf.compound.grid.moveWith(m)
		}
	}
	return m
}

// Begin prepares a step from the time now, in which the track moves it on from base.
func (m *Kinematic) Begin(track *pose.Track, base *pose.Pose, now, step float64) {
	m.track = *track
	m.base = *base
	m.step = step
	k := &m.track
	k.Start -= now
	k.Stop -= now
	k.Origin -= now
	m.first, m.last = m.findPose(0), m.findPose(step)
	m.pivot = k.Rates(0).Pivot
	m.speed = 0
	m.acceleration = 0
	m.jerk = 0
	m.spin = 0
	if k.Start < step && k.Stop > 0 {
		swing := float64(k.Amplitude.Len() * k.Frequency())
		m.speed = k.Velocity.Len() + swing
		m.acceleration = float64(swing * k.Frequency())
		m.spin = k.Spin.Len()
		m.jerk = float64(m.acceleration * k.Frequency())
	}
	size := m.local.pieces[0].size + m.first.Shift.Abs().Sum() + k.Amplitude.Abs().Sum()
	m.pad = float64(padShare*(size+float64(m.speed*step))) + m.Slack
	m.swept = m.sweptBounds()
}

func (m *Kinematic) sweptBounds() fmath.Box {
	travel := float64(m.speed*m.step) + m.pad + m.pad
	if len(m.local.unbounded) == 0 {
		box := m.first.Around(m.local.Busy)
		arm := box.Min.Sub(m.pivot).Abs().Max(box.Max.Sub(m.pivot).Abs()).Len()
		return box.Grow(travel + float64(min(m.spin*m.step, 2)*arm))
	}
	box := fmath.Everywhere()
	p := &m.local.pieces[0]
	if m.spin > 0 || len(m.local.pieces) > 1 {
		return box
	}
	for axis := range 3 {
		switch level := m.first.Apply(p.a).Axis(axis); m.first.Turn(p.b) {
		case Vec{}.WithAxis(axis, 1):
			box.Max = box.Max.WithAxis(axis, level+travel)
		case Vec{}.WithAxis(axis, -1):
			box.Min = box.Min.WithAxis(axis, level-travel)
		}
	}
	return box
}

func (m *Kinematic) poseAt(t float64) pose.Pose {
	switch t {
	case 0:
		return m.first
	case m.step:
		return m.last
	}
	return m.findPose(t)
}

func (m *Kinematic) findPose(t float64) pose.Pose {
	p := m.track.At(t)
	return p.After(&m.base)
}

// arm returns the furthest that a point within reach of p can be from the pivot, in this step.
func (m *Kinematic) arm(p Vec, reach float64) float64 {
	return p.Sub(m.pivot).Len() + reach + float64(m.speed*m.step)
}

// maxSpeedNear returns the most speed that it has within reach of p, in this step.
func (m *Kinematic) maxSpeedNear(p Vec, reach float64) float64 {
	return m.speed + float64(m.spin*m.arm(p, reach))
}

// sweep is Walls.sweep for a path that starts at the time from.
//
// In the kinematic collider's frame the path is no parabola. Over each interval h it is replaced by
// the one with the same start, initial velocity and end, which strays by at most jerk × h³ / 40.
func (m *Kinematic) sweep(path *Path, radius, from, horizon float64) Contact {
	radius += m.pad
	pull := path.A.Len()
	speed := path.V.Len() + float64(pull*horizon)
	travel := float64(speed * horizon)
	at := m.poseAt(from)
	local := Path{P: at.Undo(path.P)}
	if !m.local.near(local.P, radius+m.pad+travel+float64(m.maxSpeedNear(path.P, travel)*horizon)) {
		return Contact{Time: Never}
	}
	turning := float64(3*(speed+m.speed)) + float64(m.spin*m.arm(path.P, travel))
	jerk := m.jerk + float64(m.spin*(float64(3*(pull+m.acceleration))+float64(m.spin*turning)))
	h := horizon
	slack := float64(fitShare*m.pad) + roundingBound(path.P, Vec{})
	for k := 0; k < maxHalvings && jerk*h*h*h > 40*slack; k++ {
		h = float64(h / 2)
	}
	for t, now := 0.0, *path; t < horizon; {
		next, clock := min(t+h, horizon), from+t
		for _, kink := range [...]float64{m.track.Start, m.track.Stop} {
			if kink-from > t && kink-from < next {
				next = kink - from
			} else if kink-from == t {
				clock = kink // whatever the rounding
			}
		}
		seconds := next - t
		rates := m.track.Rates(clock)
		local.V = at.Unturn(now.V.Sub(rates.VelocityAt(now.P)))
		local.A = at.Unturn(path.A)
		at = m.poseAt(from + next)
		now.P = path.At(next)
		now.V = path.V.AddScaled(path.A, next)
		end := at.Undo(now.P)
		if square := float64(seconds * seconds); jerk > 0 && square > 0 {
			local.A = end.Sub(local.P).AddScaled(local.V, -seconds).Scale(2 / square)
		}
		if contact := m.local.sweep(&local, radius, seconds); contact.Time != Never {
			return Contact{min(t+contact.Time, horizon), contact.Piece}
		}
		t = next
		local.P = end
	}
	return Contact{Time: Never}
}

// Moves reports whether the piece is part of a Kinematic.
func (c *Piece) Moves() bool { return c.kinematic != nil }

// SpinningCopy returns which copy of a spinning collider the piece is part of.
func (c *Piece) SpinningCopy() int { return c.kinematic.sources[0].Copy }

// MovesWith reports whether two pieces keep their places to each other.
func (c *Piece) MovesWith(other *Piece) bool { return c.kinematic == other.kinematic }

// GapAt is Gap at a time in the step, for a piece that may move.
func (c *Piece) GapAt(p Vec, t float64) (float64, Vec) {
	if c.kinematic == nil {
		return c.Gap(p)
	}
	at := c.kinematic.poseAt(t)
	gap, normal := c.Gap(at.Undo(p))
	return gap - c.kinematic.pad, at.Turn(normal)
}

// Rates returns the motion of a piece that moves, at a time in the step.
func (c *Piece) Rates(t float64) pose.Rates { return c.kinematic.track.Rates(t) }

// MeanRates is Rates with the velocity and the spin averaged over the next seconds.
func (c *Piece) MeanRates(t, seconds float64) pose.Rates {
	k := &c.kinematic.track
	from := k.Rates(t).Pivot
	return pose.Rates{Pivot: from, Velocity: k.Rates(t + seconds).Pivot.Sub(from).Scale(1 / seconds), Spin: k.Spin.Scale(k.Share(t, seconds))}
}

// hover returns how far a particle at p, whose surface is gap from a moving piece, is lifted as it touches.
func (c *Piece) hover(p Vec, gap float64) float64 {
	return float64(hoverShare*c.kinematic.pad) + roundingBound(p, Vec{}) - gap
}

// SweptBounds returns a box round all that it sweeps in the step that it has begun.
func (m *Kinematic) SweptBounds() fmath.Box { return m.swept }
