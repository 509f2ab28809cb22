package cli

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"go.yaml.in/yaml/v4"

	"github.com/mote-engine/mote/scene"
)

// completeKey completes PATH=VALUE a part at a time. Keys and their values come from the
// schema; the names of materials and vars, and the lengths of lists, come from the scene.
func completeKey(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	var root schemaNode
	if err := json.Unmarshal(scene.Schema(), &root); err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	at := keyPlace{defs: root.Defs, written: writtenScene(args)}
	at.forms = at.formsOf(&root)

	path, _, hasValue := strings.Cut(typed, "=")
	parts := strings.Split(path, ".")
	if !hasValue {
		parts = parts[:len(parts)-1]
	}
	before := ""
	for _, part := range parts {
		at, before = at.child(part), before+part+"."
	}

	var offers []string
	directive := cobra.ShellCompDirectiveNoFileComp
	if hasValue {
		before = typed[:max(len(path), strings.LastIndex(typed, ","))+1] // --vary takes a list
		offers = at.values()
	} else {
		directive |= cobra.ShellCompDirectiveNoSpace
		for _, key := range at.keys() {
			offers = append(offers, key+at.child(key).separator())
		}
	}
	for i, offer := range offers {
		offers[i] = before + offer
	}
	return slices.DeleteFunc(offers, func(offer string) bool { return !strings.HasPrefix(offer, typed) }), directive
}

func completeMaterial(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	return namesIn(writtenScene(args)["materials"]), cobra.ShellCompDirectiveNoFileComp
}

// writtenScene returns the YAML of the scene on the command line, or nil.
func writtenScene(args []string) (written map[string]any) {
	if len(args) == 0 {
		return nil
	}
	// A key press must not wait on a pipe, or for a huge snapshot.
	const mostBytes = 1 << 20
	if info, err := os.Stat(args[0]); err == nil && (!info.Mode().IsRegular() || info.Size() > mostBytes) {
		return nil
	}
	if s, err := scene.Load(args[0]); err == nil {
		_ = yaml.Unmarshal([]byte(s.Source()), &written) // without it, there are still the schema's keys
	}
	return written
}

func namesIn(written any) []string {
	mapping, _ := written.(map[string]any)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(mapping)), func(name string) bool { return !plainWord(name) })
}

// A schemaNode is as much of JSON Schema as completion needs.
type schemaNode struct {
	Ref        string                 `json:"$ref"`
	Defs       map[string]*schemaNode `json:"$defs"`
	AnyOf      []*schemaNode          `json:"anyOf"`
	Type       any                    `json:"type"`
	Enum       []string               `json:"enum"`
	Items      *schemaNode            `json:"items"`
	Properties map[string]*schemaNode `json:"properties"`
	Named      *schemaNode            `json:"additionalProperties"`
}

// UnmarshalJSON leaves the node empty for the schemas true and false.
func (n *schemaNode) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return nil
	}
	type fields schemaNode
	return json.Unmarshal(data, (*fields)(n))
}

// A keyPlace is where a path leads: the forms that a value may take there, and what the scene has there.
type keyPlace struct {
	defs    map[string]*schemaNode
	forms   []*schemaNode
	written any
}

func (p keyPlace) formsOf(n *schemaNode) (forms []*schemaNode) {
	switch {
	case n == nil:
		return nil
	case n.Ref != "":
		return p.formsOf(p.defs[strings.TrimPrefix(n.Ref, "#/$defs/")])
	}
	forms = append(forms, n)
	for _, choice := range n.AnyOf {
		forms = append(forms, p.formsOf(choice)...)
	}
	return forms
}

func (p keyPlace) child(key string) keyPlace {
	child := keyPlace{defs: p.defs}
	index, err := strconv.ParseUint(key, 10, 31)
	for _, form := range p.forms {
		if err == nil && form.Items != nil {
			child.forms = append(child.forms, p.formsOf(form.Items)...)
		} else {
			child.forms = append(child.forms, p.formsOf(cmp.Or(form.Properties[key], form.Named))...)
		}
	}
	switch written := p.written.(type) {
	case map[string]any:
		child.written = written[key]
	case []any:
		if err == nil && int(index) < len(written) {
			child.written = written[index]
		}
	}
	return child
}

func (p keyPlace) keys() []string {
	keys := namesIn(p.written)
	if list, ok := p.written.([]any); ok {
		for i := range list {
			keys = append(keys, strconv.Itoa(i))
		}
		return keys
	}
	for _, form := range p.forms {
		keys = slices.AppendSeq(keys, maps.Keys(form.Properties))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// separator returns what most likely follows the key: a dot if it holds more keys, and else an equals sign.
func (p keyPlace) separator() string {
	written := p.written
	if list, ok := written.([]any); ok && len(list) > 0 {
		written = list[0]
	}
	if _, ok := written.(map[string]any); ok || len(p.forms) == 1 && len(p.forms[0].Properties) > 0 {
		return "."
	}
	return "="
}

func (p keyPlace) values() (values []string) {
	for _, form := range p.forms {
		values = append(values, form.Enum...)
		if form.Type == "boolean" {
			values = append(values, "true", "false")
		}
	}
	return values
}
