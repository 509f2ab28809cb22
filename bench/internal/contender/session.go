package contender

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strings"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/bench/internal/state"
)

// A Session is a run that waits between spans, so that several can take turns late in a long one.
type Session interface {
	// Advance takes and times some steps. Its Result has no Final.
	Advance(steps int) (Result, error)
	// Balls returns the present state, in the order of the start.
	Balls() ([]state.Ball, error)
	Close()
}

// An Opener is a Contender that can also wait between spans.
type Opener interface {
	Contender
	Open(ctx context.Context, env Env, start *state.State) (Session, error)
}

// runOnce is Run, for an Opener.
func runOnce(ctx context.Context, o Opener, env Env, start *state.State, span Span) (Result, error) {
	session, err := o.Open(ctx, env, start)
	if err != nil {
		return Result{}, err
	}
	defer session.Close()
	if _, err := session.Advance(span.WarmUp); err != nil {
		return Result{}, err
	}
	result, err := session.Advance(span.Timed)
	if err == nil {
		result.Final, err = session.Balls()
	}
	return result, err
}

// Open implements [Opener].
func (m Mote) Open(ctx context.Context, env Env, start *state.State) (Session, error) {
	world, add, err := m.newWorld(start.Space)
	for i := 0; err == nil && i < len(start.Balls); i++ {
		err = add(start.Balls[i])
	}
	return moteSession{ctx, env.Profile, world, len(start.Balls)}, err
}

type moteSession struct {
	ctx     context.Context
	profile *Profile
	world   *mote.World
	count   int
}

func (s moteSession) Advance(steps int) (result Result, err error) {
	debug.FreeOSMemory() // the harness's garbage is not to be collected on mote's time
	err = s.profile.during(func() (err error) {
		result, err = timeSteps(s.ctx, s.world, steps)
		return err
	})
	result.About = aboutMote(s.world)
	return result, err
}

func (s moteSession) Balls() ([]state.Ball, error) { return ballsOf(s.world, s.count), nil }

func (moteSession) Close() {}

// A dialogue is a peer's process, which takes commands on standard input, in a folder of its own.
type dialogue struct {
	command *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Scanner
}

// startDialogue writes files in a new folder under env.Dir, and starts command there.
func startDialogue(env Env, command *exec.Cmd, files map[string][]byte) (_ *dialogue, err error) {
	if command.Dir, err = os.MkdirTemp(env.Dir, "session"); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = os.RemoveAll(command.Dir)
		}
	}()
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(command.Dir, name), content, 0o644); err != nil {
			return nil, err
		}
	}
	in, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	command.Stderr = command.Stdout
	return &dialogue{command, in, bufio.NewScanner(out)}, command.Start()
}

// ask sends commands, and returns the submatches of the next line that matches answer.
func (d *dialogue) ask(commands string, answer *regexp.Regexp) ([]string, error) {
	_, _ = io.WriteString(d.in, commands+"\n") // if it has died, what it printed says more
	var printed strings.Builder
	for d.out.Scan() {
		if match := answer.FindStringSubmatch(d.out.Text()); match != nil {
			return match, nil
		}
		fmt.Fprintln(&printed, d.out.Text())
	}
	return nil, fmt.Errorf("%s ended without an answer%s", d.command.Args[0], quote(printed.String()))
}

func (d *dialogue) read(name string) ([]byte, error) {
	return os.ReadFile(filepath.Join(d.command.Dir, name))
}

// Balls asks the process to write the file "balls", and reads that.
func (d *dialogue) Balls() (balls []state.Ball, err error) {
	if _, err := d.ask("write", written); err != nil {
		return nil, err
	}
	stream, err := d.read("balls")
	if err != nil {
		return nil, err
	}
	err = state.ReadBalls(bytes.NewReader(stream), func(b state.Ball) error {
		balls = append(balls, b)
		return nil
	})
	return balls, err
}

// Close ends the process's input, and so the process.
func (d *dialogue) Close() {
	_ = d.in.Close()
	for d.out.Scan() { // so that it is not left waiting to write
	}
	_, _ = d.command.Wait(), os.RemoveAll(d.command.Dir)
}
