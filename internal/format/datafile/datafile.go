// Package datafile opens the files that a scene, or another file, names.
package datafile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
)

// System is the operating system's files, by any path that it accepts.
type System struct{}

// Open is os.Open.
func (System) Open(name string) (fs.File, error) { return os.Open(name) }

// Stat does not open the file, so it does not wait on a pipe.
func (System) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// Open opens an ordinary file of some kind, among files or if that is nil, the operating system's.
// Its errors leave the name to the caller.
func Open(files fs.FS, name, kind string) (fs.File, error) {
	if files == nil {
		files = System{}
	} else if !strings.Contains(name, "..") { // cleaning would cancel it against a link
		name = path.Clean(name)
	}
	// Look before opening: a pipe would wait for a writer, and a device may never end.
	var file fs.File
	info, err := fs.Stat(files, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("there is no such file; check its name and folder")
	case err != nil:
	case info.IsDir():
		return nil, fmt.Errorf("is a directory; name a %s in it", kind)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("is a device or a pipe; name an ordinary %s", kind)
	default:
		file, err = files.Open(name)
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return file, err
}

// Read is Open for the whole content, of at most limit bytes.
func Read(files fs.FS, name, kind string, limit int64) ([]byte, error) {
	file, err := Open(files, name, kind)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	tooLarge := fmt.Errorf("is larger than %d MiB, the limit", limit>>20)
	if info, err := file.Stat(); err == nil && info.Size() > limit {
		return nil, tooLarge
	}
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if int64(len(data)) > limit {
		return nil, tooLarge
	}
	return data, err
}
