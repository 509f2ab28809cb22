package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mote-engine/mote/internal/atomicfile"
	"github.com/mote-engine/mote/internal/chart"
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
	flags.Var(whole(&f.every), "every", "in --out, record step 0, every `N`th step and the last")
	flags.StringArrayVar(&f.only, "only", nil, "in --out, record only this `MATERIAL`; repeatable")
	flags.StringVar(&f.stats, "stats", "", "write energy, momentum and other totals of every step to `FILE.csv`")
	flags.StringVar(&f.plot, "plot", "", "chart those totals and the final speeds in `FILE`.png or .svg")
	f.registerSave(cmd)
	flags.BoolVar(&f.json, "json", false, "print the summary as one JSON object")
	completeFlags(cmd, completers{
		"out": filesOf(particleFormats...), "stats": filesOf(".csv"), "plot": filesOf(".png", ".svg"), "save": filesOf(".mote"), "only": completeMaterial,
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
	snapshots, err := f.newSaver(sim)
	if err != nil {
		return err
	}
	var files outputs
	defer files.discard()
	if err := files.open(cmd.Context(), f, sim.world, cmp.Or(sim.scene.Title, filepath.Base(name))); err != nil {
		return err
	}
	summaryOut := cmd.OutOrStdout()
	if atomicfile.IsStdout(f.out) || atomicfile.IsStdout(f.stats) {
		summaryOut, sim.quiet = cmd.ErrOrStderr(), isTerminal(cmd.OutOrStdout())
	}
	// An interrupted run is a shorter one: its outputs and summary are as good as any.
	outcome := sim.advance(cmd, snapshots.after(cmd.Context(), files.record))
	if outcome != nil && !errors.Is(outcome, errInterrupted) {
		return outcome
	}
	if err := errors.Join(snapshots.write(cmd.Context()), files.commit()); err != nil {
		return err
	}
	if f.json {
		return errors.Join(outcome, summarize(sim).writeJSON(summaryOut))
	}
	return errors.Join(outcome, summarize(sim).writeText(summaryOut))
}

func (f *runFlags) checkOutputs(cmd *cobra.Command) error {
	given := cmd.Flags().Changed
	for _, output := range []struct {
		flag, path string
		formats    []string
	}{{"out", f.out, particleFormats}, {"stats", f.stats, []string{".csv"}}} {
		switch {
		case !given(output.flag):
		case !slices.Contains(output.formats, extension(output.path)) && !atomicfile.IsStream(output.path):
			return badInputf("--%s: %q names no format that mote writes; end it in %s", output.flag, output.path, strings.Join(output.formats, " or "))
		case f.json && atomicfile.IsStdout(output.path):
			return badInputf("--%s and --json both write to standard output; give --%[1]s a file", output.flag)
		}
	}
	if given("out") && given("stats") && sameOutput(f.out, f.stats) {
		return badInputf("--out and --stats both write to %s; give each its own file", f.out)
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
