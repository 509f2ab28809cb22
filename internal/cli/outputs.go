package cli

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/atomicfile"
	"github.com/mote-engine/mote/internal/chart"
	"github.com/mote-engine/mote/internal/format/csvout"
	"github.com/mote-engine/mote/internal/format/statsplot"
)

// A recorder writes a world's steps in some format.
type recorder interface {
	Record() error
	Flush() error
}

// A pending file takes its place whole, or not at all.
type pending interface {
	Commit() error
	Discard()
}

// An output is one file of a run.
type output struct {
	recorder
	file     pending
	every    int64 // 0 records the last step alone
	upToDate bool  // the world's present step is recorded
}

// outputs is the files of a run.
type outputs struct {
	world *mote.World
	files []*output
}

func (o *outputs) open(ctx context.Context, f *runFlags, world *mote.World, title string) error {
	o.world = world
	only, err := materialsNamed(world, f.only)
	if err != nil {
		return err
	}
	if f.out != "" {
		out, err := openParticles(ctx, f, world, only)
		if err != nil {
			return err
		}
		o.files = append(o.files, out)
	}
	if f.stats != "" {
		file, err := createOutput(ctx, f.stats)
		if err != nil {
			return err
		}
		o.files = append(o.files, &output{recorder: csvout.NewStats(file, world), file: file, every: 1})
	}
	if format, known := chart.FormatOf(f.plot); known {
		file, err := createOutput(ctx, f.plot)
		if err != nil {
			return err
		}
		o.files = append(o.files, &output{recorder: statsplot.New(file, format, title, world), file: file, every: 1})
	}
	return nil
}

// createOutput starts a file that a flag names.
func createOutput(ctx context.Context, path string) (*atomicfile.File, error) {
	create := func() (*atomicfile.File, error) {
		file, err := atomicfile.Create(path)
		return file, badInput(err)
	}
	if atomicfile.IsStream(path) { // opening a pipe waits for its reader
		return abandonable(ctx, create)
	}
	return create()
}

func materialsNamed(world *mote.World, names []string) ([]mote.MaterialName, error) {
	var known, chosen []mote.MaterialName
	for _, m := range world.Materials() {
		known = append(known, m.Name)
	}
	for _, name := range names {
		if !slices.Contains(known, mote.MaterialName(name)) {
			return nil, badInputf("--only: the scene has no material named %q; use one of %q", name, known)
		}
		chosen = append(chosen, mote.MaterialName(name))
	}
	return chosen, nil
}

// record offers the world's present step to each file.
func (o *outputs) record() error {
	for _, out := range o.files {
		if out.upToDate = out.every > 0 && o.world.Steps()%out.every == 0; out.upToDate {
			if err := out.Record(); err != nil {
				return err
			}
		}
	}
	return nil
}

// commit records the last step, and replaces no file until all are written.
func (o *outputs) commit() error {
	for _, out := range o.files {
		if !out.upToDate {
			if err := out.Record(); err != nil {
				return err
			}
		}
		if err := out.Flush(); err != nil {
			return err
		}
	}
	for _, out := range o.files {
		if err := out.file.Commit(); err != nil {
			return err
		}
	}
	return nil
}

func (o *outputs) discard() {
	for _, out := range o.files {
		out.file.Discard()
	}
}

// sameOutput reports whether writing to both paths would lose or garble one of them.
func sameOutput(a, b string) bool {
	if a == os.DevNull {
		return false
	}
	return atomicfile.IsStdout(a) && atomicfile.IsStdout(b) || resolved(a) == resolved(b)
}

// resolved returns an absolute path without links, as far as it exists.
func resolved(path string) string {
	path, _ = filepath.Abs(path)
	if whole, err := filepath.EvalSymlinks(path); err == nil {
		return whole
	}
	if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(folder, filepath.Base(path))
	}
	return path
}
