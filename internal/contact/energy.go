package contact

import (
	"math"

	"github.com/mote-engine/mote/internal/geom"
)

// energy is twice the bodies' kinetic energy, and the part of it in their common drift.
type energy struct {
	total, common float64
	drift         Vec
}

// unforcedEnergy measures the bodies, if nothing can do work on them.
func (s *Solver) unforcedEnergy() (e energy) {
	if s.forced {
		return e
	}
	mass, inertia := 0.0, 1/geom.SpinGain(s.dims)
	for i := range s.bodies {
		b := &s.bodies[i]
		m, rim := 1/float64(b.inverseMass), b.spin.Scale(float64(b.radius))
		mass, e.drift = mass+m, e.drift.AddScaled(b.v, m)
		e.total += float64(m * (b.v.Dot(b.v) + float64(inertia*rim.Dot(rim))))
	}
	e.common = e.drift.Dot(e.drift) / mass
	e.drift = e.drift.Scale(1 / mass)
	return e
}

// limitEnergy takes back what the springs and the warm start have added to the
// motion of bodies that no force acts on. It keeps their momentum.
func (s *Solver) limitEnergy(before energy) {
	after := s.unforcedEnergy()
	if after.total <= before.total {
		return
	}
	scale, drift := 0.0, after.drift
	if before.total >= after.common {
		scale = math.Sqrt((before.total - after.common) / (after.total - after.common))
	} else {
		drift = drift.Scale(math.Sqrt(before.total / after.common)) // only a wall can have given it
	}
	for i := range s.bodies {
		b := &s.bodies[i]
		b.v, b.spin = drift.AddScaled(b.v.Sub(after.drift), scale), b.spin.Scale(scale)
	}
}
