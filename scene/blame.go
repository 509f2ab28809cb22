package scene

import (
	"errors"
	"slices"
	"strings"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/format/yamltree"
)

// blame reports each error that the world found in the entry at that path, at its place in the file.
func (b *builder) blame(err error, entry ...string) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			b.blame(each, entry...)
		}
		return
	}
	if err == nil {
		return
	}
	fault, ok := errors.AsType[*mote.FieldError](err)
	if !ok {
		fault = &mote.FieldError{Problem: err.Error()}
	}
	path := slices.Concat(entry, strings.FieldsFunc(fault.Key, func(r rune) bool { return r == '.' }))
	if b.scene.source == nil {
		b.report(yamltree.Place{}, strings.Join(path, "."), fault.Problem)
		return
	}
	n, absent := nearest(b.scene.source, path)
	if b.isConsequence(n, fault.Key, len(absent) > 0) {
		return
	}
	key := strings.Join(append([]string{n.Path()}, absent...), ".")
	b.report(n.Place(), strings.Trim(key, "."), fault.Problem)
}

// nearest follows path as far as the file has it, and returns the keys that it lacks.
func nearest(n *yamltree.Node, path []string) (found *yamltree.Node, absent []string) {
	for i, key := range path {
		switch child := n.Child(key); {
		case n.Failed:
			return n, path[i:]
		case child != nil:
			n = child
		case n.Kind == yamltree.Mapping && key == "0": // one value, standing for a list of one
		case n.Kind == yamltree.Mapping:
			return n, path[i:]
		default: // a short form, such as one number for min and max
			return n, nil
		}
	}
	return n, nil
}

// isConsequence reports whether a fault at n, under key within its entry, may
// only follow from one that has been reported: it is about a value that could
// not be read, or about what an entry lacks while part of the scene is in doubt.
func (b *builder) isConsequence(n *yamltree.Node, key string, absent bool) bool {
	if len(b.errors) == 0 {
		return false
	}
	if n.Failed {
		return true
	}
	aboutWhole := absent || key == "" || key == "in"
	return aboutWhole && (n.Doubtful || b.degraded || key == "in" && !absent && n.Parent.Doubtful)
}
