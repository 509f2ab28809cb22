package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/atomicfile"
	"github.com/mote-engine/mote/internal/chart"
	"github.com/mote-engine/mote/internal/output"
)

type runFlags struct {
	sceneFlags
	saveFlags
	out, stats, plot string
	only             []string
	every            int64
	json             bool
}

func newRunCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run SCENE",
		Short: "Simulate a scene without a display, then print a summary",
		Example: `  mote run gas
  mote run gas --set particles.0.count=20000 --steps 100 --json
  mote run my.yaml --out particles.csv --every 10 --stats stats.csv
  mote run gas --plot gas.png`,
		Args:              oneScene,
		ValidArgsFunction: completeScene,
		RunE:              func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&f.out, "out", "o", "", "write the last step's particles to `FILE`.csv, .xyz or .pvd; - is standard output")
	flags.Var(newIntFlag(&f.every), "every", "in --out, record step 0, every `N`th step and the last")
	flags.StringArrayVar(&f.only, "only", nil, "in --out, record only this `MATERIAL`; repeatable")
	flags.StringVar(&f.stats, "stats", "", "write energy, momentum and other totals of every step to `FILE.csv`")
	flags.StringVar(&f.plot, "plot", "", "chart those totals and the final speeds in `FILE`.png or .svg")
	f.registerSave(cmd)
	flags.BoolVar(&f.json, "json", false, "print the summary as one JSON object")
	completeFlags(cmd, completers{
		"out": filesOf(output.ParticleFormats...), "stats": filesOf(".csv"), "plot": filesOf(".png", ".svg"), "save": filesOf(".mote"), "only": completeMaterial,
	})
	return cmd
}

func (f *runFlags) run(cmd *cobra.Command, name string) error {
	if err := errors.Join(f.checkOutputs(cmd), f.checkSave(cmd)); err != nil {
		return err
	}
	sim, err := f.load(cmd, name)
	if err != nil {
		return err
	}
	if err := f.checkInputs(name, sim); err != nil {
		return err
	}
	saved, err := readSavedRun(name)
	if err != nil {
		return err
	}
	if saved.Unfinished != nil && !f.saysHowFar(cmd) {
		sim.continueFrom(saved.Unfinished)
	}
	if sameFile(f.save, name) {
		f.warnOfGaps(cmd, saved.Outputs)
	}
	snapshots := &saver{sim: sim, final: f.save, checkpoint: f.save, interval: time.Duration(f.checkpoint)}
	if err := f.openOutputs(cmd, name, snapshots, saved.Outputs); err != nil {
		return err
	}
	defer snapshots.files.Discard()
	if snapshots.interval > 0 {
		// The snapshot is replaced before any output is, so that a kill never leaves it beside the rows of another run.
		if err := snapshots.writeCheckpoint(cmd.Context()); err != nil {
			return err
		}
	}
	summaryOut := cmd.OutOrStdout()
	if atomicfile.IsStdout(f.out) || atomicfile.IsStdout(f.stats) {
		summaryOut = cmd.ErrOrStderr()
		sim.quiet = isTerminal(cmd.OutOrStdout())
	}
	// An interrupted run is a shorter one: its outputs and summary are as good as any.
	outcome := simulate(cmd, snapshots)
	if outcome != nil && !errors.Is(outcome, errInterrupted) {
		return outcome
	}
	if f.json {
		return errors.Join(outcome, summarize(sim).writeJSON(summaryOut))
	}
	return errors.Join(outcome, summarize(sim).writeText(summaryOut))
}

// openOutputs gives a saver the files of the scene of that name.
func (f *runFlags) openOutputs(cmd *cobra.Command, name string, snapshots *saver, saved output.State) (err error) {
	if err := snapshots.try(); err != nil {
		return err
	}
	sim := snapshots.sim
	options := output.Options{
		Particles: f.out, Stats: f.stats, Plot: f.plot, Every: f.every, Only: f.only, Title: cmp.Or(sim.scene.Title, filepath.Base(name)),
	}
	snapshots.files, err = output.Open(cmd.Context(), sim.world, options, saved)
	if errors.Is(err, context.Canceled) {
		return errInterrupted
	}
	if err != nil {
		return badInput(err)
	}
	for _, warning := range snapshots.files.Warnings {
		cmd.PrintErrf("mote: warning: %s\n", printable(warning))
	}
	return nil
}

// simulate takes the steps of a saver's simulation, and ends its files.
func simulate(cmd *cobra.Command, snapshots *saver) error {
	outcome := snapshots.sim.advance(cmd, func() error {
		if err := snapshots.files.Record(); err != nil {
			return err
		}
		return snapshots.writeCheckpointIfDue(cmd.Context())
	})
	interrupted := errors.Is(outcome, errInterrupted)
	if outcome == nil || interrupted {
		return cmp.Or(snapshots.finish(cmd.Context(), interrupted), outcome)
	}
	if !errors.As(outcome, new(*mote.DivergedError)) {
		return outcome
	}
	kept, err := snapshots.files.Salvage()
	if len(kept) > 0 {
		outcome = fmt.Errorf("%w\nthe steps before that are in %s", outcome, strings.Join(kept, " and "))
	}
	return errors.Join(outcome, err)
}

// destinations returns the files that the flags name.
func (f *runFlags) destinations() []destination {
	all := []destination{{"out", f.out}, {"stats", f.stats}, {"plot", f.plot}, {"save", f.save}}
	return slices.DeleteFunc(all, func(d destination) bool { return d.path == "" })
}

// checkInputs refuses to write over what the run reads. Saving over the snapshot that it resumes is what a checkpoint is for.
func (f *runFlags) checkInputs(name string, sim *simulation) error {
	var destinations []destination
	for _, d := range f.destinations() {
		if d.flag != "save" {
			destinations = append(destinations, d, destination{d.flag, output.DivergedName(d.path)})
		} else if output.Extension(name) != ".mote" || !sameFile(d.path, name) {
			destinations = append(destinations, d)
		}
	}
	return checkNotInputs(destinations, inputsOf(name, sim.scene))
}

func (f *runFlags) checkOutputs(cmd *cobra.Command) error {
	given := cmd.Flags().Changed
	for _, named := range []struct {
		flag, path string
		formats    []string
	}{{"out", f.out, output.ParticleFormats}, {"stats", f.stats, []string{".csv"}}} {
		switch {
		case !given(named.flag):
		case !slices.Contains(named.formats, output.Extension(named.path)) && !atomicfile.IsStream(named.path):
			return badInputf("--%s: %q names no format that mote writes; end it in %s", named.flag, named.path, strings.Join(named.formats, " or "))
		case f.json && atomicfile.IsStdout(named.path):
			return badInputf("--%s and --json both write to standard output; give --%[1]s a file", named.flag)
		}
	}
	if err := checkApart(f.destinations()); err != nil {
		return err
	}
	if _, known := chart.FormatOf(f.plot); given("plot") && !known {
		return badInputf("--plot: %q names no format that mote draws charts in; end it in .png or .svg", f.plot)
	}
	if given("every") && f.every < 1 {
		return badInputf("--every: %d is not a number of steps; use 1 or more", f.every)
	}
	for _, flag := range []string{"every", "only"} {
		if given(flag) && !given("out") {
			fmt.Fprintf(cmd.ErrOrStderr(), "mote: warning: --%s does nothing without --out\n", flag)
		}
	}
	return nil
}
