package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/mote-engine/mote/internal/output"
	"github.com/mote-engine/mote/internal/study"
)

// A studyRunner does one shard's runs.
type studyRunner struct {
	cmd   *cobra.Command
	each  runFlags
	store study.Store
	shard study.Shard
	// interval is the wall time between the checkpoints of a run.
	interval time.Duration

	mutex                  sync.Mutex // guards the rest, and standard error
	queue                  []int
	started, ended, failed int
	broken                 error // why results cannot be kept
}

func (s *studyRunner) sweep(jobs int) error {
	if err := s.tryScene(); err != nil {
		return err
	}
	skipped := s.findUnfinished()
	if err := os.MkdirAll(s.store.Dir, 0o777); err != nil {
		return badInputf("--dir: %w", err)
	}
	var workers sync.WaitGroup
	for range min(jobs, len(s.queue)) {
		workers.Go(func() {
			for run, ok := s.next(); ok; run, ok = s.next() {
				s.do(run)
			}
		})
	}
	workers.Wait()
	s.store.Close()
	counts, err := s.store.Gather(summaryFields())
	if err = cmp.Or(s.broken, err); err != nil {
		return err
	}
	s.conclude(skipped, counts)
	switch {
	case s.ended < len(s.queue):
		return fmt.Errorf("%w after %d of %d runs; the same command carries on", errInterrupted, s.ended, len(s.queue))
	case s.failed > 0:
		return fmt.Errorf("%s failed; the column error of %s says why", counted(s.failed, "run"), printable(s.store.SummaryPath()))
	}
	return nil
}

// findUnfinished fills the queue.
func (s *studyRunner) findUnfinished() (skipped int) {
	outdated, cause := 0, ""
	for run := s.shard.Index; run < s.store.Plan.Runs; run += s.shard.Count {
		result, changed := s.store.Read(run)
		if s.store.Finished(run, result) {
			s.store.Tidy(run)
			skipped++
			continue
		}
		s.queue = append(s.queue, run)
		if changed != "" {
			outdated, cause = outdated+1, changed
		}
	}
	if outdated > 0 {
		s.cmd.PrintErrf("mote: %s changed since the last sweep; redoing %s\n", printable(cause), counted(outdated, "run"))
	}
	return skipped
}

// tryScene returns the first run's fault if no run can even start, so that a misspelt key replaces no result.
// It samples the whole plan, so that every shard decides alike.
func (s *studyRunner) tryScene() (first error) {
	const (
		samples = 64
		stride  = 1_000_003 // a prime above the most runs, so no sample repeats
	)
	for i := range min(samples, s.store.Plan.Runs) {
		run := i * stride % s.store.Plan.Runs
		f, cmd := s.flagsOf(run), *s.cmd
		cmd.SetErr(io.Discard)
		sim, err := f.load(&cmd, s.store.Source.Scene)
		if err == nil {
			if clash := s.checkInputs(sim); clash != nil {
				return clash
			}
			_, err = output.MaterialsNamed(sim.world, f.only)
			err = badInput(err)
		}
		if err == nil || errors.Is(err, errInterrupted) {
			return err
		}
		first = cmp.Or(first, s.blameVary(run, err))
	}
	return first
}

// checkInputs refuses a sweep that would write over what it reads.
func (s *studyRunner) checkInputs(sim *simulation) error {
	inputs := inputsOf(s.store.Source.Scene, sim.scene)
	for _, input := range inputs {
		if folder := s.store.FolderHolding(resolved(input)); folder != "" {
			return badInputf("--dir: replacing %s would destroy the input %s; choose another folder", folder, input)
		}
	}
	return checkNotInputs([]destination{{"dir", s.store.SummaryPath()}}, inputs)
}

func (s *studyRunner) flagsOf(run int) runFlags {
	f := s.each
	f.set = slices.Concat(f.set, s.store.Plan.Overrides(run))
	return f
}

// A rewordedError is an error with other words.
type rewordedError struct {
	error
	text string
}

func (e *rewordedError) Error() string { return e.text }
func (e *rewordedError) Unwrap() error { return e.error }

// blameVary corrects the place of a fault in a varied value, which the scene took for a --set.
func (s *studyRunner) blameVary(run int, err error) error {
	text := err.Error()
	for _, key := range s.store.Plan.Overrides(run) {
		text = strings.ReplaceAll(text, fmt.Sprintf("--set %.80s", key), fmt.Sprintf("--vary %.80s", key))
	}
	return &rewordedError{err, text}
}

func (s *studyRunner) next() (run int, ok bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.started == len(s.queue) || s.broken != nil || s.cmd.Context().Err() != nil {
		return 0, false
	}
	s.started++
	return s.queue[s.started-1], true
}

func (s *studyRunner) do(run int) {
	result, err := s.attempt(run)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	switch {
	case errors.Is(err, errInterrupted):
		return
	case errors.Is(err, study.ErrTakenOver):
		result = study.Result{Status: "is left to another process"}
	case err != nil:
		s.broken = cmp.Or(s.broken, err)
		return
	case result.Status == study.Failed:
		s.failed++
	}
	s.ended++
	s.cmd.PrintErrf("[%d/%d] %s %s\n", s.ended, len(s.queue), s.store.Plan.Name(run), result.Status)
	for line := range strings.Lines(result.Warnings + result.Error) {
		s.cmd.PrintErrf("    %s\n", printable(strings.TrimSuffix(line, "\n")))
	}
}

func (s *studyRunner) conclude(skipped int, counts map[string]int) {
	out := s.cmd.OutOrStdout()
	if s.shard.Count > 1 {
		fmt.Fprintf(out, "shard %v: ", s.shard)
	}
	fmt.Fprintf(out, "ran %d, skipped %d already finished\n", s.ended, skipped)
	fmt.Fprintf(out, "%s: %s, %d ok", printable(s.store.SummaryPath()), counted(s.store.Plan.Runs, "run"), counts[study.OK])
	for _, status := range []string{study.Failed, study.Pending} {
		if counts[status] > 0 {
			fmt.Fprintf(out, ", %d %s", counts[status], status)
		}
	}
	fmt.Fprintln(out)
	if s.shard.Count == 1 && counts[study.Pending] > 0 && s.ended == len(s.queue) {
		s.cmd.PrintErrln("mote: warning: the scene or its files changed during the sweep; run it again to redo the runs that came before")
	}
}

// summaryFields returns the JSON names of a summary, in order.
func summaryFields() (names []string) {
	for field := range reflect.TypeFor[summary]().Fields() {
		if name := field.Tag.Get("json"); name != "" {
			names = append(names, name)
		}
	}
	return names
}
