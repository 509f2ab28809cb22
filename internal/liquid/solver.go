// Package liquid moves liquids, by FLIP on a sparse staggered grid.
//
// Particles, called drops here, carry the mass and the velocity. Each substep spreads those over
// the faces of cells two particle spacings wide, solves for the pressure that leaves
// no cell gaining or losing volume, and gives the drops the change. A second
// solve moves drops out of crowded cells, so that small errors never add up.
//
// On the grid, lengths are in cells, times in substeps and densities in that of the
// lightest liquid, so that scenes of any scale give float32 the same numbers.
//
// Threads share the drops by chunks and the cells by bands. A phase writes only to its own
// chunk or band, so the two cells of a face each work out their own copy of it.
package liquid

import (
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/geom"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/parallel"
	"github.com/mote-engine/mote/internal/store"
)

// Vec is a point or direction.
type Vec = fmath.Vec

// Liquid is the particles of one material.
type Liquid struct {
	Store                     *store.Store
	Material                  uint16
	Radius                    float64 // the material's largest
	Viscosity, SurfaceTension float64
}

// Input is one step's liquids and surroundings.
type Input struct {
	Liquids []Liquid // none is empty
	Balls   *store.Store
	Walls   *geom.Walls
	Field   *motion.Field
	Rules   geom.Rules
	Step    uint64 // its number
}

// Solver steps liquids. What it keeps between steps changes only their speed.
type Solver struct {
	Kernels kernel.Set
	Pool    *parallel.Pool
	// After a step: the hits on walls, the particles whose motion was out of range,
	// and the acceleration that the liquid gives each ball, or nil if it touches none.
	Logs     []*event.Log
	Diverged []uint64
	Buoyancy []Vec

	in Input
	plan
	dims, substep int
	drops         int
	chunks        []*chunk
	bands         []*band
	workers       []*worker
	grid          grid

	// Of each cell:
	deposits []kernel.Deposit
	traits   []traits     // only if they vary
	faces    [3][][2]face // along each axis
	flows    []kernel.Flow

	flowUnits    flowUnits
	halfDiagonal float32 // of a cell

	floats   floats
	system   system
	surface  curvatures
	thickens [3]diffusion
	phase    phase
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
	s.Logs, s.Diverged, s.Buoyancy = s.Logs[:0], s.Diverged[:0], nil
	if len(in.Liquids) == 0 {
		return
	}
	s.begin(in)
	for s.substep = 0; s.substep < s.substeps; s.substep++ {
		s.makeGrid()
		s.deposit()
		s.project()
		s.finishFaces()
		s.run((*Solver).advect, len(s.chunks))
	}
	s.reportBalls()
	for i, c := range s.chunks {
		s.Logs, s.Diverged = append(s.Logs, &c.log, &s.bands[i].log), append(s.Diverged, c.diverged...)
	}
}

func (s *Solver) begin(in *Input) {
	s.in, s.dims = *in, in.Walls.Space.Dims
	for len(s.workers) < s.Pool.Threads() {
		s.workers = append(s.workers, new(worker))
	}
	s.cutChunks()
	s.grid.fit(&in.Walls.Space, in.Liquids)
	s.run((*Solver).survey, len(s.chunks))
	s.makePlan()
	s.findBalls()
}

// now returns the seconds from the start of the step to the substep.
func (s *Solver) now() float64 { return float64(float64(s.substep) * s.h) }

// resize is store.Resize for what follows the liquid's shape, which changes
// so much as it splashes that a little room to grow would not last.
func resize[T any](s []T, n int) []T {
	if cap(s) < n || s == nil {
		return make([]T, n, n+n/2+256)
	}
	return s[:n]
}

// reuse lengthens a list by one element, which is new or one that the list had before.
func reuse[T any](list *[]*T) *T {
	last := store.Grow(list)
	if *last == nil {
		*last = new(T)
	}
	return *last
}
