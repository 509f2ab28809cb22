package studio

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"testing"

	"github.com/mote-engine/mote/internal/studio/bundle"
)

func TestThePagePlaysAFlipbook(t *testing.T) {
	// The region leaves out the first third of the sheet, so a red frame is followed by a green one.
	sheet := image.NewNRGBA(image.Rect(0, 0, 24, 8))
	for i := range 24 * 8 {
		sheet.SetNRGBA(i%24, i/24, []color.NRGBA{{G: 255, A: 255}, {R: 255, A: 255}, {G: 255, A: 255}}[i%24/8])
	}
	var file bytes.Buffer
	check(t, png.Encode(&file, sheet))
	const text = `
materials:
  a: {kind: spark, lifetime: 1, size: 4, texture: sheet.png, region: {x: 8, width: 16, height: 8}, frames: {columns: 2}}
particles: [{material: a, at: [0, 0]}]
view: {center: [0, 0], height: 8}`
	b := watch(t, serve(t), linkTo(text, bundle.Files{"sheet.png": file.Bytes()}))
	b.untilText(clock, " s")
	b.reach(10)
	b.untilGreen(0, 1, false)
	b.reach(40)
	b.untilGreen(0, 1, true)
	b.reach(10)
	b.untilGreen(0, 1, false)
}
