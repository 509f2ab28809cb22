package tree

import (
	"encoding/json"
	"regexp"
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
