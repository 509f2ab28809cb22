package snapfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
)

// What a file may decode to is bounded by its own size, since a byte can stand for a large, empty struct.
const (
	leastBudget   = 64 << 20
	budgetPerByte = 32
)

var (
	errUnknown = errors.New("is unknown to this release")
	errTwice   = errors.New("is given twice")
	errCut     = errors.New("runs past its end")
	errType    = errors.New("has the wrong type or range")
	errLarge   = errors.New("would take more memory than a file of this size can need")
)

// A pathError is a fault in a value, and the names that lead to it.
type pathError struct {
	path string
	err  error
}

func (e *pathError) Error() string { return fmt.Sprintf("%.200q %v", e.path, e.err) }
func (e *pathError) Unwrap() error { return e.err }

func within(name string, err error) error {
	if inner, ok := errors.AsType[*pathError](err); ok {
		return &pathError{name + "." + inner.path, inner.err}
	}
	return &pathError{name, err}
}

// sized splits off a value that follows its length.
func sized(data []byte) (value, rest []byte, err error) {
	size, n := binary.Uvarint(data)
	if n <= 0 || size == 0 || size > uint64(len(data)-n) {
		return nil, nil, errCut
	}
	return data[n : n+int(size)], data[n+int(size):], nil
}

func eachField(data []byte, visit func(name string, optional bool, value []byte) error) error {
	for len(data) > 0 {
		end := 1 + int(data[0])
		if end >= len(data) {
			return errCut
		}
		name := string(data[1:end])
		value, rest, err := sized(data[end+1:])
		if err == nil {
			err = visit(name, data[end]&1 != 0, value)
		}
		if err != nil {
			return within(name, err)
		}
		data = rest
	}
	return nil
}

// A decoder follows the Go type, not the file, so a file cannot make it nest deeply.
type decoder struct {
	variants []reflect.Type
	budget   int64 // bytes
}

func (d *decoder) spend(t reflect.Type, count int) error {
	d.budget -= int64(t.Size()) * int64(count)
	if d.budget < 0 {
		return errLarge
	}
	return nil
}

// value decodes data, which is not empty, into a zero v.
func (d *decoder) value(data []byte, v reflect.Value) error {
	switch kind, tag, body := v.Kind(), data[0], data[1:]; {
	case kind == reflect.Pointer:
		if err := d.spend(v.Type().Elem(), 1); err != nil {
			return err
		}
		v.Set(reflect.New(v.Type().Elem()))
		return d.value(data, v.Elem())
	case kind == reflect.Struct && tag == tagRecord:
		return d.record(body, v)
	case kind == reflect.Interface && tag == tagRecord:
		return d.variant(body, v)
	case kind == reflect.Slice && columnTags[v.Type().Elem().Kind()] != 0:
		return column(tag, body, v)
	case (kind == reflect.Slice || kind == reflect.Array) && tag == tagList:
		return d.list(body, v)
	case !scalar(tag, body, v):
		return errType
	}
	return nil
}

func scalar(tag byte, body []byte, v reflect.Value) bool {
	switch {
	case tag == tagBool && v.Kind() == reflect.Bool && len(body) == 1:
		v.SetBool(body[0] == 1)
		return body[0] <= 1
	case tag == tagInt && v.CanInt():
		x, n := binary.Varint(body)
		v.SetInt(x)
		return n > 0 && n == len(body) && !v.OverflowInt(x)
	case tag == tagUint && v.CanUint():
		x, n := binary.Uvarint(body)
		v.SetUint(x)
		return n > 0 && n == len(body) && !v.OverflowUint(x)
	case tag == tagFloat && v.CanFloat() && len(body) == 8:
		v.SetFloat(math.Float64frombits(le.Uint64(body)))
		return true
	case tag == tagText && v.Kind() == reflect.String:
		v.SetString(string(body))
		return true
	}
	return false
}

func column(tag byte, body []byte, v reflect.Value) error {
	element := v.Type().Elem()
	size := int(element.Size())
	if tag != columnTags[element.Kind()] || len(body)%size != 0 {
		return errType
	}
	v.Set(reflect.MakeSlice(v.Type(), len(body)/size, len(body)/size))
	_, err := binary.Decode(body, le, v.Interface())
	return err
}

func (d *decoder) record(body []byte, v reflect.Value) error {
	fields := fieldsOf(v.Type())
	seen := make([]bool, len(fields))
	return eachField(body, func(name string, optional bool, value []byte) error {
		switch i := slices.IndexFunc(fields, func(f field) bool { return f.name == name }); {
		case i < 0 && optional:
			return nil
		case i < 0:
			return errUnknown
		case seen[i]:
			return errTwice
		default:
			seen[i] = true
			return d.value(value, v.FieldByIndex(fields[i].index))
		}
	})
}

// variant decodes a record whose one field is named after its type.
func (d *decoder) variant(body []byte, v reflect.Value) error {
	return eachField(body, func(name string, _ bool, value []byte) error {
		i := slices.IndexFunc(d.variants, func(t reflect.Type) bool { return variantName(t) == name && t.Implements(v.Type()) })
		if i < 0 {
			return errUnknown
		} else if !v.IsNil() {
			return errTwice
		}
		held := reflect.New(d.variants[i]).Elem()
		err := d.value(value, held)
		v.Set(held)
		return err
	})
}

func (d *decoder) list(body []byte, v reflect.Value) (err error) {
	count := 0
	for rest := body; len(rest) > 0; count++ {
		if _, rest, err = sized(rest); err != nil {
			return err
		}
	}
	if v.Kind() == reflect.Slice {
		if err := d.spend(v.Type().Elem(), count); err != nil {
			return err
		}
		v.Set(reflect.MakeSlice(v.Type(), count, count))
	} else if count != v.Len() {
		return errType
	}
	for i := range count {
		var value []byte
		value, body, _ = sized(body)
		if err := d.value(value, v.Index(i)); err != nil {
			return within(strconv.Itoa(i), err)
		}
	}
	return nil
}
