// Package emit works out when an emitter's particles are born.
package emit

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/pose"
)

// Births is Count births, evenly spaced in time, and Each particles at each.
// Counts are whole, but may be far more than any world holds.
type Births struct {
	First, Gap  float64 // seconds into the step, and between births
	Count, Each float64
}

// Total returns the number of particles.
func (v *Births) Total() float64 { return float64(v.Count * v.Each) }

// Time returns when particle i is born, in seconds into a step.
func (v *Births) Time(i, step float64) float64 {
	if v.Each != 1 {
		i = math.Floor(i / v.Each)
	}
	return fmath.Clamp(v.First+float64(i*v.Gap), 0, step)
}

// Remaining fills seconds with the rest of the step after each birth, for the particles first × stride, (first + 1) × stride, and so on.
func (v *Births) Remaining(seconds []float32, first int, stride, step float64) {
	own, i := *v, float64(first)
	for k := range seconds {
		seconds[k] = float32(step - own.Time(float64(i*stride), step))
		i++
	}
}

// whole rounds down, forgiving the rounding that leaves 60 × (1/60) just short of 1.
func whole(x float64) float64 {
	return math.Floor(x + fmath.Clamp(float64(math.Abs(x)*0x1p-49)+1e-9, 0, 0.25))
}

// Stream is steady emission. A particle is born whenever the integral of its rate
// passes a whole number, so that no error builds up from step to step.
type Stream struct {
	Rate   float64
	Window pose.Window
	// The integral was Credit at time Since.
	Since, Credit float64
}

func (f *Stream) begins() float64 { return fmath.Clamp(f.Since, f.Window.Start, math.MaxFloat64) }

func (f *Stream) integral(t float64) float64 {
	begins := f.begins()
	if t <= begins || f.Window.Stop <= begins {
		return f.Credit
	}
	return f.Credit + float64(f.Rate*(fmath.Clamp(t, begins, f.Window.Stop)-begins))
}

// Owed returns the part of a particle that has built up by time t.
func (f *Stream) Owed(t float64) float64 { return f.integral(t) - whole(f.integral(t)) }

// Births returns the births after from, up to and including to.
func (f *Stream) Births(from, to float64) Births {
	done := whole(f.integral(from))
	count := whole(f.integral(to)) - done
	if count <= 0 {
		return Births{}
	}
	return Births{First: f.begins() - from + (done+1-f.Credit)/f.Rate, Gap: 1 / f.Rate, Count: count, Each: 1}
}

// Burst is Count particles at Time, and again Every so many seconds, unless that is 0.
type Burst struct {
	Time, Every, Count float64
	// Past makes it repeat before Time as well.
	Past bool
}

// Births returns the bursts in a window, in the step that starts at from and stops just short of to.
func (b *Burst) Births(window pose.Window, from, to float64) Births {
	lo, hi := max(from, window.Start), min(to, window.Stop)
	if b.Every == 0 {
		// A burst on the border of two steps belongs to the later, however the times were rounded.
		if t := b.Time + float64(math.Abs(b.Time)*0x1p-49); t < lo || t >= hi {
			return Births{}
		}
		return Births{First: b.Time - from, Count: 1, Each: b.Count}
	}
	next := func(t float64) float64 {
		n := -whole((b.Time - t) / b.Every)
		if b.Past {
			return n
		}
		return max(n, 0)
	}
	first := next(lo)
	return Births{First: b.Time + float64(first*b.Every) - from, Gap: b.Every, Count: max(next(hi)-first, 0), Each: b.Count}
}

// Trail is emission by distance.
type Trail struct {
	PerDistance float64
	Credit      float64 // the part of a particle that has built up
}

// Births returns the births as an emitter covers a distance at a steady speed, from some seconds into the step.
func (t *Trail) Births(distance, from, seconds float64) Births {
	gain, before := float64(t.PerDistance*distance), t.Credit
	count := whole(before + gain)
	t.Credit = min(before+gain-count, 1)
	if count <= 0 || gain == 0 {
		return Births{}
	}
	return Births{First: from + (1-before)*seconds/gain, Gap: seconds / gain, Count: count, Each: 1}
}
