package mote

import (
	"cmp"
	"runtime"

	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/sim"
)

// World is a simulation: particles, and the colliders, forces, emitters and zones that act on them.
// Make one with [NewWorld]; the zero World is not usable.
//
// A world changes only inside calls to its methods, and needs no closing. It copies the structs that it is given,
// and returns copies, so you may change either afterwards. A call that refuses its arguments changes nothing.
// It is not safe for concurrent use, not even to read.
type World struct {
	simAccess
	sim       *sim.World
	config    Config           // The state's, with this world's Threads, Kernel and Files.
	mounts    map[string]mount // Like Config.Files, they are no part of the state.
	events    eventCache
	advancing bool  // AdvanceWith is under way.
	batch     Batch // What a ForceFunc is given.

	bondMeshes []BondMesh
}

// simAccess is named so that the field of World that embeds it is not exported.
type simAccess = sim.Access

// NewWorld returns an empty world at time 0, or a [*FieldError] for each bad value of the configuration.
func NewWorld(config Config) (*World, error) {
	config = config.withDefaults()
	if err := config.check(); err != nil {
		return nil, err
	}
	config.Threads = cmp.Or(config.Threads, runtime.GOMAXPROCS(0))
	if best := kernelNames[kernel.Best()]; config.Kernel == KernelAuto {
		config.Kernel = best
	} else if config.Kernel.set() > kernel.Best() {
		check := newChecker(config.Dimensions)
		check.fail("kernel", "%s is not available in this build on this processor; use auto, which picks %s", config.Kernel, best)
		return nil, check.err()
	}
	w := &World{config: config}
	w.sim = sim.New(config.compile(), w.options())
	w.simAccess = sim.NewAccess(w.sim)
	return w, nil
}

// Config returns the world's configuration, with every default filled in,
// one Edge for each axis, and the kernel and thread count that are in use.
// Its Files opens every material's texture, those of the effects added so far too.
func (w *World) Config() Config {
	c := w.config.withDefaults()
	if len(w.mounts) > 0 {
		c.Files = &mountedFiles{c.Files, w.mounts}
	}
	return c
}

// Steps returns the number of steps taken.
func (w *World) Steps() int64 { return w.sim.Steps }

// Time returns the simulated seconds since the world began. It is the number of steps times the [Config]'s Step,
// so it gathers no rounding error.
func (w *World) Time() float64 { return w.sim.Time() }

// Clone returns an independent copy, which continues with the same bits and may be stepped on another goroutine.
// It has no events until it steps, and calls the same [ForceFunc]s.
// Handles belong to one world: get the copy's with [World.ParticleHandle], [World.FindCollider] and their like.
func (w *World) Clone() *World {
	c := &World{config: w.config, mounts: w.mounts}
	c.sim = w.sim.Clone(c.options())
	c.simAccess = sim.NewAccess(c.sim)
	return c
}

func (w *World) checker() checker {
	check := newChecker(w.config.Dimensions)
	check.files = w.config.Files
	check.yDown = w.config.YAxis == YDown
	return check
}

// SetGravity changes the world's gravity, from the next step on. The particles of an
// effect that has a gravity of its own keep that one.
func (w *World) SetGravity(gravity Vec) error {
	if w.sim.Busy() {
		return ErrStepping
	}
	check := w.checker()
	if !check.vec("gravity", gravity) {
		return check.err()
	}
	w.config.Gravity = gravity
	w.sim.SetGravity(gravity.inner())
	return nil
}

func (w *World) options() sim.Options {
	return sim.Options{Kernels: w.config.Kernel.set(), Threads: w.config.Threads, CallForce: w.callForce}
}
