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
