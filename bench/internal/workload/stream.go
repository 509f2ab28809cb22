package workload

import (
	"math"

	"github.com/mote-engine/mote/bench/internal/contender"
)

var (
	framesDelivered = Measure{"Frames a second", "", func(row, _ Outcome) float64 { return unlessZero(row.Frames) }}
	bytesDelivered  = Measure{"MB a second", "", func(row, _ Outcome) float64 { return unlessZero(row.Bytes) / 1e6 }}
)

func unlessZero(value float64) float64 {
	if value == 0 {
		return math.NaN()
	}
	return value
}

// stream is what it costs to send every step to the studio's page.
func stream() Workload {
	const (
		count            = 100_000
		unseen, streamed = "not streamed", "streamed"
		plain, shaded    = "color: green, hit_color: red", "color: [blue, red], color_by: speed"
	)
	return Workload{
		Name: "stream", Title: "100,000 discs in the studio", Span: contender.Span{WarmUp: 30, Timed: 120},
		Rows: []Row{
			{Label: unseen, Contender: contender.Studio{Count: count, Look: plain}},
			{Label: streamed, Contender: contender.Studio{Count: count, Look: plain, Watched: true}},
			{Label: "streamed, coloured by speed", Contender: contender.Studio{Count: count, Look: shaded, Watched: true}},
		},
		Columns: []Measure{timeRatio, framesDelivered, bytesDelivered},
		Targets: []Target{
			{Name: "time of a step with streaming", Measure: timeRatio, Row: streamed, Base: unseen, AtMost: true, Required: 1.3, Tuned: 1.3},
		},
	}
}
