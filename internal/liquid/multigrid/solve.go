package multigrid

import "github.com/mote-engine/mote/internal/kernel"

// A Solver holds the memory of one solve. Several may work on one System at once.
type Solver struct {
	// X is the first guess, and then the solution. Wanted is the right-hand side, and then the residual.
	X, Wanted []float32
	// Iterations is how many the last solve took.
	Iterations int

	system                    *System
	kernels                   kernel.Set
	direction, product, zeros []float32
	work                      [mostLevels]levelWork
}

type levelWork struct{ wanted, rough, x []float32 }

// An Operator is a symmetric matrix that a System's own is close to.
type Operator interface {
	// Residual sets out = from - the matrix × x. Out may be from, but not x.
	Residual(kernels kernel.Set, out, from, x []float32)
}

const (
	mostIterations = 100
	coarsestSweeps = 8
)

// Begin sizes X and Wanted for a system that has begun.
func (v *Solver) Begin(system *System, kernels kernel.Set) {
	v.system = system
	v.kernels = kernels
	v.X = system.Top().Vector(v.X)
	v.Wanted = system.Top().Vector(v.Wanted)
	clear(v.X[system.firstLoose:])
	clear(v.Wanted[system.firstLoose:])
}

// Prepare sizes the rest of the solver's memory, once the system is linked. Solve does this itself.
func (v *Solver) Prepare() {
	top := v.system.Top()
	v.direction = top.Vector(v.direction)
	v.product = top.Vector(v.product)
	v.zeros = top.Vector(v.zeros)
	for depth := range v.work {
		w, l := &v.work[depth], &v.system.levels[depth]
		w.rough = l.Vector(w.rough)
		w.x = l.Vector(w.x)
		if depth > 0 {
			w.wanted = l.Vector(w.wanted)
		}
	}
}

// Solve improves X until the square of its error, in the operator's own norm, is below enough.
// For a pressure, that is twice the kinetic energy of the error in the velocities. Every iteration lowers it.
func (v *Solver) Solve(operator Operator, enough float64, guessed bool) {
	v.Prepare()
	residual := v.Wanted
	if guessed {
		operator.Residual(v.kernels, residual, residual, v.X)
	} else {
		clear(v.X)
	}
	before := 0.0
	for v.Iterations = 0; v.Iterations < mostIterations; v.Iterations++ {
		guess := v.Precondition(residual)
		energy := v.kernels.Dot(residual, guess)
		if !(energy > enough) {
			return
		}
		if v.Iterations == 0 {
			copy(v.direction, guess)
		} else {
			v.kernels.AddScaled(v.direction, guess, v.direction, float32(energy/before))
		}
		operator.Residual(v.kernels, v.product, v.zeros, v.direction)
		curvature := -v.kernels.Dot(v.direction, v.product)
		if !(curvature > 0) {
			return
		}
		v.kernels.AddScaled(v.X, v.X, v.direction, float32(energy/curvature))
		v.kernels.AddScaled(residual, residual, v.product, float32(energy/curvature))
		if v.Iterations > 0 && energy*(energy/before) < enough/2 {
			return // At the last rate it is now well within the tolerance, and to check would take a cycle.
		}
		before = energy
	}
}

// Precondition returns a rough solution for a right-hand side, by one V-cycle. It lasts until the next call.
func (v *Solver) Precondition(wanted []float32) []float32 {
	v.cycle(0, wanted)
	return v.work[0].x
}

// cycle roughly solves a level, with a sweep, a correction from the next level, and a sweep.
func (v *Solver) cycle(depth int, wanted []float32) {
	l, w := &v.system.levels[depth], &v.work[depth]
	v.kernels.AddProduct(w.rough, v.zeros, wanted, l.Step)
	if depth+1 == v.system.depth {
		for range coarsestSweeps/2 - 1 {
			l.smooth(v.kernels, w.x, wanted, w.rough)
			l.smooth(v.kernels, w.rough, wanted, w.x)
		}
	} else {
		v.restrict(depth, wanted)
		v.cycle(depth+1, v.work[depth+1].wanted)
		v.prolong(depth)
	}
	l.smooth(v.kernels, w.x, wanted, w.rough)
}

// restrict sums a level's residuals into the next level's right-hand side.
func (v *Solver) restrict(depth int, wanted []float32) {
	s := v.system
	l, rough, coarse := &s.levels[depth], v.work[depth].rough, v.work[depth+1].wanted
	clear(coarse)
	v.kernels.Restrict(&l.Stencil, coarse, wanted, rough)
	for _, c := range l.couplings {
		coarse[s.parentOf(depth, c.From)] += float32(c.Weight * rough[c.To])
	}
	if depth == 0 {
		// The first sweep left this share of each row's own residual.
		for loose, parent := range s.looseParents {
			coarse[parent] += float32((1 - jacobi) * wanted[int(s.firstLoose)+loose])
		}
	}
	clear(coarse[:kernel.Lanes])
}

// prolong adds the next level's solution to a level's.
func (v *Solver) prolong(depth int) {
	s := v.system
	rough, coarse := v.work[depth].rough, v.work[depth+1].x
	v.kernels.Prolong(&s.levels[depth].Stencil, rough, coarse)
	if depth == 0 {
		for loose, parent := range s.looseParents {
			rough[int(s.firstLoose)+loose] += coarse[parent]
		}
	}
}
