package workload

import (
	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/bench/internal/contender"
	"github.com/mote-engine/mote/bench/internal/state"
)

// volumeSlack is how much of its volume mote's water may gain or lose.
const volumeSlack = 0.03

var (
	plainDam   = state.Dam{Columns: 1, Across: 100}
	damSpan    = contender.Span{Timed: 300}
	volumeKept = Measure{"Volume kept", "%", func(row, _ Outcome) float64 { return 100 * row.Volume }}
)

// With fewer iterations, water this deep is crushed.
func damPeer(shape state.Dam) Row {
	return Row{Label: liquidFun, Contender: contender.LiquidFun{Dam: shape, Iterations: 12}}
}

func dam(shape state.Dam) Workload {
	const plain, threaded, portable = "mote", "mote, 2 threads", "mote, pure Go"
	return Workload{
		Name: "dam", Title: "a dam break of 20,000 particles", Span: damSpan,
		Rows: []Row{
			{Label: plain, Contender: contender.Water{Dam: shape}},
			damPeer(shape),
			{Label: threaded, Contender: contender.Water{Dam: shape, Threads: 2}},
			{Label: portable, Contender: contender.Water{Dam: shape, Kernel: mote.KernelGo}},
		},
		Columns: []Measure{timeRatio, allocations, volumeKept},
		Targets: []Target{faster(plain, liquidFun, 2, 5), faster(threaded, plain, 1.3, 1.7), noAllocations(plain), noAllocations(threaded)},
		Ratios:  []Target{faster(portable, liquidFun, 0, 0)},
	}
}

// largeDam compares a dam of ten times the particles with the plain one.
func largeDam(name, title string, shape state.Dam, steps int) Workload {
	const small, large = "mote at 20,000", "mote at 200,000"
	return Workload{
		Name: name, Title: title, Span: contender.Span{Timed: steps},
		Rows: []Row{
			{Label: small, Contender: contender.Water{Dam: plainDam, Weigh: true}},
			{Label: large, Contender: contender.Water{Dam: shape, Weigh: true}},
		},
		Columns: []Measure{timeRatio, allocations, peakBytes, volumeKept},
		Targets: []Target{tenfoldTime(large, small), tenfoldMemory(large, small)},
	}
}

func wideDam() Workload {
	return largeDam("dam-wide", "ten dam breaks in a tank ten times as wide", state.Dam{Columns: 10, Across: 100}, 90)
}

func fineDam() Workload {
	return largeDam("dam-fine", "one dam break in particles a tenth the size", state.Dam{Columns: 1, Across: 316}, 45)
}
