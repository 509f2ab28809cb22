package pose

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// Rates is how a rigid body moves at one instant.
type Rates struct {
	Pivot, Velocity, Acceleration Vec // of the point that it spins about
	Spin                          Vec
}

// Rates returns the track's motion at time t.
func (k *Track) Rates(t float64) Rates {
	elapsed := fmath.Clamp(t, k.Start, k.Stop) - k.Origin
	r := Rates{Pivot: k.Pivot.AddScaled(k.Velocity, elapsed), Velocity: k.Velocity, Spin: k.Spin}
	if k.Amplitude != (Vec{}) {
		sin, cos := k.swing(elapsed)
		rate := k.Frequency()
		r.Pivot, r.Velocity = r.Pivot.AddScaled(k.Amplitude, sin), r.Velocity.AddScaled(k.Amplitude, cos*rate)
		r.Acceleration = k.Amplitude.Scale(-sin * rate * rate)
	}
	if !k.Holds(t) {
		return Rates{Pivot: r.Pivot}
	}
	return r
}

// Frequency returns that of the oscillation, in radians per second.
func (k *Track) Frequency() float64 {
	if k.Amplitude == (Vec{}) {
		return 0
	}
	return 2 * math.Pi / k.Period
}

// VelocityAt returns the velocity of the body's point that is now at p.
func (r *Rates) VelocityAt(p Vec) Vec { return r.Velocity.Add(r.Spin.Cross(p.Sub(r.Pivot))) }

// Holding returns the acceleration that keeps a particle at p at a steady velocity, relative, as the body sees it.
func (r *Rates) Holding(p, relative Vec) Vec {
	return r.Acceleration.Add(r.Spin.Cross(r.Spin.Cross(p.Sub(r.Pivot)).AddScaled(relative, 2)))
}

// After returns the pose that makes the move first, and then p's.
func (p *Pose) After(first *Pose) Pose {
	both := *p
	if both.Shift = p.Apply(first.Shift); first.turned {
		both.turned = true
		for i, axis := range first.axes {
			both.axes[i] = p.Turn(axis)
		}
	}
	return both
}

// Turned returns the pose that turns about pivot: about x, then y, then z, by angles in degrees.
func Turned(pivot, degrees Vec) Pose {
	if axis, angle := Between(Vec{}, degrees).Unit(); angle > 0 {
		return turn(pivot, axis, angle)
	}
	return Pose{}
}

// Between returns the shortest turn from one set of Turned's angles to another, as its axis × its radians.
func Between(from, to Vec) Vec {
	if from == to {
		return Vec{}
	}
	return QuaternionOf(to).Times(QuaternionOf(from).Inverse()).Log()
}
