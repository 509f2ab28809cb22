package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/mote-engine/mote/bench/internal/workload"
)

type options struct {
	workloads []workload.Workload
	rounds    int
	profile   string
	chart     string
}

// parseOptions returns flag.ErrHelp after writing the usage to help, if that was asked for.
func parseOptions(arguments []string, help io.Writer) (options, error) {
	var o options
	flags := flag.NewFlagSet("bench/run", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	names := flags.String("workloads", strings.Join(workload.Names(), ","), "the workloads to run, as a `list` with commas")
	rows := flags.String("rows", "", "run only the rows whose label matches this `regexp`")
	moteOnly := flags.Bool("mote-only", false, "leave out the peers, the release and WebAssembly")
	flags.IntVar(&o.rounds, "rounds", 3, "how many times each row runs")
	flags.StringVar(&o.profile, "cpuprofile", "", "write a CPU profile of mote's timed steps to this `file`; implies -mote-only")
	flags.StringVar(&o.chart, "chart", "", "draw the workloads that have a peer to this SVG `file`")
	if err := flags.Parse(arguments); errors.Is(err, flag.ErrHelp) {
		flags.SetOutput(help)
		flags.Usage()
		return o, err
	} else if err != nil {
		return o, fmt.Errorf("%w; -h lists the flags", err)
	}
	if flags.NArg() > 0 {
		return o, fmt.Errorf("unexpected argument %q; name workloads with -workloads", flags.Arg(0))
	}
	if o.rounds < 1 {
		return o, fmt.Errorf("-rounds is %d; it must be at least 1", o.rounds)
	}
	pattern, err := regexp.Compile(*rows)
	if err != nil {
		return o, fmt.Errorf("-rows: %w", err)
	}
	o.workloads, err = workload.Choose(strings.Split(*names, ","), func(row workload.Row) bool {
		return pattern.MatchString(row.Label) && (row.InProcess() || !*moteOnly && o.profile == "")
	})
	if err != nil {
		return o, err
	}
	if len(o.workloads) == 0 {
		return o, fmt.Errorf("-rows %q leaves nothing to run; it matches the labels in a table's first column", *rows)
	}
	err = errors.Join(place("-cpuprofile", &o.profile), place("-chart", &o.chart))
	return o, err
}

// place makes a flag's path relative to where bench/run was called, and checks it before minutes are spent.
func place(flag string, path *string) error {
	if *path == "" {
		return nil
	}
	if !filepath.IsAbs(*path) {
		*path = filepath.Join(os.Getenv("MOTE_BENCH_FROM"), *path)
	}
	if _, err := os.Stat(filepath.Dir(*path)); err != nil {
		return fmt.Errorf("%s: %w", flag, err)
	}
	return nil
}
