package atomicfile

import (
	"context"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
)

// ErrDiffers means that a file is missing, or does not begin with what a [Mark] describes.
var ErrDiffers = errors.New("it does not hold what was written")

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// A Mark describes the beginning of a [Log]. Snapshots hold it under its keys.
type Mark struct {
	Size int64  `key:"size"`
	CRC  uint32 `key:"crc"`
}

// Write extends the mark over p.
func (m *Mark) Write(p []byte) (int, error) {
	m.Size += int64(len(p))
	m.CRC = crc32.Update(m.CRC, castagnoli, p)
	return len(p), nil
}

// A Log is a [File] that only grows, so it can take its place before it ends, and be continued from any mark.
type Log struct {
	*File
	mark Mark
	// hasTail says that the file may go on past the mark. The tail is cut only when
	// writing begins, so that a command which is refused changes nothing.
	hasTail bool
}

// CreateLog starts a log, as [CreateContext] starts a file.
func CreateLog(ctx context.Context, path string) (*Log, error) {
	file, err := CreateContext(ctx, path)
	if err != nil {
		return nil, err
	}
	return &Log{File: file}, nil
}

// ContinueLog opens the ordinary file at path, to write on from a mark. Its error may be [ErrDiffers].
func ContinueLog(path string, mark Mark) (*Log, error) {
	f := &File{path: path, target: path}
	var err error
	f.file, err = os.OpenFile(path, os.O_RDWR, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrDiffers
	}
	if err != nil {
		return nil, f.describe(err)
	}
	var found Mark
	_, err = io.Copy(&found, io.LimitReader(f.file, mark.Size))
	if err == nil && found != mark {
		err = ErrDiffers
	}
	if err != nil {
		f.Discard()
		return nil, f.describe(err)
	}
	return &Log{File: f, mark: mark, hasTail: true}, nil
}

func (l *Log) cutTail() error {
	if !l.hasTail {
		return nil
	}
	l.hasTail = false
	return l.describe(l.file.Truncate(l.mark.Size))
}

// Write is unbuffered.
func (l *Log) Write(p []byte) (int, error) {
	if err := l.cutTail(); err != nil {
		return 0, err
	}
	n, err := l.File.Write(p)
	_, _ = l.mark.Write(p[:n])
	return n, err
}

// Sync puts all that was written on the disk, and returns its mark. It is not for a stream.
func (l *Log) Sync() (Mark, error) {
	return l.mark, l.describe(l.sync())
}

// IsPublished reports whether what is written goes straight to the destination.
func (l *Log) IsPublished() bool { return l.target == "" || l.inPlace() }

// Publish puts the log in its place, where it goes on growing. Discard then leaves it there.
func (l *Log) Publish() error {
	if l.IsPublished() {
		return nil
	}
	// Windows cannot rename an open file.
	if err := l.moveTo(l.target); err != nil {
		return l.describe(err)
	}
	file, err := os.OpenFile(l.target, os.O_WRONLY, 0)
	if err != nil {
		return l.describe(err)
	}
	l.file = file
	l.done = false
	_, err = file.Seek(l.mark.Size, io.SeekStart)
	return l.describe(err)
}

// Commit ends the log, in its place.
func (l *Log) Commit() error {
	if err := l.cutTail(); err != nil {
		return err
	}
	return l.File.Commit()
}

// CommitAs ends a log that is not published, under another name.
func (l *Log) CommitAs(path string) error {
	l.path = path
	l.target = path
	return l.Commit()
}
