package yamltree

import (
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// A source finds the bytes that a node was written in. The YAML library gives only where one starts.
type source struct {
	text  string
	lines []int // where each begins
}

const space = " \t\n"

func newSource(text string) source {
	s := source{text: text, lines: []int{0}}
	for i, r := range text {
		if r == '\n' || r == '\u0085' || r == '\u2028' || r == '\u2029' { // the library counts them all
			s.lines = append(s.lines, i+utf8.RuneLen(r))
		}
	}
	return s
}

func isBlock(y *yaml.Node) bool {
	return (y.Kind == yaml.MappingNode || y.Kind == yaml.SequenceNode) && y.Style&yaml.FlowStyle == 0
}

// start returns where y begins, with its anchor and tag.
func (s *source) start(y *yaml.Node) int {
	if y.Line < 1 || y.Line > len(s.lines) {
		return len(s.text)
	}
	at := s.lines[y.Line-1]
	for range y.Column - 1 {
		_, size := utf8.DecodeRuneInString(s.text[at:])
		at += size
	}
	return at
}

// body returns where y begins, after its anchor and tag.
func (s *source) body(y *yaml.Node) int {
	at := s.start(y)
	for at < len(s.text) && (s.text[at] == '&' || s.text[at] == '!') {
		at = s.skipSpace(at + strings.IndexAny(s.text[at:]+" ", space+"[{"))
	}
	return at
}

func (s *source) end(y *yaml.Node) int {
	switch {
	case y.Kind == yaml.AliasNode:
		return min(s.start(y)+len("*")+len(y.Value), len(s.text))
	case y.Kind == yaml.ScalarNode:
		return s.scalarEnd(y)
	case isBlock(y):
		return s.end(y.Content[len(y.Content)-1])
	}
	at := min(s.body(y)+1, len(s.text))
	if len(y.Content) > 0 {
		at = s.end(y.Content[len(y.Content)-1])
	}
	at = s.skipSpace(at)
	if strings.HasPrefix(s.text[at:], ",") {
		at = s.skipSpace(at + 1)
	}
	return min(at+1, len(s.text))
}

func (s *source) scalarEnd(y *yaml.Node) int {
	at := s.body(y)
	switch {
	case y.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0:
		return s.quoteEnd(at)
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		at = s.lineEnd(at)
	case y.Value == "":
		return s.start(y)
	}
	// Only the spaces between its words differ from what was written.
	for word := range strings.FieldsSeq(y.Value) {
		if i := strings.Index(s.text[at:], word); i >= 0 {
			at += i + len(word)
		}
	}
	return at
}

func (s *source) quoteEnd(open int) int {
	for at := open + 1; at < len(s.text); at++ {
		switch quote := s.text[open]; {
		case quote == '"' && s.text[at] == '\\', quote == '\'' && strings.HasPrefix(s.text[at:], "''"):
			at++
		case s.text[at] == quote:
			return at + 1
		}
	}
	return len(s.text)
}

// entryStart returns where the entry whose value is y.Content[at] begins: at its key, or its dash.
func (s *source) entryStart(y *yaml.Node, at int) int {
	switch {
	case y.Kind == yaml.MappingNode:
		return s.start(y.Content[at-1])
	case !isBlock(y):
		return s.start(y.Content[at])
	case at == 0:
		return s.body(y)
	}
	return s.skipSpace(s.end(y.Content[at-1]))
}

// skipSpace passes over spaces, line breaks and comments.
func (s *source) skipSpace(at int) int {
	for {
		at = len(s.text) - len(strings.TrimLeft(s.text[at:], space))
		if !strings.HasPrefix(s.text[at:], "#") {
			return at
		}
		at = s.lineEnd(at)
	}
}

func (s *source) lineStart(at int) int { return strings.LastIndexByte(s.text[:at], '\n') + 1 }

func (s *source) lineEnd(at int) int {
	if i := strings.IndexByte(s.text[at:], '\n'); i >= 0 {
		return at + i
	}
	return len(s.text)
}

func (s *source) beginsLine(at int) bool { return strings.TrimSpace(s.text[s.lineStart(at):at]) == "" }

// indent returns the spaces that reach the column of at.
func (s *source) indent(at int) string { return strings.Repeat(" ", at-s.lineStart(at)) }

// lineIndent returns the spaces that begin the line of at.
func (s *source) lineIndent(at int) string {
	line := s.text[s.lineStart(at):]
	return line[:len(line)-len(strings.TrimLeft(line, " "))]
}

// afterColon returns the place just past a key's colon, or past the key if it has none.
func (s *source) afterColon(key *yaml.Node) int {
	if colon := s.skipSpace(s.end(key)); strings.HasPrefix(s.text[colon:], ":") {
		return colon + 1
	}
	return s.end(key)
}
