package workload

import (
	"io"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/mote-engine/mote/bench/internal/contender"
	"github.com/mote-engine/mote/bench/internal/state"
)

func TestEveryEngineKeepsASmallDamsVolume(t *testing.T) {
	env := contender.Env{Dir: "../../.peers"}
	if _, err := os.Stat(filepath.Join(env.Dir, "node_modules/liquidfun-wasm")); err != nil {
		stop := t.Skipf
		if os.Getenv("CI") == "true" {
			stop = t.Fatalf
		}
		stop("needs the LiquidFun that bench/run installs: %v", err)
	}
	w := dam(state.Dam{Columns: 1, Across: 30})
	w.Span.Timed = 40
	outcomes, err := w.Run(t.Context(), env, 1, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	for _, o := range outcomes {
		if o.Mean <= 0 || o.Volume == 1 || !(math.Abs(o.Volume-1) < 0.1) || o.IsMote() == (o.Label == "LiquidFun (WebAssembly)") {
			t.Errorf("%s: %g s a step, volume %g, mote's: %t", o.Label, o.Mean, o.Volume, o.IsMote())
		}
	}
}

func TestCrushedWaterMeetsNoTarget(t *testing.T) {
	w := dam(plainDam)
	for volume, want := range map[float64]bool{1: true, 0.98: true, 0.96: false, 1.04: false, 0: false} {
		if got := w.Targets[0].Sound([]Outcome{{Row: w.Rows[0], Result: contender.Result{Volume: volume}}, {Row: w.Rows[1]}}); got != want {
			t.Errorf("at a volume of %g, sound is %t", volume, got)
		}
	}
}
