// Package bundle holds a scene together with the files that it names, in memory. It makes a
// bundle of whatever a user drops on the page, and packs one so that it opens in mote elsewhere.
package bundle

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing/fstest"
)

const (
	// MaxText is the most bytes of scene text that the studio opens.
	MaxText = 4 << 20
	// MaxBytes bounds all the files of one scene together.
	MaxBytes = 32 << 20
	maxFiles = 500
)

// ErrTextTooLong is the error for a scene past MaxText.
var ErrTextTooLong = fmt.Errorf("the text is longer than the studio's limit of %d MiB; put long lists of particles in a CSV file", MaxText>>20)

var errTooLarge = fmt.Errorf("a scene in the page holds at most %d files and %d MiB in all; use mote studio on the scene's own file instead", maxFiles, MaxBytes>>20)

// Files holds the content of files by name. It is a file system in which a name that is
// not found stands for any file with the same last part, since a browser tells of no folders.
type Files map[string][]byte

// Check returns an error if the files are past the limits.
func (f Files) Check() error {
	total := 0
	for _, data := range f {
		total += len(data)
	}
	if total > MaxBytes || len(f) > maxFiles {
		return errTooLarge
	}
	return nil
}

// Names returns the names in order.
func (f Files) Names() []string { return slices.Sorted(maps.Keys(f)) }

// Base returns the last part of a name, whichever slashes it has.
func Base(name string) string { return path.Base(strings.ReplaceAll(name, `\`, "/")) }

// Stem returns the last part of a name, without its extension.
func Stem(name string) string { return strings.TrimSuffix(Base(name), path.Ext(Base(name))) }

func (f Files) find(name string) ([]byte, bool) {
	if data, found := f[path.Clean(name)]; found {
		return data, true
	}
	for _, own := range f.Names() {
		if Base(own) == Base(name) {
			return f[own], true
		}
	}
	return nil, false
}

type missingError struct{}

func (missingError) Error() string        { return "the page does not have it; drop the file on the page" }
func (missingError) Is(target error) bool { return target == fs.ErrNotExist }

// Open implements [fs.FS].
func (f Files) Open(name string) (fs.File, error) {
	const held = "file" // MapFS takes only plain names.
	data, found := f.find(name)
	if !found {
		return nil, &fs.PathError{Op: "open", Path: name, Err: missingError{}}
	}
	return fstest.MapFS{held: {Data: data}}.Open(held)
}

// FreeName returns name, with a number added if files has that name already.
func FreeName(files fs.FS, name string) string {
	free := name
	for n := 2; ; n++ {
		if _, err := fs.Stat(files, free); err != nil {
			return free
		}
		free = fmt.Sprintf("%s-%d%s", Stem(name), n, path.Ext(name))
	}
}

// Source is what a scene can read: the files in a folder, if there is one, and then those in memory.
type Source struct {
	Folder fs.FS
	Memory Files

	// found, if it is not nil, notes every name that is asked for, and whether there is such a file.
	found map[string]bool
}

// Open implements [fs.FS].
func (s *Source) Open(name string) (fs.File, error) { return s.holder(name).Open(name) }

// Stat implements [fs.StatFS], so that a pipe is never opened.
func (s *Source) Stat(name string) (fs.FileInfo, error) { return fs.Stat(s.holder(name), name) }

func (s *Source) holder(name string) fs.FS {
	_, inMemory := s.Memory.find(name)
	inFolder := s.InFolder(name)
	if s.found != nil {
		s.found[name] = inMemory || inFolder
	}
	if inFolder || !inMemory && s.Folder != nil {
		return s.Folder
	}
	return s.Memory
}

// InFolder reports whether the folder has a file.
func (s *Source) InFolder(name string) bool {
	if s.Folder == nil {
		return false
	}
	_, err := fs.Stat(s.Folder, name)
	return err == nil
}

// read returns a whole file, or an error if it is longer than MaxBytes.
func (s *Source) read(name string) ([]byte, error) {
	file, err := s.Open(name)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if len(data) > MaxBytes {
		err = errTooLarge
	}
	return data, errors.Join(err, file.Close())
}
