package contender

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"regexp"
	"strconv"

	"github.com/mote-engine/mote/bench/internal/state"
)

// These peers are compiled to WebAssembly, and run under Node.js. Each needs its npm package in Env.Dir.

//go:embed drivers/*.mjs
var nodeDrivers embed.FS

// Box2D is Box2D v3, from box2d3-wasm.
type Box2D struct {
	Scale    float64 // multiplies lengths, since its tolerances suit bodies of about a metre
	Substeps int
	Hertz    float64 // the stiffness of contacts
	Boxes    bool    // makes each ball the box round it, with no bounce
}

// Run implements [Contender].
func (b Box2D) Run(ctx context.Context, env Env, start *state.State, span Span) (Result, error) {
	return runOnce(ctx, b, env, start, span)
}

// Open implements [Opener].
func (b Box2D) Open(ctx context.Context, env Env, start *state.State) (Session, error) {
	return openNode(ctx, env, start, "box2d.mjs", "Box2D v3", b, b.String())
}

func (b Box2D) String() string {
	return fmt.Sprintf("lengths × %g, %d substeps, contacts at %g Hz", b.Scale, b.Substeps, b.Hertz)
}

// Rapier is Rapier, from @dimforge/rapier2d-simd-compat.
type Rapier struct {
	Box2D              // the same settings
	Prediction float64 // the gap at which a contact begins, in its own lengths
}

// Run implements [Contender].
func (r Rapier) Run(ctx context.Context, env Env, start *state.State, span Span) (Result, error) {
	return runOnce(ctx, r, env, start, span)
}

// Open implements [Opener].
func (r Rapier) Open(ctx context.Context, env Env, start *state.State) (Session, error) {
	return openNode(ctx, env, start, "rapier.mjs", "Rapier", r, fmt.Sprintf("%v, prediction distance %g", r.Box2D, r.Prediction))
}

var (
	versionLine = regexp.MustCompile(`^version: (.+)$`)
	secondsLine = regexp.MustCompile(`^seconds: (.+)$`)
)

func openNode(ctx context.Context, env Env, start *state.State, driver, name string, peer any, about string) (Session, error) {
	if start.Dimensions != 2 || start.Open {
		return nil, fmt.Errorf("this peer is set up for a walled box in 2D, not %+v", start.Space)
	}
	scene := map[string]any{
		"peer": peer, "step": state.StepSeconds, "width": start.Size[0], "height": start.Size[1],
		"gravity": 0, "friction": 0, "restitution": 1,
	}
	if start.Sand {
		maps.Copy(scene, map[string]any{"gravity": state.Gravity, "friction": state.SandFriction, "restitution": state.SandRestitution})
	}
	settings, badSettings := json.Marshal(scene)
	source, noSource := nodeDrivers.ReadFile("drivers/" + driver)
	common, noCommon := nodeDrivers.ReadFile("drivers/session.mjs")
	var balls bytes.Buffer
	if err := errors.Join(badSettings, noSource, noCommon, state.WriteBalls(&balls, start.Balls)); err != nil {
		return nil, err
	}
	d, err := startDialogue(env, exec.CommandContext(ctx, "node", driver, string(settings)), map[string][]byte{driver: source, "session.mjs": common, "balls": balls.Bytes()})
	if err != nil {
		return nil, err
	}
	version, err := d.ask("version", versionLine)
	if err != nil {
		d.Close()
		return nil, err
	}
	return nodeSession{d, fmt.Sprintf("%s as WebAssembly with SIMD, which is slower than a native build (%s): %s, no sleeping", name, version[1], about)}, nil
}

type nodeSession struct {
	*dialogue
	about string
}

func (s nodeSession) Advance(steps int) (Result, error) {
	answer, err := s.ask(fmt.Sprint("step ", steps), secondsLine)
	if err != nil {
		return Result{}, err
	}
	seconds, err := strconv.ParseFloat(answer[1], 64)
	return Result{About: s.about, Mean: seconds / float64(steps)}, err
}
