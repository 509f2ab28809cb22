package scene

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"go.yaml.in/yaml/v4"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/format/yamltree"
	"github.com/mote-engine/mote/scene/internal/keys"
)

// validator returns a function that checks YAML against a schema.
func validator(t *testing.T, source []byte) func(text string) error {
	t.Helper()
	var schema jsonschema.Schema
	if err := json.Unmarshal(source, &schema); err != nil {
		t.Fatal(err)
	}
	resolved, err := schema.Resolve(&jsonschema.ResolveOptions{ValidateDefaults: true})
	if err != nil {
		t.Fatal(err)
	}
	return func(text string) error {
		var value any
		if err := yaml.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		return resolved.Validate(value)
	}
}

func TestSchemaAcceptsBuiltins(t *testing.T) {
	validate := validator(t, Schema())
	for _, name := range Builtins() {
		data, _ := Builtin(name)
		if err := validate(string(data)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestSchemaAndParserRefuseAlike(t *testing.T) {
	validate := validator(t, Schema())
	for _, text := range []string{
		"gravty: [0, 1]", "gravity: [1]", "gravity: 1", "step: 0", "seed: 1.5", "integrator: fast", "title:",
		"bounds: {min: [0, 0]}", "bounds: {min: [0, 0], max: [1, 1], edge: [wall, glue]}",
		"materials: [a]", "materials: {a: {radius: {min: 1}}}", "materials: {a: {radius: 1, color: []}}",
		"materials: {a: {radius: 1, mass: 1, density: 1}}",
		"colliders: [{name: a}]", "colliders: [{circle: {radius: 1}, plane: {normal: [0, 1]}}]",
		ball + "particles: [{material: a}]", ball + "particles: [{material: a, at: [0, 0], velocity: [0, 0], speed: 1}]",
	} {
		if validate(text) == nil || complaints(text) == nil {
			t.Errorf("%q: the schema says %v, and the parser %v", text, validate(text), complaints(text))
		}
	}
}

func TestEveryKeyIsDescribed(t *testing.T) {
	if strings.Contains(string(Schema()), `"description": ""`) {
		t.Error("a key has no description; give its field a comment, and run go generate ./scene")
	}
}

// Trigger has the conventions that a struct of scene keys may use, beyond those of today's.
type Trigger struct {
	Then    []Trigger           `key:"then,oneOrList"`
	Else    *Trigger            `key:"else"`
	Radii   [2]float64          `key:"radii,positive"`
	Targets []mote.MaterialName `key:"targets,oneOrList"`
	Path    []mote.Vec          `key:"path,oneOrList"`
	Hidden  int
}

func TestTagsAloneDefineKeys(t *testing.T) {
	const text = "{then: {else: {then: [{radii: [1, 2]}]}}, targets: a, path: [3, 4]}"
	d := decoder{faults: &faults{}, dims: 2, materials: names{list: []string{"a"}, nodes: map[string]*yamltree.Node{"a": {}}}}
	var got Trigger
	d.value(yamltree.Parse("s", []byte(text), d.report), reflect.ValueOf(&got).Elem(), keys.Options{})
	same(t, d.err(), nil)
	same(t, got, Trigger{
		Then:    []Trigger{{Else: &Trigger{Then: []Trigger{{Radii: [2]float64{1, 2}}}}}},
		Targets: []mote.MaterialName{"a"}, Path: []mote.Vec{{X: 3, Y: 4}},
	})
	validate := validator(t, keys.Schema(reflect.TypeFor[Trigger]()))
	same(t, validate(text), nil)
	if validate("then: {else: {hidden: 1}}") == nil {
		t.Error("the schema takes an untagged field for a key")
	}
}
