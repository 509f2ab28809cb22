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

func (b *band) sprite(s *Sprite) {
	switch {
	case s.IsSpeck():
		c, areaFactor := s.Speck()
		b.speck(s, c, areaFactor)
	case s.Style.Form == Textured:
		b.textured(s)
	case s.Style.Form == Glow:
		b.glowing(s)
	default:
		b.disc(s)
	}
}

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
		return tinted(style.Texture.mean, c), 4 * style.Texture.halfWidth * style.Texture.halfHeight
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

// speck draws a square whose area is areaFactor × radius². Its overlap with
// each pixel is exact, so it gives the same light wherever it lies.
func (b *band) speck(s *Sprite, c Color, areaFactor float32) {
	area := areaFactor * s.Radius * s.Radius
	side := sqrt(larger(area, 1))
	density, reach := unit(area), (side+1)/2
	left, right := span(s.X-reach, s.X+reach, 0, b.width)
	top, bottom := span(s.Y-reach, s.Y+reach, b.top, b.bottom)
	for y := top; y < bottom; y++ {
		rowCover := density * unit(reach-fmath.Abs32(float32(y)+0.5-s.Y))
		for x := left; x < right; x++ {
			i := b.row(y) + x
			cover := rowCover * unit(reach-fmath.Abs32(float32(x)+0.5-s.X)) * b.visible(i, s.Depth-s.DepthRadius, s.DepthRadius)
			b.put(i, c, cover, s.Style.Additive)
		}
	}
}

// chord returns the pixels of row y within reach of the centre of s, and the row's offset from it.
func (b *band) chord(s *Sprite, y int, reach float32) (left, right int, dy float32) {
	dy = float32(y) + 0.5 - s.Y
	half := sqrt(larger(reach*reach-dy*dy, 0))
	left, right = span(s.X-half, s.X+half, 0, b.width)
	return left, right, dy
}

// OutlineWidth returns the width of a disc's outline, in pixels.
func (s *Sprite) OutlineWidth() float32 { return larger(1.25, s.Radius/14) }

func (b *band) disc(s *Sprite) {
	style := s.Style
	// A ramp one pixel wide adds π/12 to the area, which the smaller radius takes back.
	edge := sqrt(s.Radius*s.Radius-1.0/12) + 0.5
	perRadius, perFade := 1/s.Radius, 1/larger(style.Softness*s.Radius, 1)
	outline, lineWidth := style.Outline.Fade(s.Opacity), s.OutlineWidth()
	var mark mark
	if style.Marked {
		mark = markOf(s)
	}
	top, bottom := span(s.Y-edge, s.Y+edge, b.top, b.bottom)
	for y := top; y < bottom; y++ {
		left, right, dy := b.chord(s, y, edge)
		for x := left; x < right; x++ {
			i, dx := b.row(y)+x, float32(x)+0.5-s.X
			inside := edge - sqrt(dx*dx+dy*dy)
			c, cover := s.Color, unit(inside*perFade)
			if style.Softness > 0 {
				cover *= cover * (3 - 2*cover)
			}
			if style.Form == Sphere {
				nx, ny := dx*perRadius, dy*perRadius
				nz := sqrt(larger(1-nx*nx-ny*ny, 0))
				if style.Marked {
					c = c.Mix(mark.color, mark.band(nx, ny, nz))
				}
				c = lit(c, nx, ny, nz)
				cover *= b.visible(i, s.Depth-s.DepthRadius*nz, 2*s.DepthRadius*perRadius)
			} else {
				if style.Marked {
					c = c.Mix(mark.color, mark.tick(dx, dy))
				}
				cover *= b.visible(i, s.Depth-s.DepthRadius, s.DepthRadius)
			}
			if outline.A > 0 {
				c = outline.Fade(unit(lineWidth + 1 - inside)).Over(c)
			}
			b.put(i, c, cover, style.Additive)
		}
	}
}

// sphereMean is the mean of lit's shading over a disc.
const sphereMean = 0.62

// lit shades a sphere where its normal is (x right, y down, z toward the eye):
// a lamp above the left shoulder, a highlight, and a little light from behind at the rim.
func lit(c Color, x, y, z float32) Color {
	diffuse := unit((-0.45*x-0.62*y+0.64*z)*0.8 + 0.2)
	gloss := unit(-0.248*x - 0.342*y + 0.906*z)
	for range 6 {
		gloss *= gloss
		if gloss < 1e-3 { // also keeps clear of slow denormal numbers
			gloss = 0
			break
		}
	}
	rim := (1 - z) * (1 - z)
	c = c.Shade(0.1 + 0.92*diffuse*sqrt(diffuse) + 0.2*rim)
	gloss *= 0.45 * c.A
	return Color{c.R + gloss, c.G + gloss, c.B + gloss, c.A}
}

// A glow's profile is (1-q)² / (1 + glowFocus q), where q is the square of the
// distance in radii. glowMean is its mean over the disc.
const (
	glowFocus = 6
	glowMean  = 0.1637
)

func (b *band) glowing(s *Sprite) {
	perSquare := 1 / (s.Radius * s.Radius)
	top, bottom := span(s.Y-s.Radius, s.Y+s.Radius, b.top, b.bottom)
	for y := top; y < bottom; y++ {
		left, right, dy := b.chord(s, y, s.Radius)
		for x := left; x < right; x++ {
			i, dx := b.row(y)+x, float32(x)+0.5-s.X
			q := (dx*dx + dy*dy) * perSquare
			cover := (1 - q) * (1 - q) / (1 + glowFocus*q)
			b.put(i, s.Color, cover*b.visible(i, s.Depth-s.DepthRadius, 2*s.DepthRadius), s.Style.Additive)
		}
	}
}

func (b *band) textured(s *Sprite) {
	texture, reach := s.Style.Texture, s.reach()
	level := texture.levelFor(2 * s.Radius)
	// Texels for each pixel, along the texture's two axes.
	perX := level.width / (2 * s.Radius * texture.halfWidth)
	perY := level.height / (2 * s.Radius * texture.halfHeight)
	top, bottom := span(s.Y-reach, s.Y+reach, b.top, b.bottom)
	for y := top; y < bottom; y++ {
		left, right, dy := b.chord(s, y, reach)
		tint := s.Color.Shade(1 - s.Style.Shadow*unit(0.5+0.7*dy/s.Radius))
		for x := left; x < right; x++ {
			dx := float32(x) + 0.5 - s.X
			texel := level.sample((dx*s.Cos+dy*s.Sin)*perX, (dy*s.Cos-dx*s.Sin)*perY)
			if texel.A > 0 {
				i := b.row(y) + x
				b.put(i, tinted(texel, tint), b.visible(i, s.Depth-s.DepthRadius, 2*s.DepthRadius), s.Style.Additive)
			}
		}
	}
}

func tinted(c, tint Color) Color {
	return Color{c.R * tint.R, c.G * tint.G, c.B * tint.B, c.A * tint.A}
}
