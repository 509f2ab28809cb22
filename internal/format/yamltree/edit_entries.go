package yamltree

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

// This file plans the splices that replace, add or remove one entry of a collection.

// begin writes the first keys of a document that holds only comments, or nothing.
func (e *editor) begin(root *Node) {
	var lines strings.Builder
	if e.text != "" && !strings.HasSuffix(e.text, "\n") {
		lines.WriteString("\n")
	}
	for _, child := range root.Children {
		lines.WriteString(keyText(child.Key, false) + ":" + child.section("") + "\n")
	}
	e.splice(len(e.text), len(e.text), lines.String())
}

// replace writes value in place of y.Content[at], whose expanded value is n.
func (e *editor) replace(y *yaml.Node, at int, n, value *Node) {
	old := y.Content[at]
	if e.reword(old, n, value) {
		return
	}
	written := value.flow(e.json)
	from, to := e.body(old), e.end(old)
	indent := e.indent(e.entryStart(y, at))
	switch inMapping := y.Kind == yaml.MappingNode; {
	case inMapping && isBlock(old):
		afterKey := e.afterColon(y.Content[at-1])
		if old.Anchor != "" {
			afterKey = e.start(old) + len("&") + len(old.Anchor)
		}
		e.splice(afterKey, afterKey, " "+written)
		e.removeLines(from, to, old)
	case y == e.top && isBlock(y) && len(n.Children) == 0 && old.Anchor == "" && value.holdsMappings():
		e.splice(e.afterColon(y.Content[at-1]), max(to, e.afterColon(y.Content[at-1])), "")
		e.splice(e.lineEnd(to), e.lineEnd(to), value.section(indent))
	case inMapping && from >= to:
		afterKey := e.end(y.Content[at-1])
		e.splice(afterKey, e.afterColon(y.Content[at-1]), ": "+written)
	default:
		lineStart := e.lineStart(from)
		e.splice(lineStart, lineStart, asLines(e.comments(from, to, old), e.lineIndent(from)))
		e.splice(from, to, written)
	}
}

var tokenPattern = regexp.MustCompile(`\s+|\S+`)

// reword changes only the words that differ in text that spans lines, and reports whether it could.
func (e *editor) reword(old *yaml.Node, n, value *Node) bool {
	from, to := e.body(old), e.end(old)
	if old.Kind != yaml.ScalarNode || value.Kind != Scalar || from >= to || !strings.Contains(e.text[from:to], "\n") {
		return false
	}
	if old.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		from = to - len(strings.TrimLeft(e.text[e.lineEnd(from):to], space))
	}
	split := func(text string) []string { return tokenPattern.FindAllString(strings.Trim(text, space), -1) }
	written := split(e.text[from:to])
	have := split(old.Value)
	want := split(value.Text)
	if len(written) != len(have) {
		return false
	}
	for len(have) > 0 && len(want) > 0 && have[0] == want[0] {
		from += len(written[0])
		written, have, want = written[1:], have[1:], want[1:]
	}
	for len(have) > 0 && len(want) > 0 && have[len(have)-1] == want[len(want)-1] {
		to -= len(written[len(have)-1])
		have, want = have[:len(have)-1], want[:len(want)-1]
	}
	lineBreak := "\n" + e.lineIndent(e.end(old))
	if old.Style&yaml.LiteralStyle == 0 { // Elsewhere a single break reads as a space.
		lineBreak = "\n" + lineBreak
	}
	words := strings.ReplaceAll(strings.Join(want, ""), "\n", lineBreak)
	if !equal(ParseQuietly(e.text[:from]+words+e.text[to:]).placeOf(n), value) {
		return false
	}
	e.splice(from, to, words)
	return true
}

// placeOf returns the value under the root n that stands where other does in its own document, or nil.
func (n *Node) placeOf(other *Node) *Node {
	if other.Parent == nil {
		return n
	}
	return n.placeOf(other.Parent).Child(other.Key)
}

// insert adds an entry at the end of the collection y, whose expanded value is n.
func (e *editor) insert(y *yaml.Node, n *Node, key string, value *Node) {
	entry := value.flow(e.json)
	if y.Kind == yaml.MappingNode {
		entry = keyText(key, e.json) + ": " + entry
	}
	if !isBlock(y) {
		e.insertInBrackets(y, entry)
		return
	}
	indent := e.indent(e.entryStart(y, len(y.Content)-1))
	switch {
	case y.Kind == yaml.SequenceNode:
		entry = "- " + entry
	case y == e.top && value.holdsMappings():
		entry = "\n" + indent + keyText(key, false) + ":" + value.section(indent)
	case n.Parent == e.root && value.Kind == Mapping:
		entry = keyText(key, false) + ":" + value.block(indent)
	}
	end := e.lineEnd(e.end(y))
	e.splice(end, end, "\n"+indent+entry)
}

// restPattern matches what may follow an entry in brackets that has its line to itself.
var restPattern = regexp.MustCompile(`^ *(,?) *(#.*)?$`)

func (e *editor) insertInBrackets(y *yaml.Node, entry string) {
	if len(y.Content) == 0 {
		e.splice(e.end(y)-1, e.end(y)-1, entry)
		return
	}
	last := len(y.Content) - 1
	start, end := e.entryStart(y, last), e.end(y.Content[last])
	rest := restPattern.FindStringSubmatch(e.text[end:e.lineEnd(end)])
	switch {
	case !e.beginsLine(start):
		e.splice(end, end, ", "+entry)
	case rest == nil:
		e.splice(end, end, ",\n"+e.originalIndent(start)+entry)
	default:
		comma := rest[1]
		if comma == "" {
			e.splice(end, end, ",")
		}
		e.splice(e.lineEnd(end), e.lineEnd(end), "\n"+e.originalIndent(start)+entry+comma)
	}
}

// remove takes the entry y.Content[at] away, and leaves its comments.
func (e *editor) remove(y *yaml.Node, at int) {
	stride := 1
	if y.Kind == yaml.MappingNode {
		stride = 2
	}
	entry := y.Content[at+1-stride : at+1]
	from, to := e.entryStart(y, at), e.end(y.Content[at])
	hasOwnLines := isBlock(y) || !e.json && restPattern.MatchString(e.text[to:e.lineEnd(to)])
	switch {
	case hasOwnLines && e.beginsLine(from):
		e.removeLines(from, to, entry...)
		return
	case at+stride < len(y.Content):
		to = e.entryStart(y, at+stride)
	case at >= stride:
		from = e.end(y.Content[at-stride])
	}
	var kept strings.Builder
	for _, comment := range e.comments(from, to, entry...) {
		if !strings.HasSuffix(e.text[:from], " ") && kept.Len() == 0 {
			kept.WriteString(" ")
		}
		kept.WriteString(comment + "\n" + e.lineIndent(to))
	}
	e.splice(from, to, kept.String())
}

// removeLines takes away the lines that some nodes are written on, and leaves their comments.
func (e *editor) removeLines(from, to int, nodes ...*yaml.Node) {
	end, indent := e.lineEnd(to), e.lineIndent(from)
	// Deeper comments that follow are moved out too, or a block of text above would take them in.
	for {
		next := len(e.text) - len(strings.TrimLeft(e.text[end:], space))
		if !strings.HasPrefix(e.text[next:], "#") || len(e.lineIndent(next)) <= len(indent) {
			break
		}
		end = e.lineEnd(next)
	}
	e.splice(e.lineStart(from), min(end+1, len(e.text)), asLines(e.comments(from, end, nodes...), indent))
}

// hasComments reports whether there is a comment on the lines of the entry y.Content[at].
func (e *editor) hasComments(y *yaml.Node, at int) bool {
	return len(e.comments(e.entryStart(y, at), e.lineEnd(e.end(y.Content[at])), y.Content[at])) > 0
}

// comments returns those between two places, where some nodes are written.
func (e *editor) comments(from, to int, nodes ...*yaml.Node) (found []string) {
	scanTo := func(end int) {
		for line := range strings.Lines(e.text[from:max(from, end)]) {
			if at := strings.IndexByte(line, '#'); at >= 0 {
				found = append(found, strings.TrimRight(line[at:], space))
			}
		}
	}
	for _, y := range appendScalarsWithHash(nil, nodes) {
		// A # in a value is no comment, but the heading of a block of text may have one.
		start := e.body(y)
		if y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
			start = e.lineEnd(start)
		}
		scanTo(start)
		from = e.end(y)
	}
	scanTo(to)
	return found
}

// appendScalarsWithHash appends the scalars that hold a #, in and under some nodes.
func appendScalarsWithHash(scalars, nodes []*yaml.Node) []*yaml.Node {
	for _, y := range nodes {
		if y.Kind == yaml.ScalarNode && strings.Contains(y.Value, "#") {
			scalars = append(scalars, y)
		}
		scalars = appendScalarsWithHash(scalars, y.Content)
	}
	return scalars
}

func asLines(comments []string, indent string) string {
	var lines strings.Builder
	for _, comment := range comments {
		lines.WriteString(indent + comment + "\n")
	}
	return lines.String()
}
