package workload

import (
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/mote-engine/mote/bench/internal/contender"
	"github.com/mote-engine/mote/bench/internal/state"
)

// pileEnv returns where bench/run installs the peers.
func pileEnv(t *testing.T) contender.Env {
	env := contender.Env{Dir: "../../.peers"}
	_, noLAMMPS := exec.LookPath("lmp")
	if _, noBox2D := os.Stat(filepath.Join(env.Dir, "node_modules/box2d3-wasm")); noLAMMPS != nil || noBox2D != nil {
		stop := t.Skipf
		if os.Getenv("CI") == "true" {
			stop = t.Fatalf
		}
		stop("needs the peers that bench/run installs (lmp: %v; Box2D: %v)", noLAMMPS, noBox2D)
	}
	return env
}

func TestEveryEngineMakesTheSamePile(t *testing.T) {
	env := pileEnv(t)
	for _, w := range []Workload{pile(240, 0.72), pile3D(200, 0.3)} {
		w.Span.Timed, w.Settle = 20, contender.Span{WarmUp: 180, Timed: 2}
		outcomes, err := w.Run(t.Context(), env, 2, io.Discard)
		if err != nil {
			t.Fatal(err)
		}
		for _, o := range outcomes {
			if o.Mean <= 0 || o.Settled != nil && (o.Settled.Seconds <= 0 || o.Settled.Worst > 0.15 || o.Settled.Lost > 0) {
				t.Errorf("%s, %s: %g s a step, then %+v", w.Name, o.Label, o.Mean, o.Settled)
			}
		}
		if !w.Targets[0].Sound(outcomes) {
			t.Errorf("%s: mote's pile is %+v", w.Name, outcomes[0].Settled)
		}

		// Heights after two steps show the same gravity and clock, and at 2 s the same grains and walls.
		for steps, tolerance := range map[int]float64{2: 0.003, 120: 0.06} {
			heights := make([]float64, len(w.Rows))
			for i, row := range w.Rows {
				result, err := row.Contender.Run(t.Context(), env, row.Start(), contender.Span{Timed: steps})
				if err != nil {
					t.Fatal(err)
				}
				for _, b := range result.Final {
					heights[i] += b.Pos[1]
				}
				if ratio := heights[i] / heights[0]; !(math.Abs(ratio-1) <= tolerance) {
					t.Errorf("%s: after %d steps, the pile of %s is %g times as high as mote's", w.Name, steps, row.Label, ratio)
				}
			}
		}
	}
}

func TestASoftOrRestlessPileMeetsNoTarget(t *testing.T) {
	for rest, want := range map[state.Rest]bool{
		{Mean: 0.02, Worst: 0.1}: true, {Mean: 0.04, Worst: 0.1}: false, {Mean: 0.02, Worst: 0.2}: false,
		{Mean: 0.02, Worst: 0.1, Speed: 0.02}: false, {Mean: 0.02, Worst: 0.1, Lost: 1}: false,
	} {
		w := pile(1, 1)
		if got := faster("mote", "LAMMPS", 3, 8).Sound([]Outcome{{Row: w.Rows[0], Settled: &Settled{Rest: rest}}}); got != want {
			t.Errorf("%+v: sound is %t", rest, got)
		}
	}
}
