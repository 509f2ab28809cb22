package tree

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func edited(text, path, value string) (string, error) {
	var node *Node
	if value != "" {
		node = ParseQuietly(value)
	}
	return Edit(text, strings.Split(path, "."), node)
}

func TestEditChangesOnlyItsValue(t *testing.T) {
	for _, c := range []struct{ text, path, value, want string }{
		{"# é\na:   1  # one\nb: 2\n", "a", "5", "# é\na:   5  # one\nb: 2\n"},
		{"a: {é: 'it''s', b: [1, 2]} # c\n", "a.b.1", "1/60", "a: {é: 'it''s', b: [1, 1/60]} # c\n"},
		{"a: {b: 1}\n", "a.c", `"#f80"`, "a: {b: 1, c: \"#f80\"}\n"},
		{"a:\n  b: 1 # one\n\n# next\nc: 2\n", "a.d.e", "3", "a:\n  b: 1 # one\n  d: {e: 3}\n\n# next\nc: 2\n"},
		{"a: 1", "l.0", "{x: 1}", "a: 1\n\nl:\n  - {x: 1}"},
		{"l:\n- 1\n# two\n- x: 2\n  y: 3\n", "l.2", "4", "l:\n- 1\n# two\n- x: 2\n  y: 3\n- 4\n"},
		{"l:\n- 1\n# two\n- x: 2\n  y: 3\n", "l.1.x", "", "l:\n- 1\n# two\n- y: 3\n"},
		{"l:\n- 1\n# two\n- 2\n", "l.0", "", "l:\n# two\n- 2\n"},
		{"a: 1\nl:\n  - 1\n", "l.0", "", "a: 1\n"},
		{"a: |\n  one\n  two\nb: 1\n", "a", "x", "a: x\nb: 1\n"},
		{"a:\nb: 1\n", "a", "2", "a: 2\nb: 1\n"},
		{"a: &p {x: 1, y: 2}\nb: *p\n", "b.x", "3", "a: &p {x: 1, y: 2}\nb: {x: 3, y: 2}\n"},
		{"a: &p {x: [1, 2]}\nb: {<<: *p}\n", "b.x.0", "3", "a: &p {x: [1, 2]}\nb: {<<: *p, x: [3, 2]}\n"},
		{"a: &p 1\nb: *p\n", "a", "2", "a: &p 2\nb: *p\n"},
		{"{\n  \"a\": 1\n}\n", "b", "{c: red}", "{\n  \"a\": 1,\n  \"b\": {\"c\": \"red\"}\n}\n"},
	} {
		if got, err := edited(c.text, c.path, c.value); got != c.want || err != nil {
			t.Errorf("%q with %s=%s:\n got %q, %v\nwant %q", c.text, c.path, c.value, got, err, c.want)
		}
	}
}

func TestEditRefuses(t *testing.T) {
	for _, c := range []struct{ text, path, value, want string }{
		{"a: [1", "a", "2", "syntax"},
		{"a: [1]", "a.5", "2", "no entry"},
		{"a: &p {x: 1}\nb: *p", "a", "", "cannot be changed"},
		{"a: &p {x: 1, y: 1}\nb: {<<: *p}", "b.x", "", "merged"},
	} {
		if _, err := edited(c.text, c.path, c.value); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q at %s: got %v, want %q", c.text, c.path, err, c.want)
		}
	}
}

// Random edits of the text must give the values that the same edits of the tree do.
func TestEditAgreesWithTheTree(t *testing.T) {
	const yamlText = "# top\nt: >\n  folded\n  text\nm:\n  a: {r: 1, c: \"#f00\"} # a\n  b:\n    r: -x/2\n    s: 'q'\n" +
		"l:\n  - p: [[1, 2], [3, 4]]\n    n: é\n  # between\n  - {k: [\n      1, # one\n      2,\n    ]}\nz: 1\n# bottom\n"
	values := []string{"7", "[1, -2]", `{k: "a: b", "null": "#1"}`, `"two\nlines"`, "[]", `"- x"`, `""`}
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		text := yamlText
		if round%4 == 0 {
			text = ParseQuietly(text).flow(true)
		}
		for range 6 {
			root := ParseQuietly(text)
			var path []string
			n := root
			for len(n.Children) > 0 && (path == nil || random.IntN(3) > 0) {
				n = n.Children[random.IntN(len(n.Children))]
				path = append(path, n.Key)
			}
			value := ParseQuietly(values[random.IntN(len(values))])
			switch choice := random.IntN(3); {
			case choice == 0 && len(n.Parent.Children) > 1:
				value = nil
			case choice == 1 && n.Kind == List:
				path = append(path, strconv.Itoa(len(n.Children)))
			case choice == 1:
				path = slices.Concat(path, []string{"new"})
			}
			after, err := Edit(text, path, value)
			if err != nil || ParseQuietly(after).flow(true) != root.with(path, value).flow(true) {
				t.Fatalf("%v at %v of\n%s\ngave %v\n%s", value, path, text, err, after)
			}
			if round%4 == 0 && !json.Valid([]byte(after)) || round%4 != 0 && strings.Count(after, "# top")+strings.Count(after, "# bottom") != 2 {
				t.Fatalf("an edit at %v spoilt the rest of\n%s", path, after)
			}
			text = after
		}
	}
}
