// Package validate holds the experiments that compare mote with theory and measurement.
// Its tests run them small, and its command runs them at full size to write docs/validation.md.
//
// They use the public API with default settings. Unless they say otherwise, a particle's mass is 1.
package validate

import (
	"fmt"
	"math"

	"github.com/mote-engine/mote/internal/chart"
)

// An Experiment is one comparison.
type Experiment struct {
	// Name is for files and tests, and Title for people.
	Name, Title string
	// About says, in Markdown, what is done at full size and what it is compared with.
	About string
	// Dims holds the dimensions that it runs in.
	Dims []int
	// Scalable is whether it may be given a Scale other than 1.
	Scalable bool

	run func(*trial)
}

var flat, both = []int{2}, []int{2, 3}

// Gases returns the experiments on impacts and free flight.
func Gases() []Experiment {
	return []Experiment{maxwellian, denseGas, cooling, galperin, integrators}
}

// Grains returns the experiments on friction and lasting contact.
func Grains() []Experiment {
	return []Experiment{pile, slope, obliqueImpact, glancingPairs, joints, hopper, heap, gentleHeap, packing, heavyBall, bullet, overload}
}

// A Setting is one way to run an experiment.
type Setting struct {
	Dims int
	// Scale multiplies every length, velocity and acceleration that the engine sees.
	Scale float64
	// Full asks for the size that About describes. Without it, the size suits a test.
	Full bool
	// Step replaces the default, unless it is 0.
	Step float64
	// Shift moves a liquid's tank off the lattice of its cells, by so many spacings.
	Shift float64
}

// A Result is what one run found.
type Result struct {
	Checks []Check
	Panels []chart.Panel
	// Err is what stopped it early.
	Err error
}

// A Check is a measurement, and the range that it must be in.
type Check struct {
	What           string
	Got, Low, High float64
	// Want is that range, for people.
	Want string
}

// OK reports whether the measurement is in range. NaN never is.
func (c Check) OK() bool { return c.Got >= c.Low && c.Got <= c.High }

func (c Check) String() string { return fmt.Sprintf("%s: %.5g, want %s", c.What, c.Got, c.Want) }

// Run does the experiment, on one thread.
func (e Experiment) Run(s Setting) (result Result) {
	t := trial{Setting: s, Result: &result}
	defer func() {
		if r := recover(); r != nil && result.Err == nil {
			panic(r)
		}
	}()
	e.run(&t)
	return result
}

// A trial is a run in progress.
type trial struct {
	Setting
	*Result
}

// must ends the trial on an error.
func (t *trial) must(err error) {
	if err != nil {
		t.Err = err
		panic(err)
	}
}

// sized chooses between a small trial's value and a full one's.
func sized[T any](t *trial, small, full T) T {
	if t.Full {
		return full
	}
	return small
}

// byDims chooses between the values for discs and for spheres.
func byDims[T any](t *trial, discs, spheres T) T {
	if t.Dims == 3 {
		return spheres
	}
	return discs
}

func (t *trial) check(what string, got, low, high float64, want string, values ...any) {
	t.Checks = append(t.Checks, Check{what, got, low, high, fmt.Sprintf(want, values...)})
}

// within allows a share of want.
func (t *trial) within(what string, got, want, share float64) {
	slack := math.Abs(want) * share
	t.check(what, got, want-slack, want+slack, "%.5g ± %g%%", want, 100*share)
}

func (t *trial) near(what string, got, want, slack float64) {
	t.check(what, got, want-slack, want+slack, "%.5g ± %g", want, slack)
}

func (t *trial) exactly(what string, got, want int) {
	t.check(what, float64(got), float64(want), float64(want), "%d", want)
}

func (t *trial) between(what string, got, low, high float64) {
	t.check(what, got, low, high, "%g to %g", low, high)
}

func (t *trial) atMost(what string, got, limit float64) {
	t.check(what, got, math.Inf(-1), limit, "at most %.3g", limit)
}

func (t *trial) atLeast(what string, got, limit float64) {
	t.check(what, got, limit, math.Inf(1), "at least %.3g", limit)
}

func (t *trial) plot(p chart.Panel) { t.Panels = append(t.Panels, p) }

// bodies names what the trial's balls are.
func (t *trial) bodies() string { return byDims(t, "discs", "spheres") }
