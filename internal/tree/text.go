package tree

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Decode returns data as UTF-8 with plain line feeds, however an editor saved it.
func Decode(data []byte) string {
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), len(data) > 1 && data[0] != 0 && data[1] == 0:
		data, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), len(data) > 1 && data[0] == 0 && data[1] != 0:
		data, _ = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	case !utf8.Valid(data):
		data, _ = charmap.Windows1252.NewDecoder().Bytes(bytes.TrimPrefix(data, []byte(byteOrderMark)))
	}
	text := strings.TrimPrefix(string(data), byteOrderMark)
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// cleanText decodes data, and respells what the YAML library would refuse.
func cleanText(data []byte) string {
	text := Decode(data)
	if jsonPattern.MatchString(text) {
		return jsonAsYAML(text)
	}
	if strings.Contains(text, noBreakSpace) {
		text = spacingPattern.ReplaceAllStringFunc(text, strings.NewReplacer(noBreakSpace, " ").Replace)
	}
	return blankPattern.ReplaceAllString(text, "$1")
}

const byteOrderMark, noBreakSpace = "\ufeff", "\u00a0"

var (
	jsonPattern = regexp.MustCompile(`^\s*\{\s*"`)
	// Text copied from a web page has no-break spaces in its indentation and after its punctuation.
	spacingPattern = regexp.MustCompile(`(?m)(^|[:,])[ \x{a0}-]+`)
	// YAML refuses a tab at the start of a line, even of a blank one or a comment.
	blankPattern  = regexp.MustCompile(`(?m)^ *\t[ \t]*(#|$)`)
	escapePattern = regexp.MustCompile(`\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\.`)
)

// jsonAsYAML respells the parts of JSON that YAML lacks: tabs, surrogate pairs and the escaped slash.
func jsonAsYAML(text string) string {
	return escapePattern.ReplaceAllStringFunc(strings.ReplaceAll(text, "\t", " "), func(escape string) string {
		var character string
		if escape == `\/` {
			return "/"
		}
		if len(escape) == 2 || json.Unmarshal([]byte(`"`+escape+`"`), &character) != nil {
			return escape
		}
		return fmt.Sprintf(`\U%08x`, []rune(character)[0])
	})
}
