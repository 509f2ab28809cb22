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
	// h is a substep's seconds.
	h float64
	// These are the grid's units: one cell a substep, the least density, that density × speed², and that density × a cell's volume.
	speed, density, pressure, mass float64
	// weight is the greatest acceleration of a drop, and rmsSpeed the speed that tolerances follow, in grid units.
	weight, rmsSpeed float32
	// blend is the share of a drop's velocity that the grid's replaces in a substep.
	blend float32

	// box holds the drops as they start.
	box fmath.Box
	// widest is the largest radius.
	widest float64
	fence  kernel.Fence

	// These say whether densities differ, and whether any liquid has viscosity or surface tension.
	mixed, viscous, tense bool
}

// A census sums up some drops.
type census struct {
	// These are the sum and the greatest of the squared speeds, and the greatest squared acceleration.
	squares, fastest, weight float64
	lightest, densest        float64
	widest                   float64
	box                      fmath.Box
	// calm is about how many are nearly still.
	calm int
	// alike is whether all have one mass and one radius.
	alike bool
}

const (
	// weightSample is how many drops share one look at the forces, for choosing substeps.
	weightSample = 16
	// The body of a liquid crosses at most mostTravel cells in a substep, and forces
	// add at most mostFall to that. Spray, which is faster than fastShare × the rms speed, does not count.
	mostTravel, mostFall, fastShare = 2.0, 0.125, 1.5
	mostSubsteps                    = 16
	// A drop is nearly still below calmShare × sqrt(g × cell).
	calmShare = 0.1
	// mostDensity bounds how much denser than the lightest liquid another counts as.
	mostDensity = 1e6
	// sameDensity is the relative difference below which densities count as equal.
	sameDensity = 1e-3
)

// volume returns the volume that a drop of that radius stands for.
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
	s.surveyDensities(c)
	c.box = s.extentOf(c)
	c.weight = 0
	c.uniform = s.in.Field.Uniform(c.liquid.Material)
	for i := 0; i < len(c.id) && (i == 0 || !c.uniform); i += weightSample {
		particle := c.particle(i, 0)
		a := s.in.Field.Acceleration(&particle, particle.P)
		c.weight = max(c.weight, a.Dot(a))
	}
	c.calm = 0
	limit := float32(calmShare * calmShare * math.Sqrt(c.weight) * s.grid.Side)
	for i := 0; i < len(c.id); i += weightSample {
		if w.floats[i] < limit {
			c.calm += weightSample
		}
	}
}

func (c *chunk) particle(i int, time float64) motion.Particle {
	return motion.Particle{
		P: c.positions().At(i), V: c.velocities().At(i), Mass: float64(c.mass[i]), Material: c.liquid.Material, Time: time,
		Push: c.liquid.Store.PushAt(c.firstRow + i),
	}
}

func (s *Solver) surveySpeeds(c *chunk, squares []float32) {
	clear(squares)
	c.squares = 0
	for _, v := range c.Vel[:s.dims] {
		s.Kernels.AddProduct(squares, squares, v, v)
		c.squares += s.Kernels.Dot(v, v)
	}
	_, fastest := s.Kernels.Extent(squares)
	c.fastest = float64(fastest)
	// One flung drop must not speak for all.
	if most := mostTravel * mostSubsteps * s.grid.Side / s.in.Seconds; c.fastest > most*most {
		c.fastest = most * most
		c.squares = 0
		for _, square := range squares {
			c.squares += min(float64(square), c.fastest)
		}
	}
}

func (s *Solver) surveyDensities(c *chunk) {
	leastMass, mostMass := s.Kernels.Extent(c.mass)
	narrowest, widest := s.Kernels.Extent(c.radius)
	c.alike = leastMass == mostMass && narrowest == widest
	c.widest = float64(widest)
	c.lightest = math.MaxFloat64
	c.densest = 0
	for i, mass := range c.mass {
		density := float64(mass) / s.volume(c.radius[i])
		c.lightest = min(c.lightest, density)
		c.densest = max(c.densest, density)
		if c.alike {
			break
		}
	}
}

func (c *census) include(other *census) {
	c.squares += other.squares
	c.calm += other.calm
	c.fastest = max(c.fastest, other.fastest)
	c.weight = max(c.weight, other.weight)
	c.lightest = min(c.lightest, other.lightest)
	c.densest = max(c.densest, other.densest)
	c.widest = max(c.widest, other.widest)
	c.box = c.box.Union(other.box)
}

// makePlan chooses the substeps and the units.
func (s *Solver) makePlan() {
	all := census{lightest: math.MaxFloat64, box: fmath.EmptyBox()}
	tension, viscous := 0.0, false
	for _, c := range s.chunks {
		all.include(&c.census)
		tension = max(tension, c.liquid.SurfaceTension)
		viscous = viscous || c.liquid.Viscosity > 0
	}
	s.plan = plan{
		substeps: mostSubsteps, density: all.lightest, box: all.box, widest: all.widest,
		fence: kernel.NewFence(s.in.Walls.Safe, s.in.Walls.Busy, fmath.Splat(all.widest)),
		mixed: all.densest > all.lightest*(1+sameDensity), viscous: viscous, tense: tension > 0,
	}
	step, side := s.in.Seconds, s.grid.Side
	meanSquare := all.squares / float64(s.drops)
	acceleration := math.Sqrt(all.weight)
	wanted := max(
		math.Sqrt(min(all.fastest, fastShare*fastShare*meanSquare))*step/side/mostTravel,
		step*math.Sqrt(acceleration/side/mostFall),
		step*math.Sqrt(tension/(s.density*side*side*side)/mostTension),
	)
	if wanted < mostSubsteps {
		s.substeps = max(int(math.Ceil(wanted)), 1)
	}
	s.h = step / float64(s.substeps)
	s.speed = side / s.h
	s.pressure = s.density * s.speed * s.speed
	s.mass = s.density * s.grid.Volume
	s.weight = float32(acceleration * s.h / s.speed)
	s.rmsSpeed = float32(math.Sqrt(meanSquare) / s.speed)
	if all.calm > s.drops/4 {
		// A pond must come to rest beside a waterfall, so the speed of that must not set what the pond may get wrong.
		s.rmsSpeed = min(s.rmsSpeed, calmShare*sqrt(s.weight))
	}
	s.blend = float32(min(s.blendRate(acceleration)*s.h, 1))
	s.listDensities()
}

func (s *Solver) listDensities() {
	s.densities = s.densities[:0]
	for i, c := range s.chunks {
		lightest, densest := float32(c.lightest/s.density), float32(min(c.densest/s.density, mostDensity))
		if i == 0 || c.liquid != s.chunks[i-1].liquid {
			s.densities = append(s.densities, lightest, densest)
		}
		own := s.densities[len(s.densities)-2:]
		own[0] = min(own[0], lightest)
		own[1] = max(own[1], densest)
	}
}

// blendRate returns the share of a drop's velocity that the grid's replaces in a second.
//
// With none replaced, the drops in a cell would drift apart in velocity and seethe. It is a rate, so a short
// step makes the liquid no thicker. It follows the frequency of the shortest ripples, which is sqrt(g / cell).
func (s *Solver) blendRate(acceleration float64) float64 {
	const rippleShare, leastRate = 0.45, 3
	return max(rippleShare*math.Sqrt(acceleration/s.grid.Side), leastRate)
}

// weigh gives a chunk's drops their masses and volumes in grid units.
func (s *Solver) weigh(c *chunk) {
	perVolume, perMass := 1/s.grid.Volume, 1/s.mass
	for i, mass := range c.mass {
		c.Mass[i] = float32(min(float64(mass)*perMass, mostDensity))
		c.Volume[i] = float32(min(s.volume(c.radius[i])*perVolume, 1))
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
