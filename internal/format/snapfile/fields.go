package snapfile

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// The first byte of a value says what it is.
const (
	tagBool   = 'b'
	tagInt    = 'i'
	tagUint   = 'u'
	tagFloat  = 'f'
	tagText   = 't'
	tagList   = 'l'
	tagRecord = 'r'
)

// columnTags are the tags of slices that are stored packed, by the kind of their elements.
var columnTags = map[reflect.Kind]byte{
	reflect.Uint8: '1', reflect.Uint16: '2', reflect.Uint32: '4', reflect.Uint64: '8', reflect.Float32: 'F',
}

// A field is an exported field of a struct, or of one that it embeds.
type field struct {
	name     string
	optional bool
	index    []int
}

var knownFields sync.Map // of reflect.Type to []field

// fieldsOf names each field by its scene key, or without one, by its Go name in lower case.
// The key's option "skippable" marks a field that readers need not know.
func fieldsOf(t reflect.Type) []field {
	if known, ok := knownFields.Load(t); ok {
		return known.([]field)
	}
	var fields []field
	for _, f := range reflect.VisibleFields(t) {
		if f.Anonymous || !f.IsExported() || f.Type.Kind() == reflect.Func {
			continue
		}
		options := strings.Split(f.Tag.Get("key"), ",")
		if options[0] == "" {
			options[0] = strings.ToLower(f.Name)
		}
		fields = append(fields, field{options[0], slices.Contains(options[1:], "skippable"), f.Index})
	}
	knownFields.Store(t, fields)
	return fields
}

func variantName(t reflect.Type) string { return strings.ToLower(t.Name()) }

// isZero is Value.IsZero, except that -0 is worth writing.
func isZero(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Float32, reflect.Float64:
		return math.Float64bits(v.Float()) == 0
	case reflect.Struct:
		return !slices.ContainsFunc(fieldsOf(v.Type()), func(f field) bool { return !isZero(v.FieldByIndex(f.index)) })
	case reflect.Array:
		for i := range v.Len() {
			if !isZero(v.Index(i)) {
				return false
			}
		}
		return true
	default:
		return v.IsZero()
	}
}
