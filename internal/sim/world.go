package sim

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// World is a State with the machinery that steps it.
type World struct {
	State

	// The rest follows from the State, or lasts for one step. No later step's result depends on it.
	options       Options
	tables        tables
	wallCache     wallCache
	engine        *engine
	Events        Events
	interpolation interpolation
	queries       queries
	version       uint64 // Changes whenever particles move, come or go.
	busy          bool
	neverSleeps   bool // It is a temporary copy.
}

// Options is how a world runs. It never changes a result.
type Options struct {
	Kernels kernel.Set
	Threads int
	// CallForce fills in the accelerations that a custom force gives to a store of a world.
	// That world is a temporary copy while an emitter prewarms.
	CallForce func(w *World, f *Force, s *particles.Store, accelerations *particles.Vectors)
}

// New returns an empty world.
func New(config Config, options Options) *World {
	w := &World{options: options}
	w.Config = config
	w.materialIndex = map[string]uint16{}
	w.generations.current = new(uint64)
	w.Balls = particles.New(config.Dims, true)
	w.Stores = []*particles.Store{w.Balls}
	w.Stuck = w.newStore()
	w.engine = newEngine(w)
	return w
}

// Busy reports whether a custom force may be running, so that the world must not be changed.
func (w *World) Busy() bool { return w.busy }

// SetGravity changes the gravity.
func (w *World) SetGravity(gravity fmath.Vec) {
	if gravity != w.Config.Gravity {
		w.disturb(fmath.Everywhere(), nil)
	}
	w.Config.Gravity = gravity
	w.tables.current = false
}

// Clone returns an independent copy, which continues with the same bits.
func (w *World) Clone(options Options) *World {
	c := &World{options: options}
	c.CopyFrom(&w.State)
	c.detach()
	w.shareWalls(c)
	return c
}

// EmptyCopy returns an independent copy without any particles or queued bursts, in which no particle sleeps and no body moves.
func (w *World) EmptyCopy() *World {
	c := &World{options: w.options}
	c.neverSleeps = true
	for _, s := range w.Stores {
		c.Stores = append(c.Stores, particles.New(s.Dims, s.Flags != nil))
	}
	c.copyParts(&w.State)
	c.freezeBodies()
	c.detach()
	w.shareWalls(c)
	return c
}

// detach ends what a copy still shares with the world that its state came from.
func (w *World) detach() {
	w.generations.current = new(*w.generations.current)
	w.engine = newEngine(w)
}

// Restore makes the world's state equal to s. References stay valid only if s was copied from this world.
func (w *World) Restore(s *State) {
	generation := w.generations.current
	if generation == s.generations.current {
		w.restoreWalls(s)
		w.restoreBodyWalls(s)
	}
	w.CopyFrom(s)
	w.generations.current = generation
	if generation == s.generations.current {
		w.beginGeneration()
	} else {
		w.invalidateRefs()
		w.ReleaseWalls()
		w.tables = tables{}
		w.engine = newEngine(w)
	}
	w.tables.current = false
	w.tables.wallsPosed = false
	w.engine.sleep.indexed = false
	w.engine.logs = w.engine.logs[:0]
	w.version++
	w.Events.reset()
	w.interpolation.lag = 0
}
