package contender

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/mote-engine/mote/bench/internal/state"
)

// A driver is a C program around a peer's library. It reads balls from standard
// input, writes the final ones to the file that its first argument names, and
// prints the lines "version: TEXT" and "seconds: NUMBER".
type driver struct{ library, source string }

// driverRun is what a driver reported.
type driverRun struct {
	version, printed string
	seconds          float64
	final            []state.Ball
}

func (d driver) run(ctx context.Context, env Env, balls []state.Ball, arguments ...any) (driverRun, error) {
	program, err := d.compile(ctx, env)
	if err != nil {
		return driverRun{}, err
	}
	var input bytes.Buffer
	if err := state.WriteBalls(&input, balls); err != nil {
		return driverRun{}, err
	}
	final, err := os.CreateTemp(env.Dir, "final")
	if err != nil {
		return driverRun{}, err
	}
	defer func() { _, _ = final.Close(), os.Remove(final.Name()) }()
	command := exec.CommandContext(ctx, program, final.Name())
	command.Stdin = &input
	for _, argument := range arguments {
		command.Args = append(command.Args, fmt.Sprint(argument))
	}
	printed, err := output(command)
	if err != nil {
		return driverRun{}, err
	}
	run, err := parseDriverOutput(printed)
	if err != nil {
		return driverRun{}, err
	}
	err = state.ReadBalls(final, func(b state.Ball) error {
		run.final = append(run.final, b)
		return nil
	})
	return run, err
}

// compile returns the program's path, building it unless this source was built before.
func (d driver) compile(ctx context.Context, env Env) (string, error) {
	digest := sha256.Sum256([]byte(d.source))
	program, err := filepath.Abs(filepath.Join(env.Dir, fmt.Sprintf("%s-%x", d.library, digest[:4])))
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(program); err == nil {
		return program, nil
	}
	partial := fmt.Sprint(program, ".", os.Getpid())
	command := exec.CommandContext(ctx, "gcc", "-O2", "-DNDEBUG", "-o", partial, "-x", "c", "-", "-l"+d.library, "-lm")
	command.Stdin = strings.NewReader(d.source)
	if _, err := output(command); err != nil {
		return "", err
	}
	return program, os.Rename(partial, program)
}

var driverReport = regexp.MustCompile(`(?m)^version: (.+)\nseconds: (.+)$`)

func parseDriverOutput(printed string) (driverRun, error) {
	match := driverReport.FindStringSubmatch(printed)
	if match == nil {
		return driverRun{}, fmt.Errorf("the driver did not report its version and time%s", quote(printed))
	}
	seconds, err := strconv.ParseFloat(match[2], 64)
	return driverRun{version: match[1], printed: printed, seconds: seconds}, err
}
