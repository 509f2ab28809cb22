// Package motion is free flight: forces, drag and the integrators.
package motion

import (
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// Vec is a point or direction.
type Vec = fmath.Vec

// Material is how the particles of one material respond to the field.
type Material struct {
	GravityScale float64
	Drag         float64 // per second
	Pushed       bool    // whether its particles may have a Push

	varies bool // its acceleration or drag differs between particles, as Field.Begin found
	orbit  *Force
}

// Field is every force in a world, and the way that they are integrated.
type Field struct {
	Step       float64
	Integrator Integrator
	Gravity    Vec
	Materials  []Material
	Forces     []Force
	// Time is the start of the step, as Begin set it.
	Time float64

	acting   []*Force // in this step
	confined []*Force // those of them that have a region
}

// Particle is what the field needs to know of a particle.
type Particle struct {
	P, V     Vec
	Mass     float64
	Material uint16
	Push     [3]float32 // an acceleration of its own, all through the step
	Stuck    bool       // no force acts on it
	Time     float64    // seconds into the step
	// Only sparks have these. Both times are in seconds, and 0 for one that lives for ever.
	ID            uint64
	Age, Lifetime float64
	// If it is Anchored, the forces whose regions hold the Anchor at its Time act on it, wherever it goes.
	Anchored bool
	Anchor   Vec

	gain Vec // what its velocity will have gained before it drifts
}

// ParticleAt returns the particle in a row of a store, at the start of the step.
func ParticleAt(s *particles.Store, row int) Particle {
	return Particle{
		P: s.Pos.At(row), V: s.Vel.At(row), Mass: float64(s.Mass[row]), Material: s.Material[row], Push: s.PushAt(row),
		Stuck: s.Flags != nil && s.Flags[row]&particles.Stuck != 0,
	}
}

// Begin readies the field for the step that starts at time. It reports whether
// the forces that act differ from the last step's.
func (f *Field) Begin(time float64) (changed bool) {
	f.Time = time
	f.acting = f.acting[:0]
	f.confined = f.confined[:0]
	for i := range f.Forces {
		force := &f.Forces[i]
		share := force.Window.Share(time, f.Step)
		changed = changed || share != force.share
		force.share = share
		if share > 0 {
			f.enlist(force)
		}
	}
	if !changed {
		return false
	}
	for i := range f.Materials {
		f.classify(uint16(i))
	}
	return true
}

// Extend is Begin for a field that adds its own Forces to those of another, which has begun. It serves one material only.
func (f *Field) Extend(base *Field, material uint16) {
	f.Step = base.Step
	f.Integrator = base.Integrator
	f.Gravity = base.Gravity
	f.Time = base.Time
	f.Materials = append(f.Materials[:0], base.Materials...)
	f.acting = append(f.acting[:0], base.acting...)
	f.confined = append(f.confined[:0], base.confined...)
	for i := range f.Forces {
		force := &f.Forces[i]
		force.share = force.Window.Share(f.Time, f.Step)
		if force.share > 0 {
			f.enlist(force)
		}
	}
	f.classify(material)
}

// enlist readies a force that acts in this step.
func (f *Field) enlist(force *Force) {
	force.begin(f.Time, f.Step)
	f.acting = append(f.acting, force)
	if force.Region != nil {
		f.confined = append(f.confined, force)
	}
}

func (f *Field) classify(material uint16) {
	f.findOrbit(material)
	f.Materials[material].varies = slices.ContainsFunc(f.acting, func(force *Force) bool {
		return force.Only.Has(material) && !force.uniform()
	})
}

// Uniform reports whether all particles of a material get the same acceleration and drag in this step.
func (f *Field) Uniform(material uint16) bool {
	return !f.Materials[material].varies && !f.Materials[material].Pushed
}

// Acceleration returns what every force but drag does to the particle, were it at p.
func (f *Field) Acceleration(b *Particle, p Vec) Vec { return f.accelerationAt(b, p, b.Time) }

func (f *Field) accelerationAt(b *Particle, p Vec, time float64) Vec {
	if b.Stuck {
		return Vec{}
	}
	a := f.ownAcceleration(b)
	for _, force := range f.acting {
		if force.Kind == Drag || !force.Only.Has(b.Material) {
			continue
		}
		at := f.poseOf(force, time)
		if local := at.Undo(p); force.reaches(b, local) {
			a = a.AddScaled(at.Turn(force.acceleration(b, local, f.Time+time)), force.share)
		}
	}
	return a
}

// ownAcceleration returns what gravity and its Push do to a particle.
func (f *Field) ownAcceleration(b *Particle) Vec {
	m := &f.Materials[b.Material]
	a := f.Gravity.Scale(m.GravityScale)
	if m.Pushed {
		return a.Add(fmath.FromFloats(b.Push))
	}
	return a
}

// Potential returns the particle's potential energy at the start of the step. Uniform
// forces measure it from the origin. A force limited to a shape has none.
func (f *Field) Potential(b *Particle) float64 {
	energy := -float64(b.Mass * f.Gravity.Scale(f.Materials[b.Material].GravityScale).Dot(b.P))
	for _, force := range f.acting {
		if force.Region == nil && force.Only.Has(b.Material) && force.Window.Holds(f.Time) {
			energy += force.potential(b)
		}
	}
	return energy
}
