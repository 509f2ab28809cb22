package yamltree

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

var (
	errUneditable = errors.New("this part of the text cannot be changed from here; edit the text itself")
	errSyntax     = errors.New("the text has a syntax error; correct that first")
)

const (
	// maxEntryChanges is the most entries that a collection gains or loses one by one. Past it, the collection is written anew.
	maxEntryChanges = 16
	maxPasses       = 100
)

// Edit returns text with the value at path replaced or added, or removed if value is nil.
// The index just past a list's end adds an entry, and an empty path means the whole document.
//
// Only the characters of what differs are changed, and no comment is ever deleted. A value
// that comes from an alias or a merge key is written out first, so that only its own place changes.
func Edit(text string, path []string, value *Node) (string, error) {
	if len(path) > MaxDepth || len(path) == 0 && (value == nil || value.Kind != Mapping) {
		return "", errUneditable
	}
	text = Decode([]byte(text))
	// A pass changes the entries of a collection at most once, since two such changes could both claim one comma.
	for range maxPasses {
		e, err := newEditor(text)
		if err == nil {
			err = e.plan(path, value)
		}
		if err != nil {
			return "", err
		}
		text = e.apply()
		if ParseQuietly(text) == nil { // An anchor that is in use may have been removed.
			return "", errUneditable
		}
		if !e.unfinished {
			return text, nil
		}
	}
	return "", errUneditable
}

// ParseQuietly is Parse for a caller that has no use for the faults.
func ParseQuietly(text string) *Node {
	return Parse("", []byte(text), func(Place, string, string) {})
}

// An editor plans one pass of changes to a document, as splices of its text.
type editor struct {
	source
	original string     // the text before cleanText, which the splices are applied to
	top      *yaml.Node // the document as written
	root     *Node      // the same, with aliases expanded
	json     bool
	splices  []splice
	// aliased holds the changes to values that come from an anchor. They wait until
	// nothing else changes, since a change at the anchor may make them needless.
	aliased    []func()
	unfinished bool
}

func newEditor(original string) (*editor, error) {
	text := cleanText([]byte(original))
	e := &editor{source: newSource(text), original: original, root: ParseQuietly(text), json: jsonPattern.MatchString(text)}
	if e.root != nil && e.root.Kind == Empty {
		return e, nil
	}
	var document yaml.Node
	if e.root == nil || e.root.Kind != Mapping || yaml.Unmarshal([]byte(text), &document) != nil || len(document.Content) == 0 {
		return nil, errSyntax
	}
	e.top = document.Content[0]
	return e, nil
}

func (e *editor) plan(path []string, value *Node) error {
	switch {
	case e.top == nil:
		e.begin(e.root.with(path, value))
	case len(path) == 0:
		e.matchMapping(e.top, e.root, value)
	default:
		if err := e.follow(e.top, e.root, path, value); err != nil {
			return err
		}
	}
	if len(e.aliased) > 0 {
		e.unfinished = true
	}
	if len(e.splices) == 0 {
		for _, change := range e.aliased {
			change()
		}
	}
	return nil
}

// follow goes along path from the collection y, whose expanded value is n.
func (e *editor) follow(y *yaml.Node, n *Node, path []string, value *Node) error {
	at, child := entryOf(y, path[0]), n.Child(path[0])
	removes := value == nil && len(path) == 1
	switch {
	case at < 0 && value == nil && child == nil:
	case at < 0 && removes:
		return errors.New("this value is merged in with <<; change it, or remove it at its anchor")
	case at < 0 && n.Kind == List && path[0] != strconv.Itoa(len(n.Children)):
		return errors.New(n.indexAdvice(path[0]))
	case at < 0:
		if wanted := child.with(path[1:], value); !equal(child, wanted) {
			e.insert(y, n, path[0], wanted)
		}
	case removes:
		e.remove(y, at)
	default:
		return e.followEntry(y, at, child, path[1:], value)
	}
	return nil
}

// followEntry goes along path from y.Content[at], whose expanded value is n.
func (e *editor) followEntry(y *yaml.Node, at int, n *Node, path []string, value *Node) error {
	inner := y.Content[at]
	emptied := value == nil && len(path) == 1 && len(n.Children) == 1 && n.Child(path[0]) != nil
	switch {
	case emptied && y == e.top && len(e.root.Children) > 1 && !e.hasComments(y, at):
		e.remove(y, at) // The last collider takes its heading along.
	case len(path) > 0 && hasEntries(inner) && !emptied:
		return e.follow(inner, n, path, value)
	default:
		e.match(y, at, n, n.with(path, value))
	}
	return nil
}

// match changes y.Content[at], whose expanded value is n, to wanted.
func (e *editor) match(y *yaml.Node, at int, n, wanted *Node) {
	inner := y.Content[at]
	alike := hasEntries(inner) && n.Kind == wanted.Kind && len(wanted.Children) > 0
	switch {
	case equal(n, wanted):
	case inner.Kind == yaml.AliasNode:
		e.aliased = append(e.aliased, func() { e.replace(y, at, n, wanted) })
	case alike && n.Kind == List && max(len(n.Children), len(wanted.Children))-min(len(n.Children), len(wanted.Children)) <= maxEntryChanges:
		e.matchList(inner, n, wanted)
	case alike && n.Kind == Mapping && canMatchKeys(inner, n, wanted):
		e.matchMapping(inner, n, wanted)
	default:
		e.replace(y, at, n, wanted)
	}
}

func (e *editor) matchList(y *yaml.Node, n, wanted *Node) {
	have, want := n.Children, wanted.Children
	switch {
	case len(have) < len(want):
		e.insert(y, n, "", want[len(have)])
		e.unfinished = true
	case len(have) > len(want):
		e.remove(y, surplusEntry(have, want))
		e.unfinished = true
	default:
		for i := range have {
			e.match(y, i, have[i], want[i])
		}
	}
}

// surplusEntry returns the index of the entry that a shorter list has dropped, or else that of the last.
func surplusEntry(have, want []*Node) int {
	for i := range want {
		if !equal(have[i], want[i]) && equal(have[i+1], want[i]) {
			return i
		}
	}
	return len(have) - 1
}

func (e *editor) matchMapping(y *yaml.Node, n, wanted *Node) {
	gone, added := keysNotIn(n, wanted), keysNotIn(wanted, n)
	switch {
	case len(gone) > 0 && len(added) > 0 && entryOf(y, gone[0].Key) >= 0:
		key := y.Content[entryOf(y, gone[0].Key)-1]
		e.splice(e.body(key), e.end(key), keyText(added[0].Key, e.json))
	case len(added) > 0:
		e.insert(y, n, added[0].Key, added[0])
	case len(gone) > 0 && entryOf(y, gone[0].Key) >= 0:
		e.remove(y, entryOf(y, gone[0].Key))
	}
	if len(gone)+len(added) > 0 {
		e.unfinished = true
		return
	}
	for _, child := range wanted.Children {
		if at := entryOf(y, child.Key); at >= 0 {
			e.match(y, at, n.Child(child.Key), child)
		} else if !equal(n.Child(child.Key), child) {
			e.aliased = append(e.aliased, func() { e.insert(y, n, child.Key, child) })
		}
	}
}

// canMatchKeys reports whether a mapping can get the wanted keys one by one. It cannot lose one that is merged in.
func canMatchKeys(y *yaml.Node, n, wanted *Node) bool {
	gone := keysNotIn(n, wanted)
	merged := slices.ContainsFunc(gone, func(child *Node) bool { return entryOf(y, child.Key) < 0 })
	return !merged && len(gone)+len(keysNotIn(wanted, n)) <= maxEntryChanges
}

// keysNotIn returns the children of a mapping whose keys another lacks.
func keysNotIn(n, other *Node) []*Node {
	return slices.DeleteFunc(slices.Clone(n.Children), func(child *Node) bool { return other.Child(child.Key) != nil })
}

// equal compares values. The order of a mapping's keys does not count, nor the line break that ends a block of text.
func equal(a, b *Node) bool {
	if a == nil || b == nil || a.Kind != b.Kind || len(a.Children) != len(b.Children) {
		return false
	}
	switch a.Kind {
	case Scalar:
		return strings.TrimRight(a.Text, "\n") == strings.TrimRight(b.Text, "\n")
	case List:
		return slices.EqualFunc(a.Children, b.Children, equal)
	}
	return !slices.ContainsFunc(a.Children, func(child *Node) bool { return !equal(child, b.Child(child.Key)) })
}

func hasEntries(y *yaml.Node) bool {
	return (y.Kind == yaml.MappingNode || y.Kind == yaml.SequenceNode) && len(y.Content) > 0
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
