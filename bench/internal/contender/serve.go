package contender

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"

	"github.com/mote-engine/mote/bench/internal/state"
)

// A task is what the child is to run. The balls of its start are in the file "balls".
type task struct {
	Type     string
	Settings json.RawMessage
	Space    state.Space
}

// ServeBuilt is the child's side of a Built. It answers the commands on standard input: "run WARMUP TIMED", "step N" and "write".
func ServeBuilt() error {
	c, start, err := readTask()
	if err != nil {
		return err
	}
	var session Session
	var final []state.Ball
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var name string
		var first, second int
		_, _ = fmt.Sscan(lines.Text(), &name, &first, &second) // a command may have fewer numbers
		var result Result
		switch name {
		case "run":
			result, err = c.Run(context.Background(), Env{}, start, Span{first, second})
			final, result.Final = result.Final, nil
		case "step":
			if session == nil {
				if session, err = c.(Opener).Open(context.Background(), Env{}, start); err != nil {
					return err
				}
			}
			result, err = session.Advance(first)
			final, _ = session.Balls() // mote's own session cannot fail at that
		case "write":
			var balls bytes.Buffer
			if err := errors.Join(state.WriteBalls(&balls, final), os.WriteFile("balls", balls.Bytes(), 0o644)); err != nil {
				return err
			}
			fmt.Println("written")
			continue
		}
		encoded, badResult := json.Marshal(result)
		if err := errors.Join(err, badResult); err != nil {
			return err
		}
		fmt.Printf("result: %s\n", encoded)
	}
	return nil
}

func readTask() (Contender, *state.State, error) {
	var t task
	encoded, noTask := os.ReadFile("task")
	balls, noBalls := os.ReadFile("balls")
	if err := errors.Join(noTask, noBalls, json.Unmarshal(encoded, &t)); err != nil {
		return nil, nil, err
	}
	known := []Contender{new(Mote), new(Water), new(Sparks), new(Clutter), new(Boids)}
	at := slices.IndexFunc(known, func(c Contender) bool { return reflect.TypeOf(c).Elem().Name() == t.Type })
	if at < 0 {
		return nil, nil, fmt.Errorf("a %s cannot run in another build", t.Type)
	}
	start := &state.State{Space: t.Space}
	err := state.ReadBalls(bytes.NewReader(balls), func(b state.Ball) error {
		start.Balls = append(start.Balls, b)
		return nil
	})
	return known[at], start, errors.Join(err, json.Unmarshal(t.Settings, known[at]))
}
