package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/mote-engine/mote/internal/atomicfile"
	"github.com/mote-engine/mote/internal/study"
)

type sweepFlags struct {
	each       runFlags
	vary       []string
	dir, shard string
	jobs       int
	checkpoint intervalFlag
}

func newSweepCommand() *cobra.Command {
	var f sweepFlags
	cmd := &cobra.Command{
		Use:   "sweep SCENE --vary PATH=A,B,C --dir DIR",
		Short: "Run a scene with every combination of some values",
		Long: "sweep runs a scene with every combination of the varied values, across the cores, and gathers DIR/summary.csv.\n" +
			"Run it again to carry on: finished runs are skipped and others continued, unless the scene, its files or the flags have changed.",
		Example: `  mote sweep gas --vary seed=1..20 --dir seeds
  mote sweep gas --vary materials.gas.restitution=0.8,0.9,1 --vary 'gravity=[0,0],[0,-9.81]' --stats stats.csv --dir cooling
  mote sweep my.yaml --vary seed=1..1000 --dir seeds --shard 3/8`,
		Args:              oneScene,
		ValidArgsFunction: completeScene,
		RunE:              func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.vary, "vary", nil, "a scene key and its values, as `PATH=A,B,C`; 1..20 is a range; repeatable")
	flags.StringVar(&f.dir, "dir", "", "keep the results in the folder `DIR`")
	flags.StringVar(&f.shard, "shard", "", "do only part `I/N` of the runs, I from 0; auto/N takes I from Slurm or Kubernetes (default: a Slurm array's task, or all)")
	flags.Var(newIntFlag(&f.jobs), "jobs", "do `N` runs at a time, which share the threads (default: one for each thread)")
	f.each.register(cmd)
	flags.StringVarP(&f.each.out, "out", "o", "", "write the last step's particles to `NAME`.csv, .xyz or .pvd in each run's folder")
	flags.Var(newIntFlag(&f.each.every), "every", "in --out, record step 0, every `N`th step and the last")
	flags.StringArrayVar(&f.each.only, "only", nil, "in --out, record only this `MATERIAL`; repeatable")
	flags.StringVar(&f.each.stats, "stats", "", "write the totals of every step to `NAME.csv` in each run's folder")
	flags.StringVar(&f.each.plot, "plot", "", "chart those totals in `NAME`.png or .svg in each run's folder")
	flags.StringVar(&f.each.save, "save", "", "write a snapshot of the end to `NAME.mote` in each run's folder")
	f.checkpoint = intervalFlag(time.Minute)
	flags.Var(&f.checkpoint, "checkpoint", "save each run that is under way at this `INTERVAL` of wall time, to carry on from after a kill")
	completeFlags(cmd, completers{
		"vary": completeKey, "only": completeMaterial, "dir": folders,
	})
	_, _ = cmd.MarkFlagRequired("vary"), cmd.MarkFlagRequired("dir")
	return cmd
}

func (f *sweepFlags) run(cmd *cobra.Command, name string) error {
	plan, err := study.NewPlan(f.vary)
	if err != nil {
		return badInput(err)
	}
	shard, err := study.ParseShard(f.shard, os.Getenv)
	if err != nil {
		return badInput(err)
	}
	if err := f.check(cmd, name, plan); err != nil {
		return err
	}
	threads := cmp.Or(f.each.threads, runtime.GOMAXPROCS(0))
	jobs := min(cmp.Or(f.jobs, threads), threads)
	s := &studyRunner{cmd: cmd, each: f.each, shard: shard, interval: time.Duration(f.checkpoint)}
	s.each.threads = threads / jobs
	s.store = study.Store{Dir: f.dir, Plan: plan, Source: &study.Source{Scene: name, Version: version(), Flags: resultFlags(cmd)}}
	return s.sweep(jobs)
}

// outputNames returns the flags that name a file.
func (f *runFlags) outputNames() []*string { return []*string{&f.out, &f.stats, &f.plot, &f.save} }

func (f *sweepFlags) check(cmd *cobra.Command, name string, plan *study.Plan) error {
	switch {
	case f.dir == "":
		return badInputf("--dir: the name is empty; give a folder for the results")
	case cmd.Flags().Changed("jobs") && f.jobs < 1:
		return badInputf("--jobs: %d is not a number of runs; use 1 or more", f.jobs)
	case atomicfile.IsStream(name):
		return badInputf("%s is a pipe or a device, and a sweep reads its scene many times; save it to a file", name)
	}
	for _, output := range f.each.outputNames() {
		if *output != "" && (*output == "-" || filepath.Base(*output) != *output) {
			return badInputf("%q cannot be in each run's folder; give a file's name alone, without a folder", *output)
		}
	}
	for _, set := range f.each.set {
		path, _, _ := strings.Cut(set, "=")
		for _, key := range plan.Keys {
			if study.Covers(key, strings.TrimSpace(path)) {
				return badInputf("--set %.80s: --vary %s replaces this in every run; keep one of them", set, key)
			}
		}
	}
	return errors.Join(f.each.check(cmd), f.each.checkOutputs(cmd), f.each.checkSave(cmd))
}

// resultFlags returns the given flags that affect what a run's folder holds.
func resultFlags(cmd *cobra.Command) string {
	var given []string
	for _, name := range []string{"steps", "duration", "set", "out", "every", "only", "stats", "plot", "save"} {
		if cmd.Flags().Changed(name) {
			given = append(given, fmt.Sprintf("--%s %s", name, cmd.Flags().Lookup(name).Value))
		}
	}
	return strings.Join(given, " ")
}
