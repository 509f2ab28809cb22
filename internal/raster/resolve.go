package raster

// faintest is the most light that leaves black black.
const faintest = 1e-5

// resolve turns a band's paint and light into the image's pixels.
func (c *Canvas) resolve(b *band, spread *bloom) {
	b.halo = resized(b.halo, b.width)
	for y := b.top; y < b.bottom; y++ {
		if spread != nil {
			spread.layers[0].enlargeRow(b.halo, y, spread.factor)
		}
		out := c.image.Pix[y*c.image.Stride:]
		for x, paint := range b.paint[b.row(y):][:b.width] {
			var glow light
			if b.glow != nil {
				glow = b.glow[b.row(y)+x]
				if spread != nil {
					glow = glow.plus(b.halo[x], 1)
				}
				if glow.r+glow.g+glow.b > faintest {
					glow = glow.rolledOff()
				}
			}
			pixel := (*[4]uint8)(out[4*x:])
			if c.transparent {
				*pixel = straight(paint, glow)
				continue
			}
			pixel[0], pixel[1] = encode(screen(paint.R, glow.r)), encode(screen(paint.G, glow.g))
			pixel[2], pixel[3] = encode(screen(paint.B, glow.b)), 0xff
		}
	}
}

// screen adds light in the room that paint leaves below 1.
func screen(paint, glow float32) float32 { return paint + glow*(1-paint) }

// straight returns a pixel whose colour is not multiplied by its alpha. Light has
// no alpha of its own, so it takes the least with which ordinary blending over
// black gives it back. That leaves its colour at full strength however faint it is.
func straight(paint Color, glow light) [4]uint8 {
	glowing := light{float32(encode(glow.r)), float32(encode(glow.g)), float32(encode(glow.b))}.times(1.0 / 0xff)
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
