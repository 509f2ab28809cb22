package scene

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mote-engine/mote"
)

// complaints returns the lines of error that loading and building a scene gives.
func complaints(text string, overrides ...string) []string {
	s, err := Parse("s", []byte(text), fstest.MapFS{}, overrides...)
	if err == nil {
		_, err = s.Build()
	}
	if err == nil {
		return nil
	}
	return strings.Split(err.Error(), "\n")
}

// expectLines checks that there is one line for each pattern, in which … stands for any text.
func expectLines(t *testing.T, lines []string, patterns ...string) {
	t.Helper()
	matches := len(lines) == len(patterns)
	for i := 0; matches && i < len(lines); i++ {
		start, later, _ := strings.Cut(patterns[i], "…")
		rest, ok := strings.CutPrefix(lines[i], start)
		matches = ok && strings.Contains(rest, later)
	}
	if !matches {
		t.Errorf("got:\n%.2000s\nwant:\n%s", strings.Join(lines, "\n"), strings.Join(patterns, "\n"))
	}
}

const (
	ball    = "materials: {a: {radius: 1}}\n"
	filling = "particles: [{material: a, count: 3, in: {circle: {radius: 9}}}]\n"
)

// Each of these has one fault, and must give one error: none may cascade.
var faultyScenes = map[string]string{
	"":                          "s:1:1: the scene is empty",
	"```yaml\nseed: 1\n```":     "s:1:1: this line is a Markdown fence",
	"// mine\nseed: 1":          "s:2:5: …comments start with #",
	"- a":                       "s:1:1: is a list",
	"\x89PNG\x00\x01":           "s:1:1: this is not text",
	"seed: 1\n---\nseed: 2":     "s:2:1: a second document",
	"view:\n\tzoom: 2":          "s:2:1: this line is indented with a tab",
	"gravity: [0, 1\nseed: 2":   "s:2:5: not valid YAML…from line 1 on",
	"seed: !env SEED":           "s:1:7: the tag",
	"view: &v {zoom: *v}":       "s:1:17: this alias holds itself",
	"view: {<<: 3}":             "s:1:7: << merges mappings only",
	"version: 2\nwormholes: 3":  "s:1:10: version: …version 2",
	"gravty: [0, 1]":            `s:1:1: gravty: unknown key; did you mean "gravity"?`,
	"dt: 0.1":                   `s:1:1: dt: unknown key; did you mean "step"?`,
	"seed: 1\nseed: 2":          "s:2:1: seed: duplicate key, first given on line 1",
	"seed:":                     "s:1:1: seed: has no value",
	"seed: 1.5":                 "s:1:7: seed: 1.5 is not a whole number",
	"seed: 1e30":                "s:1:7: seed: 1e+30 is too large",
	"step: 0":                   "s:1:7: step: 0 is not positive",
	"step: .nan":                "s:1:7: step: .nan is not a finite number",
	"step: [1]":                 "s:1:7: step: is a list; give a number",
	"duration: -1":              "s:1:11: duration: -1 is not",
	"duration: 1e300":           "s:1:11: duration: …steps",
	"capacity: 1e9":             "s:1:11: capacity: …out of range",
	"integrator: RK4":           `s:1:13: integrator: …did you mean "rk4"?`,
	"gravity: [0, 1, 0]":        "s:1:10: gravity: has 3 numbers in a scene of 2 dimensions",
	"view: {zoom: 1e9}":         "s:1:14: view.zoom: …out of range",
	"vars: {a: b, b: a}":        "s:1:17: vars.b: vars form a cycle, a uses b uses a",
	"vars: {pi: 3}":             "s:1:8: vars.pi: pi has a meaning",
	"vars: {a: 1/0}\nstep: a":   "s:1:11: vars.a: …divides by zero",
	"vras: {a: 1}\nstep: a":     "s:1:1: vras: unknown key",
	"vars: {gap: 1}\nstep: gpa": `s:2:7: step: …did you mean "gap"?`,

	"dimensions: 4\ngravity: [0, 0, 0, 1]":                "s:1:13: dimensions: 4 is not possible",
	"dimension: 3\ngravity: [0, 0, 1]":                    "s:1:1: dimension: unknown key",
	"bounds: {min: [1, x], max: [-1, -1]}":                "s:1:19: bounds.min.1: ",
	"bounds:\n  min: [0, 0]":                              "s:1:1: bounds: the key max is missing",
	"bounds: {min: [0, 0], max: [1, -1]}":                 "s:1:28: bounds.max: ",
	"colliders: [{wall: 1}]":                              "s:1:14: colliders.0.wall: unknown key; use …segment",
	"colliders: [{name: a}]":                              "s:1:13: colliders.0: a key is missing; add one of segment",
	"colliders: [{cirle: {radius: 1}}]":                   `s:1:14: colliders.0.cirle: …"circle"`,
	"colliders: [{circle: {radius:1}}]":                   "s:1:23: colliders.0.circle.radius: …space after the colon",
	"colliders: [&c {circle: {radius: -1}}, *c]":          "s:1:34: colliders.0.circle.radius: -1",
	"colliders: [{polygon: [[0, 0], [1, 1e20], [1, 0]]}]": "s:1:32: colliders.0.polygon.1: ",
	"forces: [{force: [0, 1], drag: {}}]":                 "s:1:26: forces.0.drag: cannot be given together with force",

	"materails: {a: {radius: 1}}\n" + filling:                       `s:1:1: materails: …"materials"`,
	"materials: {a: {radus: 1}}\n" + filling:                        `s:1:17: materials.a.radus: …"radius"`,
	"materials: {a: {radius: -1}}\n" + filling:                      "s:1:25: materials.a.radius: -1 is negative",
	"materials: {a: {mass: 1}}\n" + filling:                         "s:1:16: materials.a.radius: a ball needs a radius",
	"materials: {a: {kind: sprak}}\n" + filling:                     `s:1:23: materials.a.kind: …"spark"`,
	"materials: {a: 1}\n" + filling:                                 `s:1:16: materials.a: is "1"; give a mapping`,
	"materials: {a: {radius: 1, mass: {min: 0, max: 1}}}":           "s:1:34: materials.a.mass: 0 is not positive",
	"materials: {a: {radius: 1, color: #f80}}\nseed: 1":             `s:1:35: …quotes: "#f80"`,
	"materials:\n  a:\n    radius: 1\n    color: #f80":              `s:4:5: materials.a.color: …quotes: "#f80"`,
	"materials: {a: {radius: 1, color: rgb(1, 2, 3)}}":              "s:1:35: …quotes",
	"materials: {a: {radius: 1, color: [255, 128, 100]}}":           "s:1:35: materials.a.color: is a list of numbers",
	"materials: {a: {radius: 1, color: tomatoe}}":                   `s:1:35: materials.a.color: …"tomato"`,
	"materials: {\"a\\e[2J\": {radius: 1}}":                         "s:1:13: materials.a…control characters",
	ball + "particles: [{material: A, at: [0, 0]}]":                 `s:2:24: particles.0.material: …did you mean "a"?`,
	ball + "particles: [{material: a, file: ''}]":                   "s:2:33: particles.0.file: is empty",
	ball + "particles: [{material: a, file: p.csv}]":                "s:2:33: particles.0.file: …p.csv",
	ball + "particles: [{material: a, count: 2, in: {}}]":           "s:2:41: particles.0.in: a key is missing",
	ball + strings.Replace(filling, "3", "1e12", 1):                 "s:2:34: particles.0.count: …capacity",
	ball + strings.Replace(filling, "3", "300", 1):                  "s:2:34: particles.0.count: …lattice",
	ball + strings.Replace(filling, "count", "cuont", 1):            "s:2:27: particles.0.cuont: ",
	"title: " + strings.Repeat("[", 100) + strings.Repeat("]", 100): "s:1:…nested more than 64 deep",
}

func TestOneFaultGivesOneError(t *testing.T) {
	for text, want := range faultyScenes {
		expectLines(t, complaints(text), want)
	}
}

func TestAllFaultsComeAtOnceInOrder(t *testing.T) {
	expectLines(t, complaints(`particles:
  - {material: a, count: 1e12, in: {circle: {radius: 9}}}
materials:
  a: {radius: -1, colour: red, restitution: 2}
gravity: [0, 0, 1]
bounds: {min: [0, 0], max: [9, 9], restitution: 7}
colliders: [circle: {radius: 0}]`),
		"s:2:26: particles.0.count", "s:4:15: materials.a.radius", "s:4:19: materials.a.colour", "s:4:45: materials.a.restitution",
		"s:5:10: gravity", "s:6:49: bounds.restitution", "s:7:30: colliders.0.circle.radius")
}

func TestOverridesTakeTheBlame(t *testing.T) {
	for override, want := range map[string]string{
		"materials.a.radius=-1":  "materials.a.radius: -1 is negative",
		"materials.a.color=#f80": "materials.a.color: …quotes",
		"particles.0.cont=1":     `particles.0.cont: …"count"`,
		"particles.5.count=1":    "particles: the list has no entry",
		"gravity=[1,":            "not valid YAML",
		"seed=":                  "seed: has no value",
		"seed":                   "this is not PATH=VALUE",
	} {
		expectLines(t, complaints(ball+filling, override), "--set "+override+": "+want)
	}
}

func TestLimits(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	expectLines(t, complaints(bomb), "s:6:…aliases expand to more than")
	expectLines(t, complaints(strings.Repeat("#", maxFileSize+1)), "s: is larger than 16 MiB")

	chain := "vars:\n"
	for i := range maxVarDepth + 1 {
		chain += fmt.Sprintf("  v%d: v%d\n", i, i+1)
	}
	expectLines(t, complaints(chain+fmt.Sprintf("  v%d: 1", maxVarDepth+1)), "s:…shorten the chain")

	lines := complaints("colliders:\n" + strings.Repeat("- circle: {radius: x}\n", 3*maxErrors))
	expectLines(t, lines[maxErrors:], "s: there are more errors")
}

func TestScenesMadeInGoNameTheirKeys(t *testing.T) {
	_, err := (&Scene{Colliders: []mote.Collider{{Shape: mote.Circle{Radius: -1}}}}).Build()
	if fault, ok := errors.AsType[*Error](err); !ok || fault.Key != "colliders.0.circle.radius" || fault.Line != 0 {
		t.Errorf("got %v", err)
	}
}

func FuzzParse(f *testing.F) {
	for text := range faultyScenes {
		f.Add([]byte(text), "seed=1")
	}
	f.Add([]byte("unknown: 1"), "unknown.key=1")
	for _, name := range Builtins() {
		data, _ := Builtin(name)
		f.Add(data, "particles.0.speed={min: 1, max: 2*pi}")
	}
	f.Fuzz(func(t *testing.T, data []byte, override string) {
		s, err := Parse("s", data, fstest.MapFS{}, override, "capacity=300")
		if err == nil {
			_, err = s.Build()
		}
		if fault, ok := errors.AsType[*Error](err); err != nil && (!ok || fault.File == "" || fault.Problem == "") {
			t.Errorf("an error lacks its place or cause: %v", err)
		}
	})
}
