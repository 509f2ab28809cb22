package yamltree

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

var (
	plainPattern   = regexp.MustCompile(`^-?[\w.(]([\w .+*/()-]*[\w.)])?$`)
	nullPattern    = regexp.MustCompile(`^(?i:null)$`)
	literalPattern = regexp.MustCompile(`^(true|false|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?)$`)
)

// flow writes n on one line, as YAML or as JSON.
func (n *Node) flow(asJSON bool) string {
	var parts []string
	for _, child := range n.Children {
		part := child.flow(asJSON)
		if n.Kind == Mapping {
			part = keyText(child.Key, asJSON) + ": " + part
		}
		parts = append(parts, part)
	}
	switch {
	case n.Kind == Mapping:
		return "{" + strings.Join(parts, ", ") + "}"
	case n.Kind == List:
		return "[" + strings.Join(parts, ", ") + "]"
	case n.Kind == Empty:
		return "null"
	case literalPattern.MatchString(n.Text):
		return n.Text
	}
	return keyText(n.Text, asJSON)
}

// holdsMappings reports whether n is a list or mapping of mappings, as the colliders and the materials are.
func (n *Node) holdsMappings() bool {
	return len(n.Children) > 0 && !slices.ContainsFunc(n.Children, func(child *Node) bool { return child.Kind != Mapping })
}

// section writes what follows the colon of a top-level key: an entry to a line if it holds mappings.
func (n *Node) section(indent string) string {
	if !n.holdsMappings() {
		return " " + n.flow(false)
	}
	var lines strings.Builder
	for _, child := range n.Children {
		if n.Kind == List {
			lines.WriteString("\n" + indent + "  - " + child.flow(false))
		} else {
			lines.WriteString("\n" + indent + "  " + keyText(child.Key, false) + ":" + child.block(indent+"  "))
		}
	}
	return lines.String()
}

// block writes what follows the colon of a mapping's own key: each of its keys on a line.
func (n *Node) block(indent string) string {
	if len(n.Children) == 0 {
		return " {}"
	}
	var lines strings.Builder
	for _, child := range n.Children {
		lines.WriteString("\n" + indent + "  " + keyText(child.Key, false) + ": " + child.flow(false))
	}
	return lines.String()
}

// keyText writes text bare if YAML would read it back, and otherwise in quotes.
func keyText(text string, asJSON bool) string {
	if !asJSON && plainPattern.MatchString(text) && !nullPattern.MatchString(text) {
		return text
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(out.String(), "\n")
}

// MarshalJSON writes n with its keys in order, and every scalar as a string, as it was written.
func (n *Node) MarshalJSON() ([]byte, error) { return n.appendJSON(nil), nil }

func (n *Node) appendJSON(out []byte) []byte {
	brackets := "[]"
	switch n.Kind {
	case Empty:
		return append(out, "null"...)
	case Scalar:
		return append(out, keyText(n.Text, true)...)
	case Mapping:
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i, child := range n.Children {
		if i > 0 {
			out = append(out, ',')
		}
		if n.Kind == Mapping {
			out = append(append(out, keyText(child.Key, true)...), ':')
		}
		out = child.appendJSON(out)
	}
	return append(out, brackets[1])
}
