package keys

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
)

// An object is a JSON object that keeps its order: names and values, in turn.
type object []any

func (o object) MarshalJSON() ([]byte, error) {
	var out bytes.Buffer
	out.WriteByte('{')
	for i, item := range o {
		if i > 0 {
			out.WriteByte(",:"[i%2])
		}
		if err := json.NewEncoder(&out).Encode(item); err != nil {
			return nil, err
		}
	}
	out.WriteByte('}')
	return out.Bytes(), nil
}

func anyOf(schemas ...object) object { return object{"anyOf", schemas} }

func arrayOf(item object, more ...any) object {
	return append(object{"type", "array", "items", item}, more...)
}

// A schemaWriter gathers the definitions that a schema refers to.
type schemaWriter struct{ defs map[string]object }

// SchemaKey is the key by which a JSON scene tells an editor where its schema is. mote ignores it.
const SchemaKey = "$schema"

// Schema returns the JSON Schema of the struct type root.
func Schema(root reflect.Type) []byte {
	w := schemaWriter{defs: map[string]object{}}
	schema := object{"$schema", "https://json-schema.org/draft/2020-12/schema", "title", "mote scene"}
	schema = slices.Concat(schema, w.record(Fields(root)), object{"patternProperties", object{`^\$schema$`, object{"type", "string"}}, "$defs", w.defs})
	data, err := json.MarshalIndent(schema, "", "  ")
	if err != nil {
		panic(err) // it holds only strings, numbers, lists and objects
	}
	return append(data, '\n')
}

// ref returns a reference to a definition, which it makes on first use.
func (w *schemaWriter) ref(name string, define func() object) object {
	if _, started := w.defs[name]; !started {
		w.defs[name] = nil // a recursive type finds its own name here
		w.defs[name] = define()
	}
	return object{"$ref", "#/$defs/" + name}
}

func (w *schemaWriter) value(t reflect.Type, options Options) object {
	switch t = Plain(t); FormOf(t) {
	case Text:
		return object{"type", []string{"string", "number"}}
	case Material:
		return w.ref("MaterialName", func() object { return object{"type", []string{"string", "number"}} })
	case Bool:
		return object{"type", "boolean"}
	case Number:
		return number("number", options)
	case Whole:
		return number("integer", options)
	case Enum:
		return w.ref(t.Name(), func() object { return enum(t) })
	case Color:
		return w.color()
	case Vector:
		return w.vector(options)
	case Range:
		return w.span(t, options)
	case Paint:
		return w.ref(t.Name(), func() object { // inherit passes as a colour
			return anyOf(w.color(), arrayOf(w.color(), "minItems", 1), append(w.record(Fields(t)), "minProperties", 1))
		})
	case Shape:
		return w.ref(t.Name(), func() object { return w.record(Fields(reflect.TypeFor[ShapeHolder]())) })
	case List:
		return w.list(t, options)
	case Vars:
		return object{"type", "object", "additionalProperties", number("number", Options{})}
	default:
		return w.ref(t.Name(), func() object { return w.record(Fields(t)) })
	}
}

// number is the schema of a number, or of arithmetic in a string.
func number(kind string, options Options) object {
	schema := object{"type", []string{kind, "string"}}
	if options.Positive {
		schema = append(schema, "exclusiveMinimum", 0)
	}
	return schema
}

func enum(t reflect.Type) object {
	var docs []string
	for _, value := range Values(t) {
		docs = append(docs, value.Doc)
	}
	return object{"enum", Names(t), "enumDescriptions", docs}
}

func (w *schemaWriter) color() object {
	return w.ref("Color", func() object { return object{"type", "string", "minLength", 3} })
}

func (w *schemaWriter) vector(options Options) object {
	component := number("number", Options{})
	if options.Axial {
		return w.ref("AxialVec", func() object { return anyOf(component, arrayOf(component, "minItems", 3, "maxItems", 3)) })
	}
	return w.ref("Vec", func() object { return arrayOf(component, "minItems", 2, "maxItems", 3) })
}

func (w *schemaWriter) span(t reflect.Type, options Options) object {
	ends := slices.Clone(Fields(t))
	for i := range ends {
		ends[i].Options = options
		ends[i].Positive = options.Positive && ends[i].Key != "min"
	}
	return anyOf(w.value(ends[0].Type, options), w.record(ends))
}

func (w *schemaWriter) list(t reflect.Type, options Options) object {
	item := w.value(t.Elem(), Options{Positive: options.Positive, Axial: options.Axial})
	switch {
	case options.ByName:
		return object{"type", "object", "additionalProperties", item}
	case options.OneOrList:
		return anyOf(item, arrayOf(item))
	case t.Kind() == reflect.Array:
		return arrayOf(item, "minItems", t.Len(), "maxItems", t.Len())
	}
	return arrayOf(item)
}

func (w *schemaWriter) record(fields []Field) object {
	var properties, exclusions object
	var required []string
	var choices []object
	for i := range fields {
		field := &fields[i]
		properties = append(properties, field.Key, w.property(field))
		if len(field.Excludes) > 0 {
			exclusions = append(exclusions, field.Key, object{"not", anyOf(eachPresent(field.Excludes)...)})
		}
		switch alternatives := field.Alternatives(fields); {
		case field.Required && field.Group == "":
			required = append(required, field.Key)
		case field.Required && field.Key == alternatives[0]:
			choices = append(choices, object{"oneOf", eachPresent(alternatives)})
		}
	}
	schema := object{"type", "object", "properties", properties, "additionalProperties", false}
	if required != nil {
		schema = append(schema, "required", required)
	}
	if choices != nil {
		schema = append(schema, "allOf", choices)
	}
	if exclusions != nil {
		schema = append(schema, "dependentSchemas", exclusions)
	}
	return schema
}

func (w *schemaWriter) property(field *Field) object {
	schema := append(object{"description", field.Doc}, w.value(field.Type, field.Options)...)
	switch {
	case field.Default == "":
		return schema
	case json.Valid([]byte(field.Default)):
		return append(schema, "default", json.RawMessage(field.Default))
	}
	return append(schema, "default", field.Default)
}

func eachPresent(names []string) []object {
	schemas := make([]object, len(names))
	for i, name := range names {
		schemas[i] = object{"required", []string{name}}
	}
	return schemas
}
