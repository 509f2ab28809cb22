package output

import (
	"path/filepath"

	"github.com/mote-engine/mote/internal/atomicfile"
	"github.com/mote-engine/mote/internal/format/vtk"
)

// FileState is how a file is recorded, and how far it had come. Snapshots hold it under its keys.
type FileState struct {
	// Name has no folder, and serves only in messages: a snapshot never chooses a file to write.
	Name  string   `key:"name"`
	Every int64    `key:"every"`
	Only  []string `key:"only"`
	// Bodies names those that have columns of statistics, some of which the world may have lost.
	Bodies  []string `key:"bodies"`
	Columns string   `key:"columns"`
	// One of the marks is set, unless nothing was recorded yet.
	Log    atomicfile.Mark `key:"log"`
	Series vtk.Mark        `key:"series"`
}

func (s *FileState) hasMark() bool { return s != nil && (s.Log.Size > 0 || s.Series.Files > 0) }

// A file is one output of a run.
type file struct {
	writer
	FileState
	path     string
	isStream bool
	last     int64 // the step last recorded or continued from, or none
}

const none = -1

func newFile(path string, every int64, only []string) *file {
	settings := FileState{Name: filepath.Base(path), Every: every, Only: only}
	return &file{FileState: settings, path: path, isStream: atomicfile.IsStream(path), last: none}
}

// A writer records steps in some format, to a destination that it replaces whole or continues.
type writer interface {
	recorder
	// mark puts what was recorded on the disk, and notes how far that goes.
	mark(*FileState) error
	Publish() error
	IsPublished() bool
	Commit() error
	CommitAs(path string) error
	Discard()
}

// A recorder turns a world's steps into bytes.
type recorder interface {
	Record() error
	Flush() error
}

func (f *file) hasRecords() bool { return f.Every > 0 && f.last != none }

func (f *file) record(step int64) error {
	if step == f.last {
		return nil
	}
	f.last = step
	return f.Record()
}

// end writes all that is left, with the last step.
func (f *file) end(step int64) error {
	if err := f.record(step); err != nil {
		return err
	}
	return f.Flush()
}

// state returns nil for no file, for a stream, and for a file of the last step alone, none of which is continued.
func (f *file) state() (*FileState, error) {
	if f == nil || f.isStream || f.Every == 0 {
		return nil, nil
	}
	state := f.FileState
	if f.hasRecords() {
		if err := f.mark(&state); err != nil {
			return nil, err
		}
	}
	return &state, nil
}

// A logWriter writes a format that is one file.
type logWriter struct {
	recorder
	*atomicfile.Log
}

func (w logWriter) mark(state *FileState) (err error) {
	if err := w.Flush(); err != nil {
		return err
	}
	state.Log, err = w.Sync()
	return err
}

// A seriesWriter writes VTK, which is a file for each step.
type seriesWriter struct{ *vtk.Series }

func (seriesWriter) Flush() error { return nil }

func (w seriesWriter) mark(state *FileState) error {
	state.Series = w.Sync()
	return nil
}
