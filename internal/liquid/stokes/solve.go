package stokes

import (
	"math"

	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/liquid/lattice"
)

// A Solver solves problems by preconditioned MINRES, since the pressure makes their matrices indefinite.
// It follows Elman, Silvester and Wathen, "Finite elements and fast iterative solvers", in float64,
// because a thick liquid's stresses are many orders of magnitude above its inertia.
type Solver struct {
	// Iterations is how many the last solve took.
	Iterations int

	problem        *Problem
	preconditioner preconditioner
	// start holds the velocities before the step, and change what the step adds to them, and the pressure.
	start, change vector
	// These are the last two Lanczos vectors, the preconditioned last and next, and the last two search directions.
	lanczos, preconditioned, directions [2]vector
	product                             vector
}

const (
	mostIterations = 200
	// A solve ends when its error is below changeShare of what viscosity changes, and below
	// motionShare of the motion that is left. The second decides how slowly a very thick liquid creeps.
	changeShare, motionShare = 0.01, 0.02
)

// Solve fills in the changes of a problem's faces and bodies. It does not go on below an rms error of velocity of leastError.
func (s *Solver) Solve(p *Problem, kernels kernel.Set, leastError float64) {
	s.begin(p, kernels)
	mass := 0.0
	for i := range p.Faces {
		mass += float64(p.Faces[i].Mass)
	}
	s.iterate(leastError * math.Sqrt(mass))
	for i := range p.Faces {
		p.Faces[i].Change = float32(s.change[i])
	}
	for i := range p.Bodies {
		change := p.bodyOf(s.change, int32(i))
		p.Bodies[i].Change = linear(change)
		p.Bodies[i].SpinChange = angular(change)
	}
}

// Pressure returns what the last solve adds to the pressure of a row.
func (s *Solver) Pressure(row int) float32 { return float32(-s.change[s.problem.velocityCount()+row]) }

// begin sizes the vectors, and puts the right-hand side in the first Lanczos vector.
func (s *Solver) begin(p *Problem, kernels kernel.Set) {
	s.problem = p
	s.preconditioner.build(p, kernels)
	n := p.velocityCount() + len(p.Stiffness)
	for _, v := range [...]*vector{
		&s.start, &s.change, &s.product, &s.lanczos[0], &s.lanczos[1], &s.preconditioned[0], &s.preconditioned[1], &s.directions[0], &s.directions[1],
	} {
		*v = lattice.Resize(*v, n)
		clear(*v)
	}
	for i := range p.Faces {
		f := &p.Faces[i]
		s.start[i] = float64(f.Velocity)
		s.product[i] = float64(f.Drag) * (float64(f.Velocity) - float64(f.WallVelocity))
	}
	for i := range p.Bodies {
		addMotion(p.bodyOf(s.start, int32(i)), p.Bodies[i].Velocity, p.Bodies[i].Spin)
	}
	p.addStresses(s.product, s.start)
	for i, impulse := range s.product {
		s.lanczos[1][i] = -impulse
	}
	for row, inflow := range p.Inflow {
		s.lanczos[1][p.velocityCount()+row] = float64(inflow)
	}
}

func dot(a, b vector) (sum float64) {
	b = b[:len(a)]
	for i := range a {
		sum += float64(a[i] * b[i])
	}
	return sum
}

func (s *Solver) iterate(floor float64) {
	v, z, w := &s.lanczos, &s.preconditioned, &s.directions
	s.preconditioner.apply(z[0], v[1])
	gamma := [2]float64{1, math.Sqrt(dot(z[0], v[1]))}
	cos, sin := [2]float64{1, 1}, [2]float64{}
	residual := gamma[1]
	target := max(changeShare*residual, floor)
	for s.Iterations = 0; s.Iterations < mostIterations && gamma[1] > 0; s.Iterations++ {
		if math.Abs(residual) <= target {
			target = max(min(target, motionShare*s.motion()), floor)
			if math.Abs(residual) <= target {
				return
			}
		}

		// The next Lanczos vector replaces the older of the two.
		scale := 1 / gamma[1]
		for i := range z[0] {
			z[0][i] *= scale
		}
		s.problem.multiply(s.product, z[0])
		delta := dot(s.product, z[0])
		newer, older := delta/gamma[1], gamma[1]/gamma[0]
		for i, product := range s.product {
			v[0][i] = product - float64(newer*v[1][i]) - float64(older*v[0][i])
		}
		v[0], v[1] = v[1], v[0]
		s.preconditioner.apply(z[1], v[1])
		next := math.Sqrt(max(dot(z[1], v[1]), 0))

		// A Givens rotation keeps the tridiagonal matrix factored.
		rotated := float64(cos[1]*delta) - float64(cos[0]*sin[1]*gamma[1])
		diagonal := math.Sqrt(float64(rotated*rotated) + float64(next*next))
		if !(diagonal > 0) {
			return
		}
		above := float64(sin[1]*delta) + float64(cos[0]*cos[1]*gamma[1])
		twoAbove := sin[0] * gamma[1]
		cos = [2]float64{cos[1], rotated / diagonal}
		sin = [2]float64{sin[1], next / diagonal}
		gamma = [2]float64{gamma[1], next}

		length, perDiagonal := cos[1]*residual, 1/diagonal
		for i, own := range z[0] {
			w[0][i] = (own - float64(twoAbove*w[0][i]) - float64(above*w[1][i])) * perDiagonal
			s.change[i] += float64(length * w[0][i])
		}
		w[0], w[1] = w[1], w[0]
		z[0], z[1] = z[1], z[0]
		residual *= -sin[1]
	}
}

// motion returns the size of the faces' present velocities, in the norm that errors are measured in: twice their kinetic energy, plus their dissipation.
func (s *Solver) motion() float64 {
	p := s.problem
	now := s.preconditioned[1][:p.velocityCount()]
	for i := range now {
		now[i] = s.start[i] + s.change[i]
	}
	stresses := s.product[:len(now)]
	clear(stresses)
	p.addStresses(stresses, now)
	sum := dot(stresses, now)
	for i := range p.Faces {
		f := &p.Faces[i]
		slip := now[i] - float64(f.WallVelocity)
		sum += float64(float64(f.Mass)*now[i]*now[i]) + float64(float64(f.Drag)*slip*slip)
	}
	return math.Sqrt(max(sum, 0))
}
