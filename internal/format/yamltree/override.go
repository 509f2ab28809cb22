package yamltree

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

var indexBrackets = strings.NewReplacer("[", ".", "]", "")

// Override applies PATH=VALUE to the mapping n, creating what the path lacks.
// What it adds has the flag as its place.
func (n *Node) Override(assignment string, report Report) {
	at := Place{File: fmt.Sprintf("--set %.80s", assignment)}
	path, text, ok := strings.Cut(assignment, "=")
	keys := strings.Split(indexBrackets.Replace(strings.TrimSpace(path)), ".")
	if !ok || slices.Contains(keys, "") || len(keys) > MaxDepth {
		report(at, "", "this is not PATH=VALUE; write it like seed=7 or particles.0.count=100")
		return
	}
	p := parser{name: at.File, report: report}
	value := p.parse(strings.TrimSpace(text))
	if value == nil {
		return
	}
	for len(keys) > 0 {
		if n.Kind != List && n.Kind != Mapping {
			*n = Node{Kind: Mapping, Key: n.Key, KeyAt: n.KeyAt, Parent: n.Parent, At: at}
			if _, err := strconv.Atoi(keys[0]); err == nil && n.Key != "materials" {
				n.Kind = List
			}
		}
		child, used := n.longestMatch(keys)
		if child == nil {
			if n.Kind == List && keys[0] != strconv.Itoa(len(n.Children)) {
				report(at, n.Path(), n.indexAdvice(keys[0]))
				return
			}
			child = &Node{At: at}
			n.adopt(keys[0], at, child)
		}
		n, keys = child, keys[used:]
	}
	n.Kind = value.Kind
	n.Text = value.Text
	n.At = at
	n.KeyAt = at
	n.Children = value.Children
	for _, child := range n.Children {
		child.Parent = n
	}
}

// longestMatch returns the child that the most leading keys name, since a name may hold dots.
func (n *Node) longestMatch(keys []string) (child *Node, used int) {
	for used = len(keys); used > 0; used-- {
		child = n.Child(strings.Join(keys[:used], "."))
		if child != nil {
			return child, used
		}
	}
	return nil, 1
}

func (n *Node) indexAdvice(key string) string {
	if len(n.Children) == 0 {
		return fmt.Sprintf("the list has no entry %.40q; use 0 to add the first", key)
	}
	return fmt.Sprintf("the list has no entry %.40q; count from 0 to %d, or use %d to add one", key, len(n.Children)-1, len(n.Children))
}
