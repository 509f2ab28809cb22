// Package scenefile is all of the disk that the studio's page can reach: one
// scene file to read and write, and the files under its folder to read.
package scenefile

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/mote-engine/mote/internal/atomicfile"
	"github.com/mote-engine/mote/internal/convert"
	"github.com/mote-engine/mote/internal/tree"
	"github.com/mote-engine/mote/scene"
)

// MaxSize is the most bytes of scene text that the studio opens.
const MaxSize = 4 << 20

// ErrChanged is returned by a save that would overwrite someone else's.
var ErrChanged = errors.New("the file has changed on disk since the page read it")

// File is an opened scene file. It is safe for concurrent use.
type File struct {
	path     string
	folder   *os.Root
	saving   sync.Mutex
	snapshot *scene.Scene // if it is one; its text and assets stand for the disk's
	watcher
	foreign   bool // it is another tool's
	converted atomic.Pointer[convert.Result]
}

// Content is a file at one moment.
type Content struct {
	Text string `json:"text"`
	// Version differs whenever the bytes do.
	Version string `json:"version"`
}

// Open opens a scene file, and watches it until Close.
func Open(path string) (*File, error) {
	f := &File{path: path}
	var err error
	if f.snapshot, err = loadSnapshot(path); err != nil {
		return nil, err
	}
	data, err := f.read()
	if err != nil {
		return nil, err
	}
	if f.folder, err = os.OpenRoot(filepath.Dir(path)); err != nil {
		return nil, err
	}
	f.foreign = convert.Opens(path, data)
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

// Name returns the file's name without its folder.
func (f *File) Name() string { return filepath.Base(f.path) }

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

// Read returns what the file holds now.
func (f *File) Read() (Content, error) {
	data, err := f.read()
	if err == nil {
		data, err = f.asScene(data)
	}
	return contentOf(data), err
}

func contentOf(data []byte) Content {
	sum := sha256.Sum256(data)
	return Content{Text: tree.Decode(data), Version: hex.EncodeToString(sum[:16])}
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
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if len(data) > MaxSize {
		return nil, fmt.Errorf("%s is larger than the studio's limit of %d MiB; use mote render, or put its particles in a CSV file", f.path, MaxSize>>20)
	}
	return data, err
}

// Save replaces the file at once, if it still has that version or is gone. It writes
// UTF-8, and keeps the file's line endings and byte-order mark.
func (f *File) Save(text, version string) (Content, error) {
	if f.snapshot != nil {
		return Content{}, errSnapshot
	}
	if f.foreign {
		return Content{}, errForeign
	}
	f.saving.Lock()
	defer f.saving.Unlock()
	old, err := f.unchanged(version)
	if err != nil {
		return Content{}, err
	}
	if bytes.Contains(old, []byte("\r\n")) || bytes.Contains(old, []byte("\r\x00\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if bytes.HasPrefix(old, []byte("\ufeff")) {
		text = "\ufeff" + text
	}
	out, err := atomicfile.Create(f.path)
	if err != nil {
		return Content{}, err
	}
	defer out.Discard()
	if _, err := io.WriteString(out, text); err != nil {
		return Content{}, err
	}
	if _, err := f.unchanged(version); err != nil { // writing took time
		return Content{}, err
	}
	return contentOf([]byte(text)), out.Commit()
}

func (f *File) unchanged(version string) ([]byte, error) {
	data, err := f.read()
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err == nil && contentOf(data).Version != version:
		return nil, ErrChanged
	}
	return data, err
}
