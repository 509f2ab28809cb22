package particlecsv

import (
	"errors"
	"strings"
	"unicode"
)

// blanks, as a separator, stands for any run of spaces and tabs.
const blanks = ' '

var (
	errOpenQuote  = errors.New(`has a quote that is never closed; close it, and write a quote within a cell as ""`)
	errAfterQuote = errors.New(`has text after a closing quote; write a quote within a cell as ""`)
)

// split appends the cells of a line, trimmed and unquoted. Unlike encoding/csv,
// it allows spaces round quotes and columns aligned with blanks.
func split(cells []string, line string, separator byte) ([]string, error) {
	for {
		if separator == blanks {
			line = trim(line)
			if line == "" {
				return cells, nil
			}
		}
		end := cellEnd(line, separator)
		cell := trim(line[:end])
		if strings.HasPrefix(cell, `"`) {
			var closed bool
			cell, line, closed = unquote(line[strings.IndexByte(line, '"')+1:])
			if !closed {
				return cells, errOpenQuote
			}
			end = cellEnd(line, separator)
			if trim(line[:end]) != "" {
				return cells, errAfterQuote
			}
		}
		cells = append(cells, cell)
		if end == len(line) {
			return cells, nil
		}
		line = line[end+1:]
	}
}

func cellEnd(line string, separator byte) int {
	for i := range len(line) {
		if line[i] == separator || separator == blanks && line[i] == '\t' {
			return i
		}
	}
	return len(line)
}

// unquote divides text at the quote that closes a cell.
func unquote(text string) (cell, rest string, closed bool) {
	for i := 0; i < len(text); i++ {
		if text[i] != '"' {
			continue
		}
		if !strings.HasPrefix(text[i+1:], `"`) {
			return strings.ReplaceAll(text[:i], `""`, `"`), text[i+1:], true
		}
		i++
	}
	return "", "", false
}

// trim removes spaces of every kind, the invisible ones that pasting brings too.
func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' })
}

// excerpt shortens a cell for a message.
func excerpt(text string) string {
	const most = 40
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "..."
	}
	return text
}
