// Package liquid moves liquids, by FLIP on a sparse staggered grid.
//
// Particles carry the mass and the velocity. Each substep spreads those over the
// faces of cells two particle spacings wide, solves for the pressure that leaves
// no cell gaining or losing volume, and gives the particles the change. A second
// solve moves particles out of crowded cells, so that small errors never add up.
//
// On the grid, lengths are in cells, times in substeps and densities in that of the
// lightest liquid, so that scenes of any scale give float32 the same numbers.
package liquid

import (
	"math"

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

	in     Input
	dims   int
	drops  []drop
	chunks []chunk
	grid   grid
	units
	substep, substeps int
	viscous, tense    bool

	sums     [3][][2]faceSum // for each axis, each cell's lower and upper face
	contents []content
	flows    [3][][2]flow
	floats   floats
	system   system
	scratch  [3][]float32
	smooth   []float32 // each cell's fill, smoothed; only with surface tension
	phase    func(s *Solver, piece int)
}

// units turn the world's quantities into the grid's.
type units struct {
	h       float64 // a substep's seconds
	speed   float64 // one cell a substep
	density float64
	// pressure is density × speed².
	pressure float64
	weight   float32 // the greatest acceleration of a drop, in cells per substep²
}

// A drop is a particle during a step.
type drop struct {
	p, v     Vec
	weights  [8]float32 // of the corners of its node that it can see; they sum to 1, or are all 0
	offset   [3]float32 // within its node
	gain     [3]float32 // of velocity, from forces in this substep; in grid units
	node     int32
	mass     float32 // in grid units, as are the next two
	volume   float32
	pressure float32
	row      int32
	liquid   uint16
	visible  uint8 // the corners that it can see
	hits     uint8
}

// A chunk is consecutive drops of one liquid.
type chunk struct {
	liquid      int
	first, rows int // in the store
	from        int // in drops
	log         event.Log
	diverged    []uint64
	// Of its drops:
	squares, fastest, weight float64 // the sum and the greatest of squared speeds; the greatest squared acceleration
	lightest                 float64
	box                      fmath.Box
}

const chunkDrops = 2048

// Do does a piece of the current phase.
func (s *Solver) Do(_, piece int) { s.phase(s, piece) }

// run runs a phase, on threads if there are drops enough to repay them.
func (s *Solver) run(phase func(s *Solver, piece int), pieces int) {
	s.phase = phase
	s.Pool.RunRows(s, pieces, len(s.drops)*(parallel.ChunkRows/chunkDrops))
}

// Step moves the liquids through one step.
func (s *Solver) Step(in *Input) {
	s.Logs, s.Diverged, s.Buoyancy = s.Logs[:0], s.Diverged[:0], nil
	if len(in.Liquids) == 0 {
		return
	}
	s.begin(in)
	for s.substep = 0; s.substep < s.substeps; s.substep++ {
		s.run((*Solver).accelerate, len(s.chunks))
		s.bin()
		s.run((*Solver).deposit, s.dims+1)
		s.placeBalls()
		s.classify()
		s.assemble()
		s.run((*Solver).solve, len(s.system.solutions))
		s.run((*Solver).applyAxis, s.dims)
		s.slipWalls()
		s.run((*Solver).finishAxis, s.dims)
		s.moveBalls()
		s.run((*Solver).advect, len(s.chunks))
	}
	s.run((*Solver).unload, len(s.chunks))
	s.reportBalls()
	for i := range s.chunks {
		s.Logs, s.Diverged = append(s.Logs, &s.chunks[i].log), append(s.Diverged, s.chunks[i].diverged...)
	}
}

// now returns the seconds from the start of the step to the substep.
func (s *Solver) now() float64 { return float64(float64(s.substep) * s.h) }

func (s *Solver) begin(in *Input) {
	s.in, s.dims, s.chunks, s.viscous, s.tense = *in, in.Walls.Space.Dims, s.chunks[:0], false, false
	total, radius := 0, 0.0
	for i, l := range in.Liquids {
		n := l.Store.Len()
		for first := 0; first < n; first += chunkDrops {
			c := store.Grow(&s.chunks)
			c.liquid, c.first, c.rows, c.from, c.diverged = i, first, min(chunkDrops, n-first), total+first, c.diverged[:0]
			c.log.Reset()
		}
		if l.Store.Pressure == nil {
			l.Store.Pressure = make([]float32, n, cap(l.Store.ID))
		}
		total, radius = total+n, max(radius, l.Radius)
		s.viscous, s.tense = s.viscous || l.Viscosity > 0, s.tense || l.SurfaceTension > 0
	}
	s.drops = store.Resize(s.drops, total)
	s.grid.fit(&in.Walls.Space, 4*radius)
	s.run((*Solver).survey, len(s.chunks))
	s.chooseSubsteps()
	s.run((*Solver).load, len(s.chunks))
	s.findBalls()
}

// volume returns the volume that a particle of that radius stands for.
func (s *Solver) volume(radius float32) float64 {
	side := 2 * float64(radius)
	if s.dims == 3 {
		return side * side * side
	}
	return side * side
}

func (s *Solver) survey(piece int) {
	c := &s.chunks[piece]
	l := &s.in.Liquids[c.liquid]
	c.squares, c.fastest, c.weight, c.lightest = 0, 0, 0, math.MaxFloat64
	body, most := motion.Body{Material: l.Material}, mostTravel*mostSubsteps*s.grid.cell/s.in.Rules.Step
	for row := c.first; row < c.first+c.rows; row++ {
		v := l.Store.Vel.At(row)
		square := v.Dot(v)
		if square > most*most {
			square = most * most // so that one flung drop does not speak for all
		}
		if c.squares += square; square > c.fastest {
			c.fastest = square
		}
		if density := float64(l.Store.Mass[row]) / s.volume(l.Store.Radius[row]); density < c.lightest {
			c.lightest = density
		}
		if (row-c.first)%weightSample == 0 {
			body.P, body.V, body.Mass = l.Store.Pos.At(row), v, float64(l.Store.Mass[row])
			a := s.in.Field.Acceleration(&body, body.P)
			c.weight = max(c.weight, a.Dot(a))
		}
	}
	for axis := range s.dims {
		lo, hi := s.Kernels.Extent(l.Store.Pos[axis][c.first : c.first+c.rows])
		c.box = fmath.Box{Min: c.box.Min.WithAxis(axis, float64(lo)), Max: c.box.Max.WithAxis(axis, float64(hi))}
	}
}

const (
	// weightSample is how many drops share one look at the forces, for choosing substeps.
	weightSample = 16
	// The body of a liquid crosses at most mostTravel cells in a substep, and forces
	// add at most mostFall to that. Spray, faster than fastShare × the rms speed, does not count.
	mostTravel, mostFall, fastShare = 2.0, 0.25, 2.0
	mostSubsteps                    = 16
)

func (s *Solver) chooseSubsteps() {
	var squares, fastest, weight, tension float64
	s.density = math.MaxFloat64
	for i := range s.chunks {
		c := &s.chunks[i]
		squares, fastest, weight, s.density = squares+c.squares, max(fastest, c.fastest), max(weight, c.weight), min(s.density, c.lightest)
		tension = max(tension, s.in.Liquids[c.liquid].SurfaceTension)
	}
	step, cell := s.in.Rules.Step, s.grid.cell
	speed := math.Sqrt(min(fastest, fastShare*fastShare*squares/float64(len(s.drops))))
	wanted := max(
		speed*step/cell/mostTravel,
		step*math.Sqrt(math.Sqrt(weight)/cell/mostFall),
		step*math.Sqrt(tension/(s.density*cell*cell*cell)/mostTension),
	)
	s.substeps = mostSubsteps
	if wanted < mostSubsteps {
		s.substeps = max(int(math.Ceil(wanted)), 1)
	}
	s.h = step / float64(s.substeps)
	s.speed = cell / s.h
	s.pressure, s.weight = s.density*s.speed*s.speed, float32(math.Sqrt(weight)*s.h/s.speed)
}

func (s *Solver) load(piece int) {
	c := &s.chunks[piece]
	columns := s.in.Liquids[c.liquid].Store
	perVolume, perMass, perPressure := 1/s.grid.volume, 1/(s.grid.volume*s.density), 1/s.pressure
	for i := range c.rows {
		d, row := &s.drops[c.from+i], c.first+i
		d.p, d.v, d.row, d.liquid, d.hits = columns.Pos.At(row), columns.Vel.At(row), int32(row), uint16(c.liquid), 0
		d.mass, d.volume = float32(min(float64(columns.Mass[row])*perMass, mostDensity)), float32(min(s.volume(columns.Radius[row])*perVolume, 1))
		d.pressure = float32(fmath.Clamp(float64(columns.Pressure[row])*perPressure, -mostDensity, mostDensity))
	}
}

// mostDensity bounds how much denser than the lightest liquid another counts as.
const mostDensity = 1e6

func (s *Solver) unload(piece int) {
	c := &s.chunks[piece]
	walls := s.in.Walls.Of(s.in.Liquids[c.liquid].Material)
	columns := s.in.Liquids[c.liquid].Store
	for i := range c.rows {
		d, row := &s.drops[c.from+i], c.first+i
		if !inRange(d.p) || !inRange(d.v) {
			c.diverged = append(c.diverged, columns.ID[row])
			continue
		}
		if radius := float64(columns.Radius[row]); !walls.QuietWithin(d.p, fmath.Splat(radius+float64(kernel.BlurScale*d.p.Abs().Sum()))) {
			d.p = walls.Settle(d.p, columns.Pos.At(row), radius)
		}
		columns.Pos.Set(row, d.p)
		columns.Vel.Set(row, d.v)
		columns.Pressure[row] = float32(fmath.Clamp(float64(d.pressure)*s.pressure, -math.MaxFloat32, math.MaxFloat32))
	}
}

func inRange(v Vec) bool { return v.Abs().Sum() <= kernel.Limit }
