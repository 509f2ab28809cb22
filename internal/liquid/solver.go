// Package liquid moves liquids by FLIP, the fluid-implicit-particle method, on a sparse staggered grid.
// See Zhu and Bridson 2005, "Animating sand as a fluid".
//
// Particles, called drops here, carry the mass and the velocity. Each substep spreads those over the faces of
// cells two particle spacings wide, and solves for the pressure that leaves no cell gaining or losing volume.
// That pressure also leaves the liquid and the bodies in it the least kinetic energy, so it can add none.
// A second solve moves drops out of crowded cells, so that small errors of volume never add up
// (Kugelstadt, Longva, Thuerey and Bender 2019, "Implicit density projection for volume conserving liquids").
//
// On the grid, lengths are in cells, times in substeps and densities in that of the
// lightest liquid, so that scenes of any scale give float32 the same numbers.
//
// Threads share the drops by chunks and the cells by bands. A phase writes only to its own
// chunk or band, so the two cells of a face each work out their own copy of it.
package liquid

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/liquid/lattice"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/parallel"
	"github.com/mote-engine/mote/internal/particles"
)

// Vec is a point or direction.
type Vec = fmath.Vec

type coord = lattice.Coord

// Liquid is the particles of one material.
type Liquid struct {
	Store    *particles.Store
	Material uint16
	// Radius is the material's largest.
	Radius                    float64
	Viscosity, SurfaceTension float64
}

// Input is one step's liquids and surroundings.
type Input struct {
	// Liquids holds no empty one.
	Liquids []Liquid
	// Balls may be nil. Shapes holds the bodies that are no balls, and the solver writes its results into them.
	Balls  *Balls
	Shapes []Body
	// The solver leaves out those of the walls that are bodies and awake.
	Walls *collide.Walls
	Field *motion.Field
	// Step is the number of the step, and Seconds its length.
	Step    uint64
	Seconds float64
}

// Solver steps liquids. What it keeps between steps changes only their speed.
type Solver struct {
	Kernels kernel.Set
	Pool    *parallel.Pool
	// Logs holds the last step's hits and loads on walls.
	Logs []*event.Log
	// Diverged holds the ids of the particles whose motion was out of range.
	Diverged []uint64

	in Input
	plan
	dims, substep int
	drops         int
	chunks        []*chunk
	bands         []*band
	workers       []*worker
	phase         phase
	// log holds what is logged on one thread.
	log event.Log

	// densities holds the least and the greatest of each liquid, in grid units.
	densities []float32

	grid  grid
	walls wallCache
	// These have an entry for each cell. Traits is empty unless they vary.
	deposits []kernel.Deposit
	traits   []traits
	faces    [3][][2]face
	flows    []kernel.Flow

	flowUnits   flowUnits
	bodies      bodies
	levelSet    levelSet
	vessel      vessel
	curvatures  curvatures
	projection  projection
	viscousStep viscousStep
	islands     islands
	pins        []pin
}

// A phase does one of its pieces.
type phase func(s *Solver, w *worker, piece int)

// Do does a piece of the current phase.
func (s *Solver) Do(worker, piece int) { s.phase(s, s.workers[worker], piece) }

// leastShared is the fewest drops that repay the use of threads.
const leastShared = 2048

func (s *Solver) run(p phase, pieces int) {
	s.phase = p
	s.Pool.RunRows(s, pieces, s.drops*(parallel.ChunkRows/leastShared))
}

// Step moves the liquids through one step.
func (s *Solver) Step(in *Input) {
	s.Logs = s.Logs[:0]
	s.Diverged = s.Diverged[:0]
	if len(in.Liquids) == 0 {
		s.bodies.forget()
		return
	}
	s.begin(in)
	for s.substep = 0; s.substep < s.substeps; s.substep++ {
		s.takeSubstep()
	}
	s.reportLoads()
	s.Logs = append(s.Logs, &s.log)
	for _, c := range s.chunks {
		s.Logs = append(s.Logs, &c.log)
		s.Diverged = append(s.Diverged, c.diverged...)
	}
}

func (s *Solver) takeSubstep() {
	s.makeGrid()     // accelerates the drops, and makes the cells round them, as walls and bodies cut those
	s.deposit()      // spreads the drops' mass and momentum over the grid
	s.findSurface()  // tells which cells hold liquid
	s.findFrames()   // tells how the vessel moves at each cell
	s.project()      // solves for the pressure and for crowding, and applies both
	s.thicken()      // applies viscosity
	s.moveBodies()   // predicts where the bodies go
	s.publish()      // turns the faces' changes into what the drops take
	s.weighIslands() // notes the momentum of liquid that touches no wall
	s.moveDrops()    // changes the drops' velocities, and moves them
	s.keepMomentum() // gives back what the transfers between drops and grid lost of that momentum
}

func (s *Solver) begin(in *Input) {
	s.in = *in
	s.dims = in.Walls.Space.Dims
	for len(s.workers) < s.Pool.Threads() {
		s.workers = append(s.workers, new(worker))
	}
	s.log.Reset()
	s.cutChunks()
	s.grid.Lattice = lattice.Fit(&in.Walls.Space, cellSide(in.Liquids))
	s.run((*Solver).survey, len(s.chunks))
	s.makePlan()
	s.findBodies()
}

// cellRadii is the side of a cell, in radii of the largest drops.
const cellRadii = 4

// now returns the seconds from the start of the step to the substep.
func (s *Solver) now() float64 { return float64(float64(s.substep) * s.h) }

// view returns some walls as they stand in this substep, without the bodies that the liquid moves.
func (s *Solver) view(walls *collide.Walls) collide.View {
	return collide.View{Walls: walls, Time: s.now(), SkipsAwakeBodies: true}
}

// wallsOf returns the view of the walls that a liquid meets.
func (s *Solver) wallsOf(l *Liquid) collide.View { return s.view(s.in.Walls.Of(l.Material)) }

// resize returns a scratch slice of length n and no particular content.
func resize[T any](s []T, n int) []T { return lattice.Resize(s, n) }

// reuse lengthens a list by one element, which is new or one that the list had before.
func reuse[T any](list *[]*T) *T {
	last := particles.Grow(list)
	if *last == nil {
		*last = new(T)
	}
	return *last
}
