// Package crowd makes the crowds of particles by which the cost of drawing is measured.
// The benchmark also builds it against the release, so it uses only what that has.
package crowd

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/ebitenmote"
)

const screenWidth, screenHeight = 1280, 720

func spark(look mote.Look, diameter float64) mote.Material {
	look.Size = []mote.Range{mote.Fixed(diameter)}
	return mote.Material{Kind: mote.Spark, Lifetime: mote.Range{Min: 100, Max: 200}, Look: look}
}

var (
	red, blue = color.NRGBA{R: 0xff, A: 0xff}, color.NRGBA{B: 0xff, A: 0xff}

	grain = mote.Material{Radius: mote.Fixed(0.8)}
	water = mote.Material{Kind: mote.Liquid, Radius: mote.Fixed(0.6)}
	ember = spark(mote.Look{Blend: mote.BlendAdditive, Color: mote.Paint{Gradient: []color.NRGBA{red, blue}}}, 5)
)

// Loads has the materials of each crowd, which share its particles equally.
var Loads = map[string][]mote.Material{
	"balls":  {grain},
	"glows":  {ember},
	"trails": {spark(mote.Look{Trail: 0.05}, 2)},
	"textures": {
		spark(mote.Look{Texture: "a.png"}, 5), spark(mote.Look{Texture: "b.png"}, 5),
		spark(mote.Look{Sprite: mote.SpritePuff}, 5), spark(mote.Look{Sprite: mote.SpriteDart}, 5),
	},
	"liquid":     {water},
	"everything": {water, ember, grain, ember, spark(mote.Look{Texture: "a.png"}, 5)},
}

// Crowd is a world, its renderer, and an image of 1280 × 720 to draw in.
type Crowd struct {
	World    *mote.World
	renderer *ebitenmote.Renderer
	screen   *ebiten.Image
}

// New fills a row of screens, each with so many particles of one of the Loads. Only the first is in view.
func New(load string, count, screens int) (*Crowd, error) {
	files := fstest.MapFS{"a.png": picture(16, 16, red), "b.png": picture(32, 16, blue)}
	world, err := mote.NewWorld(mote.Config{YAxis: mote.YDown, Files: files, Threads: 1})
	if err != nil {
		return nil, err
	}
	materials := Loads[load]
	for i, m := range materials {
		band := float64(screenHeight / len(materials))
		p := mote.Placement{
			Count: new(screens * count / len(materials)),
			In:    mote.Box{Min: mote.Vec{Y: band * float64(i)}, Max: mote.Vec{X: float64(screens * screenWidth), Y: band * float64(i+1)}},
		}
		if m.Kind == mote.Spark {
			p.Speed = mote.Fixed(120)
		}
		p.Material, err = world.AddMaterial(m)
		if err := cmp.Or(err, world.Place(p)); err != nil {
			return nil, err
		}
	}
	renderer, err := ebitenmote.New(world, ebitenmote.Options{})
	screen := ebiten.NewImageWithOptions(image.Rect(0, 0, screenWidth, screenHeight), &ebiten.NewImageOptions{Unmanaged: true})
	return &Crowd{world, renderer, screen}, err
}

// Draw draws a frame.
func (c *Crowd) Draw() error {
	c.renderer.Draw(c.screen)
	return c.renderer.Err()
}

// Finish makes Ebitengine hand its commands to the graphics card, and waits for them.
func (c *Crowd) Finish() { c.screen.At(0, 0) }

func picture(width, height int, c color.NRGBA) *fstest.MapFile {
	pixels := image.NewNRGBA(image.Rect(0, 0, width, height))
	draw.Draw(pixels, pixels.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	var file bytes.Buffer
	_ = png.Encode(&file, pixels) // A buffer takes any picture that is not empty.
	return &fstest.MapFile{Data: file.Bytes()}
}
