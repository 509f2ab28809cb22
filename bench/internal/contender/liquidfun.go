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
	result, final, err := liquidFunTank{size: l.Size(), spacing: l.Spacing(), drops: l.Start(), iterations: l.Iterations}.run(ctx, env, span)
	result.Volume = l.Volume(final)
	return result, err
}

// A liquidFunTank is what the driver is given.
type liquidFunTank struct {
	size       state.Vec
	spacing    float64
	drops      []state.Ball
	crates     []state.Vec
	iterations int
}

// run also returns the drops, and then the crates, as they end.
func (l liquidFunTank) run(ctx context.Context, env Env, span Span) (Result, []state.Ball, error) {
	const spacingInRadii = 1.5 // where its particles rest
	dir, err := os.MkdirTemp(env.Dir, "liquidfun")
	if err != nil {
		return Result{}, nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	settings, err := json.Marshal(map[string]any{
		"radius": l.spacing / spacingInRadii, "iterations": l.iterations, "width": l.size[0], "height": l.size[1],
		"gravity": state.Gravity, "step": state.StepSeconds, "warmUp": span.WarmUp, "timed": span.Timed,
		"crates": l.crates, "crate": map[string]float64{"width": state.CrateWidth, "height": state.CrateHeight, "density": state.CrateDensity},
	})
	var start bytes.Buffer
	if err := errors.Join(err, state.WriteBalls(&start, l.drops),
		os.WriteFile(filepath.Join(dir, "drops"), start.Bytes(), 0o644), os.WriteFile(filepath.Join(dir, "liquidfun.cjs"), liquidFunSource, 0o644)); err != nil {
		return Result{}, nil, err
	}
	command := exec.CommandContext(ctx, "node", "liquidfun.cjs", string(settings))
	command.Dir = dir
	printed, err := output(command)
	if err != nil {
		return Result{}, nil, err
	}
	run, err := parseDriverOutput(printed)
	if err != nil {
		return Result{}, nil, err
	}
	final, err := os.ReadFile(filepath.Join(dir, "drops"))
	if err != nil {
		return Result{}, nil, err
	}
	err = state.ReadBalls(bytes.NewReader(final), func(b state.Ball) error {
		run.final = append(run.final, b)
		return nil
	})
	about := fmt.Sprintf("LiquidFun as WebAssembly with SIMD, which is slower than a native build (%s): %d particle iterations, radius = spacing / %g",
		run.version, l.iterations, spacingInRadii)
	return Result{About: about, Mean: run.seconds / float64(span.Timed)}, run.final, err
}
