// Package motion is free flight: forces, drag and the integrators.
package motion

import (
	"github.com/mote-engine/mote/internal/fmath"
)

// Vec is a point or direction.
type Vec = fmath.Vec

// Material is how the particles of one material answer to the field.
type Material struct {
	GravityScale float64
	Drag         float64 // per second
}

// Kind tells which fields of a Force count.
type Kind uint8

// The kinds of Force.
const (
	Push       Kind = iota // Vector, over the mass
	Accelerate             // Vector
	Drag                   // Strength is the rate; Quadratic; Vector is the wind
	Spring                 // Strength is the stiffness; Center
)

// Force is one force of a field.
type Force struct {
	Kind                Kind
	Vector, Center      Vec
	Strength, Quadratic float64
}

// Field is every force in a world, and the way that they are integrated.
type Field struct {
	Step       float64
	Integrator Integrator
	Gravity    Vec
	Materials  []Material
	Forces     []Force
}

// Body is what the field needs to know of a particle.
type Body struct {
	P, V     Vec
	Mass     float64
	Material uint16
}

// Acceleration returns what every force but drag does to the body, were it at p.
func (f *Field) Acceleration(b *Body, p Vec) Vec {
	a := f.Gravity.Scale(f.Materials[b.Material].GravityScale)
	for i := range f.Forces {
		switch force := &f.Forces[i]; force.Kind {
		case Push:
			a = a.AddScaled(force.Vector, 1/b.Mass)
		case Accelerate:
			a = a.Add(force.Vector)
		case Spring:
			a = a.AddScaled(force.Center.Sub(p), force.Strength/b.Mass)
		case Drag:
		}
	}
	return a
}

// Potential returns the body's potential energy. Uniform forces measure it from the origin.
func (f *Field) Potential(b *Body) float64 {
	energy := -float64(b.Mass * f.Gravity.Scale(f.Materials[b.Material].GravityScale).Dot(b.P))
	for i := range f.Forces {
		switch force := &f.Forces[i]; force.Kind {
		case Push:
			energy -= force.Vector.Dot(b.P)
		case Accelerate:
			energy -= float64(b.Mass * force.Vector.Dot(b.P))
		case Spring:
			d := b.P.Sub(force.Center)
			energy += float64(force.Strength / 2 * d.Dot(d))
		case Drag:
		}
	}
	return energy
}

// Uniform reports whether all particles of a material get the same acceleration and drag.
func (f *Field) Uniform() bool {
	for i := range f.Forces {
		if force := &f.Forces[i]; force.Kind != Accelerate && (force.Kind != Drag || force.Quadratic != 0) {
			return false
		}
	}
	return true
}
