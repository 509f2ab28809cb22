package scene

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/mote-engine/mote/internal/format/yamltree"
	"github.com/mote-engine/mote/scene/internal/keys"
)

func (d *decoder) vector(n *yamltree.Node, v reflect.Value, options keys.Options) bool {
	if d.dims == 0 {
		return false
	}
	if options.Axial && d.dims == 2 {
		return d.expect(n, yamltree.Scalar, "one number, since 2 dimensions turn about z alone") &&
			d.number(n, v.FieldByName("Z"), options)
	}
	layout := [...]string{2: "[x, y]", 3: "[x, y, z]"}[d.dims]
	if !d.expect(n, yamltree.List, layout) {
		return false
	}
	if count := len(n.Children); count != d.dims {
		other := ""
		if count == 2 || count == 3 {
			other = fmt.Sprintf(", or set dimensions to %d", count)
		}
		return d.fail(n, "has %s in a scene of %d dimensions; give %s%s", counted(count, "number"), d.dims, layout, other)
	}
	usable := true
	for axis, child := range n.Children {
		usable = d.value(child, v.Field(axis), options) && usable
	}
	return usable
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

// span decodes a Range or VecRange.
func (d *decoder) span(n *yamltree.Node, v reflect.Value, options keys.Options) bool {
	lo, hi := v.FieldByName("Min"), v.FieldByName("Max")
	if n.Kind == yamltree.List && lo.CanFloat() {
		return d.expect(n, yamltree.Scalar, "a number, or {min: A, max: B}")
	}
	if n.Kind != yamltree.Mapping {
		usable := d.value(n, lo, options)
		hi.Set(lo)
		return usable
	}
	if lo.Kind() == reflect.Struct && n.Child("x") != nil {
		return d.expect(n, yamltree.List, "a list such as [x, y], or {min: [x, y], max: [x, y]}")
	}
	ends := slices.Clone(keys.Fields(v.Type()))
	for i := range ends {
		ends[i].Options = options
		ends[i].Positive = options.Positive && ends[i].Key != "min" // it takes both ends at 0 to mean the default
	}
	return d.record(n, v, ends)
}

func (d *decoder) paint(n *yamltree.Node, v reflect.Value) bool {
	switch {
	case n.Kind == yamltree.Mapping && len(n.Children) > 0:
		return d.record(n, v, keys.Fields(v.Type()))
	case n.Kind == yamltree.Scalar && n.Text == "inherit" && keys.CanInherit(v.Type()):
		v.FieldByName("Inherit").SetBool(true)
		return true
	}
	return d.list(n, v.FieldByName("Gradient"), keys.Options{OneOrList: true})
}

func (d *decoder) shape(n *yamltree.Node, v reflect.Value) bool {
	var holder keys.ShapeHolder
	if !d.value(n, reflect.ValueOf(&holder).Elem(), keys.Options{}) {
		return false
	}
	v.Set(reflect.ValueOf(holder.Shape))
	return true
}

// list decodes a slice or an array. A list of records is usable even if some
// of them are not, since each of those is judged alone.
func (d *decoder) list(n *yamltree.Node, v reflect.Value, options keys.Options) bool {
	form := keys.FormOf(keys.Plain(v.Type().Elem()))
	items := n.Children
	switch {
	case options.ByName:
		return d.namedList(n, v)
	case options.OneOrList && isOne(n, form):
		items = []*yamltree.Node{n}
	case form == keys.Record && !d.expect(n, yamltree.List, `a list, with "- " before each entry`), !d.expect(n, yamltree.List, "a list"):
		return false
	case form == keys.Color && len(items) == 0:
		return d.fail(n, "is an empty list; give at least one colour")
	case form == keys.Color && isTriple(n):
		return d.fail(n, `is a list of numbers; give a CSS colour, such as "rgb(255 136 0)"`)
	}
	if v.Kind() == reflect.Slice {
		v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	} else if len(items) != v.Len() {
		return d.fail(n, "has %s; give %d", counted(len(items), "value"), v.Len())
	}
	options.OneOrList = false
	usable := true
	for i, item := range items {
		usable = d.value(item, v.Index(i), options) && usable
	}
	return usable || form == keys.Record
}

// isOne reports whether n is one value of that form, rather than a list of them.
func isOne(n *yamltree.Node, form keys.Form) bool {
	return n.Kind != yamltree.List || form == keys.Vector && len(n.Children) > 0 && n.Children[0].Kind == yamltree.Scalar
}

// isTriple reports whether n is a colour as other tools write it: [255, 136, 0], perhaps with an alpha.
func isTriple(n *yamltree.Node) bool {
	return !slices.ContainsFunc(n.Children, func(c *yamltree.Node) bool {
		return c.Kind != yamltree.Scalar || strings.Trim(c.Text, "0123456789.") != ""
	})
}

// namedList decodes a mapping into a slice of structs, in order, each taking its key as its Name.
func (d *decoder) namedList(n *yamltree.Node, v reflect.Value) bool {
	if !d.expect(n, yamltree.Mapping, "a mapping from names to their keys, such as sand: {radius: 0.1}") {
		return false
	}
	first := namesOf(n).nodes
	for _, child := range n.Children {
		item := reflect.New(v.Type().Elem()).Elem()
		switch {
		case first[child.Key] != child:
			d.duplicate(child, first[child.Key])
		case child.Key == "":
			d.failKey(child, "a name is empty; give one")
		case strings.TrimSpace(child.Key) != child.Key || strings.ContainsFunc(child.Key, unicode.IsControl):
			d.failKey(child, "%.40q has control characters, or spaces at an end, which tables would lose; remove them", child.Key)
		default:
			d.value(child, item, keys.Options{})
			item.FieldByName("Name").SetString(child.Key)
			v.Set(reflect.Append(v, item))
		}
	}
	return true
}
