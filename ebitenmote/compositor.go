package ebitenmote

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/raster"
)

// A compositor is the [raster.Sink] of one frame. It draws alpha-blended particles (paint) and additive ones
// (light) into separate layers, and then composites both over the picture in linear light.
// It draws as the list arrives, which is in order: the drops, then the paint, then the light.
type compositor struct {
	passRunner
	atlas  *atlas
	camera camera.Camera
	// solid, unless it is nil, holds the depth of the scenery in each pixel.
	solid []raster.Solid

	paint, light tessellator
	liquid       liquid
	solids       solids
	// These are set once the layers of paint and of light have begun.
	painting, lighting bool

	// These serve a game's own shaders. Heads holds the latest particles of the paint, which share the shader of run.
	shadings []*shading
	run      *shading
	heads    tessellator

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
	return &compositor{
		passRunner: passRunner{programs: shaders}, atlas: a,
		paint: tessellator{atlas: a}, heads: tessellator{atlas: a}, light: tessellator{atlas: a, additive: true},
	}
}

func (c *compositor) reset(cam *camera.Camera, size image.Point, solid []raster.Solid) {
	c.camera, c.size, c.solid = *cam, size, solid
	c.painting, c.lighting = false, false
	c.paint.reset()
	c.heads.reset()
	c.light.reset()
	c.liquid.reset()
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

// Sprites takes some particles.
func (c *compositor) Sprites(sprites []raster.Sprite) {
	if len(sprites) == 0 {
		return
	}
	c.endRun()
	to := c.tessellatorFor(sprites[0].Style.Additive) // Paint and light never come together.
	for n := range sprites {
		if s := &sprites[n]; c.showsSprite(s) {
			to.sprite(s)
		}
	}
}

func (c *compositor) showsSprite(s *raster.Sprite) bool {
	const corner = 1.5 // radii to the corner of a texture
	return c.shows(s.X, s.Y, corner*s.Radius+1) && !c.hidden(s.X, s.Y, s.Depth-s.DepthRadius)
}

// tessellatorFor returns the batch of paint or of light, which it first draws if it is full.
func (c *compositor) tessellatorFor(additive bool) *tessellator {
	if additive {
		if c.light.full() {
			c.flushLight()
		}
		return &c.light
	}
	if c.paint.full() {
		c.flushPaint()
	}
	return &c.paint
}

// Line takes the trail of the particle that comes next.
func (c *compositor) Line(points []raster.Point, color raster.Color, additive bool) {
	c.endRun()
	c.addTrail(points, color, additive)
}

func (c *compositor) addTrail(points []raster.Point, color raster.Color, additive bool) {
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
func (c *compositor) composite(picture *ebiten.Image, bloom float32) {
	c.endPaint()
	shaded := c.shadedLightBox()
	if !c.light.empty() || !shaded.Empty() {
		c.flushLight()
	}
	var box image.Rectangle
	var has vec4 // see shaders/composite.kage
	var sources [4]*ebiten.Image
	if c.painting {
		box = c.painted.box
		has.x, sources[1] = 1, c.painted.image
	}
	if !shaded.Empty() {
		c.addShadedLight(shaded)
	}
	if lit := c.lit.box; c.lighting && !lit.Empty() {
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

// flushLight draws the batch of light. It first ends the paint, so that the calls for each follow one another.
func (c *compositor) flushLight() {
	if !c.lighting {
		c.endPaint()
		c.begin(&c.lit, image.Rectangle{})
		c.lighting = true
	}
	c.flush(&c.light.vertexBatch, &c.lit, c.programs.light, blendLight, c.atlas.image)
}

// flushPaint draws the batch of paint.
func (c *compositor) flushPaint() {
	if !c.painting {
		c.beginPaint()
	}
	c.flush(&c.paint.vertexBatch, &c.painted, c.programs.paint, ebiten.BlendSourceOver, c.atlas.image)
}

// endPaint draws whatever paint is left.
func (c *compositor) endPaint() {
	c.endRun()
	wet := len(c.liquid.drops) > 0 || slices.ContainsFunc(c.shadings, func(s *shading) bool { return len(s.liquid.drops) > 0 })
	if wet || !c.paint.empty() || !c.solids.box.Empty() {
		c.flushPaint()
	}
}

// beginPaint starts the layer of paint with what lies under the batch: the solids of a 3D picture, and the liquids.
func (c *compositor) beginPaint() {
	c.painting = true
	c.begin(&c.painted, c.solids.box)
	if solid := c.solids.box; !solid.Empty() {
		c.pass(c.painted.image, solid, solid.Min, c.copy, vec4{}, vec4{}, c.solids.image.image)
	}
	if len(c.liquid.drops) > 0 {
		c.liquid.sum(&c.passRunner)
		c.liquid.paint(&c.passRunner, c.painted.image)
		c.painted.box = c.painted.box.Union(c.liquid.sums.box)
	}
	for _, s := range c.shadings {
		if len(s.liquid.drops) > 0 {
			c.paintShadedLiquid(s)
		}
	}
}

// bloomShare is the part of the light that a bloom of strength 1 spreads.
const bloomShare = 0.166

// bloomBlur approximates the five layers of the bloom in internal/raster.
func bloomBlur(size image.Point) blur {
	return blur{vec4{x: 0.012, y: 0.04, z: 0.125}.times(float32(min(size.X, size.Y))), vec4{x: 0.49, y: 0.31, z: 0.2}}
}
