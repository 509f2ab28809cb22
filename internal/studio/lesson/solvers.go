package lesson

import (
	"fmt"
	"math"

	"github.com/mote-engine/mote"
)

type solversInput struct {
	Problem string  `json:"problem"`
	Step    float64 `json:"step"`
}

type solversFigure struct {
	Seconds float64 `json:"seconds"`
	Exact   []xy    `json:"exact"`
	Runs    []run   `json:"runs"`
}

// A run is one integrator's answer.
type run struct {
	Integrator mote.Integrator `json:"integrator"`
	Path       []xy            `json:"path"`
	// Energy is the change since the start at each step, over the size of the first.
	Energy []float64 `json:"energy"`
	// Error is the furthest that it was from the exact position at the same instant.
	Error float64 `json:"error"`
}

// A problem is a motion of a unit mass whose exact course is known.
type problem struct {
	force              mote.Force
	position, velocity mote.Vec
	seconds            float64
	exact              func(t float64) xy
}

const (
	shortestStep, longestStep = 0.005, 0.5
	exactPoints               = 400
)

var integrators = []mote.Integrator{mote.Euler, mote.SemiImplicitEuler, mote.Midpoint, mote.Verlet, mote.Leapfrog, mote.RK4}

var problems = map[string]problem{
	"ball": {
		force: mote.Force{Acceleration: &mote.Vec{Y: -9.8}}, velocity: mote.Vec{X: 6, Y: 14.7}, seconds: 3,
		exact: func(t float64) xy { return xy{6 * t, 14.7*t - 4.9*t*t} },
	},
	"spring": {
		force: mote.Force{Spring: &mote.Spring{Stiffness: 4}}, position: mote.Vec{X: 1}, seconds: 3 * math.Pi,
		exact: func(t float64) xy { return xy{math.Cos(2 * t), 0} },
	},
	"orbit": orbit(),
}

func solvers(in solversInput) (solversFigure, error) {
	p, known := problems[in.Problem]
	if !known || !(in.Step >= shortestStep && in.Step <= longestStep) {
		return solversFigure{}, fmt.Errorf("choose ball, spring or orbit, and a step from %v to %v", shortestStep, longestStep)
	}
	f := solversFigure{Seconds: p.seconds}
	for i := range exactPoints + 1 {
		f.Exact = append(f.Exact, p.exact(p.seconds*float64(i)/exactPoints))
	}
	for _, integrator := range integrators {
		r, err := p.solve(integrator, in.Step)
		if err != nil {
			return f, err
		}
		f.Runs = append(f.Runs, r)
	}
	return f, nil
}

func (p *problem) solve(integrator mote.Integrator, step float64) (run, error) {
	r := run{Integrator: integrator}
	world, err := newWorld(mote.Config{Integrator: integrator, Step: step}, mote.Material{Kind: mote.Spark})
	if err == nil {
		_, err = world.AddForce(p.force)
	}
	if err != nil {
		return r, err
	}
	body, err := world.AddParticle(mote.Particle{Material: it, Position: p.position, Velocity: p.velocity})
	energy := func() float64 { s := world.Stats(); return s.KineticEnergy + s.PotentialEnergy }
	for first := energy(); err == nil && world.Time() < p.seconds+1e-9; err = world.Step() {
		now, _ := world.Particle(body) // nothing removes it
		r.Path, r.Energy = append(r.Path, flat(now.Position)), append(r.Energy, (energy()-first)/math.Abs(first))
		r.Error = max(r.Error, now.Position.Sub(p.exact(world.Time()).vec()).Len())
	}
	return r, err
}

// orbit is three turns of an ellipse whose long half-axis is 1, from its far end.
func orbit() problem {
	const eccentricity = 0.3
	return problem{
		force:    mote.Force{Attractor: &mote.Attractor{Strength: 1}},
		position: mote.Vec{X: 1 + eccentricity}, velocity: mote.Vec{Y: math.Sqrt((1 - eccentricity) / (1 + eccentricity))},
		seconds: 6 * math.Pi,
		exact: func(t float64) xy {
			anomaly := t
			for range 8 { // Newton's method on Kepler's equation
				anomaly -= (anomaly + eccentricity*math.Sin(anomaly) - t) / (1 + eccentricity*math.Cos(anomaly))
			}
			return xy{math.Cos(anomaly) + eccentricity, math.Sqrt(1-eccentricity*eccentricity) * math.Sin(anomaly)}
		},
	}
}
