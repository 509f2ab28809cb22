// Package atomicfile writes files that are either whole or left as they were.
package atomicfile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// ErrReplaced means that the file being written is no longer under its name.
var ErrReplaced = errors.New("another program moved it, or is writing it too")

// File is an output being written. What is written goes to NAME.part, beside the
// destination, until Commit. That name is fixed, so the next writer clears away what
// a killed one left. Streams, which cannot be replaced, are written directly.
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

// CreateContext is Create, but stops waiting for a pipe's reader when ctx is cancelled.
func CreateContext(ctx context.Context, path string) (*File, error) {
	if !IsStream(path) {
		return Create(path)
	}
	var file *File
	done := make(chan error, 1)
	go func() {
		var err error
		file, err = Create(path)
		done <- err
	}()
	select {
	case err := <-done:
		return file, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// WriteFile writes content to path in one move, as [CreateContext] and then Commit do.
func WriteFile(ctx context.Context, path string, content []byte) error {
	file, err := CreateContext(ctx, path)
	if err != nil {
		return err
	}
	defer file.Discard()
	if _, err := file.Write(content); err != nil {
		return err
	}
	return file.Commit()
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
	if f.target, err = FollowLinks(f.path); err != nil {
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
	// A new file, unlike a truncated one, is not shared with a writer that is still alive.
	part := partName(f.target)
	_ = os.Remove(part)
	f.file, err = os.OpenFile(part, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("the folder %s does not exist; create it first", filepath.Dir(f.target))
	case errors.Is(err, fs.ErrExist):
		return fmt.Errorf("%s is in the way: %w", part, ErrReplaced)
	}
	if err == nil && existing != nil {
		_ = f.file.Chmod(existing.Mode().Perm()) // some file systems have no modes
	}
	return err
}

// partName returns where a file is written until it is whole.
func partName(target string) string {
	const longest = 250 // with the suffix, the 255 bytes that most file systems allow
	folder, name := filepath.Split(target)
	if len(name) > longest {
		name = strings.ToValidUTF8(name[len(name)-longest:], "")
	}
	return folder + name + ".part"
}

// FollowLinks returns where a symbolic link leads, even if nothing is there yet.
func FollowLinks(path string) (string, error) {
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
	defer f.Discard()
	if f.target == "" {
		f.done = true
		return f.describe(f.close())
	}
	return f.describe(f.moveTo(f.target))
}

// moveTo closes the file, and gives it its final name.
func (f *File) moveTo(target string) error {
	if err := f.sync(); err != nil {
		return err
	}
	f.done = true
	err := f.close()
	if f.inPlace() {
		return err
	}
	if err == nil {
		err = os.Rename(f.file.Name(), target)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return ErrReplaced
	}
	if err != nil {
		_ = os.Remove(f.file.Name())
		return err
	}
	SyncFolder(target)
	return nil
}

// sync puts what was written on the disk, and checks that the file is still under its name.
func (f *File) sync() error {
	if err := f.file.Sync(); err != nil && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	if !f.holdsName() {
		return ErrReplaced
	}
	return nil
}

func (f *File) holdsName() bool {
	open, _ := f.file.Stat()
	named, _ := os.Stat(f.file.Name())
	return os.SameFile(open, named)
}

// inPlace reports whether the destination itself is being written, as a [Log] may be.
func (f *File) inPlace() bool { return f.file.Name() == f.target }

// SyncFolder makes the name of the file at path outlast a power cut, where the system allows that.
func SyncFolder(path string) {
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
	remove := f.target != "" && !f.inPlace() && f.holdsName()
	_ = f.close()
	if remove {
		_ = os.Remove(f.file.Name())
	}
}

func (f *File) close() error {
	if f.file == os.Stdout || f.file == os.Stderr {
		return nil
	}
	return f.file.Close()
}

// describe names the destination in err, instead of the unfinished file.
func (f *File) describe(err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}
