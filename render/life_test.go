package render_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/render"
	"github.com/mote-engine/mote/scene"
)

func built(text string) *mote.World {
	return must(must(scene.Parse("test", []byte(text), nil)).Build())
}

const fadingSpark = `
step: 0.25
materials:
  m: {kind: spark, lifetime: 1, color: [red, lime, blue], size: [1, 7], opacity: [1, 1, 0]}
particles: [{material: m, at: [0, 0]}]
`

func TestLooksFollowLife(t *testing.T) {
	frames := readSequence(record(t, built(fadingSpark), "%d.png", plain(2), render.Clip{Steps: 4, FPS: 4}))
	expectPixel(t, frames[0], 50, 40, red)
	expectPixel(t, frames[0], 56, 40, black)
	expectPixel(t, frames[2], 68, 40, green)
	expectPixel(t, frames[2], 71, 40, black)
	expectPixel(t, frames[3], 50, 40, color.NRGBA{G: 92, B: 92, A: 255}) // half the light of 128
}

func TestABurstLoopsUnchanged(t *testing.T) {
	sheet := func(loop bool) *image.NRGBA {
		return readPNG(record(t, built(fadingSpark), "a.png", plain(2), render.Clip{Steps: 6, Columns: 9, Rows: 1, Loop: loop}))
	}
	if !bytes.Equal(sheet(true).Pix, sheet(false).Pix) {
		t.Error("looping changed an effect that is over before the end")
	}
}

func TestASteadyEmitterLoopsAtFullStrength(t *testing.T) {
	for _, prewarm := range []string{"0", "2"} {
		w := built(`
materials:
  m: {kind: spark, lifetime: 1, color: white, size: 0.2}
emitters: [{material: m, at: [-4, 0], velocity: [8, 0], rate: 20, prewarm: ` + prewarm + `}]
`)
		for i, frame := range readSequence(record(t, w, "%d.png", plain(2), render.Clip{Steps: 120, FPS: 7, Loop: true})) {
			light := 0.0
			for at := 0; at < len(frame.Pix); at += 4 {
				light += math.Pow(float64(frame.Pix[at])/255, 2.2)
			}
			if dots := light / math.Pi; math.Abs(dots-20) > 1.5 {
				t.Errorf("prewarm %s: frame %d shows %.1f particles; want 20", prewarm, i, dots)
			}
		}
	}
}

// Unseen rockets fly for half a second, and each leaves a star for a whole one.
func TestChildrenComeRoundInALoop(t *testing.T) {
	for _, prewarm := range []string{"0", "3"} {
		w := built(`
materials:
  rocket: {kind: spark, lifetime: 0.5, opacity: 0, on_death: {material: star, velocity: [8, 0]}}
  star: {kind: spark, lifetime: 1, color: white, size: 0.2}
emitters: [{material: rocket, at: [-4, 0], rate: 10, prewarm: ` + prewarm + `}]
`)
		for i, frame := range readSequence(record(t, w, "%d.png", plain(2), render.Clip{Steps: 180, FPS: 7, Loop: true})) {
			light := 0.0
			for at := 0; at < len(frame.Pix); at += 4 {
				light += math.Pow(float64(frame.Pix[at])/255, 2.2)
			}
			if dots := light / math.Pi; math.Abs(dots-10) > 1.2 {
				t.Errorf("prewarm %s: frame %d shows %.1f stars; want 10", prewarm, i, dots)
			}
		}
	}
}
