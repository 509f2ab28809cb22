package mote

import (
	"bytes"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mote-engine/mote/internal/emit"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/format/snapfile"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/contact"
)

// TestEveryFieldOfTheStateIsAccountedFor fails when a world gains a field. If a later step depends on it, copy it in
// copyState (or Store.CopyFrom), give it a key in a saved struct, and list it before the bar. If it is compiled
// from others or lasts for one step, list it after the bar. The fields of public structs are saved without help.
func TestEveryFieldOfTheStateIsAccountedFor(t *testing.T) {
	for _, c := range []struct {
		value  any
		fields string
	}{
		{World{}, "config materials colliders forces emitters zones balls stuck stores effects orders occupants progress | mounts edition events calling showing probes bounds materialIndex era lineage tables stale staleWalls locator engine"},
		{progress{}, "steps emitted placements dropped collisions wallHits virial diverged held pinned covered remainder | filtered"},
		{registry[int]{}, "entries last | removed"},
		{entry[int]{}, "serial value | era"},
		{material{}, "Material | index step store"},
		{collider{}, "Collider presence present drive force | shape only offsets"},
		{drive{}, "on step from to | before"},
		{placing{}, "offset rotate pivot |"},
		{presence{}, "added | window track"},
		{force{}, "Force added | compiled"},
		{zone{}, "Zone presence removed | shape only"},
		{emitter{}, "Emitter presence flow trail random lag own effect part drive stopped | base sweep sky material center region launcher bursts"},
		{effect{}, "savedEffect | frame emitters forces lasts"},
		{order{}, "emitter count at |"},
		{occupant{}, "zone sighting |"},
		{sighting{}, "id tag pos vel material |"},
		{emit.Stream{}, "Since Credit | Rate Window"},
		{emit.Trail{}, "Credit | PerDistance"},
		{fmath.Rand{}, "State |"},
		{particles.Store{}, "ID Material Pos Vel Radius Mass Flags Touched Left Span Color Spin Pressure Narrowest Widest Tag | Before Dims holes"},
		{contact.State{}, "Stiffness Overlap Seconds Owners Compressed First Other Normal Turn Roll InitialOverlap Walls |"},
		{contact.WallImpulse{}, "Key Owner Normal Turn Roll |"},
	} {
		for field := range reflect.TypeOf(c.value).Fields() {
			if !slices.Contains(strings.Fields(c.fields), field.Name) {
				t.Errorf("snapshots know nothing of %T.%s; see this test's comment", c.value, field.Name)
			}
		}
	}
}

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
			} else if field.IsExported() && field.Name != "Files" && field.Type.Kind() != reflect.Func {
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
		"particles.0: a column":    func(f *savedWorld) { f.Groups[0].Mass = f.Groups[0].Mass[1:] },
		"particles.0: position":    func(f *savedWorld) { f.Groups[0].Position[0][0] = nan },
		"particles.0: material":    func(f *savedWorld) { f.Groups[0].Material[0] = 1 },
		"particles.0: radius":      func(f *savedWorld) { f.Groups[0].Radius[0] = 0 },
		"particles.1: it belongs":  func(f *savedWorld) { f.Groups[1] = f.Groups[0] },
		"an id is repeated":        func(f *savedWorld) { f.Groups[0].ID[0] = f.Groups[0].ID[1] },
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
