package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/mote-engine/mote/internal/output"
	"github.com/mote-engine/mote/internal/study"
)

// attempt does one run of a sweep, from its checkpoint if it has one, and puts its folder in place.
// A run that fails is a result. An error means that there is none.
func (s *studyRunner) attempt(run int) (study.Result, error) {
	var warnings bytes.Buffer
	cmd := *s.cmd
	cmd.SetErr(&warnings)
	source := s.store.Source
	result := study.Result{Status: study.OK, Inputs: source.Inputs()}
	f := s.flagsOf(run)
	f.noteFiles = func(names []string) { source.Note(&result.Inputs, names) }
	sim, failure := f.load(&cmd, source.Scene)
	if errors.Is(failure, errInterrupted) {
		return result, failure
	}
	attempt, err := s.store.Begin(run, result.Inputs)
	if err != nil {
		return result, err
	}
	defer attempt.Abandon()
	for _, name := range f.outputNames() {
		if *name != "" {
			result.Outputs = append(result.Outputs, *name)
			*name = filepath.Join(attempt.Folder(), *name)
		}
	}
	if failure == nil {
		result.Summary, failure = s.simulate(&cmd, f, sim, attempt)
	}
	if errors.Is(failure, errInterrupted) {
		return result, failure
	}
	result.Warnings = warnings.String()
	if failure != nil {
		text := strings.ReplaceAll(s.blameVary(run, failure).Error(), attempt.Folder()+string(filepath.Separator), "")
		result.Status = study.Failed
		result.Outputs = nil
		result.Error = printable(text)
	}
	return result, attempt.Finish(result)
}

// simulate is mote run, with its files in an attempt's folder. It returns the fields of the summary.
func (s *studyRunner) simulate(cmd *cobra.Command, f runFlags, fresh *simulation, attempt *study.Attempt) (map[string]json.RawMessage, error) {
	snapshots := &saver{final: f.save, checkpoint: attempt.Checkpoint(), interval: s.interval, last: time.Now()}
	if !attempt.HasCheckpoint() || s.resume(cmd, f, snapshots) != nil {
		// A checkpoint that is damaged, or whose outputs are, only costs time.
		if err := attempt.Restart(); err != nil {
			return nil, err
		}
		snapshots.sim = fresh
		if err := f.openOutputs(cmd, s.store.Source.Scene, snapshots, output.State{}); err != nil {
			return nil, err
		}
	}
	defer snapshots.files.Discard()
	if err := simulate(cmd, snapshots); err != nil {
		return nil, err
	}
	text, err := json.Marshal(summarize(snapshots.sim))
	var fields map[string]json.RawMessage
	return fields, errors.Join(err, json.Unmarshal(text, &fields))
}

// resume gives a saver the simulation and the files of its checkpoint.
func (s *studyRunner) resume(cmd *cobra.Command, f runFlags, snapshots *saver) error {
	quiet := *cmd
	quiet.SetErr(io.Discard)
	quiet.SetContext(context.WithoutCancel(cmd.Context())) // Otherwise Ctrl-C would look like a damaged checkpoint.
	f.set = nil                                            // the checkpoint has them
	f.noteFiles = nil
	sim, err := f.load(&quiet, snapshots.checkpoint)
	if err != nil {
		return err
	}
	saved, err := readSavedRun(snapshots.checkpoint)
	if err != nil {
		return err
	}
	if saved.Unfinished == nil {
		return errors.New("it is not a checkpoint")
	}
	sim.continueFrom(saved.Unfinished)
	snapshots.sim = sim
	if err := f.openOutputs(&quiet, s.store.Source.Scene, snapshots, saved.Outputs); err != nil {
		return err
	}
	if len(snapshots.files.Warnings) > 0 {
		snapshots.files.Discard()
		return errors.New(snapshots.files.Warnings[0])
	}
	return nil
}
