package ebitenmote

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/draw"
	"github.com/mote-engine/mote/internal/raster"
)

// A compositor is the [raster.Sink] of one frame. It draws alpha-blended particles (paint) and additive ones
// (light) into separate layers, and then composites both over the picture in linear light.
type compositor struct {
	passRunner
	atlas *atlas
	// solid, unless it is nil, holds the depth of the scenery in each pixel.
	solid []raster.Solid

	paint, light tessellator
	liquid       liquid
	solids       solids
	// Paint must be drawn in order. Its nth particle has the indices from starts[n] to starts[n+1].
	order  draw.Sorter
	starts []uint32
	sorted []uint32

	// These serve a game's own shaders. Shaded has an entry for each particle of the paint, up to the last that has one.
	shadings []*shading
	shaded   []shadedItem
	heads    []uint32
	run      vertexBatch

	behind, painted, lit, scratch layer
	bloom                         blurGrid
}

// farthest is the most pixels from the picture that float32 arithmetic is trusted with.
const farthest = 1e9

// blendLight adds light that is packed as shaders/common.kage describes.
var blendLight = ebiten.Blend{
	BlendFactorSourceRGB: ebiten.BlendFactorOne, BlendFactorDestinationRGB: ebiten.BlendFactorOneMinusSourceColor,
	BlendFactorSourceAlpha: ebiten.BlendFactorOne, BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
}

func newCompositor(shaders *programs) *compositor {
	a := newAtlas()
	return &compositor{passRunner: passRunner{programs: shaders}, atlas: a, paint: tessellator{atlas: a}, light: tessellator{atlas: a, additive: true}}
}

func (c *compositor) reset(size image.Point, solid []raster.Solid) {
	c.size, c.solid, c.starts = size, solid, append(c.starts[:0], 0)
	c.paint.reset()
	c.light.reset()
	c.liquid.reset()
	c.order.Reset()
	c.shaded = c.shaded[:0]
	for _, s := range c.shadings {
		s.light.reset()
		s.liquid.reset()
	}
}

// shows reports whether a square is in the picture.
func (c *compositor) shows(x, y, reach float32) bool {
	return x+reach > 0 && y+reach > 0 && x-reach < float32(c.size.X) && y-reach < float32(c.size.Y) && reach < farthest
}

// hidden reports whether the scenery is in front of a point.
func (c *compositor) hidden(x, y, depth float32) bool {
	return c.solid != nil && c.shows(x, y, 0) && depth > c.solid[int(y)*c.size.X+int(x)].Far
}

// Sprite takes a particle.
func (c *compositor) Sprite(s raster.Sprite) {
	if c.showsSprite(&s) {
		c.tessellatorFor(s.Style.Additive).sprite(&s)
	}
	c.endItem(s.Key)
}

func (c *compositor) showsSprite(s *raster.Sprite) bool {
	const corner = 1.5 // radii to the corner of a texture
	return c.shows(s.X, s.Y, corner*s.Radius+1) && !c.hidden(s.X, s.Y, s.Depth-s.DepthRadius)
}

// endItem gives a key to what a particle has added to the paint, and reports whether it added anything.
func (c *compositor) endItem(key uint64) bool {
	end := uint32(len(c.paint.indices))
	if end == c.starts[len(c.starts)-1] {
		return false
	}
	c.starts = append(c.starts, end)
	c.order.Add(key)
	return true
}

func (c *compositor) tessellatorFor(additive bool) *tessellator {
	if additive {
		return &c.light
	}
	return &c.paint
}

// Line takes the trail of the particle that comes next.
func (c *compositor) Line(points []raster.Point, color raster.Color, additive bool) {
	to, start := c.tessellatorFor(additive), 0
	for i := range points {
		if p := &points[i]; c.hidden(p.X, p.Y, p.Depth) {
			to.Line(points[start:i], color)
			start = i + 1
		}
	}
	to.Line(points[start:], color)
}

// Drop takes a particle of a liquid.
func (c *compositor) Drop(d *raster.Drop) {
	if c.shows(d.X, d.Y, d.Reach()) {
		c.liquid.add(d)
	}
}

// composite draws the frame over a picture. It touches only the pixels near particles.
func (c *compositor) composite(picture *ebiten.Image, cam *camera.Camera, bloom float32) {
	box := c.drawPaint(cam)
	var has vec4 // see shaders/composite.kage
	var sources [4]*ebiten.Image
	if !box.Empty() {
		has.x, sources[1] = 1, c.painted.image
	}
	shaded := c.shadedLightBox()
	if lit := c.light.box(c.size).Union(shaded); !lit.Empty() {
		c.begin(&c.lit, lit)
		c.light.draw(c.lit.image, c.programs.light, blendLight, c.atlas.image)
		if !shaded.Empty() {
			c.addShadedLight(shaded)
		}
		has.y, sources[2] = 1, c.lit.image
		if bloom > 0 {
			by := bloomBlur(c.size)
			c.bloom.spread(&c.passRunner, &c.lit, c.gatherLight, by)
			has.z = bloomShare * bloom
			has.w = float32(c.bloom.cell)
			sources[3] = c.bloom.cells.image
			lit = lit.Inset(-by.reach() - 2*c.bloom.cell).Intersect(image.Rectangle{Max: c.size})
		}
		box = box.Union(lit)
	}
	if box.Empty() {
		return
	}
	c.behind.resize(c.size)
	inPicture := box.Add(picture.Bounds().Min)
	c.pass(c.behind.image, box, inPicture.Min, c.copy, vec4{}, vec4{}, picture)
	sources[0] = c.behind.image
	c.pass(picture, inPicture, box.Min, c.programs.composite, vec4{}, has, sources[:]...)
}

// drawPaint fills the layer of paint with the liquid, the mesh, the trails and the sprites, and returns the box round them.
func (c *compositor) drawPaint(cam *camera.Camera) image.Rectangle {
	box, wet := c.paint.box(c.size).Union(c.solids.box), len(c.liquid.drops) > 0
	if wet {
		c.liquid.sum(&c.passRunner)
		box = box.Union(c.liquid.sums.box)
	}
	for _, s := range c.shadings {
		if len(s.liquid.drops) > 0 {
			s.liquid.sum(&c.passRunner)
			box = box.Union(s.liquid.sums.box)
		}
	}
	if box.Empty() {
		return box
	}
	c.begin(&c.painted, box)
	if solid := c.solids.box; !solid.Empty() {
		c.pass(c.painted.image, solid, solid.Min, c.copy, vec4{}, vec4{}, c.solids.image.image)
	}
	if wet {
		c.liquid.paint(&c.passRunner, c.painted.image)
	}
	for _, s := range c.shadings {
		if len(s.liquid.drops) > 0 {
			c.paintShadedLiquid(s, cam)
		}
	}
	if len(c.shaded) > 0 {
		c.drawPaintInRuns()
		return box
	}
	c.sortPaint()
	c.paint.draw(c.painted.image, c.programs.paint, ebiten.BlendSourceOver, c.atlas.image)
	return box
}

// sortPaint puts the triangles in drawing order. Their vertices, which are far larger, stay where they are.
func (c *compositor) sortPaint() {
	sorted, indices := c.sorted[:0], c.paint.indices
	for _, item := range c.order.Sorted() {
		for i := c.starts[item.Index]; i < c.starts[item.Index+1]; i += 3 {
			sorted = append(sorted, indices[i], indices[i+1], indices[i+2])
		}
	}
	c.paint.indices, c.sorted = sorted, indices
}

// bloomShare is the part of the light that a bloom of strength 1 spreads.
const bloomShare = 0.166

// bloomBlur approximates the five layers of the bloom in internal/raster.
func bloomBlur(size image.Point) blur {
	return blur{vec4{x: 0.012, y: 0.04, z: 0.125}.times(float32(min(size.X, size.Y))), vec4{x: 0.49, y: 0.31, z: 0.2}}
}
