package workload

import (
	"fmt"

	"github.com/mote-engine/mote/bench/internal/contender"
)

// These are the costs that a game pays besides that of particles in motion.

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

// compare adds two rows, and a target that the second take at most some multiple of the first's time.
func (w *Workload) compare(base, row Row, most float64) {
	w.Rows = append(w.Rows, base, row)
	w.Targets = append(w.Targets, Target{
		Name: "time of " + row.Label + " against " + base.Label, Measure: timeRatio, Row: row.Label, Base: base.Label, AtMost: true, Required: most, Tuned: most,
	})
}

func rest() Workload {
	w := Workload{Name: "rest", Title: "a pile and a pond asleep, against their first 3 s", Span: contender.Span{Timed: 180}}
	compare := func(name string, filling contender.Filling) {
		moving, asleep := contender.Tank{Filling: filling}, contender.Tank{Filling: filling, Asleep: true}
		w.compare(Row{Label: name + " in motion", Contender: moving}, Row{Label: name + " asleep", Contender: asleep}, 0.02)
	}
	compare("the pile", contender.Sand)
	compare("the pond", contender.Pond)
	return w
}

func edits() Workload {
	w := Workload{Name: "edits", Title: "an edit and a step, in one screen and in a level of 50", Span: contender.Span{WarmUp: 1, Timed: 4000}}
	for _, edit := range []contender.Edit{contender.SetCell, contender.CarveCells, contender.ReplaceCollider, contender.SetCollider, contender.JumpCollider} {
		row := func(columns int) Row {
			return Row{Label: fmt.Sprintf("%s in %d columns", edit, columns), Contender: contender.Edits{Edit: edit, Columns: columns}}
		}
		w.compare(row(contender.EditedColumns), row(50*contender.EditedColumns), 2)
	}
	return w
}

func lookUps() Workload {
	w := Workload{Name: "look-ups", Title: "500 look-ups by handle after each step of 100,000 balls", Span: contender.Span{WarmUp: 5, Timed: 192}}
	compare := func(balls string, lifetime float64) {
		steps, reads := contender.LookUps{Balls: 100_000, Lifetime: lifetime}, contender.LookUps{Balls: 100_000, Reads: 500, Lifetime: lifetime}
		w.compare(Row{Label: "a step of " + balls, Contender: steps}, Row{Label: "look-ups of " + balls, Contender: reads}, 0.1)
	}
	compare("lasting balls", 0)
	compare("balls that are replaced", 20)
	return w
}
