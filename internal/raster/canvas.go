// Package raster draws sprites, strokes and triangles, given in pixels, into an image.
//
// The picture is cut into bands of rows. Each band sorts what touches it by key
// and draws it alone, so the pixels do not depend on the number of threads.
// Paint and additive light are kept apart, in linear floating point, until the end.
package raster

import (
	"image"
	"slices"
)

// BandRows is the height of a band: few enough rows to stay in cache.
const BandRows = 16

// Bands returns the number of bands in a picture of that height.
func Bands(height int) int { return (height + BandRows - 1) / BandRows }

// Canvas draws frames of one size, reusing its memory.
type Canvas struct {
	// Lists holds what the next frame shows: one list for each thread that fills them.
	Lists []List

	image       *image.NRGBA
	width       int
	height      int
	transparent bool
	workers     []band
	bloom       bloom
	solids      DepthBuffer
	// The whole picture's paint and light are kept only when bloom needs them.
	paint []Color
	glow  []light
}

// NewCanvas returns a canvas. Unless it is transparent, backdrops must be opaque.
func NewCanvas(width, height, threads int, transparent bool) *Canvas {
	c := &Canvas{
		Lists: make([]List, threads), workers: make([]band, threads), width: width, height: height,
		transparent: transparent, image: image.NewNRGBA(image.Rect(0, 0, width, height)),
	}
	for i := range c.Lists {
		c.Lists[i] = NewList(width, height)
	}
	return c
}

// Draw paints the lists over the backdrop and empties them. The image is reused by the next call.
func (c *Canvas) Draw(backdrop *Backdrop, bloomStrength float32) *image.NRGBA {
	mesh := c.Lists[0].Mesh
	if !mesh.IsEmpty() && mesh.Deep {
		c.solids.Draw(mesh, backdrop, c.width, c.height, len(c.workers))
		backdrop, mesh = &c.solids.Backdrop, nil
	}
	c.Lists[0].flat.fill(mesh, c.width, c.height)
	c.Lists[0].liquid.prepare(c, backdrop)
	glows := slices.ContainsFunc(c.Lists, func(l List) bool { return l.glows })
	if glows && bloomStrength > 0 {
		c.drawWithBloom(backdrop, bloomStrength)
	} else {
		c.eachBand(func(b *band) {
			b.useOwnPixels(glows)
			b.draw(backdrop, c.Lists)
			c.resolve(b, nil)
		})
	}
	if c.transparent {
		c.bleed()
	}
	for i := range c.Lists {
		c.Lists[i].reset()
	}
	return c.image
}

func (c *Canvas) drawWithBloom(backdrop *Backdrop, strength float32) {
	if c.paint == nil {
		c.paint, c.glow = make([]Color, c.width*c.height), make([]light, c.width*c.height)
		c.bloom = newBloom(c.width, c.height)
	}
	useWhole := func(b *band) {
		b.paint, b.glow = c.paint[b.top*c.width:b.bottom*c.width], c.glow[b.top*c.width:b.bottom*c.width]
	}
	c.eachBand(func(b *band) {
		useWhole(b)
		b.draw(backdrop, c.Lists)
		c.bloom.collect(b)
	})
	c.bloom.spread(strength)
	c.eachBand(func(b *band) {
		useWhole(b)
		c.resolve(b, &c.bloom)
	})
}

func (c *Canvas) eachBand(do func(b *band)) {
	Parallel(len(c.workers), Bands(c.height), func(worker, index int) {
		b := &c.workers[worker]
		b.width = c.width
		b.top = index * BandRows
		b.bottom = min((index+1)*BandRows, c.height)
		do(b)
	})
}
