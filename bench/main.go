// Command bench times mote beside other engines, and prints the results as Markdown.
// Start it with bench/run, which installs those engines.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"

	"github.com/mote-engine/mote/bench/internal/contender"
	"github.com/mote-engine/mote/bench/internal/report"
)

func main() {
	contender.ServeChild()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends even a step that hangs
	os.Exit(run(ctx, os.Args[1:], ".peers", os.Stdout, os.Stderr))
}

// run returns the exit status. A missed target is a result, not a failure.
func run(ctx context.Context, arguments []string, dir string, stdout, stderr io.Writer) int {
	o, err := parseOptions(arguments, stdout)
	if errors.Is(err, flag.ErrHelp) {
		return 0
	}
	if err != nil {
		fmt.Fprintln(stderr, "bench:", err)
		return 2
	}
	err = benchmark(ctx, o, dir, stdout, stderr)
	if ctx.Err() != nil {
		return 130
	}
	if err != nil {
		fmt.Fprintln(stderr, "bench:", err)
		return 1
	}
	return 0
}

func benchmark(ctx context.Context, o options, dir string, stdout, stderr io.Writer) error {
	env := contender.Env{Dir: dir}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if o.profile != "" {
		env.Profile = new(contender.Profile)
		fmt.Fprintln(stderr, "bench: the profiler adds to the times and allocations of this run")
	}
	results, chart := report.Begin(stdout, o.rounds), new(report.Chart)
	for _, w := range o.workloads {
		outcomes, err := w.Run(ctx, env, o.rounds, stderr)
		if errors.Is(err, contender.ErrNoDisplay) {
			fmt.Fprintf(stderr, "bench: skipping %s: %v\n", w.Name, contender.ErrNoDisplay)
			results.Add(w, nil) // Its targets say that they were not run.
			continue
		}
		if err != nil {
			return err
		}
		results.Add(w, outcomes)
		chart.Add(w, outcomes)
	}
	results.End()
	if o.chart != "" {
		if err := os.WriteFile(o.chart, chart.SVG(), 0o644); err != nil {
			return err
		}
	}
	if env.Profile == nil {
		return nil
	}
	var encoded bytes.Buffer
	if err := env.Profile.Write(&encoded); err != nil {
		return err
	}
	return os.WriteFile(o.profile, encoded.Bytes(), 0o644)
}
