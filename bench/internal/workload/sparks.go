package workload

import (
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/bench/internal/contender"
)

var framesPerSecond = Measure{"Frames a second", "", func(row, _ Outcome) float64 {
	if !row.draws() {
		return math.NaN()
	}
	return 1 / row.Mean
}}

func (r Row) draws() bool {
	sparks, _ := r.Contender.(contender.Sparks)
	return sparks.Draw
}

// The second lifetime lets every buffer reach its size.
var sparksSpan = contender.Span{WarmUp: 2 * 60 * contender.SparkLifetime, Timed: 60 * contender.SparkLifetime}

func sparks() Workload {
	const (
		copying, plain         = "memory copy", "mote"
		drawingAll, drawingFew = "drawing them at 1280 × 720", "drawing 50,000"
	)
	return Workload{
		Name: "sparks", Title: "a million sparks in 3D", Span: sparksSpan,
		Rows: []Row{
			{Label: copying, Contender: contender.Copy{Rows: million}},
			{Label: plain, Contender: contender.Sparks{Alive: million, Weigh: true}},
			{Label: "mote, 2 threads", Contender: contender.Sparks{Alive: million, Threads: 2}},
			{Label: "mote, pure Go", Contender: contender.Sparks{Alive: million, Kernel: mote.KernelGo}},
			{Label: "mote, in turbulence", Contender: contender.Sparks{Alive: million, Stirred: true}},
			{Label: drawingAll, Contender: contender.Sparks{Alive: million, Draw: true}},
			{Label: drawingFew, Contender: contender.Sparks{Alive: 50_000, Draw: true}},
		},
		Columns: []Measure{timeRatio, allocations, peakBytes, framesPerSecond},
		Targets: []Target{
			{Name: "time against the copy", Measure: timeRatio, Row: plain, Base: copying, AtMost: true, Required: 3, Tuned: 1.2},
			{Name: "peak bytes a spark", Measure: peakBytes, Row: plain, AtMost: true, Required: 100, Tuned: 64},
			noAllocations(plain),
			evenSteps(plain),
		},
		Ratios: []Target{
			{Name: "frames a second, " + drawingAll, Measure: framesPerSecond, Row: drawingAll},
			{Name: "frames a second, " + drawingFew, Measure: framesPerSecond, Row: drawingFew},
		},
	}
}
