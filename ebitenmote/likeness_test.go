package ebitenmote_test

import (
	"image"
	"math"
	"path"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/ebitenmote"
	"github.com/mote-engine/mote/render"
	"github.com/mote-engine/mote/scene"
)

// The error is measured against what the particles add to the picture, so a scene that draws nothing scores 1.
func TestScenesLookAsTheyDoInMotesOwnPictures(t *testing.T) {
	needDisplay(t)
	const width, height, limit = 640, 360, 0.2
	for name, steps := range map[string]int{
		"gas": 10, "balls": 60, "billiards": 60, "drum": 30, "maze": 30, "fish": 10, "gas-3d": 5, "hopper-3d": 2, "chute": 1,
		"fire": 30, "fireworks": 120, "smoke": 30, "explosion": 25, "rain": 30, "fountain": 40,
		"pour": 90, "oil-and-water": 30, "float": 30, "dam-break": 40,
		"../internal/draw/testdata/bodies-2d.yaml": 20, "../internal/draw/testdata/bodies-3d.yaml": 5,
	} {
		t.Run(path.Base(name), func(t *testing.T) {
			s := must(scene.Load(name))
			s.View.Orbit = 0
			world := must(s.Build())
			game := must(ebitenmote.New(world, ebitenmote.Options{View: s.View}))
			game.Camera = game.Frame(width, height)
			file := must(render.New(world, render.Options{View: s.View, Width: width, Height: height}))
			screen := ebiten.NewImage(width, height)
			for range steps {
				check(world.Step())
				file.Track()
				game.Draw(screen.SubImage(image.Rect(0, 0, 1, 1)).(*ebiten.Image)) // for its trails
			}
			game.DrawScenery(screen)
			empty := pixels(screen)
			game.Draw(screen)
			got, want := pixels(screen), must(file.Draw())
			save(path.Base(name)+"-game", got)
			save(path.Base(name)+"-file", want)
			check(game.Err())
			if wrong := distance(got.Pix, want.Pix) / distance(empty.Pix, want.Pix); !(wrong < limit) {
				t.Errorf("the picture is wrong by %.3f of what the particles add; want under %v", wrong, limit)
			}
		})
	}
}

func TestCollidersLookAsTheyDoInMotesOwnPictures(t *testing.T) {
	needDisplay(t)
	const width, height, limit = 320, 240, 0.2
	spin := mote.Motion{Spin: mote.Vec{Z: 2}, Velocity: mote.Vec{X: 1}}
	for name, shape := range map[string]mote.Shape{
		"segment":  mote.Segment{From: mote.Vec{X: -2}, To: mote.Vec{X: 2, Y: 1}},
		"polyline": mote.Polyline{{X: -2}, {Y: 2}, {X: 0.3}, {X: 2, Y: -0.2}},
		"concave":  mote.Polygon{{X: -2, Y: -1}, {X: -2, Y: 2}, {Y: 0.2}, {X: 2, Y: 2}, {X: 2, Y: -1}},
		"box":      mote.Box{Min: mote.Vec{X: -2, Y: -1}, Max: mote.Vec{X: 1, Y: 2}},
		"circle":   mote.Circle{Radius: 2},
		"ring":     mote.Circle{Radius: 2, Hollow: true},
		"plane":    mote.Plane{Normal: mote.Vec{X: 1, Y: 2}},
		"grid":     mote.Grid{Rows: []string{"111", "100", "101"}, Origin: mote.Vec{X: -2, Y: -1}},
	} {
		for _, axis := range []mote.YAxis{mote.YUp, mote.YDown} {
			world := must(mote.NewWorld(mote.Config{YAxis: axis}))
			view := render.View{Center: &mote.Vec{}, Height: 8}
			game := must(ebitenmote.New(world, ebitenmote.Options{View: view}))
			game.Camera = game.Frame(width, height)
			screen := ebiten.NewImage(width, height)
			game.DrawScenery(screen)
			empty := pixels(screen)
			must(world.AddCollider(mote.Collider{Shape: shape, Motion: spin}))
			for range 20 {
				check(world.Step())
			}
			game.DrawScenery(screen)
			got, want := pixels(screen), must(must(render.New(world, render.Options{View: view, Width: width, Height: height})).Draw())
			save(name+"-game", got)
			save(name+"-file", want)
			if wrong := distance(got.Pix, want.Pix) / distance(empty.Pix, want.Pix); !(wrong < limit) {
				t.Errorf("%s, y %s: the picture is wrong by %.3f of what the collider adds; want under %v", name, axis, wrong, limit)
			}
		}
	}
}

func TestWiresAreAsBrightAsInMotesOwnPicturesAndSolidsHideThem(t *testing.T) {
	needDisplay(t)
	const width, height = 320, 240
	world := must(mote.NewWorld(mote.Config{Dimensions: 3}))
	must(world.AddCollider(mote.Collider{Shape: mote.Box{Min: mote.Vec{X: -2, Y: -1, Z: -2}, Max: mote.Vec{X: 2, Y: 1, Z: 2}, Hollow: true}}))
	must(world.AddCollider(mote.Collider{Shape: mote.Sphere{Radius: 1.5}}))
	game := must(ebitenmote.New(world, ebitenmote.Options{}))
	game.Camera = game.Frame(width, height)
	screen := ebiten.NewImage(width, height)
	game.DrawScenery(screen)
	got := pixels(screen)
	want := must(must(render.New(world, render.Options{Width: width, Height: height})).Draw())
	for i := range got.Pix {
		if math.Abs(float64(got.Pix[i])-float64(want.Pix[i])) > 1 {
			t.Fatalf("a channel of the pixel at %d, %d is %d; want %d", i/4%width, i/4/width, got.Pix[i], want.Pix[i])
		}
	}
}

func TestBodiesAndBondsCanBeDrawnInLayersOfTheirOwn(t *testing.T) {
	needDisplay(t)
	world := must(must(scene.Load("../internal/draw/testdata/bodies-2d.yaml")).Build())
	game := must(ebitenmote.New(world, ebitenmote.Options{}))
	game.Camera = game.Frame(320, 180)
	whole, layered := ebiten.NewImage(320, 180), ebiten.NewImage(320, 180)
	game.Draw(whole)
	shows := func(at mote.Vec) bool {
		x, y, _ := game.Project(at)
		return pixels(layered).RGBAAt(int(x), int(y)).A > 0
	}
	crate, jelly := mote.Vec{X: 0.45, Y: 0.25}, mote.Vec{X: 5.4, Y: 0.7}
	if game.DrawBodies(layered); !shows(crate) || shows(jelly) {
		t.Error("DrawBodies does not draw the bodies alone")
	}
	layered.Clear()
	if game.Draw(layered, "jelly", "bead", "pic"); shows(crate) || !shows(jelly) {
		t.Error("Draw does not draw the named materials alone")
	}
	if game.DrawBodies(layered); distance(pixels(whole).Pix, pixels(layered).Pix) > 100 {
		t.Error("the layers do not add up to the whole")
	}
}

func distance(a, b []byte) float64 {
	var sum float64
	for i := range a {
		d := float64(a[i]) - float64(b[i])
		sum += d * d
	}
	return math.Sqrt(sum)
}
