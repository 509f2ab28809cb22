package contender

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"

	"github.com/mote-engine/mote/bench/internal/state"
)

// weighVariable holds the child's task, as JSON. Its balls come on standard
// input one by one, so that the only copy it holds is mote's.
const weighVariable = "MOTE_BENCH_WEIGH"

type weighing struct {
	Mote  Mote
	Space state.Space
	Steps int
	// Any of these, if not nil, is run instead.
	Sparks *Sparks
	Chain  *Chain
	Water  *Water
	Boids  *Boids
}

// weigh returns how much a fresh process grows, for each ball, while it builds a world and steps it.
func weigh(ctx context.Context, task weighing, balls []state.Ball) (float64, error) {
	self, err := os.Executable()
	if err != nil {
		return 0, err
	}
	encoded, err := json.Marshal(task)
	if err != nil {
		return 0, err
	}
	var input bytes.Buffer
	if err := state.WriteBalls(&input, balls); err != nil {
		return 0, err
	}
	child := exec.CommandContext(ctx, self)
	child.Env, child.Stdin = append(os.Environ(), weighVariable+"="+string(encoded)), &input
	printed, err := output(child)
	if err != nil {
		return 0, err
	}
	grown, err := strconv.ParseFloat(strings.TrimSpace(printed), 64)
	return grown / float64(max(len(balls), 1)), err
}

// ServeChild does the work and exits if this process was started to measure
// memory. A program that runs [Mote] with Weigh calls it first.
func ServeChild() {
	encoded := os.Getenv(weighVariable)
	if encoded == "" {
		return
	}
	before := peakBytes()
	if err := buildAndStep(encoded); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Println(peakBytes() - before)
	os.Exit(0)
}

func buildAndStep(encoded string) error {
	var task weighing
	if err := json.Unmarshal([]byte(encoded), &task); err != nil {
		return err
	}
	var own ownScene
	switch {
	case task.Sparks != nil:
		own = task.Sparks
	case task.Chain != nil:
		own = task.Chain
	case task.Water != nil:
		own = task.Water
	case task.Boids != nil:
		own = task.Boids
	}
	if own != nil {
		world, err := own.newWorld()
		if err == nil {
			_, _, err = step(context.Background(), world, task.Steps)
		}
		return err
	}
	world, add, err := task.Mote.newWorld(task.Space)
	if err != nil {
		return err
	}
	if err := state.ReadBalls(os.Stdin, add); err != nil {
		return err
	}
	_, _, err = step(context.Background(), world, task.Steps)
	return err
}

// peakBytes returns this process's peak resident memory, or without /proc, what
// Go took from the system. getrusage would not do: it inherits the parent's peak.
func peakBytes() int64 {
	status, _ := os.ReadFile("/proc/self/status")
	_, line, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes int64
	if _, err := fmt.Sscan(line, &kibibytes); err == nil {
		return kibibytes << 10
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.Sys)
}
