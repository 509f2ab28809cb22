package particlecsv

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// lines splits text of any common encoding and line ending into lines of UTF-8.
type lines struct {
	scanner *bufio.Scanner
	number  int // of the line last returned, from 1
}

func newLines(r io.Reader) *lines {
	in := bufio.NewReader(r)
	r = in
	// Without a byte-order mark, UTF-16 shows in the zero half of its first character.
	if start, _ := in.Peek(2); len(start) == 2 {
		switch {
		case start[0] == 0xff && start[1] == 0xfe, start[0] != 0 && start[1] == 0:
			r = &utf16Reader{in: in, order: binary.LittleEndian}
		case start[0] == 0xfe && start[1] == 0xff, start[0] == 0 && start[1] != 0:
			r = &utf16Reader{in: in, order: binary.BigEndian}
		}
	}
	scanner := bufio.NewScanner(r)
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
		case errors.Is(err, io.ErrUnexpectedEOF):
			return "", failure(l.number, "", "ends in the middle of a character; save the file again")
		case err != nil:
			return "", err
		}
		return "", io.EOF
	}
	line := l.scanner.Text()
	if strings.IndexByte(line, 0) >= 0 {
		return "", failure(l.number, "", "is not text; save a workbook as CSV, and unpack a compressed file")
	}
	if !utf8.ValidString(line) {
		line = fromWindows1252(line)
	}
	// DOS programs end a file with Ctrl-Z.
	return strings.TrimSuffix(strings.TrimLeft(line, "\ufeff"), "\x1a"), nil
}

// fromWindows1252 decodes what spreadsheets write when they are not asked for UTF-8.
func fromWindows1252(text string) string {
	from0x80 := []rune("€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ")
	runes := make([]rune, len(text))
	for i := range runes {
		if runes[i] = rune(text[i]); text[i] >= 0x80 && text[i] < 0xa0 {
			runes[i] = from0x80[text[i]-0x80]
		}
	}
	return string(runes)
}

// A utf16Reader turns UTF-16 into UTF-8.
type utf16Reader struct {
	in      io.Reader
	order   binary.ByteOrder
	unit    [2]byte
	decoded bytes.Buffer
}

func (u *utf16Reader) Read(p []byte) (int, error) {
	var err error
	for err == nil && u.decoded.Len() < len(p) {
		var r, low rune
		if r, err = u.readUnit(); err == nil && utf16.IsSurrogate(r) {
			low, err = u.readUnit()
			r = utf16.DecodeRune(r, low)
		}
		if err == nil {
			u.decoded.WriteRune(r)
		}
	}
	n, _ := u.decoded.Read(p)
	if u.decoded.Len() > 0 {
		return n, nil
	}
	return n, err
}

func (u *utf16Reader) readUnit() (rune, error) {
	_, err := io.ReadFull(u.in, u.unit[:])
	return rune(u.order.Uint16(u.unit[:])), err
}
