package workload

import (
	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/bench/internal/contender"
	"github.com/mote-engine/mote/bench/internal/state"
)

// These are the awkward scenes of particles that do not collide with each other, and the jobs that are not steps.

const million, manySegments = 1_000_000, 100_000

func sparksScale() Workload {
	const tiny, small, plain, large = "100", "100,000", "1,000,000", "10,000,000"
	return Workload{
		Name: "sparks-scale", Title: "the fountain at other sizes", Span: contender.Span{WarmUp: 65 * contender.SparkLifetime, Timed: 60},
		Rows: []Row{
			{Label: plain, Contender: contender.Sparks{Alive: million, Weigh: true}},
			{Label: tiny, Contender: contender.Sparks{Alive: 100}},
			{Label: small, Contender: contender.Sparks{Alive: million / 10, Weigh: true}},
			{Label: large, Contender: contender.Sparks{Alive: 10 * million, Weigh: true}},
		},
		Columns: []Measure{timeRatio, peakBytes},
		Targets: []Target{tenfoldTime(plain, small), tenfoldMemory(plain, small), tenfoldTime(large, plain), tenfoldMemory(large, plain)},
	}
}

var impacts = Measure{"Impacts a step", "", func(row, _ Outcome) float64 { return row.Impacts }}

func clutter() Workload {
	row := func(label string, terrain contender.Terrain) Row {
		return Row{Label: label, Contender: contender.Clutter{Terrain: terrain, Sparks: million, Segments: manySegments}}
	}
	return Workload{
		Name: "clutter", Title: "a million sparks in 2D, among 100,000 segments", Span: contender.Span{WarmUp: 5, Timed: 20},
		Rows:    []Row{row("no segments", contender.Bare), row("one line of hills", contender.Hills), row("pegs everywhere", contender.Pegs)},
		Columns: []Measure{timeRatio, impacts},
		Targets: []Target{{Name: "time among pegs", Measure: timeRatio, Row: "pegs everywhere", Base: "no segments", AtMost: true, Required: 20, Tuned: 20}},
	}
}

func boids() Workload {
	const small, plain = "10,000", "100,000"
	return Workload{
		Name: "boids", Title: "a flock", Span: contender.Span{WarmUp: 5, Timed: 32},
		Rows: []Row{
			{Label: plain, Contender: contender.Boids{Count: 100_000, Dimensions: 2, Weigh: true}},
			{Label: small, Contender: contender.Boids{Count: 10_000, Dimensions: 2, Weigh: true}},
			{Label: plain + ", pure Go", Contender: contender.Boids{Count: 100_000, Dimensions: 2, Kernel: mote.KernelGo}},
			{Label: plain + " in 3D", Contender: contender.Boids{Count: 100_000, Dimensions: 3}},
		},
		Columns: []Measure{timeRatio, allocations, peakBytes},
		Targets: []Target{tenfoldTime(plain, small), tenfoldMemory(plain, small), evenSteps(plain)},
	}
}

func chain() Workload {
	return Workload{
		Name: "chain", Title: "sparks that each leave eight more, at the default capacity", Span: contender.Span{WarmUp: 22, Timed: 6},
		Rows:    []Row{{Label: "4,000,000", Contender: contender.Chain{Capacity: 4 * million}}},
		Columns: []Measure{peakBytes},
	}
}

func chores() Workload {
	const csv, plain = "writing a million discs as CSV", "writing as many bytes"
	return Workload{
		Name: "chores", Title: "jobs that are not steps",
		Rows: []Row{
			{Label: "placing a million discs at random, as in the gas", Contender: contender.Placing{Count: million, Fraction: state.GasFraction}},
			{Label: "the same at an area fraction of 0.3", Contender: contender.Placing{Count: million, Fraction: 0.3}},
			{Label: "loading 100,000 segments as one line", Contender: contender.Loading{Terrain: contender.Hills, Sparks: 10_000, Segments: manySegments}},
			{Label: "the same as 100,000 colliders", Contender: contender.Loading{Terrain: contender.Pegs, Sparks: 10_000, Segments: manySegments}},
			{Label: csv, Contender: contender.Writing{Count: million}},
			{Label: plain, Contender: contender.Writing{Count: million, Plain: true}},
		},
		Ratios: []Target{{Name: "time of CSV against a plain write", Measure: timeRatio, Row: csv, Base: plain}},
	}
}
