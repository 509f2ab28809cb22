package ebitenmote_test

import (
	"fmt"
	"image"
	"log"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/ebitenmote"
	"github.com/mote-engine/mote/scene"
)

type game struct {
	world    *mote.World
	renderer *ebitenmote.Renderer
}

func (g game) Update() error              { return g.world.Step() }
func (g game) Layout(int, int) (int, int) { return 960, 540 }

func (g game) Draw(screen *ebiten.Image) {
	g.renderer.DrawScenery(screen)
	g.renderer.Draw(screen)
}

// A built-in scene in a window, framed as mote's own pictures frame it.
func Example() {
	s, err := scene.Load("dam-break")
	if err != nil {
		log.Fatal(err)
	}
	world, err := s.Build()
	if err != nil {
		log.Fatal(err)
	}
	renderer, err := ebitenmote.New(world, ebitenmote.Options{View: s.View})
	if err != nil {
		log.Fatal(err)
	}
	renderer.Camera = renderer.Frame(960, 540)
	if err := ebiten.RunGame(game{world, renderer}); err != nil {
		log.Fatal(err)
	}
}

// A world in metres, with y up, fills a window.
func ExampleRenderer_Frame() {
	world, _ := mote.NewWorld(mote.Config{Bounds: &mote.Bounds{Max: mote.Vec{X: 16, Y: 9}, Edge: []mote.Edge{mote.EdgeRemove}}})
	renderer, _ := ebitenmote.New(world, ebitenmote.Options{})
	renderer.Camera = renderer.Frame(960, 540)
	fmt.Println(renderer.Camera.Scale, "pixels to the metre")
	fmt.Println(renderer.Project(mote.Vec{X: 1, Y: 1}))
	// Output:
	// 60 pixels to the metre
	// 60 480 true
}

// Zooming keeps the point under the cursor where it is.
func ExampleRenderer_Unproject() {
	world, _ := mote.NewWorld(mote.Config{YAxis: mote.YDown})
	renderer, _ := ebitenmote.New(world, ebitenmote.Options{})
	renderer.Camera = renderer.Frame(960, 540)
	*renderer.Camera = ebitenmote.Camera{Center: mote.Vec{X: 480, Y: 270}, Scale: 1}

	x, y, wheel := 100.0, 50.0, 1.0 // from ebiten.CursorPositionF and ebiten.Wheel
	held := renderer.Unproject(x, y)
	renderer.Camera.Scale *= math.Pow(2, wheel)
	renderer.Camera.Center = renderer.Camera.Center.Add(held.Sub(renderer.Unproject(x, y)))

	fmt.Println(renderer.Project(held))
	// Output: 100 50 true
}

// Smoke goes behind the player, and water in front.
func ExampleRenderer_Draw() {
	var (
		renderer       *ebitenmote.Renderer
		screen, player *ebiten.Image
	)
	renderer.Draw(screen, "smoke")
	screen.DrawImage(player, nil)
	renderer.Draw(screen, "water", "spray")
}

// A game gives one material a strip of its atlas, and another a shader.
func ExampleRenderer_SetShader() {
	world := must(mote.NewWorld(mote.Config{YAxis: mote.YDown}))
	must(world.AddMaterial(mote.Material{Name: "coin", Radius: mote.Fixed(8), Look: mote.Look{Frames: mote.Frames{Columns: 4, Rate: 8}}}))
	must(world.AddMaterial(mote.Material{Name: "lava", Kind: mote.Liquid, Radius: mote.Fixed(3)}))
	renderer := must(ebitenmote.New(world, ebitenmote.Options{}))
	atlas := ebiten.NewImage(256, 256)
	glow := must(ebiten.NewShader([]byte(`//kage:unit pixels
package main

var Time float

func Fragment(dstPos vec4, srcPos vec2, color, custom vec4) vec4 {
	heat := 0.5 + 0.3*sin(custom.x/9+Time)*sin(custom.y/7)
	return vec4(1, heat, 0, 1) * imageSrc0At(srcPos).a
}`)))
	uniforms := map[string]any{"Time": 0.0}

	check(renderer.SetTexture("coin", atlas.SubImage(image.Rect(0, 0, 64, 16))))
	check(renderer.SetShader("lava", glow, uniforms))
}
