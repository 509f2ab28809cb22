package lesson

import (
	"fmt"
	"math"

	"github.com/mote-engine/mote"
)

// A world keeps positions as float32, whose rounding would hide the errors of the better methods at
// short steps. So this lesson takes the same steps in float64, and a test holds them to the engine's.

type solversInput struct {
	Problem string  `json:"problem"`
	Step    float64 `json:"step"`
}

type solversFigure struct {
	Seconds float64 `json:"seconds"`
	Exact   []xy    `json:"exact"`
	// ExactFirst is the true position after one step.
	ExactFirst xy    `json:"exactFirst"`
	Runs       []run `json:"runs"`
}

// A run is one integrator's answer.
type run struct {
	Integrator mote.Integrator `json:"integrator"`
	Path       []xy            `json:"path"`
	// Energy is the change since the start at each step, over the size of the first.
	Energy []float64 `json:"energy"`
	// Error is the furthest that it was from the exact position at the same instant, and HalfError the same with half the step.
	Error     float64 `json:"error"`
	HalfError float64 `json:"halfError"`
}

// A problem is a motion of a unit mass whose exact course is known. web/js/lessons/solvers.js states each.
type problem struct {
	start        phase
	seconds      float64
	acceleration func(x mote.Vec) mote.Vec
	potential    func(x mote.Vec) float64
	exact        func(t float64) xy
}

// A phase is a position and a velocity.
type phase struct{ x, v mote.Vec }

const (
	shortestStep, longestStep = 0.005, 0.4
	exactPoints               = 400
	// rounding is more than float64 loses in a whole run. An error below it is none.
	rounding = 1e-11
)

var integrators = []mote.Integrator{mote.Euler, mote.SemiImplicitEuler, mote.Midpoint, mote.Verlet, mote.Leapfrog, mote.RK4}

// Every duration is a whole number of the longest step.
var problems = map[string]problem{
	"ball": {
		start: phase{v: mote.Vec{X: 6, Y: 16}}, seconds: 3.2,
		acceleration: func(mote.Vec) mote.Vec { return mote.Vec{Y: -10} },
		potential:    func(x mote.Vec) float64 { return 10 * x.Y },
		exact:        func(t float64) xy { return xy{6 * t, 16*t - 5*t*t} },
	},
	"spring": {
		start: phase{x: mote.Vec{X: 1}}, seconds: 9.6,
		acceleration: func(x mote.Vec) mote.Vec { return x.Scale(-4) },
		potential:    func(x mote.Vec) float64 { return 2 * x.Dot(x) },
		exact:        func(t float64) xy { return xy{math.Cos(2 * t), 0} },
	},
	"orbit": {
		start: phase{x: mote.Vec{X: 1}, v: mote.Vec{Y: orbitSpeed}}, seconds: 14.4,
		acceleration: func(x mote.Vec) mote.Vec { return x.Scale(-1 / math.Pow(x.Len(), 3)) },
		potential:    func(x mote.Vec) float64 { return -1 / x.Len() },
		exact:        exactOrbit,
	},
}

const orbitSpeed = 0.9

// exactOrbit is an ellipse from its far end, at a distance of 1, with GM = 1.
func exactOrbit(t float64) xy {
	const halfAxis = 1 / (2 - orbitSpeed*orbitSpeed) // by the vis-viva equation
	const eccentricity = 1/halfAxis - 1
	mean := t / math.Pow(halfAxis, 1.5)
	anomaly := mean
	for range 8 { // This is Newton's method on Kepler's equation.
		anomaly -= (anomaly + eccentricity*math.Sin(anomaly) - mean) / (1 + eccentricity*math.Cos(anomaly))
	}
	return xy{halfAxis * (math.Cos(anomaly) + eccentricity), halfAxis * math.Sqrt(1-eccentricity*eccentricity) * math.Sin(anomaly)}
}

func solvers(in solversInput) (solversFigure, error) {
	p, known := problems[in.Problem]
	if !known || !(in.Step >= shortestStep && in.Step <= longestStep) {
		return solversFigure{}, fmt.Errorf("choose ball, spring or orbit, and a step from %v to %v", shortestStep, longestStep)
	}
	f := solversFigure{Seconds: p.seconds, ExactFirst: p.exact(in.Step)}
	for i := range exactPoints + 1 {
		f.Exact = append(f.Exact, p.exact(p.seconds*float64(i)/exactPoints))
	}
	for _, integrator := range integrators {
		r := p.solve(integrator, in.Step)
		r.HalfError = p.solve(integrator, in.Step/2).Error
		f.Runs = append(f.Runs, r)
	}
	return f, nil
}

func (p *problem) solve(integrator mote.Integrator, step float64) run {
	energy := func(s phase) float64 { return s.v.Dot(s.v)/2 + p.potential(s.x) }
	r, now := run{Integrator: integrator}, p.start
	for i := range int(math.Round(p.seconds/step)) + 1 {
		r.Path = append(r.Path, flat(now.x))
		r.Energy = append(r.Energy, (energy(now)-energy(p.start))/math.Abs(energy(p.start)))
		r.Error = max(r.Error, now.x.Sub(p.exact(float64(i)*step).vec()).Len())
		now = p.step(integrator, now, step)
	}
	if r.Error < rounding {
		r.Error = 0
	}
	return r
}

// step takes one step of h seconds, as the lesson's table writes it.
func (p *problem) step(integrator mote.Integrator, s phase, h float64) phase {
	a := p.acceleration
	// along returns the phase that some rates of change lead to from s.
	along := func(rates phase, seconds float64) phase {
		return phase{s.x.Add(rates.x.Scale(seconds)), s.v.Add(rates.v.Scale(seconds))}
	}
	rates := func(at phase) phase { return phase{at.v, a(at.x)} }
	switch integrator {
	case mote.Euler:
		return along(rates(s), h)
	case mote.SemiImplicitEuler:
		v := s.v.Add(a(s.x).Scale(h))
		return phase{s.x.Add(v.Scale(h)), v}
	case mote.Midpoint:
		return along(rates(along(rates(s), h/2)), h)
	case mote.Verlet:
		u := s.v.Add(a(s.x).Scale(h / 2))
		x := s.x.Add(u.Scale(h))
		return phase{x, u.Add(a(x).Scale(h / 2))}
	case mote.Leapfrog:
		middle := s.x.Add(s.v.Scale(h / 2))
		v := s.v.Add(a(middle).Scale(h))
		return phase{middle.Add(v.Scale(h / 2)), v}
	}
	k1 := rates(s)
	k2 := rates(along(k1, h/2))
	k3 := rates(along(k2, h/2))
	k4 := rates(along(k3, h))
	return along(phase{k1.x.Add(k4.x).Add(k2.x.Add(k3.x).Scale(2)), k1.v.Add(k4.v).Add(k2.v.Add(k3.v).Scale(2))}, h/6)
}
