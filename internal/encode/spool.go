package encode

import (
	"bufio"
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"os"
)

// A spool keeps frames compressed in a temporary file, to be read back once.
type spool struct {
	file     *os.File // nil if the frames are in memory
	memory   bytes.Buffer
	buffer   *bufio.Writer
	deflater *flate.Writer
	unlinked bool
}

func newSpool() (*spool, error) {
	file, err := os.CreateTemp("", "mote-frames-*")
	if err != nil {
		return nil, spoolError(err)
	}
	// Where an open file can be unlinked, not even a killed process leaves it behind.
	s := &spool{file: file, buffer: bufio.NewWriterSize(file, 1<<16), unlinked: os.Remove(file.Name()) == nil}
	s.deflater, _ = flate.NewWriter(s.buffer, flate.BestSpeed) // fails only for a bad level
	return s, nil
}

func newSpoolInMemory() *spool {
	s := new(spool)
	s.buffer = bufio.NewWriter(&s.memory)
	s.deflater, _ = flate.NewWriter(s.buffer, flate.BestSpeed) // fails only for a bad level
	return s
}

func (s *spool) write(p []byte) error {
	_, err := s.deflater.Write(p)
	return spoolError(err)
}

// rewind ends the writing, and returns what was written.
func (s *spool) rewind() (io.Reader, error) {
	err := s.deflater.Close()
	if err == nil {
		err = s.buffer.Flush()
	}
	if s.file == nil {
		return flate.NewReader(&s.memory), err
	}
	if err == nil {
		_, err = s.file.Seek(0, io.SeekStart)
	}
	return flate.NewReader(s.file), spoolError(err)
}

func (s *spool) remove() {
	if s.file != nil && s.file.Close() == nil && !s.unlinked {
		_ = os.Remove(s.file.Name())
	}
}

func spoolError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot keep frames in the temporary folder: %w", err)
}
