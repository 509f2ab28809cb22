package workload

import (
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mote-engine/mote/bench/internal/contender"
	"github.com/mote-engine/mote/bench/internal/state"
)

func nodeEnv(t *testing.T) contender.Env {
	env := contender.Env{Dir: "../../.peers"}
	if _, err := os.Stat(filepath.Join(env.Dir, "node_modules/@dimforge/rapier2d-simd-compat")); err != nil {
		stop := t.Skipf
		if os.Getenv("CI") == "true" {
			stop = t.Fatalf
		}
		stop("needs the peers that bench/run installs: %v", err)
	}
	return env
}

// runSmall runs the rows of a workload once, and the release's too if this clone has its commit.
func runSmall(t *testing.T, w Workload) []Outcome {
	if exec.Command("git", "cat-file", "-e", contender.ReleaseCommit).Run() != nil {
		t.Log("this clone lacks the release")
		w.Rows = slices.DeleteFunc(w.Rows, Row.IsRelease)
	}
	outcomes, err := w.Run(t.Context(), nodeEnv(t), 1, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	return outcomes
}

func TestOtherBuildsRunTheSameGas(t *testing.T) {
	w := wasmGas(300)
	w.Span = contender.Span{WarmUp: 2, Timed: 10}
	w.Rows = append(w.Rows, Row{"mote", contender.Mote{}, w.Rows[0].Start})
	outcomes := runSmall(t, w.againstRelease("mote", 0))
	if about := outcomes[0].About; !strings.Contains(about, "kernel simd128") {
		t.Errorf("WebAssembly ran without SIMD: %s", about)
	}
	for _, o := range outcomes {
		// In 0.2 s at a mean speed of 1.9, free flight would cover 0.38; a few impacts shorten that.
		if o.Mean <= 0 || o.Lost > 0 || o.Travel < 0.25 || o.Travel > 0.38 || !(math.Abs(o.Energy-1) < 0.2) {
			t.Errorf("%s: %g s a step, %+v", o.Label, o.Mean, o.Accuracy)
		}
		if o.IsMote() && o.Accuracy != outcomes[0].Accuracy {
			t.Errorf("%s ends with %+v, and %s with %+v", o.Label, o.Accuracy, outcomes[0].Label, outcomes[0].Accuracy)
		}
		if o.Label == releaseInWasm && !strings.Contains(o.About, "kernel go") {
			t.Errorf("the release had no vectors in WebAssembly, but this is %s", o.About)
		}
	}
}

func TestEveryWebAssemblyPileComesToRest(t *testing.T) {
	w := wasmPile(240, 0.72)
	w.Span.Timed, w.Settle = 20, contender.Span{WarmUp: 180, Timed: 2}
	for _, o := range runSmall(t, w) {
		if o.Mean <= 0 || o.Settled.Seconds <= 0 || o.Settled.Mean == 0 || o.Settled.Worst > 0.15 || o.Settled.Lost > 0 {
			t.Errorf("%s: %g s a step, then %+v", o.Label, o.Mean, o.Settled)
		}
	}
}

func TestCrushedWaterMeetsNoTargetInWebAssembly(t *testing.T) {
	w := wasmDam(state.Dam{Columns: 1, Across: 30})
	w.Span.Timed = 40
	outcomes := runSmall(t, w)
	if !w.Targets[0].Sound(outcomes) {
		t.Errorf("the water kept %g of its volume", outcomes[0].Volume)
	}
	outcomes[0].Volume = 0.9
	if w.Targets[0].Sound(outcomes) {
		t.Error("a volume of 0.9 is sound")
	}
}
