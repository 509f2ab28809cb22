package mote

import (
	"iter"
	"slices"

	"github.com/mote-engine/mote/internal/motion"
)

// Force acts on particles. Exactly one of its kinds is set.
// Its times count from when it is added.
type Force struct {
	_ struct{}

	// Name identifies it, to people and to Go programs.
	Name string `key:"name"`
	// Force is the same for every particle, and is divided by each one's mass.
	Force *Vec `key:"force,choice"`
	// Acceleration is the same for every mass.
	Acceleration *Vec `key:"acceleration,choice"`
	// Drag pulls velocities toward the wind's.
	Drag *Drag `key:"drag,choice"`
	// Spring pulls toward a point, in proportion to the distance.
	Spring *Spring `key:"spring,choice"`
	// Attractor pulls toward a point, as a planet does.
	Attractor *Attractor `key:"attractor,choice"`
	// Vortex swirls about an axis.
	Vortex *Vortex `key:"vortex,choice"`
	// Turbulence stirs with eddies that change over time.
	Turbulence *Turbulence `key:"turbulence,choice"`
	// Follow leads through a maze to its goal.
	Follow *Follow `key:"follow,choice"`
	// Radial pushes away from a point and round it, as strongly at any distance.
	Radial *Radial `key:"radial,choice"`
	// Orbit carries sparks round a point, on circles or spirals.
	Orbit *Orbit `key:"orbit,choice"`
	// Func is a force of your own, in Go.
	Func ForceFunc
	// In limits it to the particles whose centres are in a shape.
	In Shape `key:"in"`
	// Materials limits it to the particles of these.
	Materials []MaterialName `key:"materials,oneOrList"`
	// Start is when it begins to act, in seconds.
	Start float64 `key:"start" default:"0"`
	// Stop is when it ceases, in seconds. Without it, never.
	Stop *float64 `key:"stop"`
	// Motion moves it, and its shape too.
	Motion Motion `key:"motion"`
}

// ForceHandle refers to a force in a world. The zero value refers to none.
type ForceHandle struct{ ref[force] }

func (h ForceHandle) String() string { return h.describe("force") }

// A force is a Force as a world holds it.
type force struct {
	Force
	added    float64
	compiled motion.Force
}

// AddForce adds a force.
func (w *World) AddForce(f Force) (ForceHandle, error) {
	if w.calling {
		return ForceHandle{}, ErrStepping
	}
	compiled, err := w.compileForce(f, w.forces.last+1, w.Time())
	if err != nil {
		return ForceHandle{}, err
	}
	w.stale = true
	return ForceHandle{w.forces.add(w, compiled)}, nil
}

// SetForce replaces a force. Its times still count from when it was first added.
func (w *World) SetForce(h ForceHandle, f Force) error {
	if w.calling {
		return ErrStepping
	}
	i, err := w.forces.find(w, h.ref)
	if err != nil {
		return err
	}
	compiled, err := w.compileForce(f, h.serial, w.forces.entries[i].value.added)
	if err != nil {
		return err
	}
	return w.forces.set(w, h.ref, compiled)
}

// RemoveForce removes a force.
func (w *World) RemoveForce(h ForceHandle) error { return w.forces.remove(w, h.ref) }

// Forces yields every force, in the order they were added.
func (w *World) Forces() iter.Seq2[ForceHandle, Force] {
	return func(yield func(ForceHandle, Force) bool) {
		for _, e := range slices.Clone(w.forces.entries) {
			if !yield(ForceHandle{ref[force]{w, e.serial, e.era}}, e.value.clone()) {
				return
			}
		}
	}
}

func (f Force) clone() Force {
	f.Force, f.Acceleration, f.Drag, f.Spring = copied(f.Force), copied(f.Acceleration), copied(f.Drag), copied(f.Spring)
	f.Attractor, f.Vortex, f.Turbulence, f.Follow = copied(f.Attractor), copied(f.Vortex), copied(f.Turbulence), f.Follow.clone()
	f.Radial, f.Orbit = copied(f.Radial), f.Orbit.clone()
	f.In, f.Materials, f.Stop, f.Motion = cloneShape(f.In), slices.Clone(f.Materials), copied(f.Stop), f.Motion.clone()
	return f
}

func (w *World) compileForce(f Force, serial uint64, added float64) (force, error) {
	check := w.checker()
	var kinds []motion.Force
	if f.Force != nil {
		check.vec("force", *f.Force)
		kinds = append(kinds, motion.Force{Kind: motion.Push, Vector: f.Force.inner()})
	}
	if f.Acceleration != nil {
		check.vec("acceleration", *f.Acceleration)
		kinds = append(kinds, motion.Force{Kind: motion.Accelerate, Vector: f.Acceleration.inner()})
	}
	if f.Drag != nil {
		kinds = append(kinds, f.Drag.compile(check.under("drag")))
	}
	if f.Spring != nil {
		kinds = append(kinds, f.Spring.compile(check.under("spring")))
	}
	if f.Attractor != nil {
		kinds = append(kinds, f.Attractor.compile(check.under("attractor")))
	}
	if f.Vortex != nil {
		kinds = append(kinds, f.Vortex.compile(check.under("vortex")))
	}
	if f.Turbulence != nil {
		kinds = append(kinds, f.Turbulence.compile(check.under("turbulence"), w.random(forceStreams, serial)))
	}
	if f.Follow != nil {
		kinds = append(kinds, f.Follow.compile(check.under("follow")))
	}
	if f.Radial != nil {
		kinds = append(kinds, f.Radial.compile(check.under("radial"), w.random(forceStreams, serial)))
	}
	if f.Orbit != nil {
		kinds = append(kinds, f.Orbit.compile(check.under("orbit"), w.random(forceStreams, serial)))
	}
	if f.Func != nil {
		kinds = append(kinds, motion.Force{}) // only its limits count
	}
	w.checkPersonal(check, &f)
	if len(kinds) != 1 {
		check.fail("", "has %d kinds of force; give exactly one of force, acceleration, drag, spring, attractor, vortex, turbulence, follow, radial and orbit", len(kinds))
		return force{}, check.err()
	}
	compiled, center := kinds[0], kinds[0].Center
	if f.In != nil {
		if compiled.Region = check.volume(f.In); f.Spring == nil && f.Attractor == nil && f.Vortex == nil && f.Radial == nil {
			center = middle(compiled.Region)
		}
	}
	p := newPresence(check, added, f.Start, f.Stop, &f.Motion, center)
	compiled.Only, compiled.Window, compiled.Track = w.materialSet(check, f.Materials), p.window, p.track
	f = f.clone()
	if f.In = check.withoutFile(f.In); f.Follow != nil {
		f.Follow.Grid, _ = check.withoutFile(f.Follow.Grid).(Grid)
	}
	return force{f, added, compiled}, check.err()
}
