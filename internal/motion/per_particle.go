package motion

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
)

// Range is the values that a particle draws one from.
type Range struct{ Min, Max float64 }

// PerParticle is the part of a Radial or Orbit force that differs from particle to particle.
type PerParticle struct {
	Seed    uint64
	Outward Range   // an acceleration
	Around  Range   // an acceleration; for an orbit, degrees per second
	Angle   Range   // degrees
	Radius  []Range // evenly spaced over life
}

// The traits that a particle draws. Each radius has one, from radiusTrait on.
const (
	outwardTrait = iota
	aroundTrait
	angleTrait
	radiusTrait
)

// draw returns a particle's own value. It comes from a hash, so it needs no storage.
func (p *PerParticle) draw(s Range, id uint64, trait int) float64 {
	if s.Min == s.Max {
		return s.Min
	}
	random := fmath.NewRand(p.Seed+uint64(trait), id)
	return random.Between(s.Min, s.Max)
}

// radial returns the acceleration of a particle at an offset from the centre.
func (p *PerParticle) radial(offset Vec, id uint64) (a Vec) {
	if length := offset.Len(); length > 0 {
		a = offset.Scale(p.draw(p.Outward, id, outwardTrait) / length)
	}
	across := Vec{X: -offset.Y, Y: offset.X}
	if length := across.Len(); length > 0 {
		a = a.AddScaled(across, p.draw(p.Around, id, aroundTrait)/length)
	}
	return a
}

// radius returns a particle's distance from the centre at an age, and how fast that grows.
func (p *PerParticle) radius(b *Particle, age float64) (radius, growth float64) {
	legs := len(p.Radius) - 1
	if legs == 0 || b.Lifetime == 0 {
		return p.draw(p.Radius[0], b.ID, radiusTrait), 0
	}
	along := float64(fmath.Clamp(age/b.Lifetime, 0, 1) * float64(legs))
	leg := min(int(along), legs-1)
	from := p.draw(p.Radius[leg], b.ID, radiusTrait+leg)
	to := p.draw(p.Radius[leg+1], b.ID, radiusTrait+leg+1)
	return from + float64((to-from)*(along-float64(leg))), (to - from) * float64(legs) / b.Lifetime
}

// orbit returns the plan that takes a particle straight to where its orbit has it some seconds from now.
func (f *Field) orbit(force *Force, b *Particle, seconds float64) Plan {
	own, age := force.PerParticle, b.Age+seconds
	if b.Lifetime == 0 { // it keeps no age
		age = f.Time + b.Time + seconds
	}
	rate := own.draw(own.Around, b.ID, aroundTrait)
	sin, cos := fmath.SinCosDegrees(own.draw(own.Angle, b.ID, angleTrait) + float64(rate*age))
	radius, growth := own.radius(b, age)
	out := Vec{X: cos, Y: sin}
	at := f.poseOf(force, b.Time+seconds)
	end := at.Apply(force.Center.AddScaled(out, radius))
	velocity := out.Scale(growth).AddScaled(Vec{X: -sin, Y: cos}, radius*rate*(math.Pi/180))
	// A birth in the last instant of a step must not make the way there absurdly fast.
	const briefest = 1e-7 // seconds
	return Plan{V: end.Sub(b.P).Scale(1 / max(seconds, briefest)), Kick: at.Turn(velocity)}
}

// Orbits reports whether a material's particles are on an orbit, and so must fly one by one.
func (f *Field) Orbits(material uint16) bool { return f.Materials[material].orbit != nil }

// findOrbit notes the orbit of a material. Of several, the last counts.
func (f *Field) findOrbit(material uint16) {
	m := &f.Materials[material]
	m.orbit = nil
	for _, force := range f.acting {
		if force.Kind == Orbit && force.Only.Has(material) {
			m.orbit = force
		}
	}
}

// addRadial is radial for columns of particles, added to the job's sums.
func (p *placed) addRadial(ids []uint64) {
	job := &p.job
	own := p.PerParticle
	share := float32(p.share)
	axis := p.at.Turn(Vec{Z: 1}).Floats()
	xs, ys, zs := job.Pos[0], job.Pos[1], job.Pos[2]
	for row, weight := range job.Weight[:len(xs)] {
		outward := float32(own.draw(own.Outward, ids[row], outwardTrait))
		around := float32(own.draw(own.Around, ids[row], aroundTrait))
		x, y, z := xs[row]-job.Center[0], ys[row]-job.Center[1], float32(0)
		if zs != nil {
			z = zs[row] - job.Center[2]
		}
		// The axis × the offset leads round.
		u := float32(axis[1]*z) - float32(axis[2]*y)
		v := float32(axis[2]*x) - float32(axis[0]*z)
		w := float32(axis[0]*y) - float32(axis[1]*x)
		outward = perLength(outward*weight*share, x, y, z)
		around = perLength(around*weight*share, u, v, w)
		job.Sum[0][row] += float32(x*outward) + float32(u*around)
		job.Sum[1][row] += float32(y*outward) + float32(v*around)
		if zs != nil {
			job.Sum[2][row] += float32(z*outward) + float32(w*around)
		}
	}
}

// perLength divides a size by the length of a vector. One of next to no length gives 0.
func perLength(size, x, y, z float32) float32 {
	square := float32(x*x) + float32(y*y) + float32(z*z)
	if square < kernel.LeastSquare {
		return 0
	}
	return size / float32(math.Sqrt(float64(square)))
}
