package workload

import (
	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/bench/internal/contender"
)

// The second lifetime lets every buffer reach its size.
var sparksSpan = contender.Span{WarmUp: 2 * 60 * contender.SparkLifetime, Timed: 60 * contender.SparkLifetime}

func sparks() Workload {
	const copying, plain = "memory copy", "mote"
	return Workload{
		Name: "sparks", Title: "a million sparks in 3D", Span: sparksSpan,
		Rows: []Row{
			{Label: copying, Contender: contender.Copy{Rows: million}},
			{Label: plain, Contender: contender.Sparks{Alive: million, Weigh: true}},
			{Label: "mote, 2 threads", Contender: contender.Sparks{Alive: million, Threads: 2}},
			{Label: "mote, pure Go", Contender: contender.Sparks{Alive: million, Kernel: mote.KernelGo}},
			{Label: "mote, in turbulence", Contender: contender.Sparks{Alive: million, Stirred: true}},
		},
		Columns: []Measure{timeRatio, allocations, peakBytes},
		Targets: []Target{
			{Name: "time against the copy", Measure: timeRatio, Row: plain, Base: copying, AtMost: true, Required: 3, Tuned: 1.2},
			{Name: "peak bytes a spark", Measure: peakBytes, Row: plain, AtMost: true, Required: 100, Tuned: 64},
			noAllocations(plain),
			evenSteps(plain),
		},
	}
}
