package cli

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/mote-engine/mote/internal/atomicfile"
)

// saveFlags are the flags that write snapshots.
type saveFlags struct {
	save       string
	checkpoint intervalFlag
}

func (f *saveFlags) registerSave(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.save, "save", "", "write a snapshot to `FILE.mote` at the end, or on Ctrl-C; run it to resume")
	cmd.Flags().Var(&f.checkpoint, "checkpoint", "also write --save at this `INTERVAL` of wall time, such as 30s or 10m")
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

// A saver writes a run's snapshots. Without a path it does nothing.
type saver struct {
	saveFlags
	sim  *simulation
	last time.Time
}

// newSaver finds out now, not hours later, if the snapshot cannot be written.
func (f *saveFlags) newSaver(sim *simulation) (*saver, error) {
	if f.save == "" {
		return &saver{}, nil
	}
	if !atomicfile.IsStream(f.save) {
		file, err := atomicfile.Create(f.save)
		if err != nil {
			return nil, badInput(err)
		}
		file.Discard()
	}
	// This also reads the scene's files, while they are still as the world was built from them.
	if err := sim.scene.Save(io.Discard, sim.world); err != nil {
		return nil, badInputf("--save: %w", err)
	}
	return &saver{*f, sim, time.Now()}, nil
}

// after returns visit, followed by a checkpoint if one is due.
func (s *saver) after(ctx context.Context, visit func() error) func() error {
	if s.checkpoint == 0 {
		return visit
	}
	return func() error {
		if err := visit(); err != nil || time.Since(s.last) < time.Duration(s.checkpoint) {
			return err
		}
		return s.write(ctx)
	}
}

func (s *saver) write(ctx context.Context) error {
	if s.save == "" {
		return nil
	}
	file, err := createOutput(ctx, s.save)
	if err != nil {
		return errors.New(err.Error()) // the run has begun, so this is not bad input
	}
	defer file.Discard()
	if err := s.sim.scene.Save(file, s.sim.world); err != nil {
		return err
	}
	err = file.Commit()
	s.last = time.Now() // from the end, so that a slow disk still leaves time to step
	return err
}
