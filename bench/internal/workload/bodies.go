package workload

import (
	"github.com/mote-engine/mote/bench/internal/contender"
	"github.com/mote-engine/mote/bench/internal/state"
)

func drift(name string) Measure {
	return Measure{name, "%", func(row, _ Outcome) float64 { return 100 * row.Drift }}
}

// pyramid times a pyramid of boxes once it has settled. Box2D's defaults let it sag, so it also runs with settings that give mote's drift.
func pyramid(base int) Workload {
	const plain, defaults, stiff = "mote", box2D + ", its defaults", box2D + ", as stiff"
	shape := state.Pyramid{Base: base}
	return Workload{
		Name: "pyramid", Title: "a pyramid of 5,050 boxes, awake", Span: contender.Span{WarmUp: 240, Timed: 120},
		Rows: []Row{
			{Label: plain, Contender: contender.Pyramid{Pyramid: shape}},
			{Label: stiff, Contender: contender.Box2DPyramid{Pyramid: shape, Box2D: contender.Box2D{Scale: 1, Substeps: 14, Hertz: 102}}},
			{Label: defaults, Contender: contender.Box2DPyramid{Pyramid: shape, Box2D: contender.Box2D{Scale: 1, Substeps: 4, Hertz: 30}}},
		},
		Columns: []Measure{timeRatio, allocations, drift("Furthest drift, of a side")},
		Targets: []Target{faster(plain, stiff, 1, 1)},
		Ratios:  []Target{faster(plain, defaults, 0, 0)},
	}
}

func crates(pond state.Pond) Workload {
	const plain = "mote"
	return Workload{
		Name: "crates", Title: "12 crates on a pond of 20,000 particles", Span: damSpan,
		Rows: []Row{
			{Label: plain, Contender: contender.Crates{Pond: pond}},
			{Label: liquidFun, Contender: contender.LiquidFunCrates{Pond: pond, Iterations: 12}},
		},
		Columns: []Measure{timeRatio, allocations, drift("Miss of Archimedes' height, of a crate's")},
		Ratios:  []Target{faster(plain, liquidFun, 0, 0)},
	}
}
