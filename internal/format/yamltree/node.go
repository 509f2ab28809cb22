// Package yamltree reads YAML into plain values that know their place in the file.
// Aliases and merge keys are expanded, so that no value is shared.
package yamltree

import (
	"slices"
	"strconv"
	"strings"
)

// Kind is the shape of a value.
type Kind uint8

// The kinds of Node.
const (
	Empty Kind = iota
	Scalar
	List
	Mapping
)

// Place is where something was written. Line and Column count from 1, and are 0 outside a file.
type Place struct {
	File         string
	Line, Column int
}

// Report receives a fault, with the dotted path of its key if it has one.
type Report func(at Place, key, problem string)

// Node is one value.
type Node struct {
	Kind Kind
	// Text is a scalar as written. For an empty value, it is the colour that YAML took for a comment, if any.
	Text string
	// Key is its name in its parent, or its index in a list.
	Key       string
	At, KeyAt Place
	Parent    *Node
	Children  []*Node
	// Failed is set once the value is known to be unusable, so that nothing more is said about it.
	Failed bool
	// Doubtful is set if anything inside it has failed.
	Doubtful bool
}

// Child returns the value under key, or nil. A nil node has no children.
func (n *Node) Child(key string) *Node {
	if n == nil {
		return nil
	}
	if i, err := strconv.Atoi(key); err == nil && n.Kind == List && i >= 0 && i < len(n.Children) {
		return n.Children[i]
	}
	if i := slices.IndexFunc(n.Children, func(c *Node) bool { return c.Key == key }); i >= 0 {
		return n.Children[i]
	}
	return nil
}

// Path returns the keys from the root to n, joined by dots.
func (n *Node) Path() string {
	var keys []string
	for ; n.Parent != nil; n = n.Parent {
		keys = append(keys, n.Key)
	}
	slices.Reverse(keys)
	return strings.Join(keys, ".")
}

// Place returns where to point for a fault in n: at the value, or at its key if the value starts on a later line.
func (n *Node) Place() Place {
	if n.KeyAt.Line > 0 && (n.At.Line > n.KeyAt.Line || n.Kind == Empty) {
		return n.KeyAt
	}
	return n.At
}

// Fail marks n as Failed, and all that holds it as Doubtful.
func (n *Node) Fail() {
	n.Failed = true
	for ; n != nil; n = n.Parent {
		n.Doubtful = true
	}
}

func (n *Node) adopt(key string, keyAt Place, child *Node) {
	child.Key, child.KeyAt, child.Parent = key, keyAt, n
	n.Children = append(n.Children, child)
}
