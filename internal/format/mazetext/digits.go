package mazetext

import (
	"strconv"
	"strings"
)

const (
	separators = " \t,;|"
	quotes     = "\"'`"
	openers    = "{[("
	closers    = "}])"
)

// readDigits reads rows of 0 and 1, bare or as an array in some programming language.
// Rows end with their brackets if those nest, and otherwise also with lines and strings.
func (b *builder) readDigits(lines []line) error {
	stripComments(lines)
	lines = skipDeclaration(lines)
	nested, depth := nests(lines), 0
	for _, l := range lines {
		for text := l.text; text != ""; {
			end := strings.IndexAny(text, separators+quotes+openers+closers)
			if end < 0 {
				end = len(text)
			}
			if err := b.addWord(l, text[:end]); err != nil {
				return err
			}
			if end == len(text) {
				break
			}
			switch c := text[end : end+1]; {
			case strings.Contains(openers, c):
				depth++
			case strings.Contains(closers, c):
				b.endRow(l)
				depth--
				if depth == 0 && nested {
					return nil // what follows is code
				}
			case strings.Contains(quotes, c) && end > 1 && !nested && !strings.Contains(text[:end], "."):
				b.endRow(l)
			}
			text = text[end+1:]
		}
		if !nested {
			b.endRow(l)
		}
	}
	b.endRow(lines[len(lines)-1])
	return nil
}

// addWord adds a run of cells, or one that is written as a decimal.
func (b *builder) addWord(at line, word string) error {
	if strings.ContainsAny(word, ".eE") {
		if value, err := strconv.ParseFloat(word, 64); err == nil && (value == 0 || value == 1) {
			word = strconv.Itoa(int(value))
		}
	}
	for _, c := range word {
		if err := b.addSymbol(at, c, '1', '0'); err != nil {
			return err
		}
	}
	return nil
}

func stripComments(lines []line) {
	inBlock := false
	for i := range lines {
		var kept strings.Builder
		for rest := lines[i].text; rest != ""; {
			if inBlock {
				var closed bool
				_, rest, closed = strings.Cut(rest, "*/")
				inBlock = !closed
				continue
			}
			var code string
			code, rest, inBlock = strings.Cut(rest, "/*")
			kept.WriteString(code)
		}
		code, _, _ := strings.Cut(kept.String(), "//")
		if before, _, found := strings.Cut(code, " # "); found {
			code = before
		}
		lines[i].text = code
	}
}

// skipDeclaration drops what stands before an array's first bracket, such as "int maze[9][9] =".
func skipDeclaration(lines []line) []line {
	for i, l := range lines {
		first := strings.TrimLeft(l.text, separators+quotes)
		if first == "" {
			continue
		}
		if !hasWord(first) && !strings.Contains(first, "=") {
			break
		}
		value := first[strings.Index(first, "=")+1:]
		if at := strings.Index(value, "{"); at >= 0 {
			value = value[at:]
		} else if at := strings.Index(value, "["); at >= 0 && !strings.HasPrefix(value[at:], "[]") {
			value = value[at:]
		} else if value == first {
			break
		} else if hasWord(value) {
			value = ""
		}
		lines[i].text = value
		return lines[i:]
	}
	return lines
}

// nests reports whether brackets open within brackets.
func nests(lines []line) bool {
	depth := 0
	for _, l := range lines {
		for _, c := range []byte(l.text) {
			switch c {
			case '{', '[', '(':
				depth++
				if depth == 2 {
					return true
				}
			case '}', ']', ')':
				depth--
			}
		}
	}
	return false
}
