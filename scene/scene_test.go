package scene

import (
	"image/color"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/mote-engine/mote"
)

// parse returns what a good scene says, without where it came from.
func parse(t *testing.T, text string, overrides ...string) *Scene {
	t.Helper()
	s, err := Parse("s.yaml", []byte(text), nil, overrides...)
	if err != nil {
		t.Fatal(err)
	}
	s.source, s.Files, s.text, s.overrides = nil, nil, "", nil
	return s
}

func same(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestEveryFormOfValue(t *testing.T) {
	s := parse(t, `
particles:
  - {material: zinc, count: 1e2, in: {box: {min: [-w, 0], max: [w, 010], rotate: 30}}, spin: {min: -1, max: 2}}
  - {material: ash, at: [1, 2], velocity: {min: [0, 0], max: [1, "1/4"]}}
vars: {w: h * 2, h: 3}
step: 1/120
bounds: {min: [-9, -9], max: [9, 20], edge: wrap}
materials:
  zinc: {radius: {min: 0.1, max: 0.2}, sensor: true, color: {one_of: [red, "#00f8"]}, gravity_scale: 0}
  ash: {kind: spark, color: [white, "rgb(1, 2, 3)"]}
colliders:
  - {polyline: [[0, 0], [1, 1]], restitution: 0}
forces:
  - drag: {rate: 2}
`)
	same(t, s.Vars, map[string]float64{"w": 6, "h": 3})
	same(t, s.Config, mote.Config{Step: 1.0 / 120, Bounds: &mote.Bounds{
		Min: mote.Vec{X: -9, Y: -9}, Max: mote.Vec{X: 9, Y: 20}, Edge: []mote.Edge{mote.EdgeWrap},
	}})
	same(t, s.Steps(), int64(1200))
	same(t, s.Materials, []mote.Material{
		{Name: "zinc", Radius: mote.Range{Min: 0.1, Max: 0.2}, Sensor: true, GravityScale: new(0.0),
			Look: mote.Look{Color: mote.Paint{OneOf: []color.NRGBA{{R: 255, A: 255}, {B: 255, A: 0x88}}}}},
		{Name: "ash", Kind: mote.Spark, Look: mote.Look{Color: mote.Paint{Gradient: []color.NRGBA{{255, 255, 255, 255}, {1, 2, 3, 255}}}}},
	})
	same(t, s.Particles, []mote.Placement{
		{Material: "zinc", Count: new(100), In: mote.Box{Min: mote.Vec{X: -6}, Max: mote.Vec{X: 6, Y: 10}, Rotate: mote.Vec{Z: 30}},
			Launch: mote.Launch{Spin: mote.VecRange{Min: mote.Vec{Z: -1}, Max: mote.Vec{Z: 2}}}},
		{Material: "ash", At: mote.Vec{X: 1, Y: 2}, Launch: mote.Launch{Velocity: mote.VecRange{Max: mote.Vec{X: 1, Y: 0.25}}}},
	})
	same(t, s.Colliders, []mote.Collider{{Shape: mote.Polyline{{}, {X: 1, Y: 1}}, Restitution: new(0.0)}})
	same(t, s.Forces, []mote.Force{{Drag: &mote.Drag{Rate: 2}}})
}

func TestSeedsKeepEveryBit(t *testing.T) {
	for text, want := range map[string]int64{
		"0": 0, "010": 10, "9007199254740993": 1<<53 + 1, "-9223372036854775808": -1 << 63,
		"18446744073709551615": -1, "0xdeadbeefcafef00": 0xdeadbeefcafef00, "0.3/0.1": 3,
	} {
		same(t, *parse(t, "seed: "+text).Seed, want)
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	const clean = "title: Café / ☂ 😀\nmaterials:\n  a: {radius: 1}\n"
	encoded := func(order unicode.Endianness, bom unicode.BOMPolicy) string {
		text, _ := unicode.UTF16(order, bom).NewEncoder().String(clean)
		return text
	}
	for name, text := range map[string]string{
		"BOM":             "\ufeff" + clean,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16 LE":       encoded(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16 BE":       encoded(unicode.BigEndian, unicode.UseBOM),
		"UTF-16, no BOM":  encoded(unicode.LittleEndian, unicode.IgnoreBOM),
		"YAML 1.2":        "# note\n%YAML 1.2\n---\n" + clean,
		"$schema":         `{"$schema": "mote.schema.json", "title": "Café / ☂ 😀", "materials": {"a": {"radius": 1}}}`,
		"markers":         "---\n" + clean + "---\n",
		"no-break spaces": strings.NewReplacer(": ", ":\u00a0", "  ", "\u00a0 ").Replace(clean),
		"stray tabs":      strings.ReplaceAll(clean, "\n", "\t\n\t\n\t# note\n"),
		"JSON, with tabs": "\t{\n\t\"title\":\"Caf\\u00e9 \\/ ☂ \\ud83d\\ude00\",\n\t\"materials\": {\"a\":{\"radius\":1}}\n}",
	} {
		t.Run(name, func(t *testing.T) { same(t, parse(t, text), parse(t, clean)) })
	}
	windows, _ := charmap.Windows1252.NewEncoder().String("title: Café – 30°\n")
	same(t, parse(t, windows).Title, "Café – 30°")
}

func TestMergeKeys(t *testing.T) {
	s := parse(t, `
materials:
  a: &a {radius: 1, drag: 1}
  b: &b {radius: 2, restitution: 1}
  c: {drag: 3, <<: [*a, *b]}
`)
	same(t, s.Materials[2], mote.Material{Name: "c", Radius: mote.Fixed(1), Drag: 3, Restitution: 1})
}

func TestOverrides(t *testing.T) {
	const text = "vars: {r: 1}\ngravity: [0, -1]\nmaterials: {a: &a {radius: r}, b.2: *a}\nparticles: [{material: a, at: [0, 0]}]"
	got := parse(t, text, "seed=6", "seed=7", "vars.r=2", "gravity.1=-5", "materials.b.2.radius={min: 1, max: 3}", "title=a=b",
		"particles[0].at=[1, 2]", "particles.1={material: a, at: [9, 9]}", "colliders.0.circle.radius=r")
	same(t, got, parse(t, `
{seed: 7, title: a=b, vars: {r: 2}, gravity: [0, -5], materials: {a: {radius: 2}, b.2: {radius: {min: 1, max: 3}}},
 particles: [{material: a, at: [1, 2]}, {material: a, at: [9, 9]}], colliders: [circle: {radius: 2}]}`))
}

// built returns a function that builds a scene just loaded.
func built(t *testing.T) func(*Scene, error) *mote.World {
	return func(s *Scene, err error) *mote.World {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		world, err := s.Build()
		if err != nil {
			t.Fatal(err)
		}
		return world
	}
}

func TestPathsAreRelativeToTheScene(t *testing.T) {
	files := fstest.MapFS{
		"scenes/s.yaml": {Data: []byte("materials: {a: {kind: spark}}\nparticles: [{material: a, file: ../data/p.csv}]")},
		"data/p.csv":    {Data: []byte("x,y\n1,2\n3,4\n")},
	}
	same(t, built(t)(LoadFS(files, "scenes/s.yaml")).Len(), 2)
	folder := t.TempDir()
	if err := os.CopyFS(folder, files); err != nil {
		t.Fatal(err)
	}
	name := filepath.Join(folder, "scenes", "s.yaml")
	same(t, built(t)(Load(name)).Len(), 2)
	same(t, built(t)(Load(name, "particles.0.file="+filepath.Join(folder, "data", "p.csv"))).Len(), 2)
}

func TestAFileWinsOverABuiltin(t *testing.T) {
	t.Chdir(t.TempDir())
	err := os.CopyFS(".", fstest.MapFS{"cradle": {Data: []byte("seed: 2")}, "bounce": {Mode: fs.ModeDir}})
	if err != nil {
		t.Fatal(err)
	}
	same(t, built(t)(Load("cradle")).Len(), 0)
	same(t, built(t)(Load("bounce")).Len(), 1) // a folder does not
}

func TestBuiltinsRun(t *testing.T) {
	for _, name := range Builtins() {
		t.Run(name, func(t *testing.T) {
			s, err := Load(name)
			world := built(t)(s, err)
			if s.Title == "" || s.Description == "" {
				t.Error("it needs a title and a description")
			}
			for range 3 {
				if err := world.Step(); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
	same(t, built(t)(Load("gas-lattice")).Len(), 5000)
}
