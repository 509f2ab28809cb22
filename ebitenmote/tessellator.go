package ebitenmote

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/raster"
)

// A tessellator turns sprites and lines into the triangles of a batch.
type tessellator struct {
	vertexBatch
	atlas *atlas
	// additive is set if the batch is for the additive shader.
	additive bool
	// latest is the colour that was last encoded, and ink the result. Neighbours in a list often share one.
	latest raster.Color
	ink    vec4
}

// vertexColor returns a colour in the form that the batch's shader takes.
func (b *tessellator) vertexColor(c raster.Color) vec4 {
	if b.additive {
		return vec4{c.R, c.G, c.B, c.A}
	}
	if c != b.latest {
		b.latest, b.ink = c, encoded(c)
	}
	return b.ink
}

// encoded returns a colour in sRGB, multiplied by its alpha.
func encoded(c raster.Color) vec4 {
	bytes, scale := c.SRGB(), c.A/0xff
	return vec4{float32(bytes[0]) * scale, float32(bytes[1]) * scale, float32(bytes[2]) * scale, c.A}
}

func (b *tessellator) sprite(s *raster.Sprite) {
	switch {
	case s.IsSpeck():
		b.speck(s)
	case s.Style.Form == raster.Textured:
		b.textured(s)
	case s.Style.Form == raster.Glow:
		b.square(s.X, s.Y, s.Radius, s.Radius, b.vertexColor(s.Color), vec4{x: formGlow, y: s.Radius})
	default:
		b.disc(s)
	}
}

// speck draws a square, at least a pixel wide, that gives as much light as s.
func (b *tessellator) speck(s *raster.Sprite) {
	c, areaFactor := s.Speck()
	area, reach := areaFactor*s.Radius*s.Radius, float32(1)
	if area > 1 {
		area, reach = 1, (sqrt(area)+1)/2
	}
	b.square(s.X, s.Y, reach, reach, b.vertexColor(c).times(area), vec4{x: formSpeck, y: reach})
}

func (b *tessellator) disc(s *raster.Sprite) {
	style, reach := s.Style, s.Radius+0.5
	form := vec4{x: formDisc, y: s.Radius, z: style.Softness}
	if style.Form == raster.Sphere {
		form.x = formSphere
		if style.Marked {
			form = vec4{formBandedSphere, s.Radius, s.Cos, s.Sin}
		}
	}
	b.square(s.X, s.Y, reach, reach, b.vertexColor(s.Color), form)
	if style.Marked && style.Form == raster.Disc {
		ends, c := s.Tick()
		b.Line(ends[:], c)
	}
	if style.Outline.A > 0 {
		b.square(s.X, s.Y, reach, reach, b.vertexColor(style.Outline.Fade(s.Opacity)), vec4{formDisc, s.Radius, style.Softness, s.OutlineWidth()})
	}
}

func (b *tessellator) textured(s *raster.Sprite) {
	slot, ok := b.atlas.find(s.Style.Texture, 2*s.Radius)
	if !ok {
		b.speck(s)
		return
	}
	// The corners lie half a texel outside the picture, where it has faded into its border.
	across, down := s.Style.Texture.HalfSize()
	across *= s.Radius * (slot.width + 1) / slot.width
	down *= s.Radius * (slot.height + 1) / slot.height
	b.include(s.X, s.Y, across+down)
	v, first := b.add(4)
	ink := b.vertexColor(s.Color)
	for i := range v {
		column, row := float32(i%2), float32(i/2)
		u, w := (2*column-1)*across, (2*row-1)*down
		dx, dy := u*s.Cos-w*s.Sin, u*s.Sin+w*s.Cos
		if shadow := s.Style.Shadow; shadow > 0 {
			ink = b.vertexColor(s.Color.Shade(1 - shadow*min(max(0.5+0.7*dy/s.Radius, 0), 1)))
		}
		put(&v[i], s.X+dx, s.Y+dy, slot.x+0.5+column*(slot.width+1), slot.y+0.5+row*(slot.height+1), ink, vec4{x: formTexture, z: s.X, w: s.Y})
	}
	b.joinFour(first)
}

// Triangle fills a triangle.
func (b *tessellator) Triangle(corners [3]fmath.Vec, colors [3]raster.Color) {
	v, first := b.add(3)
	for i, p := range corners {
		put(&v[i], float32(p.X), float32(p.Y), 0, 0, b.vertexColor(colors[i]), vec4{x: formFill})
	}
	b.indices = append(b.indices, first, first+1, first+2)
}

// Line draws a line through the points, as strips that part only where it turns sharply.
func (b *tessellator) Line(points []raster.Point, c raster.Color) {
	const sharp = 0.5 // the cosine of a turn
	ink, start := b.vertexColor(c), 0
	var before step
	var length float32
	for i := 1; i < len(points); i++ {
		next := stepBetween(&points[i-1], &points[i])
		if i > start+1 && before.x*next.x+before.y*next.y < sharp {
			b.strip(points[start:i], length, ink)
			start, length = i-1, 0
		}
		before, length = next, length+next.length
	}
	b.strip(points[start:], length, ink)
}

// A step is a piece of a line: its direction, which is zero if it has none, and its length.
type step struct{ x, y, length float32 }

func stepBetween(from, to *raster.Point) step {
	dx, dy := to.X-from.X, to.Y-from.Y
	if length := sqrt(dx*dx + dy*dy); length > 0 && length < farthest {
		return step{dx / length, dy / length, length}
	}
	return step{}
}

// strip draws a line with mitred joints and round ends. Its source is the distance along it and across.
func (b *tessellator) strip(points []raster.Point, length float32, ink vec4) {
	if length == 0 {
		return
	}
	v, first := b.add(2 * len(points))
	before, along := stepBetween(&points[0], &points[1]), float32(0)
	for i := range points {
		p, after := &points[i], before
		reach, beyond := max(p.Radius, 0.5)+0.5, float32(0)
		switch {
		case i == 0:
			beyond = -reach
		case i == len(points)-1:
			beyond = reach
		default:
			after = stepBetween(p, &points[i+1])
		}
		x, y := p.X+after.x*beyond, p.Y+after.y*beyond
		mitre := reach / (1 + before.x*after.x + before.y*after.y)
		dx, dy := -(before.y+after.y)*mitre, (before.x+after.x)*mitre
		color, form := ink.times(p.Opacity), vec4{x: formLine, y: p.Radius, z: length}
		put(&v[2*i], x-dx, y-dy, along+beyond, -reach, color, form)
		put(&v[2*i+1], x+dx, y+dy, along+beyond, reach, color, form)
		b.include(p.X, p.Y, 2*reach)
		if i > 0 {
			b.joinFour(first + uint32(2*i-2))
		}
		before, along = after, along+after.length
	}
}
