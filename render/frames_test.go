package render_test

import (
	"image"
	"image/color"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/render"
)

// sheet is a white atlas with four frames of 8 × 8 at (4, 2): red and blue, over blue and red.
func sheet() fstest.MapFS {
	atlas := image.NewNRGBA(image.Rect(0, 0, 24, 20))
	for y := range 20 {
		for x := range 24 {
			atlas.SetNRGBA(x, y, white)
			if image.Pt(x, y).In(image.Rect(4, 2, 20, 18)) {
				atlas.SetNRGBA(x, y, []color.NRGBA{red, blue}[((x-4)/8+(y-2)/8)%2])
			}
		}
	}
	return fstest.MapFS{"t.png": {Data: encoded(atlas)}}
}

func TestAFlipbookPlaysItsFramesInTheOrderOfReading(t *testing.T) {
	for name, c := range map[string]struct {
		frames mote.Frames
		want   []color.NRGBA // in the middle of each quarter of its life
	}{
		"over life": {mote.Frames{Columns: 2, Rows: 2}, []color.NRGBA{red, blue, blue, red}},
		"some":      {mote.Frames{Columns: 2, Rows: 2, Count: 2}, []color.NRGBA{red, red, blue, blue}},
		"at a rate": {mote.Frames{Columns: 2, Rows: 2, Count: 2, Rate: 4}, []color.NRGBA{red, blue, red, blue}},
	} {
		t.Run(name, func(t *testing.T) {
			w := must(mote.NewWorld(mote.Config{Files: sheet(), Step: 0.125}))
			look := mote.Look{Texture: "t.png", Region: mote.Region{X: 4, Y: 2, Width: 16, Height: 16}, Frames: c.frames, Size: []mote.Range{mote.Fixed(4)}}
			must(w.AddParticle(mote.Particle{Material: must(w.AddMaterial(mote.Material{Kind: mote.Spark, Lifetime: mote.Fixed(1), Look: look}))}))
			for _, want := range c.want {
				must(0, w.Step())
				p := picture(w, plain(2))
				expectPixel(t, p, 34, 24, want)
				expectPixel(t, p, 65, 55, want)
				must(0, w.Step())
			}
		})
	}
}

func TestBadRegionsAndFramesAreNamed(t *testing.T) {
	for want, look := range map[string]mote.Look{
		"outside the picture, which is 24x20": {Texture: "t.png", Region: mote.Region{X: 20, Width: 5, Height: 5}},
		"cannot hold 25x1 frames":             {Texture: "t.png", Frames: mote.Frames{Columns: 25}},
		"region.height":                       {Texture: "t.png", Region: mote.Region{Width: 5}},
		"region: is a part of a texture":      {Region: mote.Region{Width: 5, Height: 5}},
		"frames.count":                        {Frames: mote.Frames{Columns: 2, Count: 3}},
		"more than 256 frames":                {Frames: mote.Frames{Columns: 20, Rows: 20}},
		"frames.rate":                         {Frames: mote.Frames{Rate: -1}},
	} {
		w := must(mote.NewWorld(mote.Config{Files: sheet()}))
		_, err := w.AddMaterial(mote.Material{Kind: mote.Spark, Look: look})
		if err == nil {
			_, err = render.New(w, plain(2))
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
