package output

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/atomicfile"
	"github.com/mote-engine/mote/internal/chart"
	"github.com/mote-engine/mote/internal/format/csvout"
	"github.com/mote-engine/mote/internal/format/statsplot"
	"github.com/mote-engine/mote/internal/format/vtk"
	"github.com/mote-engine/mote/internal/format/xyz"
)

// ParticleFormats are the extensions of Options.Particles. A stream without one of them gets CSV.
var ParticleFormats = []string{".csv", ".xyz", ".extxyz", ".pvd"}

// Extension returns a path's extension in lower case.
func Extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// A format gives a file its writer: one that continues from a mark, or if from is nil, one that starts afresh.
type format func(ctx context.Context, f *file, from *FileState) error

func (s *Set) openParticles(ctx context.Context, options Options, saved *FileState) (err error) {
	if _, err := MaterialsNamed(s.world, options.Only); err != nil || options.Particles == "" {
		return err
	}
	settings := FileState{Every: options.Every, Only: slices.Compact(slices.Sorted(slices.Values(options.Only)))}
	s.particles, err = s.open(ctx, options.Particles, settings, saved, s.particleFormat)
	return err
}

func (s *Set) particleFormat(ctx context.Context, f *file, from *FileState) error {
	only, err := MaterialsNamed(s.world, f.Only)
	if err != nil {
		return err
	}
	if Extension(f.path) == ".pvd" {
		var series *vtk.Series
		if from == nil {
			series, err = vtk.Create(f.path, s.world, only)
		} else {
			series, err = vtk.Continue(f.path, s.world, only, from.Series)
		}
		f.writer = seriesWriter{series}
		return err
	}
	log, err := openLog(ctx, f.path, from)
	if err != nil {
		return err
	}
	if strings.HasSuffix(Extension(f.path), "xyz") {
		frames := xyz.New(log, s.world, only)
		f.writer = logWriter{frames, log}
		f.Columns = frames.Columns()
		return nil
	}
	f.writeTable(csvout.NewParticles(log, s.world, only), log, from)
	return nil
}

func (s *Set) openStats(ctx context.Context, options Options, saved *FileState) (err error) {
	if options.Stats == "" {
		return nil
	}
	s.stats, err = s.open(ctx, options.Stats, FileState{Every: 1}, saved, func(ctx context.Context, f *file, from *FileState) error {
		log, err := openLog(ctx, f.path, from)
		if err == nil {
			f.Bodies = csvout.NamedBodies(s.world)
			if from != nil {
				f.Bodies = from.Bodies
			}
			f.writeTable(csvout.NewStats(log, s.world, f.Bodies), log, from)
		}
		return err
	})
	return err
}

func (s *Set) openPlot(ctx context.Context, options Options, saved *statsplot.State) error {
	picture, wanted := chart.FormatOf(options.Plot)
	if !wanted {
		return nil
	}
	log, err := atomicfile.CreateLog(ctx, options.Plot)
	if err != nil {
		return err
	}
	s.chart = statsplot.New(log, picture, options.Title, s.world)
	s.plot = newFile(options.Plot, 1, nil)
	s.plot.writer = logWriter{s.chart, log}
	s.files = append(s.files, s.plot)
	if saved == nil {
		return nil
	}
	if !saved.IsEmpty() {
		s.plot.last = s.world.Steps()
	}
	return s.chart.Restore(saved)
}

func openLog(ctx context.Context, path string, from *FileState) (*atomicfile.Log, error) {
	switch {
	case from == nil:
		return atomicfile.CreateLog(ctx, path)
	case from.Log.Size <= 0:
		return nil, atomicfile.ErrDiffers
	}
	return atomicfile.ContinueLog(path, from.Log)
}

// A table is a recorder of CSV.
type table interface {
	recorder
	Columns() string
	OmitHeader()
}

func (f *file) writeTable(rows table, log *atomicfile.Log, from *FileState) {
	if from != nil {
		rows.OmitHeader()
	}
	f.writer = logWriter{rows, log}
	f.Columns = rows.Columns()
}

// open continues the file at path if it holds what saved describes, whatever its name, and otherwise starts it.
func (s *Set) open(ctx context.Context, path string, settings FileState, saved *FileState, begin format) (*file, error) {
	if saved.hasMark() && saved.Every > 0 && !atomicfile.IsStream(path) {
		f := newFile(path, saved.Every, saved.Only)
		err := begin(ctx, f, saved)
		if err == nil {
			s.files = append(s.files, f)
			return f, f.resume(settings, saved, s.world.Steps())
		}
		if !errors.Is(err, atomicfile.ErrDiffers) {
			return nil, err
		}
	}
	f := newFile(path, settings.Every, settings.Only)
	if saved != nil && !saved.hasMark() && saved.Name == f.Name && f.Every == 0 && len(f.Only) == 0 {
		// The run was stopped before it recorded a step.
		f.Every = max(saved.Every, 0)
		f.Only = saved.Only
	}
	if err := s.checkReplacing(f, saved); err != nil {
		return nil, err
	}
	if err := begin(ctx, f, nil); err != nil {
		return nil, err
	}
	s.files = append(s.files, f)
	return f, nil
}

// MaterialsNamed checks that a world has materials of these names.
func MaterialsNamed(world *mote.World, names []string) ([]mote.MaterialName, error) {
	var known, chosen []mote.MaterialName
	for _, m := range world.Materials() {
		known = append(known, m.Name)
	}
	for _, name := range names {
		if !slices.Contains(known, mote.MaterialName(name)) {
			return nil, fmt.Errorf("--only: the scene has no material named %q; use one of %q", name, known)
		}
		chosen = append(chosen, mote.MaterialName(name))
	}
	return chosen, nil
}
