//go:build !child

package contender

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/mote-engine/mote/bench/internal/state"
	"github.com/mote-engine/mote/internal/xvfb"
)

// ErrNoDisplay is the error of an Ebiten on a machine that cannot run one.
var ErrNoDisplay = errors.New("ebitenmote needs a display, and Xvfb is not installed")

// Ebiten is ebitenmote drawing a crowd of 100,000 particles at 1280 × 720, on a display of its own. It needs no start.
// It runs a program of ebitenmote's module, so that the benchmark's needs no Ebitengine.
type Ebiten struct {
	// Load names one of the crowds in ebitenmote/internal/crowd.
	Load string
	// Screens is how wide the world is. Each has a crowd, and only the first is in view.
	Screens int
}

// Run implements [Contender].
func (g Ebiten) Run(ctx context.Context, env Env, _ *state.State, span Span) (Result, error) {
	return g.runIn(ctx, env, Build{}, span)
}

func (g Ebiten) runIn(ctx context.Context, env Env, b Build, span Span) (result Result, err error) {
	display, err := xvfb.Start(640, 480)
	if errors.Is(err, exec.ErrNotFound) {
		return result, ErrNoDisplay
	}
	if err != nil {
		return result, err
	}
	defer display.Stop()
	program, err := b.ebitenTimer(ctx, env)
	if err != nil {
		return result, err
	}
	command := exec.CommandContext(ctx, program,
		"-load", g.Load, "-screens", fmt.Sprint(g.Screens), "-warm-up", fmt.Sprint(span.WarmUp), "-timed", fmt.Sprint(span.Timed))
	// Mesa would draw on the CPU, and empty its caches between frames, which a graphics card does not.
	command.Env = append(os.Environ(), "DISPLAY="+display.Name(), "GALLIUM_NOOP=true")
	printed, err := output(command)
	if err != nil {
		return result, err
	}
	result.About = fmt.Sprintf("ebitenmote: the time of Draw on the CPU, under Xvfb; from %v", b)
	return result, json.Unmarshal([]byte(lastLine(printed)), &result)
}

// ebitenTimer builds the program that times an Ebiten into env.Dir, the first time, and returns its path.
func (b Build) ebitenTimer(ctx context.Context, env Env) (string, error) {
	dir, err := filepath.Abs(env.Dir)
	if err != nil {
		return "", err
	}
	program := filepath.Join(dir, fmt.Sprintf("ebiten-release=%t", b.Release))
	if _, ok := built.Load(program); ok {
		return program, nil
	}
	ownModFile, err := b.goCommand(ctx, "env", "GOMOD")
	if err != nil {
		return "", err
	}
	module := filepath.Join(filepath.Dir(ownModFile), "..", "ebitenmote")
	if b.Release {
		if _, err := exportRelease(ctx, dir); err != nil {
			return "", err
		}
		own := os.DirFS(filepath.Join(module, "internal"))
		module = filepath.Join(dir, "release", "ebitenmote")
		to := filepath.Join(module, "internal")
		if err := errors.Join(os.RemoveAll(to), os.CopyFS(to, own)); err != nil {
			return "", err
		}
	}
	if _, err := b.goCommand(ctx, "-C", module, "build", "-o", program, "./internal/crowd/timer"); err != nil {
		return "", err
	}
	built.Store(program, []string{program})
	return program, nil
}
