package liquid

import "github.com/mote-engine/mote/internal/fmath"

// A drop that meets a body has an inelastic impact with it. A light body in liquid must not be thrown by that,
// since it could only move with the liquid round it. So the drops beside a swept body take each impulse with it, as added mass.

// A touch is a drop that has met a body.
type touch struct {
	row, body   int32
	normal, arm Vec
}

// A neighbour is a drop of liquid within addedDepth of a body.
type neighbour struct {
	row, body int32
	arm       Vec
}

// addedDepth, in cells, is the depth of the liquid that counts as added mass.
const addedDepth = 1

// A recoil is a body with its added mass, as one rigid whole.
type recoil struct {
	mass float64
	// center is their centre of mass, as an offset from the body's. Inertia is about that, and turning is its inverse.
	center           Vec
	inertia, turning fmath.Matrix
	// The means are the rigid motion that has their momentum. A drop that stops against that can add no energy.
	meanVelocity, meanSpin Vec
	// velocity and spin are what the impacts have added. Both velocities are those at the centre.
	velocity, spin Vec
}

// weighRecoils finds the bodies' added masses.
func (s *Solver) weighRecoils() {
	all := s.bodies.all
	for i := range all {
		b := &all[i]
		b.recoil = recoil{mass: b.mass, inertia: b.inertia, turning: b.turning, meanVelocity: b.v, meanSpin: b.spin}
	}
	// Until they are divided by the masses, the means hold the neighbours' momenta, as their body sees them.
	for _, b := range s.bodies.swept {
		b.recoil.meanVelocity = Vec{}
		b.recoil.meanSpin = Vec{}
	}
	for _, c := range s.chunks {
		for _, n := range c.neighbours {
			b, mass := &all[n.body], float64(c.Mass[n.row])
			r, momentum := &b.recoil, c.velocities().At(int(n.row)).Scale(1/s.speed).Sub(b.v).Sub(b.spin.Cross(n.arm)).Scale(mass)
			r.meanVelocity = r.meanVelocity.Add(momentum)
			r.meanSpin = r.meanSpin.Add(n.arm.Cross(momentum))
			r.mass += mass
			r.center = r.center.AddScaled(n.arm, mass)
			r.inertia.AddPoint(n.arm, mass)
		}
	}
	for _, b := range s.bodies.swept {
		r := &b.recoil
		r.center = r.center.Scale(1 / r.mass)
		r.inertia.AddPoint(r.center, -r.mass)
		r.turning = r.inertia.Inverse()
		r.meanSpin = r.turning.Apply(r.meanSpin.Sub(r.center.Cross(r.meanVelocity))).Add(b.spin)
		r.meanVelocity = r.meanVelocity.Scale(1 / r.mass).Add(b.v).Add(b.spin.Cross(r.center))
	}
}

// at returns the velocity that the impacts have added at an offset from the body's centre.
func (r *recoil) at(arm Vec) Vec { return r.velocity.Add(r.spin.Cross(arm.Sub(r.center))) }

// stopDropsAtBodies gives each drop that met a body its impact, one after another.
func (s *Solver) stopDropsAtBodies() {
	s.weighRecoils()
	all := s.bodies.all
	for _, c := range s.chunks {
		for i := range c.touches {
			s.stopDrop(c, &c.touches[i])
		}
	}
	for _, c := range s.chunks {
		for _, n := range c.neighbours {
			c.velocities().Set(int(n.row), c.velocities().At(int(n.row)).AddScaled(all[n.body].recoil.at(n.arm), s.speed))
		}
	}
	for i := range all {
		b := &all[i]
		b.push(b.recoil.at(Vec{}).Scale(b.mass), b.inertia.Apply(b.recoil.spin))
	}
}

func (s *Solver) stopDrop(c *chunk, t *touch) {
	r, row := &s.bodies.all[t.body].recoil, int(t.row)
	v := c.velocities().At(row)
	closing := r.meanVelocity.Add(r.meanSpin.Cross(t.arm.Sub(r.center))).Add(r.at(t.arm)).Sub(v.Scale(1 / s.speed)).Dot(t.normal)
	if closing <= 0 {
		return
	}
	mass, lever := float64(c.Mass[row]), t.arm.Sub(r.center).Cross(t.normal)
	turn := r.turning.Apply(lever)
	impulse := closing / (1/mass + 1/r.mass + lever.Dot(turn))
	c.velocities().Set(row, v.AddScaled(t.normal, impulse/mass*s.speed))
	r.velocity = r.velocity.AddScaled(t.normal, -impulse/r.mass)
	r.spin = r.spin.AddScaled(turn, -impulse)
}
