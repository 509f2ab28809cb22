package workload

import (
	"math"
	"slices"

	"github.com/mote-engine/mote/bench/internal/contender"
)

// Target is a bound on a measure, at two levels.
type Target struct {
	Name    string
	Measure Measure
	// Row and Base are the labels of the rows that the measure is taken of. Base may be empty.
	Row, Base string
	// AtMost makes the levels ceilings; without it they are floors.
	AtMost bool
	// Required is what a feature must reach to be released, and Tuned the aim after that.
	Required, Tuned float64
}

// Value returns the target's measure, or NaN if its rows were not run.
func (t Target) Value(outcomes []Outcome) float64 {
	byLabel := map[string]Outcome{}
	for _, o := range outcomes {
		byLabel[o.Label] = o
	}
	row, hasRow := byLabel[t.Row]
	base, hasBase := byLabel[t.Base]
	if !hasRow || !hasBase && t.Base != "" {
		return math.NaN()
	}
	return t.Measure.Of(row, base)
}

// Sound reports whether mote was exact in the target's rows. Speed without that meets nothing.
func (t Target) Sound(outcomes []Outcome) bool {
	return !slices.ContainsFunc(outcomes, func(o Outcome) bool {
		return (o.Label == t.Row || o.Label == t.Base) && o.IsMote() && !o.accurate()
	})
}

func (o Outcome) accurate() bool {
	if o.Settled != nil {
		return o.Settled.Sound()
	}
	if _, wet := o.scene().(contender.Water); wet {
		return math.Abs(o.Volume-1) <= volumeSlack
	}
	if o.Start != nil && o.Start().Sand { // still falling
		return o.Lost == 0 && o.Travel > 0
	}
	return o.Start == nil || o.Exact()
}

// Meets reports whether value reaches level.
func (t Target) Meets(value, level float64) bool {
	if t.AtMost {
		return value <= level
	}
	return value >= level
}

// faster asks that the row labelled fast be so many times as fast as slow.
func faster(fast, slow string, required, tuned float64) Target {
	return Target{Name: "speed of " + fast + " against " + slow, Measure: timeRatio, Row: slow, Base: fast, Required: required, Tuned: tuned}
}

func noAllocations(row string) Target {
	return Target{Name: "allocations in a steady step of " + row, Measure: allocations, Row: row, AtMost: true}
}

// evenSteps bounds the slowest step, in a workload whose steps all have the same work.
func evenSteps(row string) Target {
	slowest := Measure{"Slowest ÷ mean", "×", func(row, _ Outcome) float64 { return row.Slowest / row.Mean }}
	return Target{Name: "slowest step of " + row + " against its mean", Measure: slowest, Row: row, AtMost: true, Required: 3, Tuned: 3}
}

// tenfoldTime and tenfoldMemory bound what ten times the particles may cost.
func tenfoldTime(large, small string) Target {
	return Target{Name: "time of " + large + " against " + small, Measure: timeRatio, Row: large, Base: small, AtMost: true, Required: 13, Tuned: 13}
}

func tenfoldMemory(large, small string) Target {
	return Target{Name: "memory of " + large + " against " + small, Measure: memoryRatio, Row: large, Base: small, AtMost: true, Required: 11, Tuned: 11}
}
