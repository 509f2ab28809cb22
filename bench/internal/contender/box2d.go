package contender

import (
	"bytes"
	"context"
	_ "embed" // for the driver's source
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"

	"github.com/mote-engine/mote/bench/internal/state"
)

//go:embed drivers/box2d.mjs
var box2dSource []byte

// Box2D is Box2D v3 compiled to WebAssembly, under Node.js. It needs the npm package box2d3-wasm in Env.Dir.
type Box2D struct {
	Scale    float64 // multiplies lengths, since its tolerances suit bodies of about a metre
	Substeps int
	Hertz    float64 // the stiffness of contacts
}

var (
	box2dVersion = regexp.MustCompile(`^version: (.+)$`)
	box2dSeconds = regexp.MustCompile(`^seconds: (.+)$`)
)

// Run implements [Contender].
func (b Box2D) Run(ctx context.Context, env Env, start *state.State, span Span) (Result, error) {
	return runOnce(ctx, b, env, start, span)
}

// Open implements [Opener].
func (b Box2D) Open(ctx context.Context, env Env, start *state.State) (Session, error) {
	if start.Dimensions != 2 || !start.Sand {
		return nil, fmt.Errorf("this peer is set up for sand in 2D, not %+v", start.Space)
	}
	settings, err := json.Marshal(map[string]any{
		"scale": b.Scale, "substeps": b.Substeps, "hertz": b.Hertz, "step": state.StepSeconds, "width": start.Size[0], "height": start.Size[1],
		"gravity": state.Gravity, "friction": state.SandFriction, "restitution": state.SandRestitution,
	})
	var balls bytes.Buffer
	if err := errors.Join(err, state.WriteBalls(&balls, start.Balls)); err != nil {
		return nil, err
	}
	d, err := startDialogue(env, exec.CommandContext(ctx, "node", "box2d.mjs", string(settings)), map[string][]byte{"box2d.mjs": box2dSource, "balls": balls.Bytes()})
	if err != nil {
		return nil, err
	}
	version, err := d.ask("version", box2dVersion)
	if err != nil {
		d.Close()
		return nil, err
	}
	return box2dSession{d, fmt.Sprintf("Box2D v3 as WebAssembly with SIMD, which is slower than a native build (%s): lengths × %g, %d substeps, contacts at %g Hz, no sleeping",
		version[1], b.Scale, b.Substeps, b.Hertz)}, nil
}

type box2dSession struct {
	*dialogue
	about string
}

func (s box2dSession) Advance(steps int) (Result, error) {
	answer, err := s.ask(fmt.Sprint("step ", steps), box2dSeconds)
	if err != nil {
		return Result{}, err
	}
	seconds, err := strconv.ParseFloat(answer[1], 64)
	return Result{About: s.about, Mean: seconds / float64(steps)}, err
}

func (s box2dSession) Balls() (balls []state.Ball, err error) {
	if _, err := s.ask("write", written); err != nil {
		return nil, err
	}
	stream, err := s.read("balls")
	if err != nil {
		return nil, err
	}
	err = state.ReadBalls(bytes.NewReader(stream), func(b state.Ball) error {
		balls = append(balls, b)
		return nil
	})
	return balls, err
}
