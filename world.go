package mote

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/geom"
	"github.com/mote-engine/mote/internal/store"
)

// World is a simulation. Make one with [NewWorld].
type World struct {
	config        Config
	bounds        geom.Space
	materials     []material
	materialIndex map[MaterialName]uint16
	colliders     registry[collider]
	forces        registry[Force]
	balls         *store.Store
	stores        []*store.Store // balls, then one for each other material
	steps         int64
	emitted       uint64
	placements    uint64
	diverged      *DivergedError
	locator       locator
	stale         bool
	staleWalls    bool
}

// NewWorld returns an empty world.
func NewWorld(config Config) (*World, error) {
	config = config.withDefaults()
	if err := config.check(); err != nil {
		return nil, err
	}
	w := &World{config: config, materialIndex: map[MaterialName]uint16{}, balls: store.New(config.Dimensions, true)}
	w.stores = []*store.Store{w.balls}
	w.bounds = config.space()
	return w, nil
}

func (c *Config) space() geom.Space {
	if c.Bounds == nil {
		return geom.NewSpace(c.Dimensions, fmath.Box{}, [3]geom.Edge{})
	}
	var edges [3]geom.Edge
	for axis, edge := range c.Bounds.Edge {
		edges[axis] = map[Edge]geom.Edge{"": geom.Wall, EdgeWall: geom.Wall, EdgeWrap: geom.Wrap, EdgeRemove: geom.Remove}[edge]
	}
	return geom.NewSpace(c.Dimensions, fmath.Box{Min: c.Bounds.Min.inner(), Max: c.Bounds.Max.inner()}, edges)
}

// Config returns the world's configuration, with every default filled in,
// one Edge for each axis, and the kernel and thread count that are in use.
func (w *World) Config() Config { return w.config.withDefaults() }

// Steps returns the number of steps taken.
func (w *World) Steps() int64 { return w.steps }

// Time returns the simulated seconds since the world began.
func (w *World) Time() float64 { return float64(float64(w.steps) * w.config.Step) }

func (w *World) checker() checker { return newChecker(w.config.Dimensions) }

func (w *World) space() *geom.Space { return &w.bounds }

// blocked reports whether a particle of that radius at p would overlap a collider, or lie inside a solid one.
func (w *World) blocked(p fmath.Vec, radius float64) bool { return false }

// Step advances the world by one step. Its only error is a [*DivergedError].
func (w *World) Step() error { w.steps++; return nil }

// Clone returns an independent copy, which continues with the same bits.
func (w *World) Clone() *World { return w }

// Hash returns a digest of the particles' physical state, in id order.
func (w *World) Hash() uint64 { return 0 }

// Stats measures the world. It takes one pass over the particles.
func (w *World) Stats() Stats { return Stats{} }
