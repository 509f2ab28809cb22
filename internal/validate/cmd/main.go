// Command cmd runs every experiment of package validate at full size, and writes
// validation.md and its plots. It exits with 1 if a measurement is out of range.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mote-engine/mote/internal/validate"
)

func main() {
	chapters := []chapter{
		{"Gases", outcomesOf(validate.Gases())}, {"Grains", outcomesOf(validate.Grains())}, {"Liquids", outcomesOf(validate.Liquids())},
		{"Bonds", outcomesOf(validate.Bonds())},
		{"Bodies", outcomesOf(validate.Bodies())}, {"Bodies in liquid", outcomesOf(validate.BodiesInLiquid())},
	}
	os.Exit(run(os.Args[1:], chapters, os.Stderr))
}

type chapter struct {
	title    string
	outcomes []*outcome
}

// An outcome is an experiment with a result for each of its dimensions.
type outcome struct {
	validate.Experiment
	results []validate.Result
}

func outcomesOf(experiments []validate.Experiment) (all []*outcome) {
	for _, e := range experiments {
		all = append(all, &outcome{e, make([]validate.Result, len(e.Dims))})
	}
	return all
}

// run returns the exit status.
func run(arguments []string, chapters []chapter, log io.Writer) int {
	flags := flag.NewFlagSet("validate", flag.ContinueOnError)
	flags.SetOutput(log)
	dir := flags.String("dir", "docs", "the `folder` to write in")
	only := flags.String("only", "", "print the measurements of these experiments, a `list` with commas, and write nothing")
	small := flags.Bool("small", false, "use the sizes of the tests")
	if flags.Parse(arguments) != nil {
		return 2
	}
	chosen, err := choose(chapters, *only)
	switch {
	case flags.NArg() > 0:
		err = fmt.Errorf("unexpected argument %q; name experiments with -only", flags.Arg(0))
	case *only == "":
		if err = os.Mkdir(filepath.Join(*dir, plotFolder), 0o755); os.IsExist(err) {
			err = nil
		} else if err != nil {
			err = fmt.Errorf("%w; run this in the repository's root, or give -dir", err)
		}
	}
	if err != nil {
		fmt.Fprintln(log, "validate:", err)
		return 2
	}
	failures := runAll(chosen, !*small, *only != "", log)
	if *only == "" {
		if err := writeAll(*dir, chapters); err != nil {
			fmt.Fprintln(log, "validate:", err)
			return 1
		}
	}
	if failures > 0 {
		fmt.Fprintf(log, "validate: %d out of range\n", failures)
		return 1
	}
	return 0
}

func choose(chapters []chapter, only string) (chosen []*outcome, err error) {
	var all []*outcome
	var names []string
	for _, c := range chapters {
		for _, o := range c.outcomes {
			all, names = append(all, o), append(names, o.Name)
		}
	}
	if only == "" {
		return all, nil
	}
	for name := range strings.SplitSeq(only, ",") {
		at := slices.Index(names, name)
		if at < 0 {
			return nil, fmt.Errorf("there is no experiment %q; choose from %s", name, strings.Join(names, ", "))
		}
		chosen = append(chosen, all[at])
	}
	return chosen, nil
}

// runAll runs one experiment on each core at a time, and returns the number of failures.
func runAll(outcomes []*outcome, full, verbose bool, log io.Writer) (failures int) {
	var running sync.WaitGroup
	var reporting sync.Mutex
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	for _, o := range outcomes {
		for i, dims := range o.Dims {
			cores <- struct{}{}
			running.Go(func() {
				defer func() { <-cores }()
				began := time.Now()
				result := o.Run(validate.Setting{Dims: dims, Scale: 1, Full: full})
				if result.Err != nil {
					result.Checks = append(result.Checks, validate.Check{What: "Errors (" + result.Err.Error() + ")", Got: 1, Want: "0"})
				}
				reporting.Lock()
				defer reporting.Unlock()
				o.results[i] = result
				fmt.Fprintf(log, "%s, %dD: %.1f s\n", o.Name, dims, time.Since(began).Seconds())
				for _, c := range result.Checks {
					if !c.OK() {
						failures++
						fmt.Fprintln(log, "  OUT OF RANGE:", c)
					} else if verbose {
						fmt.Fprintln(log, " ", c)
					}
				}
			})
		}
	}
	running.Wait()
	return failures
}
