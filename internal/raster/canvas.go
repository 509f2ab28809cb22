// Package raster draws sprites, strokes and triangles, given in pixels, into an image.
//
// The picture is cut into bands of rows. Each band sorts what touches it by key
// and draws it alone, so the pixels do not depend on the number of threads.
// A band with only light needs no sorting, but its sums depend on the order of the lists' items, taken list by list.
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
	// Each band's pixels, and the memory for them, are kept only when bloom needs them.
	drawn, room []pixels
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
	if bloomStrength > 0 && c.glows() {
		c.drawWithBloom(backdrop, bloomStrength)
	} else {
		c.eachBand(func(b *band) {
			b.draw(backdrop, c.Lists, &b.own)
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

// glows reports whether anything in the frame is additive.
func (c *Canvas) glows() bool {
	return slices.ContainsFunc(c.Lists, func(l List) bool {
		return slices.ContainsFunc(l.bins, func(b bin) bool { return b.holds&glows != 0 })
	})
}

func (c *Canvas) drawWithBloom(backdrop *Backdrop, strength float32) {
	if c.drawn == nil {
		c.drawn, c.room = make([]pixels, Bands(c.height)), make([]pixels, Bands(c.height))
		c.bloom = newBloom(c.width, c.height)
	}
	c.eachBand(func(b *band) {
		b.draw(backdrop, c.Lists, &c.room[b.top/BandRows])
		c.drawn[b.top/BandRows] = b.pixels
		c.bloom.collect(b)
	})
	c.bloom.spread(strength)
	c.eachBand(func(b *band) {
		b.pixels = c.drawn[b.top/BandRows]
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
