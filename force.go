package mote

import "github.com/mote-engine/mote/internal/motion"

// Force acts on every particle. Exactly one of its kinds is set.
type Force struct {
	// Name identifies it to people.
	Name string `key:"name"`
	// Force is the same for every particle, and is divided by each one's mass.
	Force *Vec `key:"force,choice"`
	// Acceleration is the same for every mass.
	Acceleration *Vec `key:"acceleration,choice"`
	// Drag pulls velocities toward the wind's.
	Drag *Drag `key:"drag,choice"`
	// Spring pulls toward a point, in proportion to the distance.
	Spring *Spring `key:"spring,choice"`
}

// Drag is air resistance. With u = v - wind, dv/dt = -(rate + quadratic × |u| / mass) u.
type Drag struct {
	// Rate is the linear part, per second.
	Rate float64 `key:"rate" default:"0"`
	// Quadratic is the part that grows with speed.
	Quadratic float64 `key:"quadratic" default:"0"`
	// Wind is the velocity of the air.
	Wind Vec `key:"wind"`
}

// Spring is the force -stiffness × (x - center).
type Spring struct {
	// Center is the point that it pulls toward.
	Center Vec `key:"center"`
	// Stiffness is the force per unit of distance.
	Stiffness float64 `key:"stiffness,required"`
}

// ForceHandle refers to a force in a world. The zero value refers to none.
type ForceHandle struct{ ref }

// AddForce adds a force.
func (w *World) AddForce(f Force) (ForceHandle, error) {
	if err := f.check(w.checker()); err != nil {
		return ForceHandle{}, err
	}
	return ForceHandle{w.forces.add(w, f.clone())}, nil
}

// SetForce replaces a force.
func (w *World) SetForce(h ForceHandle, f Force) error {
	if err := f.check(w.checker()); err != nil {
		return err
	}
	return w.forces.set(w, h.ref, f.clone())
}

// RemoveForce removes a force.
func (w *World) RemoveForce(h ForceHandle) error { return w.forces.remove(w, h.ref) }

func (f Force) clone() Force {
	f.Force, f.Acceleration, f.Drag, f.Spring = copied(f.Force), copied(f.Acceleration), copied(f.Drag), copied(f.Spring)
	return f
}

func (f *Force) compile() motion.Force {
	switch {
	case f.Force != nil:
		return motion.Force{Kind: motion.Push, Vector: f.Force.inner()}
	case f.Acceleration != nil:
		return motion.Force{Kind: motion.Accelerate, Vector: f.Acceleration.inner()}
	case f.Drag != nil:
		return motion.Force{Kind: motion.Drag, Strength: f.Drag.Rate, Quadratic: f.Drag.Quadratic, Vector: f.Drag.Wind.inner()}
	}
	return motion.Force{Kind: motion.Spring, Strength: f.Spring.Stiffness, Center: f.Spring.Center.inner()}
}

func (f *Force) check(check checker) error {
	kinds := 0
	if f.Force != nil {
		kinds++
		check.vec("force", *f.Force)
	}
	if f.Acceleration != nil {
		kinds++
		check.vec("acceleration", *f.Acceleration)
	}
	if f.Drag != nil {
		kinds++
		check.nonNegative("drag.rate", f.Drag.Rate)
		check.nonNegative("drag.quadratic", f.Drag.Quadratic)
		check.vec("drag.wind", f.Drag.Wind)
	}
	if f.Spring != nil {
		kinds++
		check.vec("spring.center", f.Spring.Center)
		check.nonNegative("spring.stiffness", f.Spring.Stiffness)
	}
	if kinds != 1 {
		check.fail("", "has %d kinds of force; give exactly one of force, acceleration, drag and spring", kinds)
	}
	return check.err()
}
