package scene_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/image/tiff"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/scene"
)

// pex writes an effect from settings such as `speed value="1"`.
func pex(settings ...string) string {
	return "<particleEmitterConfig>\n<" + strings.Join(settings, "/>\n<") + "/>\n</particleEmitterConfig>"
}

func tmx(body string) string {
	return `<map orientation="orthogonal" width="3" height="2" tilewidth="10" tileheight="10">` + body + "</map>"
}

func folderOf(namesAndTexts ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for i := 0; i < len(namesAndTexts); i += 2 {
		files[namesAndTexts[i]] = &fstest.MapFile{Data: []byte(namesAndTexts[i+1])}
	}
	return files
}

func packed(compression string, data []byte) string {
	var out bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "":
		return base64.StdEncoding.EncodeToString(data)
	case "gzip":
		w = gzip.NewWriter(&out)
	case "zlib":
		w = zlib.NewWriter(&out)
	default:
		w, _ = zstd.NewWriter(&out)
	}
	_, _ = w.Write(data)
	_ = w.Close()
	return packed("", out.Bytes())
}

// imported converts the first file, builds it and takes some steps.
func imported(t *testing.T, options scene.ConvertOptions, steps int, files ...string) (*scene.Scene, *mote.World) {
	t.Helper()
	c, err := scene.Convert(folderOf(files...), files[0], options)
	if err != nil {
		t.Fatal(err)
	}
	s, err := c.Scene()
	if err != nil {
		t.Fatalf("%v in\n%s", err, c.Text)
	}
	world, err := s.Build()
	for i := 0; i < steps && err == nil; i++ {
		err = world.Step()
	}
	if err != nil {
		t.Fatalf("%v in\n%s", err, c.Text)
	}
	return s, world
}

var plainEffect = []string{`maxParticles value="120"`, `particleLifeSpan value="2"`, `startParticleSize value="8"`, `sourcePosition x="100" y="50"`}

func effectWith(settings ...string) string { return pex(append(settings, plainEffect...)...) }

func TestImportedEffectCircles(t *testing.T) {
	text := effectWith(`emitterType value="1.0"`, `angle value="30"`, `rotatePerSecond value="90"`, `maxRadius value="0"`, `minRadius value="80"`)
	for axis, mirror := range map[mote.YAxis]float64{mote.YDown: 1, mote.YUp: -1} {
		_, world := imported(t, scene.ConvertOptions{YAxis: axis}, 90, "a.pex", text)
		if world.Len() != 90 {
			t.Fatalf("%d particles after 1.5 s at 60 a second", world.Len())
		}
		for b := range world.Particles() {
			for i := range b.Len() {
				age := float64(b.Age(i))
				sin, cos := math.Sincos((30 + 90*age) * math.Pi / 180)
				x, y := 100-40*age*cos, mirror*(50-40*age*sin)
				if math.Hypot(float64(b.X[i])-x, float64(b.Y[i])-y) > 0.01 {
					t.Fatalf("y %s, age %v: at %v, %v; want %v, %v", axis, age, b.X[i], b.Y[i], x, y)
				}
			}
		}
	}
}

func TestImportedEffectAcceleratesEachParticleItsOwnWay(t *testing.T) {
	text := effectWith(`speed value="10"`, `radialAcceleration value="40"`, `radialAccelVariance value="-20"`)
	_, early := imported(t, scene.ConvertOptions{}, 60, "a.pex", text)
	_, late := imported(t, scene.ConvertOptions{}, 90, "a.pex", text)
	speeds := map[uint64]float32{}
	for b := range early.Particles() {
		for i := range b.Len() - 1 {
			speeds[b.ID[i]] = b.VX[i]
		}
	}
	least, most := math.Inf(1), 0.0
	for b := range late.Particles() {
		for i := range b.Len() {
			if before, ok := speeds[b.ID[i]]; ok {
				a := float64(b.VX[i]-before) / 0.5
				if least, most = min(least, a), max(most, a); math.Abs(10+a*float64(b.Age(i))-float64(b.VX[i])) > 0.6 {
					t.Fatalf("particle %d has not kept its acceleration of %v", b.ID[i], a)
				}
			}
		}
	}
	if least < 19.9 || least > 25 || most < 55 || most > 60.1 {
		t.Errorf("accelerations run from %v to %v; want 20 to 60", least, most)
	}
	_, turning := imported(t, scene.ConvertOptions{}, 30, "a.pex", effectWith(`speed value="50"`, `tangentialAcceleration value="20"`))
	for b := range turning.Particles() {
		if math.Abs(float64(b.VY[0])-20*float64(b.Age(0))) > 0.5 {
			t.Errorf("tangential acceleration gave a vy of %v", b.VY[0])
		}
	}
}

func TestImportedEffectCounts(t *testing.T) {
	_, capped := imported(t, scene.ConvertOptions{}, 30, "a.pex", effectWith(`emissionRate value="1000"`))
	burst := pex(`maxParticles value="70"`, `particleLifespan value="0"`, `particleLifespanVariance value="900"`, `duration value="0.01"`)
	_, all := imported(t, scene.ConvertOptions{}, 1, "a.pex", burst)
	if capped.Len() != 120 || all.Len() != 70 {
		t.Errorf("%d alive under a cap of 120, and %d of a burst of 70", capped.Len(), all.Len())
	}
}

// binaryPlist holds maxParticles 300, particleLifespan 1.5 and angle "90", which is in UTF-16.
func binaryPlist() string {
	objects := []string{
		"\xd3\x01\x02\x03\x04\x05\x06", "\x5cmaxParticles", "\x5f\x10\x10particleLifespan", "\x55angle",
		"\x11\x01\x2c", "\x23\x3f\xf8\x00\x00\x00\x00\x00\x00", "\x62\x009\x000",
	}
	data, offsets := []byte("bplist00"), []byte{}
	for _, object := range objects {
		offsets, data = append(offsets, byte(len(data))), append(data, object...)
	}
	trailer := [32]byte{6: 1, 7: 1, 15: byte(len(objects)), 31: byte(len(data))}
	return string(data) + string(offsets) + string(trailer[:])
}

const xmlPlist = `<plist><dict><key>maxParticles</key><real>300.0</real><key>particleLifespan</key><string>1.5</string>
<key>angle</key><integer>90</integer></dict></plist>`

func TestEffectFormsAgree(t *testing.T) {
	asPex := pex(`MaxParticles value="300"`, `particleLifeSpan value="1,5"`, `angle value="90"`, `yCoordFlipped value="1"`)
	for _, text := range []string{xmlPlist, binaryPlist(), asPex, "\ufeff" + strings.ReplaceAll(asPex, "\n", "\r\n")} {
		s, err := scene.LoadFS(folderOf("fx/a", text), "fx/a")
		if err != nil {
			t.Fatal(err)
		}
		if e := s.Emitters[0]; e.Rate != 200 || e.MaxAlive != 300 || s.YAxis != mote.YUp {
			t.Errorf("%q gave y %s and %+v", text, s.YAxis, e)
		}
	}
	if s, _ := imported(t, scene.ConvertOptions{FlipY: true}, 0, "a.plist", xmlPlist); s.YAxis != mote.YDown {
		t.Error("FlipY left y up")
	}
}

func TestEffectTexturesAndWarnings(t *testing.T) {
	var asPNG, asTIFF, huge bytes.Buffer
	dot := image.NewGray(image.Rect(0, 0, 2, 2))
	_, _, _ = png.Encode(&asPNG, dot), tiff.Encode(&asTIFF, dot, nil), png.Encode(&huge, image.NewGray(image.Rect(0, 0, 5000, 1)))
	embed := func(data string) string { return `texture name="gone.png" data="` + data + `"` }
	for setting, warning := range map[string]string{
		embed(packed("gzip", asTIFF.Bytes())): "",
		embed(packed("", asPNG.Bytes())):      "",
		`texture name="C:\art\dot.png"`:       "",
		embed("H4sIAAAA"):                     "soft dot",
		embed(packed("zlib", huge.Bytes())):   "5000x1",
		`blendFuncSource value="774"`:         "774/771",
		`sparkle value="1"`:                   `"sparkle"`,
	} {
		s, _ := imported(t, scene.ConvertOptions{}, 0, "fx/a.pex", effectWith(setting), "fx/dot.png", asPNG.String())
		got := strings.Join(s.Warnings(), "\n")
		if !strings.Contains(got, warning) || (warning == "") != (s.Materials[0].Texture != "" && got == "") {
			t.Errorf("%.60s: texture %q, warnings %q", setting, s.Materials[0].Texture, got)
		}
	}
}

func TestEffectsLookAsInTheirPlayers(t *testing.T) {
	var dot bytes.Buffer
	_ = png.Encode(&dot, image.NewGray(image.Rect(0, 0, 2, 2)))
	look := func(text string) mote.Material {
		s, _ := imported(t, scene.ConvertOptions{YAxis: mote.YUp}, 0, "a", text, "dot.png", dot.String(), "火.png", dot.String())
		return s.Materials[0]
	}
	for source, want := range map[string]float64{"1": 1, "770": 0.25} {
		m := look(effectWith(`startColor alpha="0.25"`, `blendFuncSource value="`+source+`"`, `blendFuncDestination value="1"`))
		if m.Opacity[0] != want {
			t.Errorf("blending %s/1 has the opacity %v", source, m.Opacity)
		}
	}
	const turned = `<key>textureFileName</key><string>dot.png</string><key>rotationStart</key><real>30</real></dict>`
	for text, anticlockwise := range map[string]float64{
		effectWith(`texture name="dot.png"`, `rotationStart value="30"`, `yCoordFlipped value="1"`): 30,
		effectWith(`texture name="dot.png"`, `rotationStart value="30"`):                            -30,
		strings.Replace(xmlPlist, "</dict>", turned, 1):                                             -30,
	} {
		if m := look(text); m.Rotation[0] != mote.Fixed(anticlockwise) {
			t.Errorf("%s turns by %v", text, m.Rotation)
		}
	}
	for _, name := range []string{"\x89\xce", "火"} { // as declared, and as an editor saved it since
		if m := look(`<?xml version="1.0" encoding="Shift_JIS"?>` + effectWith(`texture name="`+name+`.png"`)); m.Texture == "" {
			t.Errorf("the texture %q was not found", name)
		}
	}
}

// nestedPlist is a binary plist of lists that each hold the next one 14 times.
func nestedPlist() string {
	data, offsets := []byte("bplist00\xd1\x01\x02\x51a"), []byte{8, 11}
	for next := byte(3); next < 17; next++ {
		offsets = append(offsets, byte(len(data)))
		data = append(append(data, 0xae), bytes.Repeat([]byte{next}, 14)...)
	}
	offsets = append(offsets, 11)
	trailer := [32]byte{6: 1, 7: 1, 15: byte(len(offsets)), 31: byte(len(data))}
	return string(data) + string(offsets) + string(trailer[:])
}

func shapesOf(s *scene.Scene) (shapes []mote.Shape) {
	for _, c := range s.Colliders {
		shapes = append(shapes, c.Shape)
	}
	return shapes
}

func tileEncodings() []string {
	raw, _ := binary.Append(nil, binary.LittleEndian, []uint32{1, 0, 1 << 31, 2 | 1<<30, 3, 4})
	all := []string{
		`<data encoding="csv">1,0,0,` + "\n2,3,4\n</data>",
		`<data><tile gid="1"/><tile/><tile gid="0"/><tile gid="2"/><tile gid="3"/><tile gid="4"/></data>`,
		`<data encoding="csv"><chunk x="-1" y="0" width="2" height="2">0,1,0,1</chunk><chunk x="1" y="1" width="2" height="1">1,1</chunk></data>`,
	}
	for _, c := range []string{"", "gzip", "zlib", "zstd"} {
		all = append(all, fmt.Sprintf("<data encoding=\"base64\" compression=%q>\n %s\n</data>", c, packed(c, raw)))
	}
	return all
}

func walls(data string) string {
	return tmx(`<layer name="Background" width="1" height="1"><data encoding="csv">1</data></layer>
<group name="g" offsetx="5"><layer name="Walls" offsety="7" width="3" height="2">` + data + "</layer></group>")
}

func TestTileEncodingsAgree(t *testing.T) {
	for _, data := range tileEncodings() {
		for axis, y := range map[mote.YAxis]float64{mote.YDown: 7, mote.YUp: -7} {
			s, _ := imported(t, scene.ConvertOptions{YAxis: axis}, 0, "a.tmx", walls(data))
			want := []mote.Shape{mote.Grid{Rows: []string{"100", "111"}, Cell: 10, Origin: mote.Vec{X: 5, Y: y}}}
			if got := shapesOf(s); !reflect.DeepEqual(got, want) {
				t.Errorf("%s, y %s: got %+v", data, axis, got)
			}
		}
	}
	oblong := strings.Replace(walls(tileEncodings()[0]), `tilewidth="10"`, `tilewidth="20"`, 1)
	if s, _ := imported(t, scene.ConvertOptions{}, 0, "a.tmx", oblong); s.Colliders[0].Shape.(mote.Grid).Rows[0] != "110000" {
		t.Errorf("oblong tiles: got %+v", shapesOf(s))
	}
}

const mapObjects = `<tileset firstgid="1" tilewidth="10" tileheight="10"/><objectgroup name="things">
<object x="10" y="20" width="4" height="2" rotation="90"/>
<object x="10" y="20" width="4" height="4"><ellipse/></object>
<object x="1" y="1" rotation="180"><polygon points="0,0 4,0 0,3"/></object>
<object x="1" y="1"><polyline points="0,0 4,0"/></object>
<object x="10" y="20" gid="2147483649"/>
<object x="10" y="20" template="t/crate.tx" width="6"/>
<object id="7" x="1" y="1"><point/></object>
<object x="1" y="1" template="gone.tx"/>
</objectgroup>`

func TestMapObjects(t *testing.T) {
	s, _ := imported(t, scene.ConvertOptions{Layers: []string{"Things"}}, 0, "m/a.tmx", tmx(mapObjects),
		"m/t/crate.tx", `<template><tileset firstgid="1" source="../set.tsx"/><object gid="1" width="2" height="2"/></template>`,
		"m/set.tsx", `<tileset tilewidth="2" tileheight="2" objectalignment="top"/>`)
	at := func(x, y float64) mote.Vec { return mote.Vec{X: x, Y: y} }
	want := []mote.Shape{
		mote.Box{Min: at(7, 21), Max: at(11, 23), Rotate: mote.Vec{Z: 90}},
		mote.Circle{Center: at(12, 22), Radius: 2},
		mote.Polygon{at(1, 1), at(-3, 1), at(1, -2)},
		mote.Polyline{at(1, 1), at(5, 1)},
		mote.Box{Min: at(10, 10), Max: at(20, 20)},
		mote.Box{Min: at(7, 20), Max: at(13, 22)},
	}
	if got := shapesOf(s); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
	if w := s.Warnings(); len(w) != 2 || !strings.Contains(w[0], `"7" is a point`) || !strings.Contains(w[1], "gone.tx") {
		t.Errorf("warnings: %q", w)
	}
}

func TestConvertMaze(t *testing.T) {
	s, _ := imported(t, scene.ConvertOptions{}, 0, "maze.txt", "\ufeff1,1,1\r\n1,0,0\r\n")
	if rows := s.Colliders[0].Shape.(mote.Grid).Rows; len(rows) != 2 || rows[1] != "1,0,0" {
		t.Errorf("rows %q", rows)
	}
}

func TestConvertRefuses(t *testing.T) {
	bomb := packed("gzip", make([]byte, 1<<20))
	for text, want := range map[string]string{
		effectWith(`speed value="NaN"`):          `a:2:1: speed: "NaN"`,
		effectWith(`emitterType value="2"`):      "emitterType: 2",
		pex(`maxParticles value="5e6"`):          "out of range",
		effectWith()[:60]:                        "not well-formed",
		binaryPlist()[:70]:                       "damaged",
		nestedPlist():                            "damaged",
		"<plist><dict/></plist>":                 "not a particle effect",
		strings.Repeat("<a>", 100):               "nests more than",
		`<map orientation="isometric"/>`:         `"isometric"`,
		tmx(mapObjects):                          `from "things"`,
		walls(`<data encoding="csv">1,2</data>`): "has 2 tiles",
		walls(`<data encoding="base64" compression="gzip">` + bomb + "</data>"):      "more tiles than",
		tmx(`<layer name="solid" width="9999" height="9999"><data>1</data></layer>`): "the limit",
	} {
		if _, err := scene.Convert(folderOf("a", text), "a", scene.ConvertOptions{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

// fuzzConvert checks that whatever converts is a scene that parses.
func fuzzConvert(f *testing.F, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, err := scene.Convert(folderOf(name, text), name, scene.ConvertOptions{})
		if err != nil {
			return
		}
		if _, err := c.Scene(); err != nil {
			t.Fatalf("%v in\n%s", err, c.Text)
		}
	})
}

func FuzzPex(f *testing.F) {
	fuzzConvert(f, "a.pex", effectWith(`emitterType value="1"`, `texture data="H4sIAAAA"`), effectWith(`speed value="-3"`, `radialAcceleration value="4"`))
}

func FuzzPlist(f *testing.F) { fuzzConvert(f, "a.plist", xmlPlist, binaryPlist(), nestedPlist()) }

func FuzzTMX(f *testing.F) {
	seeds := []string{tmx(strings.Replace(mapObjects, "things", "solid", 1)), tmx(shapedTiles + tileLayer("Walls", "1,0,4,3,2,0"))}
	for _, data := range tileEncodings() {
		seeds = append(seeds, walls(data))
	}
	fuzzConvert(f, "a.tmx", seeds...)
}
