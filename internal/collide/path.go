package collide

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// Never is the time of an event that does not happen.
const Never = math.MaxFloat64

// Path is motion under a constant acceleration: P + V t + A t²/2.
type Path struct{ P, V, A Vec }

// At returns the position after t seconds.
func (p *Path) At(t float64) Vec { return p.P.AddScaled(p.V.AddScaled(p.A, t/2), t) }

// Advance moves the start of the path t seconds along it.
func (p *Path) Advance(t float64) { p.P, p.V = p.At(t), p.V.AddScaled(p.A, t) }

// Bounds returns a box round the first t seconds.
func (p *Path) Bounds(t float64) fmath.Box {
	end, sag := p.At(t), p.sag(t)
	return fmath.Box{Min: p.P.Min(end).Sub(sag), Max: p.P.Max(end).Add(sag)}
}

// sag returns how far the first t seconds stray from their chord, on each axis.
func (p *Path) sag(t float64) Vec { return p.A.Abs().Scale(t * t / 8) }

// RoundingError returns a distance above any error that float32 arithmetic makes in
// following the path for t seconds.
func (p *Path) RoundingError(t float64) float64 {
	return float64(0x1p-20 * p.P.Abs().AddScaled(p.V.Abs().AddScaled(p.A.Abs(), t), t).Sum())
}

// closing returns when gap + rate t + accel t²/2 first falls through 0, for gap ≥ 0.
func closing(gap, rate, accel float64) float64 {
	discriminant := float64(rate*rate) - float64(2*accel*gap)
	switch {
	case rate < 0 && discriminant >= 0:
		return 2 * gap / (math.Sqrt(discriminant) - rate) // the form that does not cancel
	case rate >= 0 && accel < 0:
		return (rate + math.Sqrt(discriminant)) / -accel
	}
	return Never
}

// MeetSphere returns when the path first comes within radius of the origin, or
// Never if that is after horizon.
func (p *Path) MeetSphere(radius, horizon float64) float64 {
	ball := Piece{form: solidSphere, size: radius * 0x1p10}
	return ball.sweep(p, radius, horizon)
}

// Around returns a box round a particle for the first t seconds. It is looser than Bounds, and quicker.
func (p *Path) Around(t, radius float64) fmath.Box {
	half := t / 2
	middle := p.P.AddScaled(p.V, half)
	reach := fmath.Splat(float64(radius*(1+0x1p-20))).AddScaled(p.V.Abs().AddScaled(p.A.Abs(), t), half*(1+0x1p-20))
	return fmath.Box{Min: middle.Sub(reach), Max: middle.Add(reach)}
}
