package scene

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/mote-engine/mote/internal/format/yamltree"
	"github.com/mote-engine/mote/scene/internal/keys"
)

// A decoder fills Go values from a tree. It checks how things are written;
// whether the values make sense is for the world to say.
type decoder struct {
	*faults
	dims      int // 0 if the scene's are unusable
	vars      variables
	materials names
}

// names is the keys of a mapping that other values refer to.
type names struct {
	list   []string
	nodes  map[string]*yamltree.Node
	broken bool // the mapping is unusable, so any name may have been meant
}

func namesOf(n *yamltree.Node) names {
	found := names{nodes: map[string]*yamltree.Node{}, broken: n != nil && (n.Failed || n.Kind != yamltree.Mapping)}
	if n == nil || found.broken {
		return found
	}
	for _, child := range n.Children {
		if found.nodes[child.Key] == nil {
			found.list, found.nodes[child.Key] = append(found.list, child.Key), child
		}
	}
	return found
}

// scene decodes root into s. It reports false if the scene is in a format too new to say more about.
func (d *decoder) scene(root *yamltree.Node, s *Scene) bool {
	d.vars.names = namesOf(root.Child("vars"))
	if n := root.Child("version"); n != nil && d.value(n, reflect.ValueOf(&s.Version).Elem(), keys.Options{Positive: true}) && s.Version > formatVersion {
		return d.fail(n, "the scene is in version %d of the format, and this mote reads up to version %d; get a newer mote", s.Version, formatVersion)
	}
	fields := keys.Fields(reflect.TypeFor[Scene]())
	given := d.matchKeys(root, fields)
	// Other values are read in the light of these three, wherever they stand.
	d.vars.names = namesOf(root.Child("vars"))
	d.materials = namesOf(root.Child("materials"))
	d.dims = d.dimensions(root.Child("dimensions"))
	d.fill(root, reflect.ValueOf(s).Elem(), fields, given)
	return true
}

func (d *decoder) dimensions(n *yamltree.Node) int {
	dims := 2
	if n != nil && !d.value(n, reflect.ValueOf(&dims).Elem(), keys.Options{}) {
		return 0
	}
	if dims != 2 && dims != 3 {
		d.fail(n, "%d is not possible; use 2 or 3", dims)
		return 0
	}
	return dims
}

// fail reports a fault in n, and returns false.
func (d *decoder) fail(n *yamltree.Node, format string, args ...any) bool {
	d.report(n.Place(), n.Path(), fmt.Sprintf(format, args...))
	n.Fail()
	return false
}

// failKey reports a fault in the key that n stands under.
func (d *decoder) failKey(n *yamltree.Node, format string, args ...any) {
	d.report(n.KeyAt, n.Path(), fmt.Sprintf(format, args...))
	n.Fail()
}

// expect reports whether n is of that kind, and complains if not.
func (d *decoder) expect(n *yamltree.Node, kind yamltree.Kind, wanted string) bool {
	switch {
	case n.Kind == kind:
		return true
	case n.Kind == yamltree.Empty && n.Text != "":
		return d.fail(n, "has no value: %s", yamltree.QuoteColor(n.Text))
	case n.Kind == yamltree.Empty:
		return d.fail(n, "has no value; give %s, or remove it", wanted)
	case n.Kind == yamltree.Scalar:
		return d.fail(n, "is %.40q; give %s", n.Text, wanted)
	case n.Kind == yamltree.List:
		return d.fail(n, "is a list; give %s", wanted)
	}
	return d.fail(n, "is a mapping; give %s", wanted)
}

// value decodes n into v, and reports whether v is usable.
func (d *decoder) value(n *yamltree.Node, v reflect.Value, options keys.Options) bool {
	if n.Failed || d.overflow {
		return false
	}
	if v.Kind() == reflect.Pointer {
		target := reflect.New(v.Type().Elem())
		if !d.value(n, target.Elem(), options) {
			return false
		}
		v.Set(target)
		return true
	}
	if !d.byForm(n, v, options) {
		n.Fail()
		return false
	}
	return true
}

func (d *decoder) byForm(n *yamltree.Node, v reflect.Value, options keys.Options) bool {
	switch keys.FormOf(v.Type()) {
	case keys.Text:
		return d.text(n, v)
	case keys.Bool:
		return d.boolean(n, v)
	case keys.Number:
		return d.number(n, v, options)
	case keys.Whole:
		return d.whole(n, v, options)
	case keys.Enum:
		return d.enum(n, v)
	case keys.Material:
		return d.materialName(n, v)
	case keys.Color:
		return d.color(n, v)
	case keys.Vector:
		return d.vector(n, v, options)
	case keys.Range:
		return d.span(n, v, options)
	case keys.Paint:
		return d.paint(n, v)
	case keys.Shape:
		return d.shape(n, v)
	case keys.List:
		return d.list(n, v, options)
	case keys.Vars:
		return d.variables(n, v)
	default:
		return d.record(n, v, keys.Fields(v.Type()))
	}
}

// record decodes a mapping into a struct. It is usable if its required keys are.
func (d *decoder) record(n *yamltree.Node, v reflect.Value, fields []keys.Field) bool {
	if n.Kind != yamltree.Mapping {
		return d.expect(n, yamltree.Mapping, "a mapping with the keys "+either(keyNames(fields)))
	}
	return d.fill(n, v, fields, d.matchKeys(n, fields))
}

func keyNames(fields []keys.Field) []string {
	all := make([]string, len(fields))
	for i := range fields {
		all[i] = fields[i].Key
	}
	return all
}

// matchKeys returns the value given for each field, or nil, and complains of the keys left over.
func (d *decoder) matchKeys(n *yamltree.Node, fields []keys.Field) []*yamltree.Node {
	given := make([]*yamltree.Node, len(fields))
	find := func(key string) int { return slices.IndexFunc(fields, func(f keys.Field) bool { return f.Key == key }) }
	var unknown []*yamltree.Node
	for _, child := range n.Children {
		switch i := find(child.Key); {
		case child.Key == keys.SchemaKey && n.Path() == "":
		case i < 0:
			unknown = append(unknown, child)
		case given[i] != nil:
			d.duplicate(child, given[i])
		default:
			d.checkConflicts(child, &fields[i], fields, given)
			given[i] = child
		}
	}
	for _, child := range unknown {
		if d.overflow {
			break
		}
		d.failKey(child, "unknown key; %s", adviseKey(child, keyNames(fields)))
		// Filed under the key that was meant, it keeps that one from being missed as well.
		if i := find(closest(child.Key, keyNames(fields))); i >= 0 && given[i] == nil {
			child.Key, given[i] = fields[i].Key, child
		}
	}
	return given
}

func adviseKey(n *yamltree.Node, known []string) string {
	if key, value, joined := strings.Cut(n.Key, ":"); joined && n.Kind == yamltree.Empty && slices.Contains(known, key) {
		n.Key = key
		return fmt.Sprintf("put a space after the colon: %s: %.40s", key, value)
	}
	return advise(n.Key, known)
}

func (d *decoder) duplicate(n, first *yamltree.Node) {
	if line := first.KeyAt.Line; line > 0 {
		d.failKey(n, "duplicate key, first given on line %d; keep one", line)
	} else {
		d.failKey(n, "duplicate key; keep one")
	}
}

func (d *decoder) checkConflicts(n *yamltree.Node, field *keys.Field, fields []keys.Field, given []*yamltree.Node) {
	for i, other := range given {
		if other != nil && !other.Failed && field.Conflicts(&fields[i]) {
			d.failKey(n, "cannot be given together with %s; keep one", other.Key)
			return
		}
	}
}

func (d *decoder) fill(n *yamltree.Node, v reflect.Value, fields []keys.Field, given []*yamltree.Node) bool {
	usable := true
	for i, child := range given {
		if child != nil && !d.field(child, v.FieldByIndex(fields[i].Index), &fields[i]) && fields[i].Required {
			usable = false
		}
	}
	return d.checkRequired(n, fields, given) && usable
}

func (d *decoder) field(n *yamltree.Node, v reflect.Value, field *keys.Field) bool {
	if field.Required && !n.Failed && n.Kind == yamltree.Scalar && n.Text == "" {
		return d.fail(n, "is empty; give it a value")
	}
	if field.Group != keys.ShapeGroup {
		return d.value(n, v, field.Options)
	}
	shape := reflect.New(field.Type).Elem()
	usable := d.value(n, shape, field.Options)
	v.Set(shape)
	return usable
}

func (d *decoder) checkRequired(n *yamltree.Node, fields []keys.Field, given []*yamltree.Node) bool {
	settled := map[string]bool{} // the groups that are given, or have been missed
	for i, child := range given {
		if child != nil {
			settled[fields[i].Group] = true
		}
	}
	// An unknown key is probably the one that was chosen.
	stray := slices.ContainsFunc(n.Children, func(child *yamltree.Node) bool { return !slices.Contains(given, child) })
	complete := true
	for i := range fields {
		switch field := &fields[i]; {
		case !field.Required || given[i] != nil:
		case field.Group == "":
			complete = d.fail(n, "the key %s is missing; add it", field.Key)
		case !settled[field.Group]:
			settled[field.Group], complete = true, false
			if !stray {
				d.fail(n, "a key is missing; add one of %s", either(field.Alternatives(fields)))
			}
		}
	}
	return complete
}
