package ebitenmote_test

import (
	"errors"
	"image"
	"image/color"
	"image/png"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/ebitenmote"
	"github.com/mote-engine/mote/internal/xvfb"
)

// TestMain runs the tests inside a game, since only a running game can read pixels.
func TestMain(m *testing.M) {
	display, err := xvfb.Start(640, 480)
	if errors.Is(err, exec.ErrNotFound) && os.Getenv("CI") != "true" {
		m.Run()
		return
	}
	if err == nil {
		defer display.Stop()
		err = errors.Join(os.Setenv("DISPLAY", display.Name()), ebiten.RunGame(suite{m}))
	}
	if err != nil {
		log.Panic(err)
	}
}

type suite struct{ *testing.M }

var inGame bool

func (s suite) Update() error {
	inGame = true
	s.Run()
	return ebiten.Termination
}

func (suite) Draw(*ebiten.Image)         {}
func (suite) Layout(int, int) (int, int) { return 1, 1 }

func needDisplay(t testing.TB) {
	if !inGame {
		t.Skip("Xvfb is not installed")
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

var (
	red   = color.NRGBA{0xff, 0, 0, 0xff}
	green = color.NRGBA{0, 0xff, 0, 0xff}
	blue  = color.NRGBA{0, 0, 0xff, 0xff}
	black = color.NRGBA{0, 0, 0, 0xff}
)

func sized(diameter float64, c color.NRGBA) mote.Look {
	return mote.Look{Color: mote.Solid(c), Size: []mote.Range{mote.Fixed(diameter)}}
}

// addSpark adds a spark of a material of its own.
func addSpark(w *mote.World, look mote.Look, at, velocity mote.Vec) mote.MaterialName {
	material := must(w.AddMaterial(mote.Material{Kind: mote.Spark, Look: look}))
	must(w.AddParticle(mote.Particle{Material: material, Position: at, Velocity: velocity}))
	return material
}

// inPixels returns an empty world in a game's coordinates, and its renderer.
func inPixels(t *testing.T) (*mote.World, *ebitenmote.Renderer) {
	needDisplay(t)
	w := must(mote.NewWorld(mote.Config{YAxis: mote.YDown}))
	return w, must(ebitenmote.New(w, ebitenmote.Options{}))
}

// drawn returns what some calls leave in an image of 200 × 100 that starts black.
func drawn(draw func(screen *ebiten.Image)) *image.RGBA {
	screen := ebiten.NewImage(200, 100)
	screen.Fill(black)
	draw(screen)
	return pixels(screen)
}

func particles(r *ebitenmote.Renderer, only ...mote.MaterialName) *image.RGBA {
	return drawn(func(screen *ebiten.Image) { r.Draw(screen, only...) })
}

func pixels(screen *ebiten.Image) *image.RGBA {
	picture := image.NewRGBA(screen.Bounds())
	screen.ReadPixels(picture.Pix)
	return picture
}

func wantColor(t *testing.T, picture *image.RGBA, x, y int, want color.NRGBA) {
	t.Helper()
	if got := picture.RGBAAt(x, y); color.NRGBA(got) != want {
		t.Errorf("the pixel at %d, %d is %v; want %v", x, y, got, want)
	}
}

// centroid returns the mean place of the red in a picture.
func centroid(picture *image.RGBA) (x, y float64) {
	var total float64
	for row := range picture.Rect.Dy() {
		for column := range picture.Rect.Dx() {
			weight := float64(picture.RGBAAt(column, row).R)
			x, y, total = x+weight*(float64(column)+0.5), y+weight*(float64(row)+0.5), total+weight
		}
	}
	return x / total, y / total
}

// save keeps a picture in the folder that MOTE_SCREENSHOTS names, if it is set.
func save(name string, picture image.Image) {
	if folder := os.Getenv("MOTE_SCREENSHOTS"); folder != "" {
		file := must(os.Create(filepath.Join(folder, name+".png")))
		check(errors.Join(png.Encode(file, picture), file.Close()))
	}
}
