package raster

func (b *band) sprite(s *Sprite) {
	switch {
	case s.IsSpeck():
		b.speck(s)
	case s.Style.Form == Textured:
		b.textured(s)
	case s.Style.Form == Glow:
		b.glowing(s)
	default:
		b.disc(s)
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
	perSquare, front, c := 1/(s.Radius*s.Radius), s.Depth-s.DepthRadius, s.Color
	plainLight := s.Style.Additive && front <= b.clearDepth
	top, bottom := span(s.Y-s.Radius, s.Y+s.Radius, b.top, b.bottom)
	for y := top; y < bottom; y++ {
		left, right, dy := b.chord(s, y, s.Radius)
		dx, first, end := float32(left)+0.5-s.X, b.row(y)+left, b.row(y)+right
		if plainLight { // A loop without calls keeps its numbers in registers.
			glow := b.glow[first:end]
			for x := range glow {
				glow[x].add(c, glowProfile((dx*dx+dy*dy)*perSquare))
				dx++
			}
			continue
		}
		for i := first; i < end; i++ {
			b.put(i, c, glowProfile((dx*dx+dy*dy)*perSquare)*b.visible(i, front, 2*s.DepthRadius), s.Style.Additive)
			dx++
		}
	}
}

func glowProfile(q float32) float32 { return (1 - q) * (1 - q) / (1 + glowFocus*q) }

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
				b.put(i, texel.Tinted(tint), b.visible(i, s.Depth-s.DepthRadius, 2*s.DepthRadius), s.Style.Additive)
			}
		}
	}
}
