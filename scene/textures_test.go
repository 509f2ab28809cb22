package scene

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"
)

func TestBadTexturesHaveTheirPlaces(t *testing.T) {
	var good bytes.Buffer
	if err := png.Encode(&good, image.NewGray(image.Rect(0, 0, 4, 4))); err != nil {
		t.Fatal(err)
	}
	s, err := Parse("s", []byte(`materials:
  a: {kind: spark, texture: good.png}
  b: {kind: spark, texture: text.png}
  c: {kind: spark, texture: none.png}
  d: {kind: spark, texture: art}
bodies: [{circle: {radius: 1}, texture: good.png}, {circle: {radius: 1}, texture: gone.png}]
`), fstest.MapFS{"good.png": {Data: good.Bytes()}, "text.png": {Data: []byte("hello")}, "art/x": {}})
	if err != nil {
		t.Fatal(err)
	}
	if _, err = s.Build(); err == nil {
		t.Fatal("the scene built")
	}
	expectLines(t, strings.Split(err.Error(), "\n"),
		`s:3:29: materials.b.texture: "text.png" is not an image`,
		`s:4:29: materials.c.texture: cannot read "none.png"`,
		`s:5:29: materials.d.texture: …is a directory`,
		`s:6:83: bodies.1.texture: cannot read "gone.png"`)
}

func TestABodysTextureIsAmongTheScenesFilesAndInItsSnapshots(t *testing.T) {
	s, err := Load("../internal/draw/testdata/bodies-2d.yaml")
	if err != nil {
		t.Fatal(err)
	}
	s.Materials, s.Particles = nil, nil
	world, err := s.Build()
	if err != nil {
		t.Fatal(err)
	}
	if err := s.gatherAssets(world); err != nil || s.assets.find("checks.png") == nil {
		t.Errorf("a snapshot would not carry it: %v", err)
	}
	if s.assets = nil; strings.Join(s.FileNames(), " ") != "checks.png" {
		t.Errorf("the scene's files are %q", s.FileNames())
	}
}
