// Package report writes the benchmark's results as Markdown.
package report

import (
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/mote-engine/mote/bench/internal/workload"
)

// Report writes each workload as it finishes, and the targets and settings at the end.
type Report struct {
	out      io.Writer
	targets  table
	settings []string
}

// Begin writes the heading.
func Begin(out io.Writer, rounds int) *Report {
	fmt.Fprintf(out, "# mote benchmark\n\n%s\n\n", machine())
	fmt.Fprintf(out, "Times are medians of interleaved rounds (%d), on one thread unless stated; accuracy is the worst round's.\n", rounds)
	if rounds < 3 {
		fmt.Fprintln(out, "Fewer than three rounds are too few to quote.")
	}
	return &Report{out: out, targets: table{{"Target", "Measured", "Required", "After tuning"}}}
}

// Add writes a workload's table.
func (r *Report) Add(w workload.Workload, outcomes []workload.Outcome) {
	header := []string{"", "ms", "Spread", "Slowest, ms"}
	if fmt.Fprintf(r.out, "\n## %s: %s\n\n", w.Name, w.Title); w.Span.Timed > 0 {
		header[1] = "ms a step"
		fmt.Fprintf(r.out, "%d steps of 1/60 s, after %d to warm up.\n\n", w.Span.Timed, w.Span.WarmUp)
	}
	if w.Settle.Timed > 0 {
		fmt.Fprintf(r.out, "Accuracy is that after %d steps, in one run. The settled pile is timed from there, %d steps a round.\n\n", w.Settle.WarmUp, w.Settle.Timed)
	}
	for _, column := range w.Columns {
		header = append(header, column.Name)
	}
	judged := w.Settle.Timed == 0 && slices.ContainsFunc(outcomes, func(o workload.Outcome) bool { return o.Start != nil })
	if judged {
		header = append(header, "Energy kept", "Worst overlap", "Lost", "Mean travel")
	}
	rows := table{header}
	for _, o := range outcomes {
		slowest := math.NaN()
		if o.IsMote() && o.Slowest > 0 {
			slowest = 1000 * o.Slowest
		}
		cells := []string{o.Label, number(1000*o.Mean, ""), fmt.Sprintf("%.0f%%", 100*o.Spread), number(slowest, "")}
		for _, column := range w.Columns {
			cells = append(cells, number(column.Of(o, outcomes[0]), column.Unit))
		}
		if judged && o.Start == nil {
			cells = append(cells, "", "", "", "")
		} else if judged {
			energy := fmt.Sprintf("%.6f", o.Energy)
			if math.IsInf(o.Energy, 0) { // it started at rest
				energy = ""
			}
			cells = append(cells, energy, fmt.Sprintf("%.2f%%", 100*o.Overlap), fmt.Sprint(o.Lost), number(o.Travel, ""))
		}
		rows = append(rows, cells)
		if !slices.Contains(r.settings, o.About) {
			r.settings = append(r.settings, o.About)
		}
	}
	rows.write(r.out)
	r.addTargets(w, outcomes)
}

func (r *Report) addTargets(w workload.Workload, outcomes []workload.Outcome) {
	for _, t := range w.Targets {
		value, sound := t.Value(outcomes), t.Sound(outcomes)
		r.targets = append(r.targets, []string{
			w.Name + ": " + t.Name, number(value, t.Measure.Unit), verdict(t, sound, value, t.Required), verdict(t, sound, value, t.Tuned),
		})
	}
	for _, t := range w.Ratios {
		if value := t.Value(outcomes); !math.IsNaN(value) {
			r.targets = append(r.targets, []string{w.Name + ": " + t.Name, number(value, t.Measure.Unit), "", ""})
		}
	}
}

// End writes the targets, and every contender's version and settings.
func (r *Report) End() {
	fmt.Fprint(r.out, "\n## Targets\n\n")
	r.targets.write(r.out)
	fmt.Fprint(r.out, "\n## Versions and settings\n\n")
	slices.Sort(r.settings)
	for _, line := range r.settings {
		fmt.Fprintln(r.out, "-", line)
	}
}

func verdict(t workload.Target, sound bool, value, level float64) string {
	sign, word := "≥", "**missed**"
	if t.AtMost {
		sign = "≤"
	}
	switch {
	case math.IsNaN(value):
		word = "not run"
	case !sound:
		word = "**missed** (inexact)"
	case t.Meets(value, level):
		word = "met"
	}
	return fmt.Sprintf("%s %g%s: %s", sign, level, t.Measure.Unit, word)
}

// number shows three significant digits, without an exponent; NaN shows as nothing.
func number(value float64, unit string) string {
	if math.IsNaN(value) {
		return ""
	}
	decimals := 0
	if value > 0 && value < 100 {
		decimals = 2 - int(math.Floor(math.Log10(value)))
	}
	return fmt.Sprintf("%.*f%s", decimals, value, unit)
}
