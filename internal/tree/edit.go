package tree

import (
	"errors"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v4"
)

// An editor changes one value of a document by splicing its text, so that
// comments, spacing and every other value stay exactly as they were written.
type editor struct {
	source
	json bool
}

var errUneditable = errors.New("this part of the text cannot be changed from here; edit the text itself")

// Edit returns text with the value at path replaced or added, or removed if value is nil.
// The index just past a list's end adds an entry. A value that comes from an
// alias or a merge key is written out first, so that only its own place changes.
func Edit(text string, path []string, value *Node) (string, error) {
	text = cleanText([]byte(text))
	root, document := ParseQuietly(text), yaml.Node{}
	if root == nil || root.Kind != Mapping || yaml.Unmarshal([]byte(text), &document) != nil || len(document.Content) == 0 {
		return "", errors.New("the text has a syntax error; correct that first")
	}
	if len(path) == 0 || len(path) > MaxDepth {
		return "", errUneditable
	}
	e := editor{source: newSource(text), json: jsonPattern.MatchString(text)}
	edited, err := e.edit(document.Content[0], root, path, value)
	if err == nil && ParseQuietly(edited) == nil { // as when an anchor that is in use was removed
		err = errUneditable
	}
	return edited, err
}

// ParseQuietly is Parse for a caller that has no use for the faults.
func ParseQuietly(text string) *Node {
	return Parse("", []byte(text), func(Place, string, string) {})
}

// edit follows path from the collection y, whose expanded value is n.
func (e *editor) edit(y *yaml.Node, n *Node, path []string, value *Node) (string, error) {
	at, child := entryOf(y, path[0]), n.Child(path[0])
	switch {
	case at < 0 && value == nil && child == nil:
		return e.text, nil
	case at < 0 && value == nil && len(path) == 1:
		return "", errors.New("this value is merged in with <<; change it, or remove it at its anchor")
	case at < 0 && n.Kind == List && path[0] != strconv.Itoa(len(n.Children)):
		return "", errors.New(n.indexAdvice(path[0]))
	case at < 0:
		return e.insert(y, path[0], child.with(path[1:], value)), nil
	case value == nil && len(path) == 1:
		return e.remove(y, at), nil
	}
	inner := y.Content[at]
	isCollection := inner.Kind == yaml.MappingNode || inner.Kind == yaml.SequenceNode
	emptied := value == nil && len(path) == 2 && len(child.Children) == 1 && child.Child(path[1]) != nil
	switch {
	case len(path) > 1 && isCollection && !emptied:
		return e.edit(inner, child, path[1:], value)
	case emptied && n.Parent == nil && len(n.Children) > 1: // the last collider takes its heading along
		return e.remove(y, at), nil
	}
	return e.replace(y, at, child.with(path[1:], value)), nil
}

// entryOf returns the index in y.Content of the value under key, or -1.
func entryOf(y *yaml.Node, key string) int {
	if y.Kind == yaml.SequenceNode {
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(y.Content) {
			return i
		}
		return -1
	}
	for i := 0; i+1 < len(y.Content); i += 2 {
		if y.Content[i].Value == key {
			return i + 1
		}
	}
	return -1
}

// with returns a copy of n, which may be nil, with value at path.
func (n *Node) with(path []string, value *Node) *Node {
	if len(path) == 0 {
		return value
	}
	changed := &Node{Kind: Mapping}
	if n != nil && (n.Kind == List || n.Kind == Mapping) {
		changed.Kind, changed.Children = n.Kind, slices.Clone(n.Children)
	} else if path[0] == "0" {
		changed.Kind = List
	}
	old := changed.Child(path[0])
	at := slices.Index(changed.Children, old)
	if at >= 0 {
		changed.Children = slices.Delete(changed.Children, at, at+1)
	} else {
		at = len(changed.Children)
	}
	if inner := old.with(path[1:], value); inner != nil {
		keyed := *inner
		keyed.Key = path[0]
		changed.Children = slices.Insert(changed.Children, at, &keyed)
	}
	return changed
}

func (e *editor) splice(from, to int, with string) string { return e.text[:from] + with + e.text[to:] }

func (e *editor) replace(y *yaml.Node, at int, value *Node) string {
	old, written := y.Content[at], value.flow(e.json)
	if old.Anchor != "" {
		written = "&" + old.Anchor + " " + written
	}
	from, to := e.start(old), e.end(old)
	if y.Kind == yaml.MappingNode && (isBlock(old) || from == to) {
		colon := e.skipSpace(e.end(y.Content[at-1]))
		return e.splice(colon, max(to, min(colon+1, len(e.text))), ": "+written)
	}
	return e.splice(from, to, written)
}

func (e *editor) insert(y *yaml.Node, key string, value *Node) string {
	entry := value.flow(e.json)
	if y.Kind == yaml.MappingNode {
		entry = keyText(key, e.json) + ": " + entry
	}
	switch {
	case len(y.Content) == 0:
		return e.splice(e.end(y)-1, e.end(y)-1, entry)
	case !isBlock(y):
		last, gap := len(y.Content)-1, " "
		if first := e.entryStart(y, last); e.beginsLine(first) {
			gap = "\n" + e.indent(first)
		}
		end := e.end(y.Content[last])
		return e.splice(end, end, ","+gap+entry)
	}
	indent := e.indent(e.entryStart(y, len(y.Content)-1))
	switch {
	case y.Kind == yaml.SequenceNode:
		entry = "- " + entry
	case indent == "" && value.Kind == List && len(value.Children) == 1 && value.Children[0].Kind == Mapping:
		entry = "\n" + keyText(key, false) + ":\n  - " + value.Children[0].flow(false)
	}
	end := e.lineEnd(e.end(y))
	return e.splice(end, end, "\n"+indent+entry)
}

func (e *editor) remove(y *yaml.Node, at int) string {
	stride := 1
	if y.Kind == yaml.MappingNode {
		stride = 2
	}
	from, to := e.entryStart(y, at), e.end(y.Content[at])
	switch {
	case isBlock(y) && e.beginsLine(from):
		return e.splice(e.lineStart(from), min(e.lineEnd(to)+1, len(e.text)), "")
	case at+stride < len(y.Content):
		to = e.entryStart(y, at+stride)
	case at >= stride:
		from = e.end(y.Content[at-stride])
	}
	return e.splice(from, to, "")
}
