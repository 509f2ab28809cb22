package workload

import (
	"context"
	"io"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/mote-engine/mote/bench/internal/contender"
	"github.com/mote-engine/mote/bench/internal/state"
)

// scripted takes its times from a list that it shares with others.
type scripted struct{ times *[]float64 }

func (s scripted) Run(_ context.Context, _ contender.Env, start *state.State, _ contender.Span) (contender.Result, error) {
	result := contender.Result{Mean: (*s.times)[0], Final: start.Balls}
	if *s.times = (*s.times)[1:]; result.Mean == 100 {
		result.Final = start.Balls[1:]
	}
	return result, nil
}

func TestRowsTakeTurnsAndKeepTheMedianTimeAndWorstAccuracy(t *testing.T) {
	shared := scripted{&[]float64{1, 20, 9, 100, 2, 30}}
	w := Workload{Rows: []Row{{"a", shared, gasOf(10)}, {"b", shared, gasOf(10)}}}
	got, err := w.Run(t.Context(), contender.Env{}, 3, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	if got[0].Mean != 2 || got[0].Spread != 4 || got[0].Lost != 0 || got[1].Mean != 30 || got[1].Lost != 1 || got[1].Energy >= 1 {
		t.Errorf("got %+v", got)
	}
	if value := faster("a", "b", 1, 1).Value(got); value != 15 {
		t.Errorf("a is %g times as fast as b, want 15", value)
	}
}

func TestCostIsTheLesserOfParticleAndImpact(t *testing.T) {
	base := Outcome{Result: contender.Result{Mean: 1, Impacts: 10}, Particles: 100}
	for impacts, want := range map[float64]float64{0: 4, 10: 4, 80: 1} {
		row := Outcome{Result: contender.Result{Mean: 8, Impacts: impacts}, Particles: 200}
		if got := perParticleOrImpact.Of(row, base); got != want {
			t.Errorf("%g impacts: got %g, want %g", impacts, got, want)
		}
	}
}

func TestTargetsNameRowsThatExist(t *testing.T) {
	for _, w := range All() {
		var outcomes []Outcome
		for _, row := range w.Rows {
			outcomes = append(outcomes, Outcome{Row: row, Result: contender.Result{Mean: 1, Processor: 1, PeakBytes: 1}, Particles: 1, Settled: &Settled{Seconds: 1}})
		}
		for _, target := range slices.Concat(w.Targets, w.Ratios) {
			if math.IsNaN(target.Value(outcomes)) {
				t.Errorf("%s: %s has no value", w.Name, target.Name)
			}
		}
	}
}

func TestBothPeersSimulateTheSameGas(t *testing.T) {
	_, noLAMMPS := exec.LookPath("lmp")
	probe := exec.Command("gcc", "-E", "-")
	probe.Stdin = strings.NewReader("#include <chipmunk/chipmunk.h>\n")
	if noChipmunk := probe.Run(); noLAMMPS != nil || noChipmunk != nil {
		stop := t.Skipf
		if os.Getenv("CI") == "true" {
			stop = t.Fatalf
		}
		stop("needs lammps, gcc and libchipmunk-dev (lmp: %v; gcc: %v)", noLAMMPS, noChipmunk)
	}
	w := gasAgainstPeers("small", "", 300, contender.Span{WarmUp: 2, Timed: 10})
	w.Rows = slices.DeleteFunc(w.Rows, Row.IsMote)
	got, err := w.Run(t.Context(), contender.Env{Dir: t.TempDir()}, 1, io.Discard)
	if err != nil || len(got) != 2 {
		t.Fatal(len(got), err)
	}
	// In 0.2 s at a mean speed of 1.9, free flight would cover 0.38; a few impacts shorten that.
	for _, o := range got {
		if o.Mean <= 0 || math.Abs(o.Energy-1) > 0.05 || o.Lost > 1 || o.Travel < 0.25 || o.Travel > 0.35 {
			t.Errorf("%s: %g s a step, %+v", o.Label, o.Mean, o.Accuracy)
		}
	}
	if lammps := got[0]; lammps.Overlap > 0.15 {
		t.Errorf("LAMMPS's discs overlap by %g", lammps.Overlap)
	}
}
