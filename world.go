package mote

import (
	"cmp"
	"maps"
	"runtime"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// World is a simulation. Make one with [NewWorld].
type World struct {
	config Config
	bounds collide.Space

	materials     []material
	materialIndex map[MaterialName]uint16
	colliders     registry[collider]
	forces        registry[force]
	emitters      registry[emitter]
	zones         registry[zone]
	effects       []*effect
	mounts        map[string]mount // like Config.Files, no part of the state
	balls         *particles.Store
	stuck         *particles.Store   // all that is stuck, but for balls
	stores        []*particles.Store // those two, and one for each other material and each local emitter
	orders        []order            // for the next step
	occupants     []occupant         // of the zones, in order
	progress
	era     *uint64 // the number of restores; its address tells the world's own snapshots from others
	lineage lineage

	// The rest follows from the above, or lasts for one step.
	tables     tables
	stale      bool // tables need compiling
	staleWalls bool
	locator    locator
	edition    uint64 // changes whenever particles move, come or go
	events     events
	calling    bool // a ForceFunc is running
	showing    showing
	probes     probes
	engine     *engine
}

// progress is how far a world has come.
type progress struct {
	steps      int64
	emitted    uint64 // the next id
	placements uint64
	dropped    int64
	collisions int64
	wallHits   int64
	virial     float64 // of the last step
	diverged   *DivergedError
	held       int     // at least the number of balls that the solver holds
	pinned     bool    // some ball may be stuck
	filtered   bool    // some material has a PassThrough
	remainder  float64 // the part of a step that Advance has left over
	// covered is a box round the solids that were put in place since the last step; zero for none.
	covered fmath.Box
}

// NewWorld returns an empty world.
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
	w := &World{
		config: config, bounds: config.space(), materialIndex: map[MaterialName]uint16{},
		balls: particles.New(config.Dimensions, true), stale: true, staleWalls: true, era: new(uint64),
	}
	w.stores = []*particles.Store{w.balls}
	w.stuck = w.newStore()
	w.engine = newEngine(w)
	return w, nil
}

func (c *Config) space() collide.Space {
	if c.Bounds == nil {
		return collide.NewSpace(c.Dimensions, fmath.Box{}, [3]collide.Edge{})
	}
	var edges [3]collide.Edge
	for axis, edge := range c.Bounds.Edge {
		edges[axis] = map[Edge]collide.Edge{EdgeWall: collide.Wall, EdgeWrap: collide.Wrap, EdgeRemove: collide.Remove}[cmp.Or(edge, EdgeWall)]
	}
	return collide.NewSpace(c.Dimensions, fmath.Box{Min: c.Bounds.Min.inner(), Max: c.Bounds.Max.inner()}, edges)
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
func (w *World) Steps() int64 { return w.steps }

// Time returns the simulated seconds since the world began.
func (w *World) Time() float64 { return w.timeAt(w.steps) }

func (w *World) timeAt(steps int64) float64 { return float64(float64(steps) * w.config.Step) }

// Clone returns an independent copy, which continues with the same bits.
// Handles belong to one world: get the copy's with [World.ParticleHandle], [World.FindCollider] and their like.
func (w *World) Clone() *World {
	c := w.copyWith((*particles.Store).Clone)
	c.engine.solver.CopyFrom(&w.engine.solver.State)
	c.engine.floats.Supports = slices.Clone(w.engine.floats.Supports)
	return c
}

// copyWith returns a copy of w with its own engine, and with what copyOf makes of each store.
func (w *World) copyWith(copyOf func(*particles.Store) *particles.Store) *World {
	c := &World{
		config: w.config, bounds: w.bounds, progress: w.progress, era: new(*w.era),
		materials: slices.Clone(w.materials), materialIndex: maps.Clone(w.materialIndex),
		colliders: w.colliders.clone(), forces: w.forces.clone(), emitters: w.emitters.clone(), zones: w.zones.clone(),
		effects: w.effects, mounts: w.mounts, orders: slices.Clone(w.orders), occupants: slices.Clone(w.occupants),
		stale: true, staleWalls: w.staleWalls || len(w.tables.movers) > 0,
	}
	if !c.staleWalls {
		c.tables.walls = w.tables.walls
	}
	copies := map[*particles.Store]*particles.Store{}
	for _, s := range w.stores {
		copies[s] = copyOf(s)
		c.stores = append(c.stores, copies[s])
	}
	c.balls, c.stuck = copies[w.balls], copies[w.stuck]
	for i := range c.emitters.entries {
		e := &c.emitters.entries[i].value
		e.own = copies[e.own]
	}
	for i := range c.materials {
		c.materials[i].store = copies[c.materials[i].store]
	}
	c.engine = newEngine(c)
	return c
}

// newStore adds a store for particles that meet only walls.
func (w *World) newStore() *particles.Store {
	s := particles.New(w.config.Dimensions, false)
	w.stores = append(w.stores, s)
	return s
}

func (w *World) checker() checker {
	check := newChecker(w.config.Dimensions)
	check.files, check.yDown = w.config.Files, w.config.YAxis == YDown
	return check
}

func (w *World) space() *collide.Space { return &w.bounds }
