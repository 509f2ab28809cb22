package contact

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
)

// energy is twice the bodies' kinetic energy, and the part of it in their common drift.
type energy struct {
	total, common float64
	drift         Vec
}

// unforcedEnergy measures the bodies' paths, if nothing can do work on them.
func (s *Solver) unforcedEnergy() (e energy) {
	if s.forced {
		return e
	}
	mass, inertia := 0.0, 1/collide.SpinGain(s.dims)
	for i, row := range s.rows {
		if s.anyStuck && s.isStuck(i) {
			continue
		}
		m := float64(s.mass[i])
		v := s.velocities().At(i)
		rim := s.spinOf(row).Scale(float64(s.radius[i]))
		mass += m
		e.drift = e.drift.AddScaled(v, m)
		e.total += float64(m * (v.Dot(v) + float64(inertia*rim.Dot(rim))))
	}
	if s.anyStuck { // it takes up any momentum
		return energy{total: e.total}
	}
	e.common = e.drift.Dot(e.drift) / mass
	e.drift = e.drift.Scale(1 / mass)
	return e
}

// limitEnergy takes back what the springs and the warm start have added to the
// motion of bodies that no force acts on. It keeps their momentum.
func (s *Solver) limitEnergy(before energy) {
	if s.forced {
		return
	}
	s.gatherMotion(s.in.Balls, 0, len(s.rows))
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
	for i, row := range s.rows {
		s.setMotion(row, drift.AddScaled(s.velocities().At(i).Sub(after.drift), scale), s.spinOf(row).Scale(scale))
	}
}

func (s *Solver) setMotion(row int32, v, spin Vec) {
	s.in.Balls.Vel.Set(int(row), v)
	if s.in.Balls.Spin[0] != nil {
		s.in.Balls.Spin.Set(int(row), spin)
	}
}
