package scene_test

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/scene"
)

func xy(x, y float64) mote.Vec { return mote.Vec{X: x, Y: y} }

func tileLayer(name, ids string) string {
	return `<layer name="` + name + `" width="3" height="2"><data encoding="csv">` + ids + "</data></layer>"
}

func TestDefaultLayers(t *testing.T) {
	const some, all = "0,0,0,1,1,1", "1,1,1,1,1,1"
	layers := func(names ...string) (body string) {
		for _, name := range names {
			body += tileLayer(name, some)
		}
		return body
	}
	for body, want := range map[string]string{
		layers("Walls", "MapCollisions", "solid2", "No collision", "NonSolid"):           `solid layers: "MapCollisions", "solid2"; left out: "Walls", "No collision", "NonSolid"`,
		layers("Swallows", "Underground", "stone_wall", "GROUND", "onewayPlatforms"):     `solid layers: "stone_wall", "GROUND", "onewayPlatforms"; left out: "Swallows", "Underground"`,
		layers("BackGround", "BGWalls", "Wall shadows", "Walls"):                         `solid layers: "Walls";`,
		tileLayer("Ground", all) + layers("Walls"):                                       `solid layers: "Walls"; left out: "Ground" (a floor`,
		tileLayer("Collision", all):                                                      `solid layers: "Collision";`,
		`<group name="Colliders">` + layers("a", "decor") + "</group>" + layers("Walls"): `solid layers: "Colliders/a";`,
		tileLayer("Ground", all):                                                         `choose with 'mote convert --layer NAME' from "Ground" (a floor`,
		`<objectgroup name="ground"><object width="30" height="20"/></objectgroup>`:      `from "ground" (a floor`,
	} {
		var got string
		if s, err := scene.LoadFS(folderOf("a.tmx", tmx(body)), "a.tmx"); err != nil {
			got = err.Error()
		} else {
			got = strings.Join(s.Notes(), "\n")
		}
		if !strings.Contains(got, want) {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

// shapedTiles are a slope that rises to the right, a whole tile, a lower half, and a line along the top.
const shapedTiles = `<tileset firstgid="1" tilewidth="10" tileheight="10">
<tile id="0"><objectgroup><object y="10"><polygon points="0,0 10,0 10,-10"/></object></objectgroup></tile>
<tile id="2"><objectgroup><object y="5" width="10" height="5"/></objectgroup></tile>
<tile id="3"><objectgroup><object><polyline points="0,0 10,0"/></object></objectgroup></tile></tileset>`

func TestTilesKeepTheirShapesSizesAndOffsets(t *testing.T) {
	const flipX, flipY, diagonal = 1 << 31, 1 << 30, 1 << 29
	row := func(ids ...int64) string {
		return tileLayer("Walls", fmt.Sprintf("0,0,0,%d,%d,%d", ids[0], ids[1], ids[2]))
	}
	const tall = `<tileset firstgid="1" tilewidth="10" tileheight="20"/>`
	for body, want := range map[string]mote.Shape{
		shapedTiles + row(1, 2, 1|flipX):    mote.Polygon{xy(20, 10), xy(30, 20), xy(0, 20), xy(10, 10)},
		shapedTiles + row(1|flipY, 0, 0):    mote.Polygon{xy(10, 10), xy(10, 20), xy(0, 10)},
		shapedTiles + row(3, 3, 3):          mote.Box{Min: xy(0, 15), Max: xy(30, 20)},
		shapedTiles + row(3|diagonal, 2, 0): mote.Box{Min: xy(5, 10), Max: xy(20, 20)},
		shapedTiles + row(4, 4|flipX, 4):    mote.Polyline{xy(0, 10), xy(30, 10)},
		shapedTiles + row(2, 2, 0):          mote.Box{Min: xy(0, 10), Max: xy(20, 20)},
		tall + row(0, 1, 0):                 mote.Box{Min: xy(10, 0), Max: xy(20, 20)},
		tall + row(0, 1|diagonal, 0):        mote.Box{Min: xy(10, 10), Max: xy(30, 20)},
		`<tileset firstgid="1" tilewidth="10" tileheight="10"><tileoffset x="3" y="-4"/></tileset>` + row(1, 1, 0):       mote.Box{Min: xy(3, 6), Max: xy(23, 16)},
		`<tileset firstgid="1" tilewidth="40" tileheight="20" tilerendersize="grid"/>` + row(1, 0, 0):                    mote.Box{Min: xy(0, 10), Max: xy(10, 20)},
		shapedTiles + tileLayer("Collision", "2,2,2,2,3,2"):                                                              mote.Box{Min: xy(10, 15), Max: xy(20, 20)},
		shapedTiles + `<objectgroup name="Walls"><object gid="2147483649" y="40" width="20" height="40"/></objectgroup>`: mote.Polygon{xy(20, 40), xy(0, 40), xy(0, 0)},
	} {
		s, _ := imported(t, scene.ConvertOptions{}, 0, "a.tmx", tmx(body))
		if got := shapesOf(s); !reflect.DeepEqual(got, []mote.Shape{want}) {
			t.Errorf("%s\ngot  %+v\nwant %+v", strings.TrimPrefix(body, shapedTiles), got, want)
		}
	}
}

func TestABallSlidesDownTilesAsDownOneSlope(t *testing.T) {
	const side = 12
	var ids []string
	for i := range side * side {
		ids = append(ids, map[int]string{-1: "0", 0: "2147483649", 1: "2"}[min(max(i/side-i%side, -1), 1)])
	}
	ids[3*side+1] = "0" // a hole, which has the slope cut in two
	level := fmt.Sprintf(`<map width="%d" height="%[1]d" tilewidth="10" tileheight="10">%s<layer name="Ground" width="%[1]d" height="%[1]d"><data encoding="csv">%[3]s</data></layer></map>`,
		side, shapedTiles, strings.Join(ids, ","))
	s, err := scene.LoadFS(folderOf("a.tmx", level), "a.tmx", "gravity=[0, 100]", "materials={a: {radius: 1}}", "particles=[{material: a, at: [5.707107, 4.292893]}]")
	if err != nil {
		t.Fatal(err)
	}
	world, err := s.Build()
	for i := 0; i < 90 && err == nil; i++ {
		err = world.Step()
	}
	// It gains g t / 2 on each axis.
	if got := world.Stats().Momentum.Scale(1 / math.Pi / 1000); err != nil || len(s.Colliders) != 2 || got.Sub(xy(75, 75)).Len() > 0.1 {
		t.Errorf("%d colliders, and a velocity of %v: %v", len(s.Colliders), got, err)
	}
}

const jsonMap = `{"height": 2, "layers": [
{"name": "g", "type": "group", "offsetx": 5, "layers": [{"data": [1, 0, 0, 2147483649, 2, 2], "height": 2, "name": "Walls", "type": "tilelayer", "width": 3}]},
{"chunks": [{"data": "AgAAAA==", "height": 1, "width": 1, "x": -3, "y": 0}], "encoding": "base64", "compression": "", "name": "Platforms", "type": "tilelayer"},
{"name": "Ground", "type": "objectgroup", "objects": [
{"id": 1, "x": 10, "y": 20, "width": 4, "height": 4, "ellipse": true, "point": false},
{"id": 2, "x": 1, "y": 1, "rotation": 90, "polyline": [{"x": 0, "y": 0}, {"x": 4, "y": 0.5}]},
{"id": 3, "x": 10, "y": 20, "template": "crate.tj", "properties": [{"name": "data", "value": 1}]}]}],
"orientation": "orthogonal", "tileheight": 10, "tilesets": [{"firstgid": 1, "source": "set.tsj"}], "tilewidth": 10, "type": "map", "width": 3}`

func TestJSONMapsReadAsTheirTwins(t *testing.T) {
	twin := tmx(shapedTiles + `<group name="g" offsetx="5">` + tileLayer("Walls", "1,0,0,2147483649,2,2") + `</group>
<layer name="Platforms"><data encoding="csv"><chunk x="-3" y="0" width="1" height="1">2</chunk></data></layer>
<objectgroup name="Ground"><object id="1" x="10" y="20" width="4" height="4"><ellipse/></object>
<object id="2" x="1" y="1" rotation="90"><polyline points="0,0 4,0.5"/></object>
<object id="3" x="10" y="20" gid="2" width="6" height="8"><properties/></object></objectgroup>`)
	want, _ := imported(t, scene.ConvertOptions{}, 0, "a.tmx", twin)
	const slope = `"objectgroup": {"objects": [{"x": 0, "y": 10, "polygon": [{"x": 0, "y": 0}, {"x": 10, "y": 0}, {"x": 10, "y": -10}]}]}`
	for name, tiles := range map[string]string{"a.tmj": `[{"id": 0, ` + slope + `}]`, "a.json": `{"0": {` + slope + `}}`} {
		got, err := scene.LoadFS(folderOf(name, "\ufeff"+jsonMap,
			"set.tsj", `{"tileheight": 10, "tiles": `+tiles+`, "tilewidth": 10, "type": "tileset"}`,
			"crate.tj", `{"object": {"gid": 2, "width": 6, "height": 8}, "tileset": {"firstgid": 1, "source": "set.tsj"}, "type": "template"}`), name)
		if err != nil {
			t.Fatal(err)
		}
		if len(got.Colliders) != 7 || !reflect.DeepEqual(shapesOf(got), shapesOf(want)) || !reflect.DeepEqual(got.Warnings(), want.Warnings()) {
			t.Errorf("%s\ngot  %+v %q\nwant %+v %q", name, shapesOf(got), got.Warnings(), shapesOf(want), want.Warnings())
		}
		if names := strings.Join(got.FileNames(), " "); names != "crate.tj set.tsj" {
			t.Errorf("it needs %s", names)
		}
	}
}

const ldtkLevel = `{"identifier": "Cave", "pxWid": 30, "pxHei": 20, "layerInstances": [
{"__identifier": "Things", "__type": "Entities", "__gridSize": 10, "__pxTotalOffsetX": 1,
 "entityInstances": [{"__identifier": "Crate", "__pivot": [0.5, 1], "px": [15, 10], "width": 4, "height": 6}]},
{"__identifier": "Wall_shadows", "__type": "AutoLayer", "__cWid": 3, "__cHei": 2, "__gridSize": 10, "layerDefUid": 2, "__tilesetDefUid": 7, "autoLayerTiles": [{"px": [10, 10]}]},
{"__identifier": "Main", "__type": "IntGrid", "__cWid": 3, "__cHei": 2, "__gridSize": 10, "layerDefUid": 1, "__pxTotalOffsetY": 2, "__tilesetDefUid": null, "intGridCsv": [0, 2, 0, 1, 1, 3]}]}`

const ldtkProject = `{"__header__": {"app": "LDtk"}, "defs": {"tilesets": [{"uid": 7, "tileGridSize": 20}], "layers": [{"uid": 2, "tilePivotY": 1},
{"uid": 1, "intGridValuesGroups": [{"uid": 1, "identifier": "rock"}],
 "intGridValues": [{"value": 1, "identifier": "dirt", "groupUid": 1}, {"value": 2, "identifier": "ladder"}, {"value": 3, "identifier": null, "groupUid": 1}]}]},
"levels": [` + ldtkLevel + `, {"identifier": "Far", "externalRelPath": "w/Far.ldtkl", "layerInstances": null}, {"identifier": "Lost", "externalRelPath": "w/Lost.ldtkl"}]}`

func TestLDtkLevels(t *testing.T) {
	files := []string{"maps/w.ldtk", ldtkProject, "maps/w/Far.ldtkl", strings.Replace(ldtkLevel, "[0, 2, 0, 1, 1, 3]", "[0, 0, 1, 0, 0, 0]", 1)}
	for _, c := range []struct {
		options scene.ConvertOptions
		want    mote.Shape
	}{
		{scene.ConvertOptions{}, mote.Grid{Rows: []string{"010", "111"}, Cell: 10, Origin: xy(0, 2)}},
		{scene.ConvertOptions{Values: []string{"Rock"}}, mote.Box{Min: xy(0, 12), Max: xy(30, 22)}},
		{scene.ConvertOptions{Values: []string{"dirt", "2"}}, mote.Grid{Rows: []string{"01", "11"}, Cell: 10, Origin: xy(0, 2)}},
		{scene.ConvertOptions{Level: "far", YAxis: mote.YUp}, mote.Box{Min: xy(20, 8), Max: xy(30, 18)}},
		{scene.ConvertOptions{Layers: []string{"Things"}}, mote.Box{Min: xy(14, 4), Max: xy(18, 10)}},
		{scene.ConvertOptions{Layers: []string{"Wall_shadows"}}, mote.Box{Min: xy(10, 0), Max: xy(30, 20)}},
	} {
		if s, _ := imported(t, c.options, 0, files...); !reflect.DeepEqual(shapesOf(s), []mote.Shape{c.want}) {
			t.Errorf("%+v: got %+v", c.options, shapesOf(s))
		}
	}
	for want, options := range map[string]scene.ConvertOptions{
		`is in "w/Lost.ldtkl": there is no such file`: {Level: "Lost"},
		`from "Cave", "Far", "Lost"`:                  {Level: "Moon"},
		`they have 1 "dirt", 2 "ladder", 3`:           {Values: []string{"ice"}},
	} {
		if _, err := scene.Convert(folderOf(files...), files[0], options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", options, err, want)
		}
	}
	inWorlds := `{"jsonVersion": "1.5.3", "levels": [], "worlds": [{"identifier": "Earth", "levels": [` + ldtkLevel + "]}]}"
	for name, text := range map[string]string{"a.json": inWorlds, "a.ldtkl": ldtkLevel, "large.ldtk": ldtkProject + strings.Repeat(" ", 17<<20)} {
		if s, err := scene.LoadFS(folderOf(name, text), name); err != nil || len(s.Colliders) != 1 {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestBadLevelsAndOtherKindsOfFile(t *testing.T) {
	deep := strings.Repeat("[", 100_000)
	for _, c := range [][3]string{
		{"a.tmj", `{"layers": ` + deep, "nests more than"},
		{"a.ldtk", `{"levels": ` + deep, "max depth"},
		{"a.json", strings.Split(jsonMap, `"tilesets"`)[0], "a.json:8:1: the JSON ends too soon"},
		{"a.tmj", strings.Replace(jsonMap, `"rotation": 90`, `"rotation": "NaN"`, 1), `a.tmj:6:1: rotation: "NaN"`},
		{"a.ldtk", ldtkProject[:300], "a.ldtk:3:1: cannot be read as JSON"},
		{"a.ldtk", strings.Replace(ldtkProject, ", 1, 3]", "]", 1), "has 4 cells, and it is 3 by 2"},
		{"a.ldtk", strings.Replace(ldtkProject, `"pxWid": 30`, `"pxWid": "wide"`, 1), "cannot hold this string"},
		{"a.txt", "1,1,1\n1,0,1\n", "is a maze; 'mote maze'"},
		{"a.csv", "x,y\n1,2\n", "is a table"},
		{"a.json", `{"tilewidth": 8, "type": "tileset"}`, "is a Tiled tileset"},
		{"a.xml", shapedTiles, "is a Tiled tileset"},
		{"a.stl", "solid a\nfacet normal 0 0 1\n", "is a mesh"},
	} {
		if _, err := scene.LoadFS(folderOf(c[0], c[1]), c[0]); err == nil || !strings.Contains(err.Error(), c[2]) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s: got %v, want one line with %q", c[0], err, c[2])
		}
	}
	if _, err := scene.LoadFS(folderOf("a.csv", "seed: 1"), "a.csv"); err != nil {
		t.Errorf("a scene under another name: %v", err)
	}
}

func FuzzTMJ(f *testing.F) {
	fuzzConvert(f, "a.tmj", jsonMap, strings.Replace(jsonMap, `"source": "set.tsj"`,
		`"tilewidth": 20, "tileoffset": {"x": 1}, "tiles": [{"id": 0, "objectgroup": {"objects": [{"width": 5, "height": 7, "ellipse": true}]}}]`, 1))
}

func FuzzLDtk(f *testing.F) {
	fuzzConvert(f, "a.ldtk", ldtkProject, strings.NewReplacer("Things", "Solid", "Wall_shadows", "Solids").Replace(ldtkProject))
}
