package liquid

import "github.com/mote-engine/mote/internal/kernel"

// A solution is one solve of the system, by conjugate gradients with a multigrid cycle as preconditioner.
type solution struct {
	x, wanted                 []float32 // the solve leaves its residual in wanted
	direction, product, zeros []float32
	work                      [mostLevels]levelWork
}

type levelWork struct{ wanted, rough, x []float32 }

const (
	mostIterations = 60
	coarsestSweeps = 8
)

// tolerances are the rms errors of velocity and of shift, in cells a substep, at which the two solves stop.
// The first is at most restShare of what forces add, so that a still liquid stays still.
var tolerances = [2]float64{2e-3, 5e-3}

const restShare = 0.005

// solve solves for the pressure, or for crowding.
func (s *Solver) solve(_ *worker, which int) {
	sys := &s.system
	x, top := &sys.solutions[which], &sys.levels[0]
	x.prepare(sys)
	residual, guess := x.wanted, x.work[0].x
	// subtractProduct sets out = from - A v.
	subtractProduct := func(out, from, v []float32) {
		s.Kernels.Residual(&top.Stencil, out, from, v)
		for _, across := range top.seams {
			out[across.from] += float32(across.weight * v[across.to])
		}
		if which == 0 {
			s.floats.subtractProduct(out, v)
		}
	}
	tolerance := tolerances[which]
	if which == 0 {
		tolerance = min(tolerance, max(restShare*float64(s.weight), tolerance/100))
		subtractProduct(residual, residual, x.x)
	} else {
		clear(x.x)
	}
	before, enough := 0.0, tolerance*tolerance*float64(sys.unknowns)
	for iteration := range mostIterations {
		s.cycle(x, 0, residual)
		// This is about the sum of the squared errors of the faces' velocities.
		energy := s.Kernels.Dot(residual, guess)
		if !(energy > enough) {
			return
		}
		if iteration == 0 {
			copy(x.direction, guess)
		} else {
			s.Kernels.AddScaled(x.direction, guess, x.direction, float32(energy/before))
		}
		subtractProduct(x.product, x.zeros, x.direction)
		curve := -s.Kernels.Dot(x.direction, x.product)
		if !(curve > 0) {
			return
		}
		s.Kernels.AddScaled(x.x, x.x, x.direction, float32(energy/curve))
		if iteration > 0 && energy*(energy/before) < enough/2 {
			return // at the last rate it is now well within the tolerance, and to check would take a cycle
		}
		s.Kernels.AddScaled(residual, residual, x.product, float32(energy/curve))
		before = energy
	}
}

func (x *solution) prepare(sys *system) {
	fit := func(rows *[]float32, depth int) {
		*rows = resizeStrips(*rows, len(sys.levels[depth].Strips), kernel.Lanes)
	}
	fit(&x.direction, 0)
	fit(&x.product, 0)
	fit(&x.zeros, 0)
	for depth := range x.work {
		w := &x.work[depth]
		fit(&w.rough, depth)
		if fit(&w.x, depth); depth > 0 {
			fit(&w.wanted, depth)
		}
	}
}

// cycle roughly solves a level: a sweep, a correction from the next level, and a sweep.
func (s *Solver) cycle(x *solution, depth int, wanted []float32) {
	l, w := &s.system.levels[depth], &x.work[depth]
	sweep := func(out, v []float32) {
		s.Kernels.Smooth(&l.Stencil, out, wanted, v)
		for _, across := range l.seams {
			out[across.from] += float32(l.Step[across.from] * across.weight * v[across.to])
		}
	}
	s.Kernels.AddProduct(w.rough, x.zeros, wanted, l.Step)
	if depth+1 == s.system.depth {
		for range coarsestSweeps/2 - 1 {
			sweep(w.x, w.rough)
			sweep(w.rough, w.x)
		}
	} else {
		coarse := &x.work[depth+1]
		clear(coarse.wanted)
		s.Kernels.Restrict(&l.Stencil, coarse.wanted, wanted, w.rough)
		for _, across := range l.seams {
			coarse.wanted[l.parentOf(across.from)] += float32(across.weight * w.rough[across.to])
		}
		s.cycle(x, depth+1, coarse.wanted)
		s.Kernels.Prolong(&l.Stencil, w.rough, coarse.x)
	}
	sweep(w.x, w.rough)
}
