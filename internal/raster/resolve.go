package raster

import (
	"encoding/binary"

	"github.com/mote-engine/mote/internal/kernel"
)

// resolve turns a band's paint and light into the image's pixels. The bloom may be nil.
func (c *Canvas) resolve(b *band, spread *bloom) {
	j := &b.tones
	for channel := range j.Levels {
		j.Levels[channel] = resized(j.Levels[channel], b.width)
	}
	b.blank = resized(b.blank, b.width+1)
	j.Halo = b.blank
	for y := b.top; y < b.bottom; y++ {
		paint := b.paint[b.row(y):][:b.width]
		j.Paint, j.Light = quads(paint), nil
		if spread != nil {
			b.halo = spread.layers[0].interpolateRow(b.halo, y, spread.factor)
			j.Light, j.Halo = b.blank, quads(b.halo)
			j.CellsPerPixel = 1 / float32(spread.factor)
		}
		if b.glow != nil {
			j.Light = quads(b.glow[b.row(y):])
		}
		out := c.image.Pix[y*c.image.Stride:]
		if c.transparent {
			writeTransparent(out, paint, j, b.blank)
		} else {
			writeOpaque(out, j)
		}
	}
}

func writeOpaque(out []uint8, j *kernel.ToneJob) {
	kernels.ToneMap(j)
	green, blue := j.Levels[1][:len(j.Levels[0])], j.Levels[2][:len(j.Levels[0])]
	for x, red := range j.Levels[0] {
		binary.LittleEndian.PutUint32(out[4*x:], uint32(encoded[red])|uint32(encoded[green[x]])<<8|uint32(encoded[blue[x]])<<16|0xff<<24)
	}
}

// writeTransparent takes the tones of the light alone, over black.
func writeTransparent(out []uint8, paint []Color, j *kernel.ToneJob, black [][4]float32) {
	j.Paint = black[:len(paint)]
	kernels.ToneMap(j)
	for x := range paint {
		level := func(channel int) float32 { return float32(encoded[j.Levels[channel][x]]) / 0xff }
		*(*[4]uint8)(out[4*x:]) = straight(paint[x], light{r: level(0), g: level(1), b: level(2)})
	}
}

// screen adds light in the room that paint leaves below 1.
func screen(paint, glow float32) float32 { return paint + glow*(1-paint) }

// straight returns a pixel whose colour is not multiplied by its alpha. Light has
// no alpha of its own, so it takes the least with which ordinary blending over
// black gives it back. That leaves its colour at full strength however faint it is.
// The light is in sRGB.
func straight(paint Color, glowing light) [4]uint8 {
	cover := unit(paint.A)
	alpha := screen(cover, glowing.peak())
	if alpha < 0.5/0xff {
		return [4]uint8{}
	}
	channel := func(paint, glow float32) uint8 {
		painted := float32(encode(paint/cover)) / 0xff * cover
		return uint8(unit(screen(painted, glow)/alpha)*0xff + 0.5)
	}
	return [4]uint8{channel(paint.R, glowing.r), channel(paint.G, glowing.g), channel(paint.B, glowing.b), uint8(alpha*0xff + 0.5)}
}

// bleed gives invisible pixels the colour of their most opaque neighbour.
// Otherwise a game that filters the picture would mix black into its edges.
func (c *Canvas) bleed() {
	const reach = 2 // pixels
	pix, stride := c.image.Pix, c.image.Stride
	c.eachBand(func(b *band) {
		for y := b.top; y < b.bottom; y++ {
			for x := range c.width {
				at := y*stride + 4*x
				if pix[at+3] != 0 {
					continue
				}
				best := at
				for v := max(y-reach, 0); v <= min(y+reach, c.height-1); v++ {
					for i, end := v*stride+4*max(x-reach, 0), v*stride+4*min(x+reach, c.width-1); i <= end; i += 4 {
						if pix[i+3] > pix[best+3] {
							best = i
						}
					}
				}
				if best != at {
					copy(pix[at:at+3], pix[best:])
				}
			}
		}
	})
}
