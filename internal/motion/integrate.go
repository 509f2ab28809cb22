package motion

import "github.com/mote-engine/mote/internal/kernel"

// Integrator is a method of taking a free particle through a step.
type Integrator uint8

// The integrators.
const (
	Verlet Integrator = iota
	Euler
	SemiImplicitEuler
	Midpoint
	Leapfrog
	RK4
)

// Plan is a particle's step in a form that can be swept: a parabola that ends
// where the integrator puts it, and a correction to the velocity at that end.
// Under uniform forces, the parabola of every method of second order or more is the true path.
type Plan struct {
	V, A Vec // the parabola's initial velocity and its acceleration
	// The final velocity is the parabola's × Keep + Kick, plus the field's
	// acceleration at the final position × Late.
	Keep, Late float64
	Kick       Vec
}

// Plan returns the particle's plan for the next seconds.
func (f *Field) Plan(b *Particle, seconds float64) Plan {
	if orbit := f.Materials[b.Material].orbit; orbit != nil {
		return f.orbit(orbit, b, seconds)
	}
	start := f.Acceleration(b, b.P)
	middle := b.Time + float64(seconds/2)
	// Each method is x += v t + place t²/2 and v += speed t, for two mean accelerations.
	place := start
	speed := start
	late := 0.0
	bend := start // of the parabola
	switch halfway := b.P.AddScaled(b.V, seconds/2); f.Integrator {
	case Euler:
		place = Vec{}
	case SemiImplicitEuler:
		place = start.Scale(2)
	case Verlet:
		// The second kick waits for the real end of the path, bounces and all.
		if !f.Uniform(b.Material) {
			speed = start.Scale(0.5)
			late = seconds / 2
		}
	case Midpoint:
		speed = f.accelerationAt(b, halfway, middle)
	case Leapfrog:
		speed = f.accelerationAt(b, halfway, middle)
		place, bend = speed, speed
	case RK4:
		square := seconds * seconds
		second := f.accelerationAt(b, halfway, middle).Sub(start)
		third := f.accelerationAt(b, halfway.AddScaled(start, square/4), middle).Sub(start)
		fourth := f.accelerationAt(b, b.P.AddScaled(b.V, seconds).AddScaled(start.Add(second), square/2), b.Time+seconds).Sub(start)
		place = start.AddScaled(second.Add(third), 1.0/3)
		speed = start.AddScaled(fourth.AddScaled(second.Add(third), 2), 1.0/6)
		bend = place
	}

	drag := f.LinearDrag(b, start, seconds)
	decay := NewDecay(drag.Rate * seconds)
	plan := Plan{
		V:    b.V.Scale(decay.Speed).AddScaled(place.Sub(bend), decay.Fall*seconds/2),
		A:    bend.Add(drag.Pull).Scale(decay.Fall),
		Keep: decay.Keep / decay.Speed, // a factor, so that drag still slows a particle that has bounced
		Late: late * decay.Speed,
	}
	end := b.V.Scale(decay.Keep).AddScaled(speed.Add(drag.Pull), decay.Speed*seconds)
	plan.Kick = end.AddScaled(plan.V.AddScaled(plan.A, seconds), -plan.Keep)
	return plan
}

// Finish returns the final velocity of a particle that is at the end of its path, and of the step.
func (f *Field) Finish(b *Particle, plan *Plan) Vec {
	v := plan.Kick.AddScaled(b.V, plan.Keep)
	if plan.Late != 0 {
		v = v.AddScaled(f.accelerationAt(b, b.P, f.Step), plan.Late)
	}
	return v
}

// Lag returns how far the integrator's velocity runs ahead of its path's, where
// that adds energy; see collide.Rules.
func (f *Field) Lag() float64 {
	if f.Integrator == Euler {
		return f.Step / 2
	}
	return 0
}

// UniformPlan is the plan of every particle of a material in a uniform field.
type UniformPlan struct {
	Plan          // of a particle at rest
	Speed float64 // a particle's own velocity adds to V, times this
	Glide kernel.Glide
	// Uniform is false, and the rest is empty, if the field is not uniform for the material.
	Uniform bool
	// If the integrator is Exact in a uniform field, a particle follows dv/dt = Pull - Rate × v.
	Exact bool
	LinearDrag
}

// UniformPlan returns a material's plan for a whole step.
func (f *Field) UniformPlan(material uint16) UniformPlan {
	if !f.Uniform(material) {
		return UniformPlan{}
	}
	body := Particle{Mass: 1, Material: material}
	s := UniformPlan{Plan: f.Plan(&body, f.Step), Uniform: true}
	s.Pull, s.Rate = f.uniformPart(material)
	s.Exact = f.Integrator != Euler && f.Integrator != SemiImplicitEuler
	decay := NewDecay(f.LinearDrag(&body, Vec{}, f.Step).Rate * f.Step)
	s.Speed = decay.Speed
	s.Glide.Travel = float32(decay.Speed * f.Step)
	s.Glide.Keep = float32(decay.Keep)
	fall := s.V.AddScaled(s.A, f.Step/2).Scale(f.Step)
	gain := s.Kick.AddScaled(s.V.AddScaled(s.A, f.Step), s.Keep)
	for axis := range 3 {
		s.Glide.Fall[axis] = float32(fall.Axis(axis))
		s.Glide.Gain[axis] = float32(gain.Axis(axis))
	}
	return s
}

// For returns the plan of a particle with velocity v.
func (s *UniformPlan) For(v Vec) Plan {
	plan := s.Plan
	plan.V = plan.V.AddScaled(v, s.Speed)
	return plan
}

// IsParabola reports whether the parabola is all there is to the plan.
func (s *UniformPlan) IsParabola() bool { return s.Speed == 1 && s.V == Vec{} && s.Kick == Vec{} }
