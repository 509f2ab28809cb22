package mazetext

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// maxLines bounds the memory that a file of very short lines takes.
const maxLines = 5_000_000

type line struct {
	number int
	text   string // without trailing spaces
}

func (l line) fail(format string, args ...any) error {
	return &Error{Line: l.number, Problem: fmt.Sprintf(format, args...)}
}

func (l line) blank() bool { return strings.Trim(l.text, " \t,;") == "" }

// normalizations undo what editors, web pages and old systems do to plain text.
var normalizations = [][2]string{
	{"\r\r\n", "\n"}, {"\r\n", "\n"}, {"\r", "\n"}, {"\ufeff", ""}, {"\u200b", ""}, {"\x1a", ""}, {"\u00a0", " "},
	{"“", `"`}, {"”", `"`}, {"‘", "'"}, {"’", "'"},
}

// split returns the lines of text, less remarks, and less blank lines at either end.
func split(text string) ([]line, error) {
	if strings.Contains(text, "\x00") {
		return nil, errors.New("is not text; save the maze as plain text")
	}
	for _, pair := range normalizations {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	if strings.Count(text, "\n") > maxLines {
		return nil, fmt.Errorf("has more than %d lines, the limit", maxLines)
	}
	var lines []line
	number := 0
	for text := range strings.Lines(text) {
		number++
		if l := (line{number, strings.TrimRight(text, " \n")}); !isRemark(l.text) && (len(lines) > 0 || !l.blank()) {
			lines = append(lines, l)
		}
	}
	for len(lines) > 0 && lines[len(lines)-1].blank() {
		lines = lines[:len(lines)-1]
	}
	return lines, nil
}

// isRemark reports whether a line is a comment, a code fence or a spreadsheet's note of its separator.
func isRemark(text string) bool {
	text = strings.TrimSpace(text)
	if rest, ok := strings.CutPrefix(text, "# "); ok {
		return !strings.Contains(rest, "#") && hasWord(rest)
	}
	return strings.HasPrefix(text, "//") || strings.HasPrefix(text, "```") || strings.HasPrefix(text, "sep=")
}

// hasWord reports whether text has three letters in a row that could not be cells.
func hasWord(text string) bool {
	run := 0
	for _, c := range []byte(text) {
		run++
		if c|0x20 < 'a' || c|0x20 > 'z' || c == 'G' {
			run = 0
		}
		if run == 3 {
			return true
		}
	}
	return false
}

func withoutBlanks(lines []line) []line { return slices.DeleteFunc(lines, line.blank) }

// unindent removes the margin that all lines share.
func unindent(lines []line) {
	margin := MaxBytes
	for _, l := range lines {
		if rest := strings.TrimLeft(l.text, " \t"); rest != "" {
			margin = min(margin, len(l.text)-len(rest))
		}
	}
	for i, l := range lines {
		lines[i].text = strings.TrimRight(l.text[min(margin, len(l.text)):], " \t")
	}
}
