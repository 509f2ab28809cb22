//go:build !child

package contender

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"reflect"
	"regexp"

	"github.com/mote-engine/mote/bench/internal/state"
)

// Built is one of mote's contenders in another build. It runs, and is timed, in a child process.
type Built struct {
	Build
	Contender Contender // a Mote, Water, Sparks, Clutter, Boids or Ebiten
}

var resultLine = regexp.MustCompile(`^result: (.+)$`)

// Run implements [Contender].
func (b Built) Run(ctx context.Context, env Env, start *state.State, span Span) (Result, error) {
	if game, ok := b.Contender.(Ebiten); ok {
		return game.runIn(ctx, env, b.Build, span)
	}
	session, err := b.start(ctx, env, start)
	if err != nil {
		return Result{}, err
	}
	defer session.Close()
	result, err := session.result(fmt.Sprint("run ", span.WarmUp, span.Timed))
	if err == nil {
		result.Final, err = session.Balls()
	}
	return result, err
}

// Open implements [Opener], for a Mote.
func (b Built) Open(ctx context.Context, env Env, start *state.State) (Session, error) {
	return b.start(ctx, env, start)
}

func (b Built) start(ctx context.Context, env Env, start *state.State) (builtSession, error) {
	line, err := b.command(ctx, env)
	if err != nil {
		return builtSession{}, err
	}
	settings, badSettings := json.Marshal(b.Contender)
	encoded, badTask := json.Marshal(task{reflect.TypeOf(b.Contender).Name(), settings, start.Space})
	var balls bytes.Buffer
	if err := errors.Join(badSettings, badTask, state.WriteBalls(&balls, start.Balls)); err != nil {
		return builtSession{}, err
	}
	command := exec.CommandContext(ctx, line[0], line[1:]...)
	if b.Wasm {
		command.Env = []string{} // Go's runtime there has room for only a few kilobytes of it
	}
	d, err := startDialogue(env, command, map[string][]byte{"task": encoded, "balls": balls.Bytes()})
	return builtSession{d, b.Build}, err
}

type builtSession struct {
	*dialogue
	build Build
}

func (s builtSession) Advance(steps int) (Result, error) { return s.result(fmt.Sprint("step ", steps)) }

func (s builtSession) result(command string) (result Result, err error) {
	answer, err := s.ask(command, resultLine)
	if err != nil {
		return Result{}, err
	}
	err = json.Unmarshal([]byte(answer[1]), &result)
	result.About += fmt.Sprintf("; from %v", s.build)
	return result, err
}
