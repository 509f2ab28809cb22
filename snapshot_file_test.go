package mote

import (
	"bytes"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mote-engine/mote/internal/format/snapfile"
)

// fillIn makes every field of v other than zero, with the same shape in each place that takes one.
func fillIn(t *testing.T, v reflect.Value, shape reflect.Type) {
	switch kind := v.Kind(); {
	case v.CanFloat():
		v.SetFloat(-1.5)
	case v.CanInt():
		v.SetInt(-3)
	case v.CanUint():
		v.SetUint(200)
	case kind == reflect.Bool:
		v.SetBool(true)
	case kind == reflect.String:
		v.SetString("é")
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fillIn(t, v.Elem(), shape)
	case kind == reflect.Slice || kind == reflect.Array:
		if kind == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		}
		for i := range v.Len() {
			fillIn(t, v.Index(i), shape)
		}
	case kind == reflect.Struct:
		for field, value := range v.Fields() {
			if !field.IsExported() && field.Name != "_" {
				t.Fatalf("%v.%s is not exported, so it is not saved", v.Type(), field.Name)
			} else if field.IsExported() && field.Name != "Files" && field.Name != "Handles" && field.Type.Kind() != reflect.Func {
				fillIn(t, value, shape)
			}
		}
	case v.Type() == reflect.TypeFor[Shape]():
		held := reflect.New(shape).Elem()
		fillIn(t, held, shape)
		v.Set(held)
	default:
		t.Fatalf("snapshots cannot hold a %v", v.Type())
	}
}

func TestEveryKeySurvivesAFile(t *testing.T) {
	for _, shape := range new(savedWorld).section().Variants {
		var want, got savedWorld
		fillIn(t, reflect.ValueOf(&want).Elem(), shape)
		if err := snapfile.Read(snapfile.Append(nil, want.section()), got.section()); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("with a %v: %v\n%+v\n%+v", shape, err, got, want)
		}
	}
}

func expectRefused(t *testing.T, file []byte, want string) {
	t.Helper()
	if _, err := worldFrom(file); err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("got %v; want %q", err, want)
	}
}

func TestDamagedFilesAreRefusedByName(t *testing.T) {
	file := fileOf(busyWorld(t))
	for i := range file {
		expectRefused(t, file[:i], "truncated")
		file[i] ^= 1 << (i % 8)
		expectRefused(t, file, "altered")
		file[i] ^= 1 << (i % 8)
	}
	expectRefused(t, append(slices.Clone(file), 0), "altered")
	newer := slices.Clone(file)
	newer[len(snapfile.Magic)]++
	expectRefused(t, snapfile.Seal(newer), "version 2, newer")
}

func TestFilesFromLaterReleases(t *testing.T) {
	w := busyWorld(t)
	renamed := func(old, name string) []byte {
		return snapfile.Seal(bytes.Replace(fileOf(w), []byte(old), []byte(name), 1))
	}
	expectRefused(t, renamed("rolling_friction", "rolling_fraction"), `needs a newer mote: "world.materials.0.rolling_fraction" is unknown`)
	expectRefused(t, renamed("polygon", "hexagon"), `shape.hexagon" is unknown`)
	expectRefused(t, snapfile.Append(fileOf(w), snapfile.Section{Name: "joints", Value: new(1)}), `"joints" is unknown`)
	for _, file := range [][]byte{renamed("contacts", "contact2"), snapfile.Append(fileOf(w), snapfile.Section{Name: "notes", Optional: true, Value: new("x")})} {
		loaded := sure(worldFrom(file))
		if loaded.Hash() != w.Hash() {
			t.Error("the particles differ")
		}
		stepOn(t, loaded, 5)
	}
}

func TestImpossibleContentsAreRefused(t *testing.T) {
	file, nan := fileOf(busyWorld(t)), float32(math.NaN())
	for want, spoil := range map[string]func(f *savedWorld){
		"config: dimensions":       func(f *savedWorld) { f.Config.Dimensions = 4 },
		"steps":                    func(f *savedWorld) { f.Steps = -1 },
		"materials.0: radius":      func(f *savedWorld) { f.Materials[0].Radius.Min = -1 },
		"colliders.1: its serial":  func(f *savedWorld) { f.Colliders.Entries[1].Serial = 1 },
		"cannot name a file":       func(f *savedWorld) { f.Zones.Entries[0].Part.Given.In = Grid{File: "go.mod"} },
		"emitters.0: credit":       func(f *savedWorld) { f.Emitters.Entries[0].Part.Credit = math.Inf(1) },
		"particles.0: a column":    func(f *savedWorld) { f.Stores[0].Mass = f.Stores[0].Mass[1:] },
		"particles.0: position":    func(f *savedWorld) { f.Stores[0].Position[0][0] = nan },
		"particles.0: material":    func(f *savedWorld) { f.Stores[0].Material[0] = 1 },
		"particles.0: radius":      func(f *savedWorld) { f.Stores[0].Radius[0] = 0 },
		"particles.1: it belongs":  func(f *savedWorld) { f.Stores[1] = f.Stores[0] },
		"an id is repeated":        func(f *savedWorld) { f.Stores[0].ID[0] = f.Stores[0].ID[1] },
		"more than the capacity":   func(f *savedWorld) { f.Config.Capacity = 5 },
		"contacts: a column is":    func(f *savedWorld) { f.Contacts.Count[0] = math.MaxUint32 },
		"contacts: a column holds": func(f *savedWorld) { f.Contacts.Normal[0] = nan },
		"would take more memory":   func(f *savedWorld) { f.Materials = make([]Material, 200_000) },
		"pieces in all": func(f *savedWorld) {
			f.Colliders = savedRegistry[savedCollider]{Last: 1000}
			for i := range uint64(1000) {
				many := Collider{Shape: make(Polyline, 100), Repeat: []Repeat{{Count: 10_000, Offset: Vec{X: 1}}}}
				f.Colliders.Entries = append(f.Colliders.Entries, savedEntry[savedCollider]{Serial: i + 1, Part: savedCollider{Given: many}})
			}
		},
	} {
		var f savedWorld
		sure(0, snapfile.Read(file, f.section()))
		spoil(&f)
		expectRefused(t, snapfile.Append(nil, f.section()), want)
	}
}

// FuzzSnapshot mends each file's checksum. What opens must save again, and step.
func FuzzSnapshot(f *testing.F) {
	f.Add(fileOf(busyWorld(f)))
	f.Add(fileOf(sure(NewWorld(Config{Dimensions: 3}))))
	f.Fuzz(func(t *testing.T, file []byte) {
		w, err := worldFrom(snapfile.Seal(slices.Clone(file)))
		if err != nil {
			return
		}
		if again, err := worldFrom(fileOf(w)); err != nil || again.Hash() != w.Hash() {
			t.Fatalf("it does not save again: %v", err)
		}
		if w.config.Capacity <= 10_000 { // a valid emitter may fill any capacity
			_ = w.Step()
			w.Stats()
		}
	})
}
