// Package atomicfile writes files that are either whole or left as they were.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// File is an output being written. What is written goes to a hidden file beside
// the destination until Commit. Streams, which cannot be replaced, are written directly.
type File struct {
	path   string // as the user gave it
	target string // what Commit replaces; empty for a stream
	file   *os.File
	done   bool
}

// Create starts writing path, and fails at once if that cannot work. The path
// "-" is standard output. Call Discard, usually deferred, to clean up.
func Create(path string) (*File, error) {
	f := &File{path: path}
	if err := f.open(); err != nil {
		return nil, f.describe(err)
	}
	return f, nil
}

// IsStream reports whether path is a pipe, a device or an open descriptor.
func IsStream(path string) bool {
	if standardStream(path) != nil || strings.HasPrefix(path, "/dev/fd/") {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// IsStdout reports whether path leads to standard output.
func IsStdout(path string) bool { return standardStream(path) == os.Stdout }

// standardStream returns the open standard stream that path leads to, or nil.
func standardStream(path string) *os.File {
	if path == "-" {
		return os.Stdout
	}
	info, err := os.Stat(path)
	if err != nil || path == os.DevNull {
		return nil
	}
	streams := []*os.File{os.Stdout, os.Stderr}
	if path == "/dev/stderr" { // on a terminal, both are one device
		streams = streams[1:]
	}
	for _, stream := range streams {
		if open, err := stream.Stat(); err == nil && os.SameFile(info, open) {
			return stream
		}
	}
	return nil
}

func (f *File) open() (err error) {
	if f.file = standardStream(f.path); f.file != nil {
		return nil
	}
	if IsStream(f.path) {
		f.file, err = os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND, 0)
		return err
	}
	if f.target, err = followLinks(f.path); err != nil {
		return err
	}
	// Renaming would get round a read-only file's permissions, so try them first.
	var existing fs.FileInfo
	if old, err := os.OpenFile(f.target, os.O_WRONLY, 0); err == nil {
		existing, _ = old.Stat()
		_ = old.Close()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	folder, _ := filepath.Split(f.target)
	f.file, err = os.OpenFile(folder+".mote-"+rand.Text()[:10]+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the folder %s does not exist; create it first", filepath.Dir(f.target))
	}
	if err == nil && existing != nil {
		_ = f.file.Chmod(existing.Mode().Perm()) // some file systems have no modes
	}
	return err
}

// followLinks returns where a symbolic link leads, even if nothing is there yet.
func followLinks(path string) (string, error) {
	if path == "" {
		return "", errors.New("the name is empty")
	}
	const mostLinks = 40
	for range mostLinks {
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil //nolint:nilerr // not a link
		}
		if folder, _ := filepath.Split(path); !filepath.IsAbs(target) {
			target = folder + target
		}
		path = target
	}
	return "", syscall.ELOOP
}

// Name returns the path that the bytes go to until Commit, for a program that
// must open the file itself.
func (f *File) Name() string { return f.file.Name() }

// Write is unbuffered.
func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, f.describe(err)
}

// Commit puts the file in its place.
func (f *File) Commit() error {
	if f.done {
		return f.describe(fs.ErrClosed)
	}
	f.done = true
	if f.target == "" {
		return f.describe(f.close())
	}
	synced := f.file.Sync()
	err := f.close()
	if err == nil && !errors.Is(synced, errors.ErrUnsupported) {
		err = synced
	}
	if err == nil {
		err = os.Rename(f.file.Name(), f.target)
	}
	if err != nil {
		_ = os.Remove(f.file.Name())
		return f.describe(err)
	}
	syncFolder(f.target)
	return nil
}

// syncFolder makes the renaming of a file outlast a power cut, where the system allows that.
func syncFolder(path string) {
	folder, _ := filepath.Split(path)
	if open, err := os.Open(folder + "."); err == nil {
		_ = open.Sync()
		_ = open.Close()
	}
}

// Discard leaves the destination as it was. After Commit it does nothing.
func (f *File) Discard() {
	if f.done {
		return
	}
	f.done = true
	_ = f.close()
	if f.target != "" {
		_ = os.Remove(f.file.Name())
	}
}

func (f *File) close() error {
	if f.file == os.Stdout || f.file == os.Stderr {
		return nil
	}
	return f.file.Close()
}

// describe names the destination in err, instead of the hidden file.
func (f *File) describe(err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}
