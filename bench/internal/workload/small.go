package workload

import "github.com/mote-engine/mote/bench/internal/contender"

var (
	processorTime = Measure{"Processor time, ms a step", "", func(row, _ Outcome) float64 { return 1000 * row.Processor }}

	// Threads are worth having if processor time grows by little more than speed does.
	processorOverGain = Measure{"Processor time ÷ gain in speed", "×", func(row, base Outcome) float64 {
		return row.Processor / base.Processor * timeRatio.Of(row, base)
	}}
)

// smallWorlds is what the default threads cost and gain in worlds of a game's size.
func smallWorlds() Workload {
	w := Workload{
		Name: "small", Title: "built-in scenes, with a pause after each step", Span: contender.Span{WarmUp: 120, Timed: 180},
		Columns: []Measure{processorTime},
	}
	for _, scene := range []string{"fountain", "fish", "gas", "hourglass", "dam-break", "boats", "flag"} {
		alone, shared := scene+", one thread", scene+", every core"
		w.Rows = append(w.Rows, Row{Label: alone, Contender: contender.Game{Scene: scene, Threads: 1}}, Row{Label: shared, Contender: contender.Game{Scene: scene}})
		w.Targets = append(w.Targets, Target{
			Name: "processor time over the gain in speed, " + shared, Measure: processorOverGain, Row: shared, Base: alone, AtMost: true, Required: 1.3, Tuned: 1.3,
		})
	}
	return w
}
