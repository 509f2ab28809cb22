package cli

import (
	"bytes"
	"context"
	"errors"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/mote-engine/mote/internal/atomicfile"
	"github.com/mote-engine/mote/internal/format/snapfile"
	"github.com/mote-engine/mote/internal/output"
)

// saveFlags are the flags that write snapshots.
type saveFlags struct {
	save       string
	checkpoint intervalFlag
}

func (f *saveFlags) registerSave(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.save, "save", "", "write a snapshot to `FILE.mote` at the end, or on Ctrl-C; run it to resume")
	cmd.Flags().Var(&f.checkpoint, "checkpoint", "also write --save, and the rows so far, at this `INTERVAL` of wall time, such as 30s")
}

// An intervalFlag is a time with its unit, or a number of seconds.
type intervalFlag time.Duration

func (f *intervalFlag) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	interval, err := time.ParseDuration(text)
	if err != nil || interval <= 0 {
		return errors.New("give a time above 0, such as 30s, 10m or 1h")
	}
	*f = intervalFlag(interval)
	return nil
}

func (f *intervalFlag) String() string {
	if *f == 0 {
		return ""
	}
	return time.Duration(*f).String()
}

func (*intervalFlag) Type() string { return "interval" }

func (f *saveFlags) checkSave(cmd *cobra.Command) error {
	switch given := cmd.Flags().Changed("save"); {
	case !given && f.checkpoint > 0:
		return badInputf("--checkpoint needs a file to write; add --save FILE.mote")
	case !given:
	case atomicfile.IsStdout(f.save):
		return badInputf("--save: a snapshot cannot go to standard output; name a file that ends in .mote")
	case atomicfile.IsStream(f.save) && f.checkpoint > 0:
		return badInputf("--checkpoint replaces its file, and %s is a pipe or a device; give --save an ordinary file", f.save)
	case !atomicfile.IsStream(f.save) && !strings.EqualFold(filepath.Ext(f.save), ".mote"):
		return badInputf("--save: %q is not the name of a snapshot; end it in .mote", f.save)
	}
	return nil
}

// A saver writes a run's snapshots.
type saver struct {
	sim   *simulation
	files *output.Set
	// final and checkpoint are where the snapshots go. Either may be empty.
	final, checkpoint string
	interval          time.Duration
	last              time.Time
}

// try checks that a snapshot can be written, so that a long run does not fail at its end.
func (s *saver) try() error {
	if s.final == "" {
		return nil
	}
	if !atomicfile.IsStream(s.final) {
		file, err := atomicfile.Create(s.final)
		if err != nil {
			return badInput(err)
		}
		file.Discard()
	}
	// This also reads the scene's files, while they are still as the world was built from them.
	if err := s.sim.scene.Save(io.Discard, s.sim.world); err != nil {
		return badInputf("--save: %w", err)
	}
	return nil
}

// writeCheckpointIfDue is called after each step has been recorded.
func (s *saver) writeCheckpointIfDue(ctx context.Context) error {
	if s.interval == 0 || time.Since(s.last) < s.interval {
		return nil
	}
	err := s.writeCheckpoint(ctx)
	s.last = time.Now() // from the end, so that a slow disk still leaves time to step
	return err
}

// writeCheckpoint puts the rows on the disk before the snapshot that counts them.
func (s *saver) writeCheckpoint(ctx context.Context) error {
	outputs, err := s.files.Checkpoint()
	if err != nil {
		return err
	}
	return s.write(ctx, s.checkpoint, savedRun{outputs, s.sim.progress()})
}

// finish ends the outputs, and writes the snapshot of a run that has ended or was interrupted.
func (s *saver) finish(ctx context.Context, interrupted bool) error {
	outputs, err := s.files.Commit()
	if outputs == nil {
		return err
	}
	if interrupted {
		return errors.Join(err, s.write(ctx, s.checkpoint, savedRun{*outputs, s.sim.progress()}))
	}
	return errors.Join(err, s.write(ctx, s.final, savedRun{Outputs: *outputs}))
}

func (s *saver) write(ctx context.Context, path string, run savedRun) error {
	if path == "" {
		return nil
	}
	var content bytes.Buffer
	if err := s.sim.scene.Save(&content, s.sim.world); err != nil {
		return err
	}
	data := content.Bytes()
	if run != (savedRun{}) {
		data = snapfile.Append(data, run.section())
	}
	return atomicfile.WriteFile(ctx, path, data)
}
