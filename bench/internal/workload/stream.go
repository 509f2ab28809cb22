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
	w := Workload{
		Name: "stream", Title: "100,000 discs in the studio", Span: contender.Span{WarmUp: 30, Timed: 120},
		Rows:    []Row{{Label: unseen, Contender: contender.Studio{Count: count, Look: plain}}},
		Columns: []Measure{timeRatio, framesDelivered, bytesDelivered},
	}
	add := func(label, look string, level float64) {
		w.Rows = append(w.Rows, Row{Label: label, Contender: contender.Studio{Count: count, Look: look, Watched: true}})
		w.Targets = append(w.Targets, Target{Name: "time of a step, " + label, Measure: timeRatio, Row: label, Base: unseen, AtMost: true, Required: level, Tuned: level})
	}
	add(streamed, plain, 1.3)
	add(streamed+", coloured by speed", shaded, 1.5)
	add(streamed+" as larger glows", shaded+", blend: additive, size: 0.2", 1.5)
	add(streamed+" as larger darts", shaded+", sprite: dart, size: 0.2", 1.5)
	add(streamed+" with trails", shaded+", trail: 0.05", 1.5)
	return w
}
