package mote

import (
	"image/color"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mote-engine/mote/internal/fmath"
)

func TestPlaceFromFile(t *testing.T) {
	name := filepath.Join(t.TempDir(), "start.csv")
	text := "x,y,vy,material,radius,mass,color\n1,2,,,,,\n3,4,5,mixed,2,,red\n5,6,0,spark,0,7,transparent\n"
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	w := placeWorld(t, Config{})
	rows := placeRows(t, w, Placement{Material: "ball", File: name, Launch: Launch{Velocity: FixedVec(Vec{X: 8, Y: 9})}})
	if r := rows[0]; r.Pos != (fmath.Vec{X: 1, Y: 2}) || r.Vel != (fmath.Vec{X: 8, Y: 9}) || float32(r.Radius) != 0.05 || r.Color != (color.NRGBA{}) {
		t.Errorf("a bare row gave %+v", r)
	}
	if r := rows[1]; r.Vel != (fmath.Vec{X: 8, Y: 5}) || r.Material != 2 || float32(r.Mass) != 4000*math.Pi || r.Color != (color.NRGBA{R: 255, A: 255}) {
		t.Errorf("a row with its own radius gave %+v", r)
	}
	if r := rows[2]; r.Vel.Y != 0 || r.Mass != 7 || r.Color.A != 0 || r.Color == (color.NRGBA{}) {
		t.Errorf("a transparent spark gave %+v", r)
	}
}

func TestPlaceRefusesFiles(t *testing.T) {
	rows := func(text string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte("x,y,material,radius,mass\n1,1,ball,,\n" + text)}
	}
	for want, file := range map[string]*fstest.MapFile{
		"there is no such file":        nil,
		"is a directory":               {Mode: fs.ModeDir},
		"is a device":                  {Mode: fs.ModeNamedPipe},
		"line 3: has no material":      rows("1,1,,,"),
		"line 3, column material: ":    rows("1,1,sand,,"),
		"line 3, column radius: 0 is":  rows("1,1,ball,0,"),
		"line 3, column radius: a rad": rows("1,1,ball,2,"),
		"line 3, column mass: -1":      rows("1,1,ball,,-1"),
		"line 3: the particle at [9, ": rows("9,1,ball,,"),
		"line 4: is past the 2":        rows("1,1,ball,,\n1,1,ball,,"),
	} {
		config, _ := placeCube(2, 2, EdgeWall)
		config.Capacity, config.Files = 2, fstest.MapFS{}
		if file != nil {
			config.Files = fstest.MapFS{"a.csv": file}
		}
		w := placeWorld(t, config)
		if err := w.Place(Placement{File: "./a.csv"}); err == nil || !strings.HasPrefix(err.Error(), `file: "./a.csv": `+want) || w.Len() != 0 {
			t.Errorf("placed %d with error %v, want %s", w.Len(), err, want)
		}
	}
}
