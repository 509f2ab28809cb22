package yamltree

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

// syntaxError reports YAML that cannot be parsed, by its likeliest cause.
func (p *parser) syntaxError(err error) {
	fault, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		p.report(p.place(1, 1), "", "not valid YAML: "+err.Error())
		return
	}
	if fault.Stage == yaml.ReaderStage { // it knows only the offset
		text := strings.Join(p.lines, "\n")
		fault.Mark.Line = 1 + strings.Count(text[:min(fault.Mark.Index, len(text))], "\n")
	}
	last := min(fault.Mark.Line, len(p.lines))
	first := min(cmp.Or(fault.ContextMark.Line, last), last)
	inBrackets := strings.Contains(fault.ContextMsg, "flow")
	for number := first; number <= last; number++ {
		line := p.line(number)
		indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		if tab := strings.IndexByte(indent, '\t'); tab >= 0 && !inBrackets {
			p.report(p.place(number, tab+1), "", "this line is indented with a tab, which YAML forbids; indent with spaces")
			return
		}
		if strings.HasPrefix(line[len(indent):], "```") {
			p.report(p.place(number, len(indent)+1), "", "this line is a Markdown fence, and no part of a scene; remove it")
			return
		}
		if color := p.commentedColor(number); color != "" && (inBrackets || number == last) {
			p.report(p.place(number, strings.Index(line, color)+1), "", QuoteColor(color))
			return
		}
	}
	if number, column, advice := p.keyWithoutColon(fault, first, last); number > 0 {
		p.report(p.place(number, column), "", advice)
		return
	}
	p.report(p.place(last, fault.Mark.Column), "", fmt.Sprintf("not valid YAML: %s; %s", fault.Message, p.advice(fault)))
}

// keyWithoutColonPattern matches a line such as "radius 0.1" or "count:10".
var keyWithoutColonPattern = regexp.MustCompile(`^( *(?:- +)?)([\pL_][\pL\d_]*)(?::| +=? *|=)([^\s:#][^#]*?) *(?:#.*)?$`)

// keyWithoutColon finds a key that lacks its colon, or the space after it. YAML reads such a line as
// text that may go on, so it notices only at the next key. The line's number is 0 if there is none.
func (p *parser) keyWithoutColon(fault *yaml.LoadError, first, last int) (number, column int, advice string) {
	switch {
	case strings.Contains(fault.ContextMsg, "simple key"):
		number = first
	case strings.Contains(fault.Message, "mapping values"), strings.Contains(fault.Message, "did not find expected"):
		number = last - 1
		for number > 0 && isBlankOrComment(p.line(number)) {
			number--
		}
	}
	match := keyWithoutColonPattern.FindStringSubmatch(p.line(number))
	if match == nil || strings.Contains(fault.ContextMsg, "flow") {
		return 0, 0, ""
	}
	indent, key, value := match[1], match[2], match[3]
	return number, len(indent) + 1, fmt.Sprintf("not valid YAML: a colon and a space must follow each key; write %.60q", key+": "+value)
}

func isBlankOrComment(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line[0] == '#'
}

func (p *parser) advice(fault *yaml.LoadError) string {
	opened := ""
	if p.inFile && fault.ContextMark.Line > 0 {
		opened = fmt.Sprintf(" from line %d on", fault.ContextMark.Line)
	}
	switch {
	case strings.Contains(p.line(fault.Mark.Line-1)+p.line(fault.Mark.Line), "// "):
		return "comments start with #, not //"
	case strings.Contains(fault.Message, "depth"):
		return fmt.Sprintf("values may be nested %d deep", MaxDepth)
	case strings.Contains(fault.Message, "anchor"):
		return "define it with & before using it with *"
	case strings.Contains(fault.ContextMsg, "flow"):
		return "check the brackets and commas" + opened
	case strings.Contains(fault.ContextMsg, "quoted"):
		return "check the quotes and backslashes" + opened
	case strings.Contains(fault.Message, "mapping values"):
		return "line the key up with its neighbours, or put text that holds a colon in quotes"
	case fault.Stage == yaml.ReaderStage:
		return "remove that character"
	}
	return "check the indentation, and that a colon and a space follow each key"
}

// marksIn counts the characters that can start a value. Each value but the first needs one, or shares one with its key.
func marksIn(text string) (marks int) {
	for _, mark := range []string{",", ":", "?", "[", "{", "- ", "-\t", "-\n"} {
		marks += strings.Count(text, mark)
	}
	return marks
}
