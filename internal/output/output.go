// Package output writes the files of a run, so that a snapshot can say how far each had come and a later run can continue them.
package output

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/format/statsplot"
)

// Options say which files to write. An empty path leaves one out.
type Options struct {
	Particles, Stats, Plot string
	// Every is the number of steps between those that Particles records. With 0, it records the last alone.
	Every int64
	Only  []string
	Title string
}

// State is how far the files had come at one step. Snapshots hold it under its keys.
type State struct {
	Particles *FileState       `key:"particles"`
	Stats     *FileState       `key:"stats"`
	Plot      *statsplot.State `key:"plot"`
}

// Set is the files of a run.
type Set struct {
	// Warnings say which files could not be continued.
	Warnings []string

	world                  *mote.World
	particles, stats, plot *file
	files                  []*file
	chart                  *statsplot.Plot
}

// Open starts the files, or continues those that saved describes, which is the zero State for a world
// that was not resumed. Until the first Record, it changes no destination. Call Discard, usually deferred.
func Open(ctx context.Context, world *mote.World, options Options, saved State) (*Set, error) {
	s := &Set{world: world}
	err := s.openParticles(ctx, options, saved.Particles)
	if err == nil {
		err = s.openStats(ctx, options, saved.Stats)
	}
	if err == nil {
		err = s.openPlot(ctx, options, saved.Plot)
	}
	if err != nil {
		s.Discard()
		return nil, err
	}
	return s, nil
}

// Record offers the world's present step to each file.
func (s *Set) Record() error {
	step := s.world.Steps()
	for _, f := range s.files {
		if f.Every == 0 || step%f.Every != 0 {
			continue
		}
		if err := f.record(step); err != nil {
			return err
		}
	}
	return nil
}

// Checkpoint puts the rows so far on the disk and in their places, and returns the state for a snapshot of this step.
func (s *Set) Checkpoint() (State, error) {
	state, err := s.sync()
	for _, f := range []*file{s.particles, s.stats} {
		if err == nil && f != nil && f.hasRecords() {
			err = f.Publish()
		}
	}
	return state, err
}

func (s *Set) sync() (state State, err error) {
	if s.plot != nil {
		state.Plot = s.chart.State()
	}
	if state.Particles, err = s.particles.state(); err != nil {
		return State{}, err
	}
	state.Stats, err = s.stats.state()
	return state, err
}

// Commit ends the files, and replaces none until all are written. It returns the state for a snapshot of this step.
// That leaves out a last frame which is not on the beat of Every, since a longer run would not have it.
// The state is nil if files that were continued or published have failed: an earlier snapshot then suits them better.
func (s *Set) Commit() (*State, error) {
	state, err := s.sync()
	var brokenStreams error // whose readers may have gone, which must not cost the other files
	for _, f := range s.files {
		if f.isStream {
			brokenStreams = errors.Join(brokenStreams, f.end(s.world.Steps()))
		} else if err == nil {
			err = f.end(s.world.Steps())
		}
	}
	for _, f := range s.files {
		if err == nil {
			err = f.Commit()
		}
	}
	switch {
	case err == nil:
		return &state, brokenStreams
	case slices.ContainsFunc(s.files, func(f *file) bool { return !f.isStream && f.IsPublished() }):
		return nil, err
	}
	return &State{}, err
}

// Salvage ends the files of a run that has diverged, and returns the paths of those that hold something.
// One that would replace an earlier result goes beside it instead, as NAME.diverged.csv or the like.
func (s *Set) Salvage() (paths []string, err error) {
	for _, f := range s.files {
		if !f.hasRecords() {
			continue
		}
		path, failure := f.salvage()
		if failure == nil {
			paths = append(paths, path)
		}
		err = errors.Join(err, failure)
	}
	return paths, err
}

func (f *file) salvage() (path string, err error) {
	if err := f.Flush(); err != nil {
		return "", err
	}
	if _, err := os.Stat(f.path); err != nil || f.IsPublished() {
		return f.path, f.Commit()
	}
	path = DivergedName(f.path)
	return path, f.CommitAs(path)
}

// DivergedName returns where Salvage puts a file if its path is taken.
func DivergedName(path string) string {
	extension := filepath.Ext(path)
	return strings.TrimSuffix(path, extension) + ".diverged" + extension
}

// Discard leaves each destination as it was, or as far as it was written in its place. After Commit it does nothing.
func (s *Set) Discard() {
	for _, f := range s.files {
		f.Discard()
	}
}
