package liquid

import "github.com/mote-engine/mote/internal/store"

// A solution is one solve of the system, by conjugate gradients with a multigrid cycle as preconditioner.
type solution struct {
	x, wanted                 []float32
	direction, product, zeros []float32
	work                      []levelWork
}

type levelWork struct{ wanted, x, residual []float32 }

const (
	mostIterations = 60
	coarsestSweeps = 8
)

// tolerances are the rms errors of velocity and of shift, in cells a substep, at which the two solves stop.
// The first is at most restShare of what forces add, so that a still liquid stays still.
var tolerances = [2]float64{2e-3, 5e-3}

const restShare = 0.005

// solve solves for the pressure, or for crowding.
func (s *Solver) solve(which int) {
	sys := &s.system
	x, top, rows := &sys.solutions[which], sys.levels[0], len(sys.cells)
	x.prepare(sys)
	residual, guess := x.work[0].wanted, x.work[0].x
	// subtractProduct sets out = from - A v.
	subtractProduct := func(out, from, v []float32) {
		s.Kernels.Residual(&top.Stencil, out, from, v)
		if which == 0 {
			s.floats.subtractProduct(out, v)
		}
	}
	tolerance := tolerances[which]
	if which == 0 {
		tolerance = min(tolerance, max(restShare*float64(s.weight), tolerance/100))
	}
	subtractProduct(residual, x.wanted, x.x)
	var before float64
	for iteration := range mostIterations {
		s.cycle(x, 0)
		// This is about the sum of the squared errors of the faces' velocities.
		energy := s.Kernels.Dot(residual, guess)
		if !(energy > tolerance*tolerance*float64(rows)) {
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
		s.Kernels.AddScaled(residual, residual, x.product, float32(energy/curve))
		before = energy
	}
}

func (x *solution) prepare(sys *system) {
	rows := len(sys.cells)
	x.direction, x.product, x.zeros = store.Resize(x.direction, rows), store.Resize(x.product, rows), store.Resize(x.zeros, rows)
	for len(x.work) < sys.depth {
		x.work = append(x.work, levelWork{})
	}
	for depth, l := range sys.levels[:sys.depth] {
		w, rows := &x.work[depth], len(l.Diagonal)
		w.wanted, w.x, w.residual = store.Resize(w.wanted, rows), store.Resize(w.x, rows), store.Resize(w.residual, rows)
	}
}

// cycle roughly solves a level: a sweep, a correction from the next level, and a sweep.
func (s *Solver) cycle(x *solution, depth int) {
	l, w := s.system.levels[depth], &x.work[depth]
	sweep := func() {
		s.Kernels.Residual(&l.Stencil, w.residual, w.wanted, w.x)
		s.Kernels.AddProduct(w.x, w.x, w.residual, l.step)
	}
	s.Kernels.AddProduct(w.x, x.zeros[:len(w.x)], w.wanted, l.step)
	if depth+1 == s.system.depth {
		for range coarsestSweeps - 1 {
			sweep()
		}
		return
	}
	s.Kernels.Residual(&l.Stencil, w.residual, w.wanted, w.x)
	coarse := &x.work[depth+1]
	clear(coarse.wanted)
	for row, parent := range l.parent {
		coarse.wanted[parent] += w.residual[row]
	}
	s.cycle(x, depth+1)
	for row, parent := range l.parent {
		w.x[row] += coarse.x[parent]
	}
	sweep()
}
