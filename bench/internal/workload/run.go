package workload

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/mote-engine/mote/bench/internal/contender"
	"github.com/mote-engine/mote/bench/internal/state"
)

// Outcome is a row's rounds together: the median of each measurement, and the worst accuracy.
type Outcome struct {
	Row
	contender.Result
	state.Accuracy
	Particles int
	// Spread is the range of the rounds' mean times, over their median.
	Spread float64
	// Settled is nil unless the row ran until its pile rested.
	Settled *Settled
}

// Run runs each row once in every round, so that a machine's changes of pace touch them alike.
func (w Workload) Run(ctx context.Context, env contender.Env, rounds int, progress io.Writer) ([]Outcome, error) {
	if w.Settle.Timed > 0 {
		return w.runSettling(ctx, env, rounds, progress)
	}
	runs := make([][]Outcome, len(w.Rows))
	for round := range rounds {
		for i, row := range w.Rows {
			start := new(state.State)
			if row.Start != nil {
				start = row.Start()
			}
			result, err := row.Contender.Run(ctx, env, start, w.Span)
			if err != nil {
				return nil, fmt.Errorf("%s, %s: %w", w.Name, row.Label, err)
			}
			accuracy := state.Judge(start, result.Final)
			result.Final = nil
			runs[i] = append(runs[i], Outcome{Row: row, Result: result, Accuracy: accuracy, Particles: max(len(start.Balls), result.Alive)})
			fmt.Fprintf(progress, "%s, round %d of %d, %s: %.4g ms\n", w.Name, round+1, rounds, row.Label, 1000*result.Mean)
		}
	}
	outcomes := make([]Outcome, len(runs))
	for i := range runs {
		outcomes[i] = combine(runs[i])
	}
	return outcomes, nil
}

func combine(runs []Outcome) Outcome {
	all := runs[0]
	all.Mean = median(runs, func(o Outcome) float64 { return o.Mean })
	all.Slowest = median(runs, func(o Outcome) float64 { return o.Slowest })
	all.Processor = median(runs, func(o Outcome) float64 { return o.Processor })
	all.Impacts = median(runs, func(o Outcome) float64 { return o.Impacts })
	all.Allocations = median(runs, func(o Outcome) float64 { return o.Allocations })
	all.PeakBytes = median(runs, func(o Outcome) float64 { return o.PeakBytes })
	all.Frames = median(runs, func(o Outcome) float64 { return o.Frames })
	all.Bytes = median(runs, func(o Outcome) float64 { return o.Bytes })
	least, most := all.Mean, all.Mean
	for _, run := range runs {
		least, most = min(least, run.Mean), max(most, run.Mean)
		all.Drift = max(all.Drift, run.Drift)
		all.Overlap, all.Lost = max(all.Overlap, run.Overlap), max(all.Lost, run.Lost)
		if math.Abs(run.Energy-1) > math.Abs(all.Energy-1) {
			all.Energy = run.Energy
		}
		if math.Abs(run.Volume-1) > math.Abs(all.Volume-1) {
			all.Volume = run.Volume
		}
	}
	all.Spread = (most - least) / all.Mean
	return all
}

func median(runs []Outcome, of func(Outcome) float64) float64 {
	values := make([]float64, len(runs))
	for i, run := range runs {
		values[i] = of(run)
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
