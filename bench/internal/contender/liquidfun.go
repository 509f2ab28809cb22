package contender

import (
	"bytes"
	"context"
	_ "embed" // for the driver's source
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/mote-engine/mote/bench/internal/state"
)

//go:embed drivers/liquidfun.cjs
var liquidFunSource []byte

// LiquidFun is LiquidFun compiled to WebAssembly, under Node.js, running a dam break.
// It needs no start, but the npm package liquidfun-wasm in Env.Dir.
type LiquidFun struct {
	state.Dam
	Iterations int // of its particles, in a step
}

// Run implements [Contender].
func (l LiquidFun) Run(ctx context.Context, env Env, _ *state.State, span Span) (Result, error) {
	const spacingInRadii = 1.5 // where its particles rest
	dir, err := os.MkdirTemp(env.Dir, "liquidfun")
	if err != nil {
		return Result{}, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	settings, err := json.Marshal(map[string]any{
		"radius": l.Spacing() / spacingInRadii, "iterations": l.Iterations, "width": l.Size()[0], "height": l.Size()[1],
		"gravity": state.Gravity, "step": state.StepSeconds, "warmUp": span.WarmUp, "timed": span.Timed,
	})
	var start bytes.Buffer
	if err := errors.Join(err, state.WriteBalls(&start, l.Start()),
		os.WriteFile(filepath.Join(dir, "drops"), start.Bytes(), 0o644), os.WriteFile(filepath.Join(dir, "liquidfun.cjs"), liquidFunSource, 0o644)); err != nil {
		return Result{}, err
	}
	command := exec.CommandContext(ctx, "node", "liquidfun.cjs", string(settings))
	command.Dir = dir
	printed, err := output(command)
	if err != nil {
		return Result{}, err
	}
	run, err := parseDriverOutput(printed)
	if err != nil {
		return Result{}, err
	}
	final, err := os.ReadFile(filepath.Join(dir, "drops"))
	if err != nil {
		return Result{}, err
	}
	err = state.ReadBalls(bytes.NewReader(final), func(b state.Ball) error {
		run.final = append(run.final, b)
		return nil
	})
	about := fmt.Sprintf("LiquidFun as WebAssembly with SIMD, which is slower than a native build (%s): %d particle iterations, radius = spacing / %g",
		run.version, l.Iterations, spacingInRadii)
	return Result{About: about, Mean: run.seconds / float64(span.Timed), Volume: l.Volume(run.final)}, err
}
