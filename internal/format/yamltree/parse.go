package yamltree

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

const (
	// MaxDepth is the deepest nesting of lists and mappings.
	MaxDepth = 64
	// MaxCopies is the most values that aliases may expand to.
	MaxCopies = 500_000
	// maxValues is room for 100,000 colliders. A value takes about 400 bytes, though its text may take two.
	maxValues = 2_000_000
	// bytesPerCopy is how much of a long scalar counts as one more value.
	bytesPerCopy = 16
)

// A parser turns one YAML text into nodes.
type parser struct {
	name   string
	lines  []string
	inFile bool // places have lines and columns
	report Report
	copies int
	alias  *yaml.Node // the outermost one being expanded
	gaveUp bool
}

// Parse reads the one document of a file. It returns nil if its faults leave nothing to work with.
func Parse(name string, data []byte, report Report) *Node {
	p := parser{name: name, inFile: true, report: report}
	return p.parse(cleanText(data))
}

func (p *parser) parse(text string) *Node {
	if marksIn(text) > maxValues {
		p.report(p.place(1, 1), "", fmt.Sprintf("this has more than %d values; put long lists of particles in a CSV file, and large grids in a maze file", maxValues))
		return nil
	}
	p.lines = strings.Split(text, "\n")
	if before, _, binary := strings.Cut(text, "\x00"); binary {
		p.report(p.place(strings.Count(before, "\n")+1, 1), "", "this is not text; give a scene in YAML or JSON")
		return nil
	}
	root := &Node{At: p.place(1, 1), Text: p.commentedColor(1)}
	for decoder := yaml.NewDecoder(strings.NewReader(text)); !p.gaveUp; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return root
		case err != nil:
			p.syntaxError(err)
			return nil
		case len(document.Content) == 0 || isNull(document.Content[0]):
		case root.Kind != Empty:
			p.giveUp(&document, "a second document starts here; keep one scene in a file, or remove the ---")
		default:
			root = p.convert(document.Content[0], 0)
		}
	}
	return nil
}

func (p *parser) place(line, column int) Place {
	if !p.inFile {
		return Place{File: p.name}
	}
	return Place{p.name, max(line, 1), max(column, 1)}
}

func (p *parser) line(number int) string {
	if number < 1 || number > len(p.lines) {
		return ""
	}
	return p.lines[number-1]
}

func (p *parser) giveUp(at *yaml.Node, format string, args ...any) {
	if p.alias != nil {
		at = p.alias
	}
	if !p.gaveUp {
		p.report(p.place(at.Line, at.Column), "", fmt.Sprintf(format, args...))
	}
	p.gaveUp = true
}

func isNull(y *yaml.Node) bool { return y.Kind == yaml.ScalarNode && y.ShortTag() == "!!null" }

func (p *parser) convert(y *yaml.Node, depth int) *Node {
	n := &Node{At: p.place(y.Line, y.Column)}
	if p.alias != nil {
		p.copies += 1 + len(y.Value)/bytesPerCopy
	}
	switch {
	case p.gaveUp:
	case p.copies > MaxCopies:
		p.giveUp(y, "aliases expand to more than %d values; use fewer, or nest them less", MaxCopies)
	case depth > MaxDepth && p.alias != nil:
		p.giveUp(y, "this alias holds itself, or nests more than %d deep; write its value out", MaxDepth)
	case depth > MaxDepth:
		p.giveUp(y, "values are nested more than %d deep; no scene needs that many", MaxDepth)
	case y.Kind == yaml.AliasNode:
		if p.alias == nil {
			p.alias = y
			defer func() { p.alias = nil }()
		}
		return p.convert(y.Alias, depth+1)
	case y.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(y.ShortTag(), "!!"):
		p.giveUp(y, "the tag %.40q means nothing in a scene; remove it, or put the value in quotes", y.Tag)
	case y.Kind == yaml.SequenceNode:
		n.Kind = List
		for i, item := range y.Content {
			n.adopt(strconv.Itoa(i), Place{}, p.convert(item, depth+1))
		}
	case y.Kind == yaml.MappingNode:
		p.convertMapping(n, y, depth)
	case isNull(y):
		n.Text = p.commentedColor(y.Line)
	case y.Style == 0 && splitColorPattern.MatchString(y.Value):
		p.giveUp(y, "%.40q is cut short, since YAML splits at commas inside brackets; put the whole colour in quotes", y.Value)
	default:
		n.Kind, n.Text = Scalar, y.Value
	}
	return n
}

func (p *parser) convertMapping(n *Node, y *yaml.Node, depth int) {
	n.Kind = Mapping
	var merged []*Node
	for i := 0; i+1 < len(y.Content); i += 2 {
		key, value := y.Content[i], p.convert(y.Content[i+1], depth+1)
		keyAt := p.place(key.Line, key.Column)
		if key.Kind == yaml.AliasNode {
			key = key.Alias
		}
		switch {
		case key.Kind != yaml.ScalarNode:
			p.giveUp(key, "a list or mapping stands where a key should; check the brackets and colons")
		case key.ShortTag() != "!!merge":
			n.adopt(key.Value, keyAt, value)
		case value.Kind == List:
			merged = append(merged, value.Children...)
		default:
			merged = append(merged, value)
		}
	}
	if len(merged) > 0 {
		p.merge(n, y, merged)
	}
}

// merge gives n the keys that it lacks from sources, of which the earliest wins.
func (p *parser) merge(n *Node, y *yaml.Node, sources []*Node) {
	present := map[string]bool{}
	for _, child := range n.Children {
		present[child.Key] = true
	}
	own := n.Children
	n.Children = nil
	for _, source := range sources {
		if source.Kind != Mapping {
			p.giveUp(y, "<< merges mappings only; give an alias of one, or a list of them")
			return
		}
		start := len(n.Children)
		for _, child := range source.Children {
			if !present[child.Key] {
				n.adopt(child.Key, child.KeyAt, child)
			}
		}
		for _, child := range n.Children[start:] {
			present[child.Key] = true
		}
	}
	n.Children = append(n.Children, own...)
}

var splitColorPattern = regexp.MustCompile(`^(rgba?|hsla?|hwb)\([^ )]*$`)

var commentedColorPattern = regexp.MustCompile(`(?:^|[:,\[-]\s*)(#(?:[[:xdigit:]]{3,4}|[[:xdigit:]]{6}|[[:xdigit:]]{8}))\b`)

// commentedColor returns the unquoted hex colour on a line, or "".
func (p *parser) commentedColor(number int) string {
	const searched = 500 // a line may be a whole file, with many empty values
	line := p.line(number)
	if match := commentedColorPattern.FindStringSubmatch(line[:min(len(line), searched)]); match != nil {
		return match[1]
	}
	return ""
}

// QuoteColor is the advice for a hex colour without quotes.
func QuoteColor(color string) string {
	return fmt.Sprintf("YAML takes %s for a comment; put it in quotes: %q", color, color)
}
