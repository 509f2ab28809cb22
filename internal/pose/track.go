package pose

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// Window is the times from Start until Stop. Either may be infinite.
type Window struct{ Start, Stop float64 }

// Always returns the window of all time.
func Always() Window { return Window{math.Inf(-1), math.Inf(1)} }

// Holds reports whether t is in the window, which includes its start but not its stop.
func (w Window) Holds(t float64) bool { return t >= w.Start && t < w.Stop }

// Share returns the part of the seconds after from that lie in the window.
// A sliver that is only the rounding of a time counts for nothing.
func (w Window) Share(from, seconds float64) float64 {
	const sliver = 1e-7
	switch share := (min(from+seconds, w.Stop) - max(from, w.Start)) / seconds; {
	case share < sliver:
		return 0
	case share > 1-sliver:
		return 1
	default:
		return share
	}
}

// Track is a prescribed motion: a drift, a spin about a pivot that drifts too, and
// an oscillation. Outside its window it holds its pose. The zero value stays still.
type Track struct {
	Window
	Origin    float64 // the time at which it has moved nothing
	Velocity  Vec
	Spin      Vec // radians per second about each axis
	Pivot     Vec
	Amplitude Vec
	Period    float64
}

// Moves reports whether the track ever goes anywhere.
func (k *Track) Moves() bool { return k.Velocity != Vec{} || k.Turns() || k.Amplitude != Vec{} }

// Turns reports whether the track spins.
func (k *Track) Turns() bool { return k.Spin != Vec{} }

// At returns the pose at time t.
func (k *Track) At(t float64) (p Pose) {
	elapsed := fmath.Clamp(t, k.Start, k.Stop) - k.Origin
	if k.Turns() {
		axis, rate := k.Spin.Unit()
		p = turn(k.Pivot, axis, float64(rate*elapsed))
	}
	p.Shift = p.Shift.AddScaled(k.Velocity, elapsed)
	if k.Amplitude != (Vec{}) {
		sin, _ := k.swing(elapsed)
		p.Shift = p.Shift.AddScaled(k.Amplitude, sin)
	}
	return p
}

// VelocityAt returns the velocity at time t, when its pose is p, of the point that began at home.
func (k *Track) VelocityAt(t float64, p *Pose, home Vec) Vec {
	if !k.Holds(t) {
		return Vec{}
	}
	v := k.Velocity.Add(k.Spin.Cross(p.Turn(home.Sub(k.Pivot))))
	if k.Amplitude != (Vec{}) {
		_, cos := k.swing(t - k.Origin)
		v = v.AddScaled(k.Amplitude, cos*(2*math.Pi/k.Period))
	}
	return v
}

func (k *Track) swing(elapsed float64) (sin, cos float64) {
	return fmath.SinCos(float64(elapsed * (2 * math.Pi / k.Period)))
}

// Delay makes the window that much later.
func (w *Window) Delay(seconds float64) { w.Start, w.Stop = w.Start+seconds, w.Stop+seconds }

// Delay makes the whole motion that much later.
func (k *Track) Delay(seconds float64) {
	k.Window.Delay(seconds)
	k.Origin += seconds
}
