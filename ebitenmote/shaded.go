package ebitenmote

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/raster"
)

// A shading is a game's shader for one material, and those of its particles in a frame that are not among the paint.
type shading struct {
	material mote.MaterialName
	shader   *ebiten.Shader
	uniforms map[string]any
	light    tessellator
	liquid   liquid
}

func (s *shading) draw(to *ebiten.Image, vertices []ebiten.Vertex, indices []uint32, blend ebiten.Blend, source *ebiten.Image) {
	options := ebiten.DrawTrianglesShaderOptions{Blend: blend, Uniforms: s.uniforms, Images: [4]*ebiten.Image{source}}
	to.DrawTrianglesShader32(vertices, indices, s.shader, &options)
}

func (c *compositor) setShader(material mote.MaterialName, shader *ebiten.Shader, uniforms map[string]any) {
	s := c.shadingOf(material)
	if s == nil {
		s = &shading{material: material, light: tessellator{atlas: c.atlas}}
		c.shadings = append(c.shadings, s)
	}
	s.shader = shader
	s.uniforms = uniforms
}

func (c *compositor) shadingOf(material mote.MaterialName) *shading {
	if i := slices.IndexFunc(c.shadings, func(s *shading) bool { return s.material == material }); i >= 0 {
		return c.shadings[i]
	}
	return nil
}

// ShadedSprite takes a particle that a game's shader draws. The trails of
// a run of paint with one shader lie under all its heads, so that they do not break it.
func (c *compositor) ShadedSprite(material mote.MaterialName, s *raster.Sprite, trail []raster.Point, life, draw float32) {
	shading := c.shadingOf(material)
	to := &shading.light
	if !s.Style.Additive {
		if shading != c.run {
			c.endRun()
		}
		c.run, to = shading, &c.heads
	}
	c.addTrail(trail, s.Color, s.Style.Additive)
	if c.showsSprite(s) {
		to.shaded(s, life, draw)
	}
}

// ShadedDrop takes a particle of a liquid that a game's shader draws.
func (c *compositor) ShadedDrop(material mote.MaterialName, d *raster.Drop) {
	if c.shows(d.X, d.Y, d.Reach()) {
		c.shadingOf(material).liquid.add(d)
	}
}

// shaded adds a textured sprite, with the values that [Renderer.SetShader] describes.
func (b *tessellator) shaded(s *raster.Sprite, life, draw float32) {
	slot, ok := b.atlas.find(s.Style.Texture, 2*s.Radius)
	if !ok {
		return
	}
	across, down := s.Style.Texture.HalfSize()
	b.include(s.X, s.Y, (across+down)*s.Radius)
	v, first := b.add(4)
	ink := encoded(s.Color)
	for i := range v {
		column, row := float32(i%2), float32(i/2)
		custom := vec4{2*column - 1, 2*row - 1, life, draw}
		u, w := custom.x*across*s.Radius, custom.y*down*s.Radius
		put(&v[i], s.X+u*s.Cos-w*s.Sin, s.Y+u*s.Sin+w*s.Cos, slot.x+1+column*slot.width, slot.y+1+row*slot.height, ink, custom)
	}
	b.joinFour(first)
}

// endRun draws the paint that waits for a game's shader, over all that came before it.
func (c *compositor) endRun() {
	if c.heads.empty() {
		return
	}
	c.flushPaint()
	c.run.draw(c.painted.image, c.heads.vertices, c.heads.indices, ebiten.BlendSourceOver, c.atlas.image)
	c.painted.box = c.painted.box.Union(c.heads.box(c.size))
	c.heads.reset()
}

// paintShadedLiquid draws a liquid's surface on its own, and then through its shader into the paint.
func (c *compositor) paintShadedLiquid(s *shading) {
	s.liquid.sum(&c.passRunner)
	box := s.liquid.sums.box
	c.painted.box = c.painted.box.Union(box)
	c.begin(&c.scratch, box)
	s.liquid.paint(&c.passRunner, c.scratch.image)
	c.quads.reset()
	c.quads.rectangle(box, box.Min, vec4{1, 1, 1, 1}, vec4{})
	for i := range c.quads.vertices {
		v := &c.quads.vertices[i]
		at := unproject(&c.camera, float64(v.DstX), float64(v.DstY))
		v.Custom0 = float32(at.X)
		v.Custom1 = float32(at.Y)
	}
	s.draw(c.painted.image, c.quads.vertices, c.quads.indices, ebiten.BlendSourceOver, c.scratch.image)
}

// shadedLightBox returns the pixels that the additive particles with shaders may touch.
func (c *compositor) shadedLightBox() (box image.Rectangle) {
	for _, s := range c.shadings {
		box = box.Union(s.light.box(c.size))
	}
	return box
}

// addShadedLight adds up those particles in a layer of plain colours, and then adds that to the light, which is packed.
func (c *compositor) addShadedLight(box image.Rectangle) {
	c.begin(&c.scratch, box)
	for _, s := range c.shadings {
		if !s.light.empty() {
			s.draw(c.scratch.image, s.light.vertices, s.light.indices, ebiten.BlendLighter, c.atlas.image)
		}
	}
	c.quads.reset()
	c.quads.rectangle(box, box.Min, vec4{}, vec4{})
	c.quads.draw(c.lit.image, c.shadedLight, blendLight, c.scratch.image)
	c.lit.box = c.lit.box.Union(box)
}
