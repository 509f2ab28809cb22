package motion

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// Span is the values that a particle draws one from.
type Span struct{ Min, Max float64 }

// Personal is the part of a Radial or Orbit force that differs from particle to particle.
type Personal struct {
	Seed    uint64
	Outward Span   // an acceleration
	Around  Span   // an acceleration; for an orbit, degrees per second
	Angle   Span   // degrees
	Radius  []Span // evenly spaced over life
}

// The traits that a particle draws. Each radius has one, from radiusTrait on.
const (
	outwardTrait = iota
	aroundTrait
	angleTrait
	radiusTrait
)

// draw returns a particle's own value. It comes from a hash, so it needs no storage.
func (p *Personal) draw(s Span, id uint64, trait int) float64 {
	if s.Min == s.Max {
		return s.Min
	}
	random := fmath.NewRand(p.Seed+uint64(trait), id)
	return random.Between(s.Min, s.Max)
}

// radial returns the acceleration of a particle at an offset from the centre.
func (p *Personal) radial(offset Vec, id uint64) (a Vec) {
	if length := offset.Len(); length > 0 {
		a = offset.Scale(p.draw(p.Outward, id, outwardTrait) / length)
	}
	across := Vec{X: -offset.Y, Y: offset.X}
	if length := across.Len(); length > 0 {
		a = a.AddScaled(across, p.draw(p.Around, id, aroundTrait)/length)
	}
	return a
}

// radius returns a body's distance from the centre at an age, and how fast that grows.
func (p *Personal) radius(b *Body, age float64) (radius, growth float64) {
	legs := len(p.Radius) - 1
	if legs == 0 || b.Lifetime == 0 {
		return p.draw(p.Radius[0], b.ID, radiusTrait), 0
	}
	along := float64(fmath.Clamp(age/b.Lifetime, 0, 1) * float64(legs))
	leg := min(int(along), legs-1)
	from, to := p.draw(p.Radius[leg], b.ID, radiusTrait+leg), p.draw(p.Radius[leg+1], b.ID, radiusTrait+leg+1)
	return from + float64((to-from)*(along-float64(leg))), (to - from) * float64(legs) / b.Lifetime
}

// orbit returns the plan that takes a body straight to where its orbit has it some seconds from now.
func (f *Field) orbit(force *Force, b *Body, seconds float64) Plan {
	own, age := force.Personal, b.Age+seconds
	if b.Lifetime == 0 { // it keeps no age
		age = f.Time + b.Time + seconds
	}
	rate := own.draw(own.Around, b.ID, aroundTrait)
	sin, cos := fmath.SinCosDegrees(own.draw(own.Angle, b.ID, angleTrait) + float64(rate*age))
	radius, growth := own.radius(b, age)
	out, at := Vec{X: cos, Y: sin}, f.poseOf(force, b.Time+seconds)
	end := at.Apply(force.Center.AddScaled(out, radius))
	velocity := out.Scale(growth).AddScaled(Vec{X: -sin, Y: cos}, radius*rate*(math.Pi/180))
	// A birth in the last instant of a step must not make the way there absurdly fast.
	const briefest = 1e-7 // seconds
	return Plan{V: end.Sub(b.P).Scale(1 / max(seconds, briefest)), Kick: at.Turn(velocity)}
}

// Personal reports whether a material's particles must fly one by one, with their ids.
func (f *Field) Personal(material uint16) bool { return f.Materials[material].personal }

// findPersonal notes the personal forces that act on a material. Of several orbits, the last counts.
func (f *Field) findPersonal(material uint16) {
	m := &f.Materials[material]
	m.personal, m.orbit = false, nil
	for _, force := range f.acting {
		if force.Personal == nil || !force.Only.Has(material) {
			continue
		}
		if m.personal = true; force.Kind == Orbit {
			m.orbit = force
		}
	}
}
