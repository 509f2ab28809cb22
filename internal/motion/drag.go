package motion

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// LinearDrag is linear drag: dv/dt = Pull - Rate × v.
type LinearDrag struct {
	Rate float64
	Pull Vec // the rate times the wind
}

// LinearDrag returns the linear drag that stands for all drag on the particle during
// the next seconds, in which other forces accelerate it by a.
func (f *Field) LinearDrag(b *Particle, a Vec, seconds float64) LinearDrag {
	if b.Stuck {
		return LinearDrag{}
	}
	r := LinearDrag{Rate: f.Materials[b.Material].Drag}
	for _, force := range f.acting {
		if force.Kind != Drag || !force.Only.Has(b.Material) {
			continue
		}
		share := force.reachShare(b, seconds)
		if share == 0 {
			continue
		}
		rate, wind := force.Strength, force.Vector
		if force.FlowField != nil || force.turns() {
			at := f.poseOf(force, b.Time+float64(seconds/2))
			local := at.Undo(b.P.AddScaled(b.V, seconds/2))
			blows := true
			if force.FlowField != nil {
				wind, blows = force.FlowField.at(local)
			}
			wind = at.Turn(wind)
			if !blows {
				continue
			}
		}
		if force.Quadratic != 0 {
			rate += quadraticRate(force.Quadratic/b.Mass, b.V.Sub(wind), a, seconds)
		}
		rate = float64(rate * force.share * share)
		r.Rate += rate
		r.Pull = r.Pull.AddScaled(wind, rate)
	}
	return r
}

// quadraticRate returns the mean of q |u| over some seconds, for du/dt = a - q |u| u.
//
// The speed at the end comes from an implicit step, s (1 + q s t) = |u + a t|, which
// is stable and has the right terminal speed. The rate is then q times a mean of the
// two speeds. Coasting alone, ln(1 + q |u| t) / t is exact, and the last factor
// turns one into the other as the speed lost grows.
func quadraticRate(q float64, u, a Vec, seconds float64) float64 {
	start, reach := u.Len(), u.AddScaled(a, seconds).Len()
	implicit := func(speed float64) float64 { return 2 * speed / (1 + math.Sqrt(1+float64(4*q*seconds*speed))) }
	coasting := fmath.Log(1+float64(q*start*seconds)) / seconds
	if float64(q*start*seconds) < 1e-6 {
		coasting = float64(q * start)
	}
	end, coastEnd := implicit(reach), implicit(start)
	if end <= coastEnd {
		return coasting
	}
	if end >= start {
		// Speeding up. A light particle spends nearly all the step at its final speed.
		stiff := float64(q * end * seconds)
		return float64(q * (end - (end-start)/(2+stiff)))
	}
	share := (end - coastEnd) / (start - coastEnd)
	return coasting + float64(share*(float64(q*start)-coasting))
}

// Decay is the response of a velocity to linear drag, over a time t at a rate k.
// With z = k t, and a constant acceleration a:
//
//	v(t) = Keep v + Speed a t
//	x(t) = x + Speed v t + Fall a t²/2
type Decay struct {
	Keep  float64 // exp(-z)
	Speed float64 // (1 - exp(-z)) / z
	Fall  float64 // 2 (1 - Speed) / z
}

// NewDecay returns the decay for z = rate × time.
func NewDecay(z float64) Decay {
	if z > 0.25 {
		keep := fmath.Exp(-z)
		speed := (1 - keep) / z
		return Decay{keep, speed, 2 * (1 - speed) / z}
	}
	// The closed forms cancel here. Fall = 1 - z/3 (1 - z/4 (1 - z/5 ...)).
	fall := 1.0
	if z > 0 {
		for _, inverse := range &[...]float64{1.0 / 11, 1.0 / 10, 1.0 / 9, 1.0 / 8, 1.0 / 7, 1.0 / 6, 1.0 / 5, 1.0 / 4, 1.0 / 3} {
			fall = 1 - float64(fall*(z*inverse))
		}
	}
	speed := 1 - float64(z*fall*0.5)
	return Decay{1 - float64(z*speed), speed, fall}
}
