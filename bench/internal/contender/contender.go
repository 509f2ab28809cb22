// Package contender runs mote and its peers on a given state, and times their stepping alone.
package contender

import (
	"context"
	"fmt"
	"os/exec"
	"strings"

	"github.com/mote-engine/mote/bench/internal/state"
)

// Contender is an engine with its settings.
type Contender interface {
	// Run steps from start, which it leaves as it is.
	Run(ctx context.Context, env Env, start *state.State, span Span) (Result, error)
}

// Env is what contenders may use besides the state.
type Env struct {
	// Dir holds the peers' drivers and scratch files.
	Dir string
	// Profile, if not nil, collects a CPU profile of mote's timed steps.
	Profile *Profile
}

// Span is the steps to take before the clock starts, and then on it.
type Span struct{ WarmUp, Timed int }

// Result is one run.
type Result struct {
	// About names the engine, its version and its settings.
	About string
	// Final is the balls after the last step, in the order of the start.
	Final []state.Ball
	// Mean is the seconds that a timed step took.
	Mean float64
	// Volume is the share of its volume that water kept.
	Volume float64
	// Drift is how far bodies are from where they should be, in their own size.
	Drift float64

	// Only mote reports the rest.

	// Slowest is the seconds that the longest timed step took.
	Slowest float64
	// Processor is the seconds of processor time that a timed step took, on all threads, if that was measured.
	Processor float64
	// Alive is the particles at the end, of a contender that makes its own scene.
	Alive int
	// Impacts is the impacts in a timed step, on balls and on walls.
	Impacts float64
	// Allocations is the heap allocations in a step, over the second half of the timed ones.
	Allocations float64
	// PeakBytes is the peak memory for each ball, if it was asked for.
	PeakBytes float64
	// Frames and Bytes are what the studio delivered in a second.
	Frames, Bytes float64
}

// output runs a command and returns what it printed. An error quotes the end of that.
func output(command *exec.Cmd) (string, error) {
	printed, err := command.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w%s", command.Args[0], err, quote(string(printed)))
	}
	return string(printed), nil
}

// quote returns the last lines of a program's output, to append to an error.
func quote(printed string) string {
	const kept = 8
	if printed = strings.TrimSpace(printed); printed == "" {
		return ""
	}
	lines := strings.Split(printed, "\n")
	return "; it printed:\n\t" + strings.Join(lines[max(0, len(lines)-kept):], "\n\t")
}

// checkPlainGas refuses what the peers' settings were not made for.
func checkPlainGas(s *state.State) error {
	if s.Dimensions != 2 || s.Wraps {
		return fmt.Errorf("this peer is set up for discs in a walled box, not for %+v", s.Space)
	}
	return checkEqualGas(s)
}

// checkEqualGas is checkPlainGas, but also admits a box that wraps, in 2D or 3D.
func checkEqualGas(s *state.State) error {
	if s.Dimensions != 2 && !s.Wraps || s.Open || s.Sand || len(s.Balls) == 0 {
		return fmt.Errorf("this peer is set up for discs in a walled box, not %d balls in %+v", len(s.Balls), s.Space)
	}
	for i, b := range s.Balls {
		if b.Radius != s.Balls[0].Radius || b.Mass != s.Balls[0].Mass {
			return fmt.Errorf("this peer is set up for equal discs, and disc %d differs from the first", i)
		}
	}
	return nil
}
