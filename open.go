package mote

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
)

// systemFiles is the operating system's files, by any path that it accepts.
type systemFiles struct{}

func (systemFiles) Open(name string) (fs.File, error)     { return os.Open(name) }
func (systemFiles) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// openData opens an ordinary file of some kind. Its errors leave the name to the caller.
func openData(files fs.FS, name, kind string) (fs.File, error) {
	if files == nil {
		files = systemFiles{}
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
