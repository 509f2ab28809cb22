package yamltree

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
	return Edit(text, strings.FieldsFunc(path, func(r rune) bool { return r == '.' }), node)
}

func TestEditChangesOnlyItsValue(t *testing.T) {
	for _, c := range []struct{ text, path, value, want string }{
		{"# é\na:   1  # one\nb: 2\n", "a", "5", "# é\na:   5  # one\nb: 2\n"},
		{"a: {é: 'it''s', b: [1, 2]} # c\n", "a.b.1", "1/60", "a: {é: 'it''s', b: [1, 1/60]} # c\n"},
		{"a: {b: 1}\n", "a.c", `"#f80"`, "a: {b: 1, c: \"#f80\"}\n"},
		{"a:\n  b: 1 # one\n\n# next\nc: 2\n", "a.d.e", "3", "a:\n  b: 1 # one\n  d:\n    e: 3\n\n# next\nc: 2\n"},
		{"a: 1", "l.0", "{x: 1}", "a: 1\n\nl:\n  - {x: 1}"},
		{"l:\n- 1\n# two\n- x: 2\n  y: 3\n", "l.2", "4", "l:\n- 1\n# two\n- x: 2\n  y: 3\n- 4\n"},
		{"l:\n- 1\n# two\n- x: 2\n  y: 3\n", "l.1.x", "", "l:\n- 1\n# two\n- y: 3\n"},
		{"l:\n- 1\n# two\n- 2\n", "l.0", "", "l:\n# two\n- 2\n"},
		{"a: 1\nl:\n  - 1\n", "l.0", "", "a: 1\n"},
		{"a: 1\nl: # why\n  # first\n  - {c: \"#f00\"} # red\n", "l.0", "", "a: 1\nl: [] # why\n  # first\n  # red\n"},
		{"e:\n  speed: 3 # fast\n  rate: 1\n", "e.speed", "", "e:\n  # fast\n  rate: 1\n"},
		{"l:\n  - speed: 3 # fast\n    rate: 1\n", "l.0.speed", "", "l:\n  - # fast\n    rate: 1\n"},
		{"l: [] # none\n", "l.0", "{x: 1}", "l: # none\n  - {x: 1}\n"},
		{"v: [\n  1, # x\n  2 # y\n]\n", "v", "[1, 5]", "v: [\n  1, # x\n  5 # y\n]\n"},
		{"v: [\n  1, # x\n  2 # y\n]\n", "v", "[1, 2, 0]", "v: [\n  1, # x\n  2, # y\n  0\n]\n"},
		{"v:\n  - 1 # x\n  - 2 # y\n", "v", "[3, 2]", "v:\n  - 3 # x\n  - 2 # y\n"},
		{"v: [1,  2, 3]\n", "v", "[1, 2]", "v: [1,  2]\n"},
		{"v: [1, # x\n  2]\n", "v", "7", "# x\nv: 7\n"},
		{"s:\n  circle: # peg\n    r:  1\n", "s", "{sphere: {r: 1}}", "s:\n  sphere: # peg\n    r:  1\n"},
		{"a: &b {v: [1, 2]}\nc: *b\n", "", "{a: {v: [1, 2, 0]}, c: {v: [1, 2, 0]}}", "a: &b {v: [1, 2, 0]}\nc: *b\n"},
		{"a: | # note\n  one\n  two\nb: 1\n", "a", `"one\nmore\ntwo"`, "a: | # note\n  one\n  more\n  two\nb: 1\n"},
		{"a: >\n  one two\n  three\nb: 1\n", "a", "one 2 three", "a: >\n  one 2\n  three\nb: 1\n"},
		{"a: one\n  two\nb: 1\n", "a", `"one: two"`, "a: \"one: two\"\nb: 1\n"},
		{"a: 1\n", "m.x", "{k: 1, r: 2}", "a: 1\n\nm:\n  x:\n    k: 1\n    r: 2\n"},
		{"m:\n  x: {k: 1}\n", "m.y", "{k: 2}", "m:\n  x: {k: 1}\n  y:\n    k: 2\n"},
		{"", "g", "[0, 1]", "g: [0, 1]\n"},
		{"# mine", "l.0", "{x: 1}", "# mine\nl:\n  - {x: 1}\n"},
		{"a:\u00a01\n\t# tab\nb:\u00a02\n", "b", "3", "a:\u00a01\n\t# tab\nb:\u00a03\n"},
		{"{\n\t\"a\": \"x\\/\\ud83d\\udd25\", \"b\": 1,\n\t\"c\": 2\n}", "b", "5", "{\n\t\"a\": \"x\\/\\ud83d\\udd25\", \"b\": 5,\n\t\"c\": 2\n}"},
		{"{\n\t\"a\": 1\n}", "b", "5", "{\n\t\"a\": 1,\n\t\"b\": 5\n}"},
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
	values := []string{"7", "[1, -2]", `{k: "a: b", "null": "#1"}`, `"two\nlines"`, "[]", `"- x"`, `""`, "[1, 2, [3]]", "{r: 2, k: [1]}", "[{a: 1}]"}
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 600 {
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
			if err != nil || !equal(ParseQuietly(after), root.with(path, value)) {
				t.Fatalf("%v at %v of\n%s\ngave %v\n%s", value, path, text, err, after)
			}
			if round%4 == 0 && !json.Valid([]byte(after)) || round%4 != 0 && strings.Count(after, "# ") != strings.Count(yamlText, "# ") {
				t.Fatalf("an edit at %v spoilt the rest of\n%s", path, after)
			}
			text = after
		}
	}
}

func TestAKeyWithoutItsColonIsBlamedOnItsOwnLine(t *testing.T) {
	for text, want := range map[string]int{
		"m:\n  a:\n    radius 0.1\n    color: red\n":              3,
		"m:\n  a:\n    color: red\n    radius 0.1\n    mass: 1\n": 4,
		"m:\n  a:\n    color: red\n    radius 0.1\n\n# c\nb: 1\n": 4,
		"p:\n  - material: a\n    count:10\n    at: [0, 0]\n":     3,
		"p:\n  - count:10 # ten\n\n    material: a\n":             2,
		"duration 5\nseed: 1\n":                                   1,
		"seed: 1\nduration=5\n":                                   2,
		"title: a\ndescription: b: c\n":                           2,
		"description: one\n  two three\nseed: 1\n  duration: 5\n": 4,
	} {
		var got Place
		var said string
		Parse("", []byte(text), func(at Place, _, problem string) { got, said = at, problem })
		if got.Line != want {
			t.Errorf("%q: line %d, want %d: %s", text, got.Line, want, said)
		}
	}
}
