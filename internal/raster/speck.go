package raster

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// Below these radii, in pixels, sampling at pixel centres would make a sprite
// twinkle as it moves, so it is drawn as a speck of the same total light.
const (
	smallestDisc = 1.25
	smallestSoft = 2
)

// IsSpeck reports whether s is too small to be drawn in its own form.
func (s *Sprite) IsSpeck() bool {
	if form := s.Style.Form; form == Textured || form == Glow {
		return s.Radius < smallestSoft
	}
	return s.Radius <= smallestDisc
}

// Speck returns the colour of a square that gives the same light as s, and its area in square radii.
func (s *Sprite) Speck() (c Color, areaFactor float32) {
	style := s.Style
	c = s.Color
	switch style.Form {
	case Textured:
		return style.Texture.mean.Tinted(c), 4 * style.Texture.halfWidth * style.Texture.halfHeight
	case Glow:
		return c, math.Pi * glowMean
	case Sphere:
		c = c.Shade(sphereMean)
	}
	if style.Outline.A > 0 {
		c = style.Outline.Fade(s.Opacity).Over(c)
	}
	return c, math.Pi * (1 - style.Softness + 0.3*style.Softness*style.Softness)
}

// speck draws a square that gives the same light as s. Its overlap with
// each pixel is exact, so it gives that light wherever it lies.
func (b *band) speck(s *Sprite) {
	c, areaFactor := s.Speck()
	area := areaFactor * s.Radius * s.Radius
	if area != b.speckArea { // Points, and most sparks in 2D, are all of one size.
		b.speckArea, b.speckSide = area, sqrt(area)
	}
	side := larger(b.speckSide, 1)
	if area < 1 {
		c = c.Fade(area)
	}
	if side <= 2 && s.X > 1 && s.Y > 1 && s.X < float32(b.width-2) {
		b.narrowSpeck(s, c, side)
		return
	}
	reach := (side + 1) / 2
	left, right := span(s.X-reach, s.X+reach, 0, b.width)
	top, bottom := span(s.Y-reach, s.Y+reach, b.top, b.bottom)
	for y := top; y < bottom; y++ {
		rowCover := unit(reach - fmath.Abs32(float32(y)+0.5-s.Y))
		for x := left; x < right; x++ {
			i := b.row(y) + x
			cover := rowCover * unit(reach-fmath.Abs32(float32(x)+0.5-s.X)) * b.visible(i, s.Depth-s.DepthRadius, s.DepthRadius)
			b.put(i, c, cover, s.Style.Additive)
		}
	}
}

// narrowSpeck draws a square of a side from 1 to 2 pixels, clear of the picture's sides and top. It always
// takes three pixels by three, since a branch on where it lies would cost more than they do.
func (b *band) narrowSpeck(s *Sprite, c Color, side float32) {
	left, first, second, third := overlaps(s.X, side)
	top, upper, middle, lower := overlaps(s.Y, side)
	front := s.Depth - s.DepthRadius
	for row, rowCover := range [3]float32{upper, middle, lower} {
		if y := top + row; y < b.top || y >= b.bottom {
			continue
		}
		i := b.row(top+row) + left
		if !s.Style.Additive || b.obscuresThree(i, front) {
			for x, cover := range [3]float32{first, second, third} {
				b.put(i+x, c, rowCover*cover*b.visible(i+x, front, s.DepthRadius), s.Style.Additive)
			}
			continue
		}
		glow := (*[3]light)(b.glow[i : i+3])
		glow[0].add(c, rowCover*first)
		glow[1].add(c, rowCover*second)
		glow[2].add(c, rowCover*third)
	}
}

// overlaps returns the first pixel that a narrow speck touches along an axis, and the parts that it covers of that and of the next two.
func overlaps(center, side float32) (pixel int, first, second, third float32) {
	start := center - side/2
	pixel = int(start)
	first = float32(pixel+1) - start
	second = min(side-first, 1)
	return pixel, first, second, side - first - second
}

// obscuresThree reports whether anything may be in front of a depth, in pixel i or the next two.
func (b *band) obscuresThree(i int, depth float32) bool {
	if depth <= b.clearDepth || b.solid == nil {
		return depth > b.clearDepth
	}
	solid := (*[3]Solid)(b.solid[i : i+3])
	return b.liquid != nil || depth > solid[0].Near || depth > solid[1].Near || depth > solid[2].Near
}
