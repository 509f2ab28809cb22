// Package plaintext turns the bytes of users' files into UTF-8. Every reader of text goes through it.
// The encodings are those that the manual promises: UTF-8 or UTF-16, with or without a byte-order mark, and Windows-1252.
package plaintext

import (
	"bufio"
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns the text of a file.
func Decode(data []byte) string { return DecodeAs(data, charmap.Windows1252) }

// DecodeAs is Decode for a file that names the encoding which it has if it is not Unicode.
func DecodeAs(data []byte, legacy encoding.Encoding) string {
	data, _ = io.ReadAll(NewReader(bytes.NewReader(data)))
	return recode(data, legacy)
}

// NewReader is the first half of Decode, for a file of any size. It takes off a byte-order mark and
// turns UTF-16 into UTF-8. Give each line that it yields to [DecodeLine].
func NewReader(r io.Reader) io.Reader {
	in := bufio.NewReader(r)
	unmarked := encoding.Nop
	// Without a byte-order mark, UTF-16 shows in the zero half of its first character.
	switch start, _ := in.Peek(2); bytes.IndexByte(start, 0) {
	case 0:
		unmarked = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case 1:
		unmarked = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	}
	return transform.NewReader(in, unicode.BOMOverride(unmarked.NewDecoder()))
}

// DecodeLine is the second half of Decode.
func DecodeLine(line []byte) string { return recode(line, charmap.Windows1252) }

func recode(data []byte, legacy encoding.Encoding) string {
	if !utf8.Valid(data) {
		data, _ = legacy.NewDecoder().Bytes(data) // which replaces what it cannot read
	}
	return string(data)
}
