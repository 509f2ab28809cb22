package report

import (
	"math"
	"strings"
	"testing"

	"github.com/mote-engine/mote/bench/internal/contender"
	"github.com/mote-engine/mote/bench/internal/state"
	"github.com/mote-engine/mote/bench/internal/workload"
)

func TestVerdicts(t *testing.T) {
	chosen, err := workload.Choose([]string{"gas-5k"}, func(r workload.Row) bool { return r.Label == "mote" || r.Label == "LAMMPS" })
	if err != nil {
		t.Fatal(err)
	}
	w := chosen[0]
	for energy, lines := range map[float64][]string{
		1: {
			"| LAMMPS | 20.0 | 0% | | 20.0× | | 1.004000 | 6.00% | 0 | 0 |",
			"mote against LAMMPS | 20.0× | ≥ 12×: met | ≥ 35×: **missed** |",
			"mote against Chipmunk | | ≥ 4×: not run |",
			"step of mote | 0.500 | ≤ 0: **missed** |",
			"- its settings",
		},
		0.99: {"mote against LAMMPS | 20.0× | ≥ 12×: **missed** (inexact) |"},
	} {
		var out strings.Builder
		r := Begin(&out, 3)
		r.Add(w, []workload.Outcome{
			{Row: w.Rows[0], Result: contender.Result{Mean: 0.001, Allocations: 0.5}, Accuracy: state.Accuracy{Energy: energy, Travel: 1}},
			{Row: w.Rows[1], Result: contender.Result{Mean: 0.02, About: "its settings"}, Accuracy: state.Accuracy{Energy: 1.004, Overlap: 0.06}},
		})
		r.End()
		unpadded := strings.Join(strings.Fields(out.String()), " ")
		for _, line := range lines {
			if !strings.Contains(unpadded, line) {
				t.Errorf("%q is not in:\n%s", line, &out)
			}
		}
	}
}

func TestNumber(t *testing.T) {
	for want, value := range map[string]float64{"0": 0, "0.00123": 0.001234, "7.40": 7.4, "1234": 1234.4, "": math.NaN()} {
		if got := number(value, ""); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestChartScalesBarsToTheSlowest(t *testing.T) {
	w := workload.All()[0]
	w.Title = "a <gas>"
	var c Chart
	outcomes := []workload.Outcome{{Row: w.Rows[0], Result: contender.Result{Mean: 0.001}}, {Row: w.Rows[1], Result: contender.Result{Mean: 0.02}}}
	c.Add(w, outcomes)
	c.Add(w, outcomes[:1])
	svg := string(c.SVG())
	for part, want := range map[string]int{"A &lt;gas&gt;": 1, `width="21"`: 1, `width="420"`: 1, "20.0 ms, 20.0× mote": 1} {
		if got := strings.Count(svg, part); got != want {
			t.Errorf("%q is there %d times:\n%s", part, got, svg)
		}
	}
}
