package liquid

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/motion"
)

// A plan is what holds for a whole step.
type plan struct {
	substeps int
	h        float64 // a substep's seconds
	// The grid's units: one cell a substep, the least density, and density × speed².
	speed, density, pressure float64
	weight                   float32 // the greatest acceleration of a drop, in cells per substep²

	box    fmath.Box // round the drops as they start
	widest float64   // radius
	fence  kernel.Fence

	mixed, viscous, tense bool // whether densities differ, and whether any liquid has viscosity or surface tension
}

// A census sums up some drops.
type census struct {
	squares, fastest, weight float64 // the sum and the greatest of squared speeds; the greatest squared acceleration
	lightest, densest        float64
	widest                   float64 // radius
	box                      fmath.Box
	alike                    bool // in mass and radius
}

const (
	// weightSample is how many drops share one look at the forces, for choosing substeps.
	weightSample = 16
	// The body of a liquid crosses at most mostTravel cells in a substep, and forces
	// add at most mostFall to that. Spray, faster than fastShare × the rms speed, does not count.
	mostTravel, mostFall, fastShare = 2.0, 0.25, 2.0
	mostSubsteps                    = 16
	// mostDensity bounds how much denser than the lightest liquid another counts as.
	mostDensity = 1e6
	// sameDensity is the relative difference below which densities count as equal.
	sameDensity = 1e-3
)

// volume returns the volume that a particle of that radius stands for.
func (s *Solver) volume(radius float32) float64 {
	side := 2 * float64(radius)
	if s.dims == 3 {
		return side * side * side
	}
	return side * side
}

// survey takes a chunk's census.
func (s *Solver) survey(w *worker, piece int) {
	c := s.chunks[piece]
	clear(c.hits[:])
	s.surveySpeeds(c, w.floats[:len(c.id)])
	for axis := range s.dims {
		lo, hi := s.Kernels.Extent(c.Pos[axis])
		c.box = fmath.Box{Min: c.box.Min.WithAxis(axis, float64(lo)), Max: c.box.Max.WithAxis(axis, float64(hi))}
	}

	leastMass, mostMass := s.Kernels.Extent(c.mass)
	narrowest, widest := s.Kernels.Extent(c.radius)
	c.alike, c.widest, c.lightest, c.densest = leastMass == mostMass && narrowest == widest, float64(widest), math.MaxFloat64, 0
	for i, mass := range c.mass {
		density := float64(mass) / s.volume(c.radius[i])
		if c.lightest, c.densest = min(c.lightest, density), max(c.densest, density); c.alike {
			break
		}
	}

	c.weight, c.uniform = 0, s.in.Field.Uniform(c.liquid.Material)
	for i := 0; i < len(c.id) && (i == 0 || !c.uniform); i += weightSample {
		body := c.body(i, 0)
		a := s.in.Field.Acceleration(&body, body.P)
		c.weight = max(c.weight, a.Dot(a))
	}
}

func (c *chunk) body(i int, time float64) motion.Body {
	return motion.Body{P: c.position(i), V: c.velocity(i), Mass: float64(c.mass[i]), Material: c.liquid.Material, Time: time}
}

func (s *Solver) surveySpeeds(c *chunk, squares []float32) {
	clear(squares)
	c.squares = 0
	for _, v := range c.Vel[:s.dims] {
		s.Kernels.AddProduct(squares, squares, v, v)
		c.squares += s.Kernels.Dot(v, v)
	}
	_, fastest := s.Kernels.Extent(squares)
	most := mostTravel * mostSubsteps * s.grid.cell / s.in.Rules.Step
	if c.fastest = float64(fastest); c.fastest > most*most { // one flung drop must not speak for all
		c.fastest, c.squares = most*most, 0
		for _, square := range squares {
			c.squares += min(float64(square), c.fastest)
		}
	}
}

// makePlan chooses the substeps and the units.
func (s *Solver) makePlan() {
	all, tension, viscous := census{lightest: math.MaxFloat64, box: fmath.EmptyBox()}, 0.0, false
	for _, c := range s.chunks {
		all.squares, all.fastest, all.weight = all.squares+c.squares, max(all.fastest, c.fastest), max(all.weight, c.weight)
		all.lightest, all.densest = min(all.lightest, c.lightest), max(all.densest, c.densest)
		all.widest, all.box = max(all.widest, c.widest), all.box.Union(c.box)
		tension, viscous = max(tension, c.liquid.SurfaceTension), viscous || c.liquid.Viscosity > 0
	}
	s.plan = plan{
		substeps: mostSubsteps, density: all.lightest, box: all.box, widest: all.widest,
		fence: kernel.NewFence(s.in.Walls.Safe, s.in.Walls.Busy, fmath.Splat(all.widest)),
		mixed: all.densest > all.lightest*(1+sameDensity), viscous: viscous, tense: tension > 0,
	}
	step, cell := s.in.Rules.Step, s.grid.cell
	speed := math.Sqrt(min(all.fastest, fastShare*fastShare*all.squares/float64(s.drops)))
	wanted := max(
		speed*step/cell/mostTravel,
		step*math.Sqrt(math.Sqrt(all.weight)/cell/mostFall),
		step*math.Sqrt(tension/(s.density*cell*cell*cell)/mostTension),
	)
	if wanted < mostSubsteps {
		s.substeps = max(int(math.Ceil(wanted)), 1)
	}
	s.h = step / float64(s.substeps)
	s.speed = cell / s.h
	s.pressure, s.weight = s.density*s.speed*s.speed, float32(math.Sqrt(all.weight)*s.h/s.speed)
}

// weigh gives a chunk's drops their masses and volumes in grid units.
func (s *Solver) weigh(c *chunk) {
	perVolume, perMass := 1/s.grid.volume, 1/(s.grid.volume*s.density)
	for i, mass := range c.mass {
		c.Mass[i], c.Volume[i] = float32(min(float64(mass)*perMass, mostDensity)), float32(min(s.volume(c.radius[i])*perVolume, 1))
		if c.alike {
			repeatFirst(c.Mass[:len(c.mass)])
			repeatFirst(c.Volume[:len(c.mass)])
			return
		}
	}
}

func repeatFirst(column []float32) {
	for n := 1; n < len(column); n *= 2 {
		copy(column[n:], column[:n])
	}
}
