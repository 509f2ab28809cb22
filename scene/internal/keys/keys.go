// Package keys describes the scene format, by reflection on the structs that hold a scene.
// The parser, the JSON Schema and the reference page all work from it.
//
// A field is a scene key if it has the tag key:"name,option,...". Embedded
// structs are inlined, and a pointer is an optional value. The options are:
//
//	required   it must be given
//	positive   it must be above 0, since Go's 0 stands for the default
//	choice     exactly one of the struct's choice keys must be given
//	oneOrList  one value stands for a list of one
//	axial      a vector that is one number, Z, in 2D
//	byName     a slice written as a mapping, whose keys fill the field Name
//	inline     a Shape whose own key, such as box, sits among the struct's
//
// The tag excludes:"a,b" names keys that cannot be given with this one. The tag
// default:"..." and the field's comment are documentation.
package keys

import (
	"image/color"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/mote-engine/mote"
)

// shapes is every mote.Shape. Each one's key is its name in lower case.
var shapes = []mote.Shape{
	mote.Segment{}, mote.Polyline{}, mote.Polygon{}, mote.Box{},
	mote.Circle{}, mote.Sphere{}, mote.Capsule{}, mote.Cylinder{}, mote.Cone{}, mote.Plane{}, mote.Grid{}, mote.Mesh{},
}

// Form is the way that values of a Go type are written.
type Form int

// The forms.
const (
	Text     Form = iota
	Bool          // true or false
	Number        // or arithmetic
	Whole         // a Number without a fraction
	Enum          // one of a string type's constants
	Material      // a material's name
	Color         // in CSS
	Vector        // a list of 2 or 3 numbers
	Range         // a number or vector, or a Record of min and max
	Paint         // a colour, a list of them, inherit, or a Record
	Shape         // a Record of ShapeHolder
	List          // a slice or an array
	Vars          // names for numbers
	Record        // a mapping of a struct's Fields
)

// ShapeGroup is the Group of the keys that stand for an inline shape.
const ShapeGroup = "shape"

// ShapeHolder is the mapping that a shape is written in.
type ShapeHolder struct {
	Shape mote.Shape `key:",inline,required"`
}

var specialForms = map[reflect.Type]Form{
	reflect.TypeFor[mote.MaterialName](): Material,
	reflect.TypeFor[color.NRGBA]():       Color,
	reflect.TypeFor[mote.Vec]():          Vector,
	reflect.TypeFor[mote.Range]():        Range,
	reflect.TypeFor[mote.VecRange]():     Range,
	reflect.TypeFor[mote.Paint]():        Paint,
	reflect.TypeFor[mote.Shape]():        Shape,
}

// FormOf returns the form of t, which is not a pointer.
func FormOf(t reflect.Type) Form {
	if form, ok := specialForms[t]; ok {
		return form
	}
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.String && len(Values(t)) > 0:
		return Enum
	case t.Kind() == reflect.String:
		return Text
	case t.Kind() == reflect.Bool:
		return Bool
	case zero.CanFloat():
		return Number
	case zero.CanInt() || zero.CanUint():
		return Whole
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		return List
	case t == reflect.TypeFor[map[string]float64]():
		return Vars
	case t.Kind() == reflect.Struct:
		return Record
	}
	panic("keys: scene files have no way to write a " + t.String())
}

// CanInherit reports whether a Paint may be written as the word inherit.
func CanInherit(paint reflect.Type) bool {
	_, ok := paint.FieldByName("Inherit")
	return ok
}

// Options is what a key's tag says about its value.
type Options struct{ Positive, OneOrList, Axial, ByName bool }

// Field is one key of a Record.
type Field struct {
	Key string
	// Index leads to the Go field, for reflect.Value.FieldByIndex.
	Index []int
	// Type is the value's, without any pointer. For an inline shape, it is the concrete one.
	Type reflect.Type
	// Group names a set of keys of which at most one is given.
	Group string
	// Required says that the key must be given, or one of its Group.
	Required bool
	Excludes []string
	Default  string
	Doc      string
	Options
}

var fieldCache sync.Map // of reflect.Type to []Field

// Fields returns the keys of a struct type, in order. The result is shared.
func Fields(t reflect.Type) []Field {
	if cached, ok := fieldCache.Load(t); ok {
		return cached.([]Field)
	}
	fields := appendFields(nil, t, nil)
	fieldCache.Store(t, fields)
	return fields
}

func appendFields(fields []Field, t reflect.Type, prefix []int) []Field {
	for goField := range t.Fields() {
		index := slices.Concat(prefix, goField.Index)
		tag, tagged := goField.Tag.Lookup("key")
		if !tagged {
			if goField.Anonymous && goField.Type.Kind() == reflect.Struct {
				fields = appendFields(fields, goField.Type, index)
			}
			continue
		}
		key, options, _ := strings.Cut(tag, ",")
		has := func(option string) bool { return slices.Contains(strings.Split(options, ","), option) }
		if has("inline") {
			fields = appendShapes(fields, index, has("required"))
			continue
		}
		field := Field{
			Key: key, Index: index, Type: Plain(goField.Type), Required: has("required") || has("choice"),
			Excludes: strings.FieldsFunc(goField.Tag.Get("excludes"), func(r rune) bool { return r == ',' }),
			Default:  goField.Tag.Get("default"), Doc: comments().Docs[t.String()+"."+goField.Name],
			Options: Options{has("positive"), has("oneOrList"), has("axial"), has("byName")},
		}
		if has("choice") {
			field.Group = "choice"
		}
		fields = append(fields, field)
	}
	return fields
}

func appendShapes(fields []Field, index []int, required bool) []Field {
	for _, shape := range shapes {
		t := reflect.TypeOf(shape)
		fields = append(fields, Field{
			Key: strings.ToLower(t.Name()), Index: index, Type: t, Group: ShapeGroup, Required: required, Doc: Doc(t),
		})
	}
	return fields
}

// Plain returns t without its pointer, if it has one.
func Plain(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

// Alternatives returns the keys of f's Group, or f's alone if it has none.
func (f *Field) Alternatives(fields []Field) []string {
	var names []string
	for i := range fields {
		if other := &fields[i]; other.Key == f.Key || f.Group != "" && other.Group == f.Group {
			names = append(names, other.Key)
		}
	}
	return names
}

// Conflicts reports whether two different keys cannot be given together.
func (f *Field) Conflicts(other *Field) bool {
	return f.Group != "" && f.Group == other.Group || slices.Contains(f.Excludes, other.Key) || slices.Contains(other.Excludes, f.Key)
}
