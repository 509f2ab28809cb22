package studio

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/mote-engine/mote/scene"
)

func greenPNG() []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, 8, 8))
	draw.Draw(picture, picture.Rect, image.NewUniform(color.NRGBA{G: 255, A: 255}), image.Point{}, draw.Src)
	var file bytes.Buffer
	_ = png.Encode(&file, picture)
	return file.Bytes()
}

// writeEffect writes an effect in Shift JIS, and its texture, whose name is not ASCII.
func writeEffect(t *testing.T) (effect, texture string) {
	const pex = "<?xml version=\"1.0\" encoding=\"Shift_JIS\"?><particleEmitterConfig><texture name=\"\x89\xce.png\"/>" +
		`<maxParticles value="7"/><particleLifeSpan value="1"/><startParticleSize value="20"/><duration value="-1"/></particleEmitterConfig>`
	folder := t.TempDir()
	return writeFile(t, filepath.Join(folder, "comet.pex"), []byte(pex)), writeFile(t, filepath.Join(folder, "火.png"), greenPNG())
}

// loadZip unpacks a download, and builds its scene as the command would.
func loadZip(t *testing.T, path, name string) *scene.Scene {
	t.Helper()
	archive, err := zip.OpenReader(path)
	check(t, err)
	defer func() { _ = archive.Close() }()
	folder := t.TempDir()
	check(t, os.CopyFS(folder, archive))
	s, err := scene.Load(filepath.Join(folder, name))
	check(t, err)
	_, err = s.Build()
	check(t, err)
	return s
}

func TestThoroughAnEffectOpensFromDiskAndDownloadsWithItsTexture(t *testing.T) {
	needThorough(t)
	effect, texture := writeEffect(t)
	b := visit(t, serve(t), "#/new/blank")
	b.pick("[data-action=more]", "open")
	b.do(chromedp.SetUploadFiles("#chooser", []string{texture, effect}))
	b.untilText(editor, "max_alive: 7")
	b.untilKept("max_alive")
	b.reload()
	b.untilParticles("> 0")
	download := b.download("scene", "comet.zip")
	if s := loadZip(t, download, "comet.yaml"); s.Materials[0].Texture == "" {
		t.Error("the download has no texture")
	}
	b.route("#/lesson/wall")
	b.drop(download)
	b.untilParticles("> 0")
	b.untilText(editor, "texture")
}

func TestThoroughDroppedFilesGoWhereTheyAreWanted(t *testing.T) {
	needThorough(t)
	folder := t.TempDir()
	file := func(name, content string) string { return writeFile(t, filepath.Join(folder, name), []byte(content)) }
	b := visit(t, serve(t), "#/lesson/wall")
	b.until("$('.lesson')")
	b.drop(file("notes.pdf", "%PDF\x00"))
	b.untilText("[data-banner=import]", "Not opened. notes.pdf is no scene")

	b.drop(file("mine.yaml", "materials: {a: {radius: 0.1}, b: {kind: spark, sprite: puff}}\nparticles: [{material: a, file: ../data/start.csv}]\n"))
	b.untilText(".faults", "drop the file on the page")
	b.drop(file("start.csv", "x,y\n0,0\n1,1\n"))
	b.untilParticles("=== 2")
	b.drop(file("broken.png", "no picture"))
	b.untilText("[data-banner=import]", "is not an image")
	b.drop(file("dot.png", string(greenPNG())))
	b.click("[data-material=b]")
	b.untilText(editor, "b: {kind: spark, texture: dot.png}")
	if s := loadZip(t, b.download("scene", "mine.zip"), "mine.yaml"); s.Particles[0].File != "start.csv" {
		t.Errorf("the table is at %q", s.Particles[0].File)
	}

	b.route("#/lesson/wall")
	b.drop(filepath.Join(folder, "dot.png"))
	b.untilText("#bar h1", "dot")
	b.untilParticles("> 0")
}

func TestThoroughAMeshOpensInSightOrJoinsTheScene(t *testing.T) {
	needThorough(t)
	// A funnel in millimetres, far from the origin, with z up.
	var stl strings.Builder
	stl.WriteString("solid funnel\n")
	for _, side := range [][4]int{{900, 900, 1100, 900}, {1100, 900, 1100, 1100}, {1100, 1100, 900, 1100}, {900, 1100, 900, 900}} {
		fmt.Fprintf(&stl, "facet normal 0 0 0\nouter loop\nvertex %d %d 80\nvertex %d %d 80\nvertex 1000 1000 0\nendloop\nendfacet\n", side[0], side[1], side[2], side[3])
	}
	mesh := writeFile(t, filepath.Join(t.TempDir(), "funnel.stl"), []byte(stl.String()+"endsolid\n"))
	b := visit(t, serve(t), "#/new/blank")
	b.untilText(clock, " s")
	b.drop(mesh)
	b.untilText("#bar h1", "funnel")
	b.untilParticles("> 0")
	world, err := loadZip(t, b.download("scene", "funnel.zip"), "funnel.yaml").Build()
	check(t, err)
	for range 120 {
		check(t, world.Step())
	}
	for batch := range world.Particles() {
		if lowest := slices.Min(batch.Y); lowest < 0.4 || lowest > 0.6 {
			t.Errorf("the lowest bead is at %v, and not in the funnel's tip", lowest)
		}
	}

	b.route("#/new/blank-3d")
	b.untilText(clock, " s")
	b.drop(mesh)
	b.untilText("#toasts", "scaled and moved")
	b.click("[data-tool=erase]")
	b.clickAt(b.point(stage, 0.5, 0.5))
	b.until("(text => text.includes('plane') && !text.includes('mesh'))($(%q).value)", editor)
}

func TestDownloads(t *testing.T) {
	text := strings.Replace(stream, "0.5", "0.2", 1)
	b := openScene(t, text)
	hash := b.reach(40)
	for _, c := range []struct {
		format, extension string
		sound             func([]byte) bool
	}{
		{"scene", "yaml", func(data []byte) bool { return string(data) == text }},
		{"csv", "csv", func(data []byte) bool {
			return bytes.HasPrefix(data, []byte("step,")) && bytes.Contains(data, []byte(",spark,"))
		}},
		{"png", "png", func(data []byte) bool {
			picture, err := png.Decode(bytes.NewReader(data))
			return err == nil && share(picture, 0.5, 1) > 0
		}},
		{"gif", "gif", func(data []byte) bool {
			clip, err := gif.DecodeAll(bytes.NewReader(data))
			return err == nil && len(clip.Image) == 5 && share(clip.Image[4], 0, 0.5) > 0
		}},
		{"mote", "mote", func(data []byte) bool { return hashAfter(t, string(data), 0) == hash }},
	} {
		data, err := os.ReadFile(b.download(c.format, "scene."+c.extension))
		check(t, err)
		if !c.sound(data) {
			t.Errorf("the %s file is not sound", c.format)
		}
	}
}
