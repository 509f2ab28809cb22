package mote

import (
	"cmp"
	"io/fs"
	"slices"
	"strconv"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/neighbor"
	"github.com/mote-engine/mote/internal/sim"
)

// Config is what is fixed about a world. The zero value is empty, weightless,
// two-dimensional open space.
type Config struct {
	_ struct{}

	// Dimensions is 2 or 3. Every vector has that many numbers.
	Dimensions int `key:"dimensions" default:"2"`
	// YAxis is the way that +y points in pictures: down for screen coordinates.
	// The physics does not depend on it.
	YAxis YAxis `key:"y_axis" default:"up"`
	// Seed is the only source of randomness.
	Seed *int64 `key:"seed" default:"1"`
	// Step is the length of one step, in seconds.
	Step float64 `key:"step,positive" default:"1/60"`
	// Integrator is the method that moves particles in free flight.
	Integrator Integrator `key:"integrator" default:"verlet"`
	// Broadphase is the method that finds neighbours. It never changes a result.
	Broadphase Broadphase `key:"broadphase" default:"grid"`
	// Gravity is an acceleration of every particle.
	Gravity Vec `key:"gravity"`
	// Bounds is the box that holds the world. Without it, space is open.
	Bounds *Bounds `key:"bounds"`
	// Capacity is the most particles alive at once, up to 50,000,000. Storage grows on demand.
	Capacity int `key:"capacity,positive" default:"4000000"`

	// MaxCatchUp is the most seconds that one [World.Advance] simulates, and at least a step. 0 means a quarter of a second.
	MaxCatchUp float64
	// Threads is the most threads a step uses; 0 means every core. A small world uses fewer. It never changes a result.
	Threads int
	// Kernel is the instruction set of the inner loops. It never changes a result.
	Kernel Kernel
	// Files is where the files that particles name are opened. Nil means the operating system's.
	Files fs.FS
}

// Bounds is the box that holds a world.
type Bounds struct {
	_ struct{}

	// Min is the corner with the least coordinates.
	Min Vec `key:"min,required"`
	// Max is the corner with the greatest coordinates.
	Max Vec `key:"max,required"`
	// Edge is what a particle meets at the faces: one value for all, or one for each axis.
	Edge []Edge `key:"edge,oneOrList" default:"wall"`
	// Restitution replaces the particle's own at the walls, from 0 to 1.
	Restitution *float64 `key:"restitution"`
	// Friction replaces the particle's own at the walls.
	Friction *float64 `key:"friction"`
}

// Edge is what happens at a face of the bounds.
type Edge string

// The kinds of Edge.
const (
	EdgeWall   Edge = "wall"   // particles bounce
	EdgeWrap   Edge = "wrap"   // particles come back in at the opposite face
	EdgeRemove Edge = "remove" // a particle whose centre ends a step outside is removed
)

// YAxis is the way that +y points in pictures.
type YAxis string

// The values of YAxis.
const (
	YUp   YAxis = "up"   // as in mathematics
	YDown YAxis = "down" // as on a screen
)

// Integrator is a method of moving a particle through one step of free flight.
type Integrator string

// The integrators.
const (
	Euler             Integrator = "euler"               // explicit and first order; gains energy
	SemiImplicitEuler Integrator = "semi-implicit-euler" // first order; velocity, then position
	Midpoint          Integrator = "midpoint"            // second order
	Verlet            Integrator = "verlet"              // second order; kick, drift, kick
	Leapfrog          Integrator = "leapfrog"            // second order; drift, kick, drift
	RK4               Integrator = "rk4"                 // fourth order
)

// Broadphase is a method of finding the balls that may meet.
type Broadphase string

// The broad phases.
const (
	BroadphaseGrid  Broadphase = "grid"  // cells laid over where most balls are
	BroadphaseHash  Broadphase = "hash"  // cells hashed into a table, for open space
	BroadphaseBrute Broadphase = "brute" // every pair, for teaching and checking
)

// Kernel is an instruction set for the inner loops.
type Kernel string

// The kernels.
const (
	KernelAuto    Kernel = "auto"    // the fastest that this processor has
	KernelGo      Kernel = "go"      // pure Go
	KernelAVX2    Kernel = "avx2"    // amd64 with AVX2
	KernelAVX512  Kernel = "avx512"  // amd64 with AVX-512
	KernelNEON    Kernel = "neon"    // arm64
	KernelSIMD128 Kernel = "simd128" // WebAssembly, built with Go 1.27 or later
)

var kernelNames = [...]Kernel{kernel.Go: KernelGo, kernel.AVX2: KernelAVX2, kernel.AVX512: KernelAVX512, kernel.NEON: KernelNEON, kernel.SIMD128: KernelSIMD128}

// set returns the kernels of that name. If this processor or build lacks them, it returns a number past every set.
func (k Kernel) set() kernel.Set {
	if set := kernel.Set(slices.Index(kernelNames[:], k)); slices.Contains(kernel.Sets(), set) {
		return set
	}
	return kernel.Set(len(kernelNames))
}

const (
	defaultCapacity = 4_000_000
	maxCapacity     = 50_000_000
	maxThreads      = 1024
	// defaultCatchUp, in seconds, keeps true time down to four frames a second.
	defaultCatchUp = 0.25
)

// withDefaults returns a copy of c that shares no memory with it, every default filled in.
func (c Config) withDefaults() Config {
	c.Dimensions = cmp.Or(c.Dimensions, 2)
	c.YAxis = cmp.Or(c.YAxis, YUp)
	c.Seed = new(valueOr(c.Seed, 1))
	c.Step = cmp.Or(c.Step, 1.0/60)
	c.Integrator = cmp.Or(c.Integrator, Verlet)
	c.Broadphase = cmp.Or(c.Broadphase, BroadphaseGrid)
	c.Capacity = cmp.Or(c.Capacity, defaultCapacity)
	c.MaxCatchUp = cmp.Or(c.MaxCatchUp, defaultCatchUp)
	c.Kernel = cmp.Or(c.Kernel, KernelAuto)
	c.Bounds = copied(c.Bounds)
	if c.Bounds != nil {
		b := c.Bounds
		b.Restitution = copied(b.Restitution)
		b.Friction = copied(b.Friction)
		b.Edge = slices.Clone(b.Edge)
		if len(b.Edge) == 0 {
			b.Edge = []Edge{EdgeWall}
		}
		if len(b.Edge) == 1 && (c.Dimensions == 2 || c.Dimensions == 3) {
			b.Edge = slices.Repeat(b.Edge, c.Dimensions)
		}
	}
	return c
}

func (c *Config) check() error {
	check := newChecker(c.Dimensions)
	if c.Dimensions != 2 && c.Dimensions != 3 {
		check.fail("dimensions", "%d is not possible; use 2 or 3", c.Dimensions)
		return check.err()
	}
	oneOf(check, "y_axis", c.YAxis, YUp, YDown)
	check.positive("step", c.Step)
	oneOf(check, "integrator", c.Integrator, Euler, SemiImplicitEuler, Midpoint, Verlet, Leapfrog, RK4)
	oneOf(check, "broadphase", c.Broadphase, BroadphaseGrid, BroadphaseHash, BroadphaseBrute)
	oneOf(check, "kernel", c.Kernel, KernelAuto, KernelGo, KernelAVX2, KernelAVX512, KernelNEON, KernelSIMD128)
	check.nonNegative("max_catch_up", c.MaxCatchUp)
	check.vec("gravity", c.Gravity)
	if c.Capacity < 1 || c.Capacity > maxCapacity {
		check.fail("capacity", "%d is out of range; use 1 to %d", c.Capacity, maxCapacity)
	}
	if c.Threads < 0 || c.Threads > maxThreads {
		check.fail("threads", "%d is out of range; use 1 to %d, or 0 for every core", c.Threads, maxThreads)
	}
	if c.Bounds != nil {
		c.Bounds.check(check.under("bounds"))
	}
	return check.err()
}

func (b *Bounds) check(check checker) {
	if check.corners(b.Min, b.Max) {
		for axis := range check.dims {
			if b.Min.inner().Rounded().Axis(axis) == b.Max.inner().Rounded().Axis(axis) {
				check.fail("max", "leaves no room along %c; put it above min", "xyz"[axis])
			}
		}
	}
	if len(b.Edge) != check.dims {
		check.fail("edge", "has %d values; give one, or one for each of the %d axes", len(b.Edge), check.dims)
	}
	for axis, edge := range b.Edge {
		if axis == 0 || edge != b.Edge[axis-1] {
			oneOf(check, "edge."+strconv.Itoa(axis), edge, EdgeWall, EdgeWrap, EdgeRemove)
		}
	}
	check.fraction("restitution", b.Restitution)
	check.friction("friction", valueOr(b.Friction, 0))
}

// compile returns a checked configuration in the engine's terms. Its Source lacks what only says how a world runs.
func (c Config) compile() sim.Config {
	c.Threads = 0
	c.Kernel = ""
	c.Files = nil
	bounds := valueOr(c.Bounds, Bounds{})
	var edges [3]collide.Edge
	for axis, edge := range bounds.Edge {
		edges[axis] = edgeKinds[cmp.Or(edge, EdgeWall)]
	}
	space := collide.NewSpace(c.Dimensions, fmath.Box{Min: bounds.Min.inner(), Max: bounds.Max.inner()}, edges)
	return sim.Config{
		Source: &c, Dims: c.Dimensions, Seed: *c.Seed, Step: c.Step, MaxCatchUp: c.MaxCatchUp, Capacity: c.Capacity,
		Gravity: c.Gravity.inner(), Integrator: integrators[c.Integrator], Broadphase: broadphases[c.Broadphase],
		Space: &space, Bounded: c.Bounds != nil, BoundsSurface: wallSurface(bounds.Restitution, bounds.Friction),
	}
}

// givenConfig undoes compile, with the gravity that the state has now.
func givenConfig(c *sim.Config) Config {
	given := *c.Source.(*Config)
	given.Gravity = Vec(c.Gravity)
	return given
}

func wallSurface(restitution, friction *float64) collide.Surface {
	return collide.Surface{Restitution: valueOr(restitution, sim.FromParticle), Friction: valueOr(friction, sim.FromParticle)}
}

var (
	edgeKinds   = map[Edge]collide.Edge{EdgeWall: collide.Wall, EdgeWrap: collide.Wrap, EdgeRemove: collide.Remove}
	broadphases = map[Broadphase]neighbor.Method{BroadphaseGrid: neighbor.Grid, BroadphaseHash: neighbor.Hash, BroadphaseBrute: neighbor.Brute}
	integrators = map[Integrator]motion.Integrator{
		Euler: motion.Euler, SemiImplicitEuler: motion.SemiImplicitEuler, Midpoint: motion.Midpoint,
		Verlet: motion.Verlet, Leapfrog: motion.Leapfrog, RK4: motion.RK4,
	}
)
