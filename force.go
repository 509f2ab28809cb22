package mote

import (
	"iter"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/sim"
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
	// In limits it to the particles whose centres are in a shape, for the time that they are.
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

// AddForce adds a force, which acts from the next step on. The materials that limit it must have been added.
func (w *World) AddForce(f Force) (ForceHandle, error) {
	if w.sim.Busy() {
		return ForceHandle{}, ErrStepping
	}
	compiled, err := w.compileForce(w.checker(), f, w.sim.Forces.Last+1, w.Time())
	if err != nil {
		return ForceHandle{}, err
	}
	return ForceHandle{ref[Force]{w, w.sim.AddForce(compiled)}}, nil
}

// SetForce replaces a force. Its times still count from when it was first added.
func (w *World) SetForce(h ForceHandle, f Force) error {
	old, err := findToChange(w, &w.sim.Forces, h.ref)
	if err != nil {
		return err
	}
	compiled, err := w.compileForce(w.checker(), f, h.id.Serial, old.Added)
	if err != nil {
		return err
	}
	w.sim.SetForce(old, compiled)
	return nil
}

// RemoveForce removes a force.
func (w *World) RemoveForce(h ForceHandle) error {
	if _, err := findToChange(w, &w.sim.Forces, h.ref); err != nil {
		return err
	}
	w.sim.RemoveForce(h.id)
	return nil
}

// Forces yields every force, in the order they were added. The loop may change the world.
func (w *World) Forces() iter.Seq2[ForceHandle, Force] {
	return func(yield func(ForceHandle, Force) bool) {
		for _, e := range slices.Clone(w.sim.Forces.Entries) {
			if !yield(ForceHandle{ref[Force]{w, e.Ref}}, givenForce(&e.Value).clone()) {
				return
			}
		}
	}
}

// FindForce returns the first force with a name, such as one that a scene gave it.
func (w *World) FindForce(name string) (ForceHandle, error) {
	h, err := findNamed[Force](w, &w.sim.Forces, "force", name, func(f *sim.Force) string { return givenForce(f).Name })
	return ForceHandle{h}, err
}

// Force returns a force as it was given, to read, or to change for [World.SetForce]; or [ErrGone].
func (w *World) Force(h ForceHandle) (Force, error) {
	f, err := find(w, &w.sim.Forces, h.ref)
	if err != nil {
		return Force{}, err
	}
	return givenForce(f).clone(), nil
}

// ForceFunc is a force of your own. It fills in ax, ay and az, which come zeroed, with the acceleration of
// each row of a batch at some time. In 2D az is nil. The batch may hold rows that the [Force] does not act on;
// what it gives those is ignored.
//
// It is called on the goroutine that steps the world, for each batch, before and after each step. What
// the first call gives acts all through the step, as gravity does, so things bounce and come to rest under it.
// The second call corrects the velocities, as in the Verlet method.
//
// It may read the world and query it, but calls that would change the world return [ErrStepping]. It must not write
// to the batch, nor keep any column. A value that is NaN or too large is not applied, and the step ends with an error.
// The step is half done when it is called, so a copy saved or cloned then does not continue alike.
// Results stay repeatable if the function's do.
type ForceFunc func(time float64, batch *Batch, ax, ay, az []float32)

func givenForce(f *sim.Force) *Force { return f.Source.(*Force) }

// callForce runs a ForceFunc for the engine. The world that is stepping is a copy of w's while an emitter prewarms.
func (w *World) callForce(stepping *sim.World, f *sim.Force, s *particles.Store, a *particles.Vectors) {
	w.batch = batchOf(stepping, s)
	givenForce(f).Func(stepping.Time(), &w.batch, a[0], a[1], a[2])
}

func (f Force) clone() Force {
	f.Force = copied(f.Force)
	f.Acceleration = copied(f.Acceleration)
	f.Drag = copied(f.Drag)
	f.Spring = copied(f.Spring)
	f.Attractor = copied(f.Attractor)
	f.Vortex = copied(f.Vortex)
	f.Turbulence = copied(f.Turbulence)
	f.Follow = f.Follow.clone()
	f.Radial = copied(f.Radial)
	f.Orbit = f.Orbit.clone()
	f.In = cloneShape(f.In)
	f.Materials = slices.Clone(f.Materials)
	f.Stop = copied(f.Stop)
	f.Motion = f.Motion.clone()
	return f
}

// compileForce checks a force, with a checker that has found nothing yet. Its serial chooses its random stream.
func (w *World) compileForce(check checker, f Force, serial uint64, added float64) (sim.Force, error) {
	f = f.clone()
	kinds := f.compileKinds(check, w.sim.Random(sim.ForceStreams, serial))
	w.checkPerParticle(check, &f)
	if len(kinds) != 1 {
		check.fail("", "has %d kinds of force; give exactly one of force, acceleration, drag, spring, attractor, vortex, turbulence, follow, radial and orbit", len(kinds))
		return sim.Force{}, check.err()
	}
	compiled := sim.Force{Source: &f, Added: added, Force: kinds[0], Custom: f.Func != nil}
	center := compiled.Center
	if f.In != nil {
		compiled.Region = check.volume(f.In)
		if f.Spring == nil && f.Attractor == nil && f.Vortex == nil && f.Radial == nil {
			center = middle(compiled.Region)
		}
	}
	schedule := compileSchedule(check, added, f.Start, f.Stop, &f.Motion, center)
	compiled.Window = schedule.Window
	compiled.Track = schedule.Track
	compiled.Only = w.materialSet(check, f.Materials)
	f.In = check.withoutFile(f.In)
	if f.Follow != nil {
		f.Follow.Grid, _ = check.withoutFile(f.Follow.Grid).(Grid)
	}
	return compiled, check.err()
}

// compileKinds checks each kind of force that is set.
func (f *Force) compileKinds(check checker, random fmath.Rand) (kinds []motion.Force) {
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
		kinds = append(kinds, f.Turbulence.compile(check.under("turbulence"), random))
	}
	if f.Follow != nil {
		kinds = append(kinds, f.Follow.compile(check.under("follow")))
	}
	if f.Radial != nil {
		kinds = append(kinds, f.Radial.compile(check.under("radial"), random))
	}
	if f.Orbit != nil {
		kinds = append(kinds, f.Orbit.compile(check.under("orbit"), random))
	}
	if f.Func != nil {
		kinds = append(kinds, motion.Force{}) // The engine reads only its limits.
	}
	return kinds
}
