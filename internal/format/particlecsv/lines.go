package particlecsv

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/mote-engine/mote/internal/format/plaintext"
)

// lines splits text of any common encoding and line ending into lines of UTF-8.
type lines struct {
	scanner *bufio.Scanner
	number  int // of the line last returned, from 1
}

func newLines(r io.Reader) *lines {
	scanner := bufio.NewScanner(plaintext.NewReader(r))
	scanner.Buffer(make([]byte, maxLine), maxLine)
	scanner.Split(splitLine)
	return &lines{scanner: scanner}
}

// splitLine is a bufio.SplitFunc for lines that end in LF, CRLF or CR.
func splitLine(data []byte, atEOF bool) (int, []byte, error) {
	end := bytes.IndexAny(data, "\r\n")
	switch {
	case end < 0 && atEOF && len(data) > 0:
		return len(data), data, nil
	case end < 0, data[end] == '\r' && end+1 == len(data) && !atEOF:
		return 0, nil, nil
	case bytes.HasPrefix(data[end:], []byte("\r\n")):
		return end + 2, data[:end], nil
	}
	return end + 1, data[:end], nil
}

// next returns the next line, or io.EOF.
func (l *lines) next() (string, error) {
	l.number++
	if !l.scanner.Scan() {
		switch err := l.scanner.Err(); {
		case errors.Is(err, bufio.ErrTooLong):
			return "", failure(l.number, "", "is longer than the limit of %d bytes; put each particle on a line of its own", maxLine)
		case err != nil:
			return "", err
		}
		return "", io.EOF
	}
	line := plaintext.DecodeLine(l.scanner.Bytes())
	if strings.IndexByte(line, 0) >= 0 {
		return "", failure(l.number, "", "is not text; save a workbook as CSV, and unpack a compressed file")
	}
	// DOS programs end a file with Ctrl-Z.
	return strings.TrimSuffix(strings.TrimLeft(line, "\ufeff"), "\x1a"), nil
}
