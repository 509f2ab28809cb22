// Package scenefile is all of the disk that the studio's page can reach: one scene
// file to read and write, and the files under its folder, to read and to add to.
package scenefile

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/mote-engine/mote/internal/convert"
	"github.com/mote-engine/mote/internal/format/yamltree"
	"github.com/mote-engine/mote/internal/studio/bundle"
	"github.com/mote-engine/mote/internal/studio/gallery"
	"github.com/mote-engine/mote/internal/studio/session"
	"github.com/mote-engine/mote/scene"
)

// File is an opened scene file, which need not exist yet. It is a [session.File], and safe for concurrent use.
type File struct {
	id, path string
	folder   *os.Root
	saving   sync.Mutex
	snapshot *scene.Scene // if it is one; its text and assets stand for the disk's
	watcher
	foreign   bool // it is another tool's
	converted atomic.Pointer[convert.Result]
}

// CanCreate reports whether a name is that of a scene file, so that Open takes it even if there is no such file yet.
func CanCreate(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name)))
}

// Open opens a scene file, and watches it until Close.
func Open(path string) (*File, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	f := &File{id: digest([]byte(absolute)), path: path}
	if f.snapshot, err = loadSnapshot(path); err != nil {
		return nil, err
	}
	data, err := f.read()
	if err != nil && (!errors.Is(err, fs.ErrNotExist) || !CanCreate(path)) {
		return nil, err
	}
	if f.folder, err = os.OpenRoot(filepath.Dir(path)); err != nil {
		return nil, fmt.Errorf("%s has no folder to be in: %w", path, err)
	}
	f.foreign = f.snapshot == nil && convert.Opens(path, data)
	if _, err := f.asScene(data); err != nil {
		return nil, errors.Join(err, f.folder.Close())
	}
	f.watch(path)
	return f, nil
}

// Close stops watching.
func (f *File) Close() error {
	f.stop()
	return f.folder.Close()
}

// ID returns a digest of the file's absolute path.
func (f *File) ID() string { return f.id }

// Assets returns the files under the scene's folder.
func (f *File) Assets() fs.FS {
	if f.snapshot != nil {
		return f.snapshot.Files
	}
	if result := f.converted.Load(); result != nil {
		return result.Over(confined{f.folder})
	}
	return confined{f.folder}
}

// State returns what the file holds now.
func (f *File) State() session.FileState {
	state := session.FileState{ID: f.id, Name: filepath.Base(f.path), Path: f.path, Writable: f.snapshot == nil && !f.foreign}
	data, err := f.read()
	if err == nil {
		data, err = f.asScene(data)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist) && state.Writable:
		state.Text = f.blank()
	case err != nil:
		state.Problem = err.Error()
	default:
		state.Text = yamltree.Decode(data)
		state.Version = digest(data)
		state.Warnings = slices.Concat(f.Notes(), f.Warnings())
	}
	return state
}

func (f *File) blank() string {
	if strings.EqualFold(filepath.Ext(f.path), ".json") {
		return "{\n  \"title\": \"New scene\",\n  \"gravity\": [0, -9.81],\n  \"view\": {\"center\": [0, 2], \"height\": 5}\n}\n"
	}
	return gallery.Blank()
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}

func (f *File) read() ([]byte, error) {
	if f.snapshot != nil {
		return []byte(f.snapshot.Source()), nil
	}
	if info, err := os.Stat(f.path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not an ordinary file; give a scene file that can be saved", f.path)
	}
	file, err := os.Open(f.path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, bundle.MaxText+1))
	if len(data) > bundle.MaxText {
		return nil, fmt.Errorf("%s is larger than the studio's limit of %d MiB; use mote render, or put its particles in a CSV file", f.path, bundle.MaxText>>20)
	}
	return data, err
}
