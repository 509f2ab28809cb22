package snapfile

import (
	"encoding/binary"
	"math"
	"reflect"
	"slices"
)

func appendField(out []byte, name string, optional bool, v reflect.Value) []byte {
	out = append(append(out, byte(len(name))), name...)
	return appendSized(append(out, bit(optional)), v)
}

func bit(b bool) byte {
	if b {
		return 1
	}
	return 0
}

// appendSized writes a value after its length.
func appendSized(out []byte, v reflect.Value) []byte {
	start := len(out)
	out = appendValue(out, v)
	var size [binary.MaxVarintLen64]byte
	return slices.Insert(out, start, size[:binary.PutUvarint(size[:], uint64(len(out)-start))]...)
}

func appendValue(out []byte, v reflect.Value) []byte {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		return append(out, tagBool, bit(v.Bool()))
	case v.CanInt():
		return binary.AppendVarint(append(out, tagInt), v.Int())
	case v.CanUint():
		return binary.AppendUvarint(append(out, tagUint), v.Uint())
	case v.CanFloat():
		return le.AppendUint64(append(out, tagFloat), math.Float64bits(v.Float()))
	case kind == reflect.String:
		return append(append(out, tagText), v.String()...)
	case kind == reflect.Pointer:
		return appendValue(out, v.Elem())
	case kind == reflect.Interface:
		return appendField(append(out, tagRecord), variantName(v.Elem().Type()), false, v.Elem())
	case kind == reflect.Struct:
		out = append(out, tagRecord)
		for _, f := range fieldsOf(v.Type()) {
			if value := v.FieldByIndex(f.index); !isZero(value) {
				out = appendField(out, f.name, f.optional, value)
			}
		}
		return out
	case kind == reflect.Slice && columnTags[v.Type().Elem().Kind()] != 0:
		out, _ = binary.Append(append(out, columnTags[v.Type().Elem().Kind()]), le, v.Interface())
		return out
	case kind == reflect.Slice || kind == reflect.Array:
		out = append(out, tagList)
		for i := range v.Len() {
			out = appendSized(out, v.Index(i))
		}
		return out
	}
	panic("snapfile: no encoding for " + v.Type().String()) // a fault in mote's own structs, which a test walks
}
