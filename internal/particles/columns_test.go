package particles

import (
	"reflect"
	"slices"
	"testing"
)

// slicesIn returns the address of every slice in a store's exported fields.
func slicesIn(s *Store) map[string]reflect.Value {
	found := map[string]reflect.Value{}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Store]()) {
		value := reflect.ValueOf(s).Elem().FieldByIndex(field.Index)
		switch {
		case !field.IsExported():
		case value.Kind() == reflect.Slice:
			found[field.Name] = value
		case value.Kind() == reflect.Array:
			for axis := range value.Len() {
				found[field.Name+"."+"xyz"[axis:axis+1]] = value.Index(axis)
			}
		}
	}
	return found
}

func TestTheTableHasEveryColumn(t *testing.T) {
	s := New(3, true)
	for _, column := range slicesIn(s) {
		column.Set(reflect.MakeSlice(column.Type(), 1, 1))
	}
	s.Extend(2)
	for name, column := range slicesIn(s.Clone()) {
		if column.Len() != 3 {
			t.Errorf("%s has %d of 3 rows; give it one entry in the table of columns", name, column.Len())
		}
	}
}

// A copy of a store lacks its spare memory, and must continue alike.
func TestANewRowShowsNothingOfItsMemory(t *testing.T) {
	for way, add := range map[string]func(*Store, *Row){"Append": (*Store).Append, "Put": func(s *Store, r *Row) { s.Put(r) }} {
		s := New(3, false)
		s.Tint = []uint32{} // It goes with Scale.
		floats := map[string]*[]float32{}
		for name, column := range slicesIn(s) {
			if values, ok := column.Addr().Interface().(*[]float32); ok {
				*values = slices.Repeat([]float32{-7}, 100)[:0]
				floats[name] = values
			}
		}
		add(s, &Row{})
		s.Pack()
		for name, values := range floats {
			if (*values)[0] == -7 {
				t.Errorf("%s leaves %s as it found it", way, name)
			}
		}
	}
}
