package motion_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/pose"
)

type vec = fmath.Vec

func newField(integrator motion.Integrator, step float64, gravity vec, forces ...motion.Force) *motion.Field {
	for i := range forces {
		forces[i].Window = pose.Always()
	}
	f := &motion.Field{Step: step, Integrator: integrator, Gravity: gravity, Materials: []motion.Material{{GravityScale: 1}}, Forces: forces}
	f.Begin(0)
	return f
}

// fly follows a particle's plans for some seconds.
func fly(f *motion.Field, p motion.Particle, seconds float64) motion.Particle {
	for i := range int(math.Round(seconds / f.Step)) {
		f.Begin(float64(i) * f.Step)
		plan := f.Plan(&p, f.Step)
		p.P = p.P.AddScaled(plan.V, f.Step).AddScaled(plan.A, f.Step*f.Step/2)
		p.V = plan.V.AddScaled(plan.A, f.Step)
		p.V = f.Finish(&p, &plan)
	}
	return p
}

func near(t *testing.T, what string, got, want vec, tolerance float64) {
	t.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		t.Errorf("%s is %v, want %v ± %.2g", what, got, want, tolerance)
	}
}

func TestEachIntegratorHasItsOrder(t *testing.T) {
	for integrator, want := range map[motion.Integrator]float64{
		motion.Euler: 1, motion.SemiImplicitEuler: 1, motion.Midpoint: 2, motion.Verlet: 2, motion.Leapfrog: 2, motion.RK4: 4,
	} {
		errorAt := func(step float64) float64 {
			spring := newField(integrator, step, vec{}, motion.Force{Kind: motion.Spring, Strength: 2})
			p := fly(spring, motion.Particle{P: vec{X: 1}, Mass: 2}, 1)
			return math.Hypot(p.P.X-math.Cos(1), p.V.X+math.Sin(1))
		}
		if order := math.Log2(errorAt(1.0/16) / errorAt(1.0/32)); math.Abs(order-want) > 0.1 {
			t.Errorf("integrator %d has order %.2f, not %g", integrator, order, want)
		}
	}
}

func TestLinearDragIsExactAtAnyRateAndStep(t *testing.T) {
	gravity, wind, launch := vec{Y: -9.81}, vec{X: -2, Z: 1}, vec{X: 5, Y: 7}
	for _, rate := range []float64{1e-3, 0.5, 14, 16, 1e4} {
		for _, step := range []float64{1, 1.0 / 60} {
			f := newField(motion.Verlet, step, gravity, motion.Force{Kind: motion.Drag, Strength: rate, Vector: wind})
			p := fly(f, motion.Particle{V: launch, Mass: 3}, 2)
			terminal := wind.AddScaled(gravity, 1/rate)
			what := fmt.Sprintf("at a rate of %g and a step of %.3g, the ", rate, step)
			near(t, what+"velocity", p.V, terminal.AddScaled(launch.Sub(terminal), math.Exp(-2*rate)), 1e-8)
			near(t, what+"position", p.P, terminal.Scale(2).AddScaled(launch.Sub(terminal), -math.Expm1(-2*rate)/rate), 1e-8)
		}
	}
}

func TestQuadraticDragFollowsItsClosedForms(t *testing.T) {
	for _, q := range []float64{0.01, 1, 1000} {
		drag := motion.Force{Kind: motion.Drag, Quadratic: 2 * q}
		coasting := fly(newField(motion.Verlet, 1.0/60, vec{}, drag), motion.Particle{V: vec{X: 10}, Mass: 2}, 1)
		near(t, fmt.Sprintf("with q = %g, the velocity of coasting", q), coasting.V, vec{X: 10 / (1 + 10*q)}, 1e-9)
		terminal := math.Sqrt(9.81 / q)
		falling := fly(newField(motion.Verlet, 1.0/60, vec{Y: -9.81}, drag), motion.Particle{Mass: 2}, 1)
		want := vec{Y: -terminal * math.Tanh(9.81/terminal)}
		near(t, fmt.Sprintf("with q = %g, the velocity of falling", q), falling.V, want, 0.005*want.Len())
	}
}

func TestAnOrbitHasKeplersPeriod(t *testing.T) {
	for _, eccentricity := range []float64{0, 0.3, 0.6} {
		// With a semi-major axis of 1 and a strength of 4π², the period is 1.
		f := newField(motion.Verlet, 1.0/4000, vec{}, motion.Force{Kind: motion.Attractor, Strength: 4 * math.Pi * math.Pi})
		start := motion.Particle{P: vec{X: 1 + eccentricity}, V: vec{Y: 2 * math.Pi * math.Sqrt((1-eccentricity)/(1+eccentricity))}, Mass: 5}
		near(t, "the position after half a period", fly(f, start, 0.5).P, vec{X: eccentricity - 1}, 1e-3)
		near(t, "the position after a period", fly(f, start, 1).P, start.P, 1e-3)
	}
}

// slope returns the derivative of a function along an axis.
func slope(of func(vec) float64, p vec, axis int) float64 {
	h := vec{}.WithAxis(axis, 1e-6)
	return (of(p.Add(h)) - of(p.Sub(h))) / 2e-6
}

func TestConservativeForcesAreTheGradientOfThePotential(t *testing.T) {
	random := fmath.NewRand(1, 0)
	for _, kind := range []motion.Kind{motion.Push, motion.Accelerate, motion.Spring, motion.Attractor} {
		f := newField(motion.Verlet, 0.01, vec{Y: -2}, motion.Force{Kind: kind, Vector: vec{X: 1, Z: 2}, Center: vec{Y: 1}, Strength: 3, Radius: 0.5})
		potential := func(p vec) float64 { return f.Potential(&motion.Particle{P: p, Mass: 4}) }
		for range 20 {
			p := random.Direction(3).Scale(random.Between(0, 3))
			gradient := vec{X: slope(potential, p, 0), Y: slope(potential, p, 1), Z: slope(potential, p, 2)}
			near(t, fmt.Sprintf("the acceleration of kind %d", kind), f.Acceleration(&motion.Particle{Mass: 4}, p), gradient.Scale(-1.0/4), 1e-6)
			near(t, "that of a stuck particle", f.Acceleration(&motion.Particle{Mass: 4, Stuck: true}, p), vec{}, 0)
		}
	}
}

func TestTurbulenceHasItsStrengthAndNoDivergence(t *testing.T) {
	for dims := 2; dims <= 3; dims++ {
		random := fmath.NewRand(uint64(dims), 0)
		f := newField(motion.Verlet, 0.01, vec{}, motion.Force{Kind: motion.Turbulence, Waves: motion.NewWaves(dims, 3, 2, 1, &random)})
		at := func(p vec) vec { return f.Acceleration(&motion.Particle{Mass: 1}, p) }
		const samples = 4000
		var meanSquare, worst float64
		for range samples {
			p, divergence := random.Direction(dims).Scale(random.Between(0, 200)), 0.0
			for axis := range dims {
				divergence += slope(func(p vec) float64 { return at(p).Axis(axis) }, p, axis)
			}
			meanSquare += at(p).Dot(at(p)) / samples
			worst = max(worst, math.Abs(divergence))
		}
		if rms := math.Sqrt(meanSquare); math.Abs(rms-3) > 0.1 || worst > 1e-4 {
			t.Errorf("%dD: the root mean square is %.3f, want 3; the divergence reaches %.2g", dims, rms, worst)
		}
	}
}

func TestTheSamplerAgreesWithTheField(t *testing.T) {
	const rows = 50
	random := fmath.NewRand(2, 0)
	for kind := motion.Push; kind <= motion.Radial; kind++ {
		if kind == motion.Accelerate || kind == motion.Drag {
			continue // these are uniform, and so are not sampled
		}
		force := motion.Force{Kind: kind, Vector: vec{Y: 1}, Center: vec{X: 0.5}, Strength: 3, Radius: 0.7, Flare: 0.2, Pull: 1, Lift: 2}
		if kind == motion.Turbulence {
			force = motion.Force{Kind: kind, Waves: motion.NewWaves(3, 3, 2, 1, &random)}
		}
		force.PerParticle = &motion.PerParticle{Outward: motion.Range{Min: 1, Max: 2}, Around: motion.Range{Min: -1, Max: 1}}
		f := newField(motion.Verlet, 0.01, vec{}, force)
		var pos, sum [3][]float32
		mass, ids := make([]float32, rows), make([]uint64, rows)
		for axis := range 3 {
			pos[axis], sum[axis] = make([]float32, rows), make([]float32, rows)
			for row := range rows {
				pos[axis][row], mass[row], ids[row] = float32(random.Between(-3, 3)), float32(random.Between(1, 2)), uint64(row)
			}
		}
		var sampler motion.Sampler
		sampler.Prepare(f, kernel.Best(), 0)
		sampler.Sample(motion.Start, &pos, mass, ids, &sum)
		for row := range rows {
			at := func(c [3][]float32) vec { return fmath.FromFloats([3]float32{c[0][row], c[1][row], c[2][row]}) }
			want := f.Acceleration(&motion.Particle{Mass: float64(mass[row]), ID: ids[row]}, at(pos))
			near(t, fmt.Sprintf("the sample of kind %d", kind), at(sum), want, 1e-4)
		}
	}
}
