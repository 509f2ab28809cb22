package workload

import (
	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/bench/internal/contender"
)

// cloth times the first 3 s of a cloth against those of the pile.
func cloth() Workload {
	const across = 100
	const sand, edge, corners, sphere = "the pile", "hung by an edge", "hung by two corners", "over a sphere"
	const threaded, pure = edge + ", 2 threads", edge + ", pure Go"
	first := pile(20_000, 10).Rows[0]
	first.Label = sand
	against := func(row string) Target {
		return Target{Name: "time of a cloth " + row + " against the pile", Measure: timeRatio, Row: row, Base: sand, AtMost: true, Required: 1, Tuned: 1}
	}
	return Workload{
		Name: "cloth", Title: "a cloth of 100 × 100 balls, against the falling pile", Span: pileFalling,
		Rows: []Row{
			first,
			{Label: edge, Contender: contender.Cloth{Across: across}},
			{Label: corners, Contender: contender.Cloth{Across: across, Support: contender.ByCorners}},
			{Label: sphere, Contender: contender.Cloth{Across: across, Support: contender.OnSphere}},
			{Label: threaded, Contender: contender.Cloth{Across: across, Threads: 2}},
			{Label: pure, Contender: contender.Cloth{Across: across, Kernel: mote.KernelGo}},
		},
		Columns: []Measure{timeRatio, allocations},
		Targets: []Target{against(edge), against(corners), against(sphere)},
		Ratios:  []Target{faster(threaded, edge, 0, 0)},
	}
}
