package ebitenmote

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mote-engine/mote/internal/draw"
	"github.com/mote-engine/mote/internal/raster"
)

// A film takes one frame's particles from a builder. It gathers paint and light
// in layers of their own, and develops them over the picture in linear light.
type film struct {
	bench
	atlas *atlas
	// solid, unless it is nil, holds the depth of the scenery in each pixel.
	solid []raster.Solid

	paint, light brush
	liquid       liquid
	// The order of paint matters. The nth particle of it has the indices from starts[n] to starts[n+1].
	order  draw.Sorter
	starts []uint32
	sorted []uint32

	behind, painted, lit layer
	bloom                haze
}

// farthest is the most pixels from the picture that float32 arithmetic is trusted with.
const farthest = 1e9

// blendLight adds light that is packed as shaders/common.kage describes.
var blendLight = ebiten.Blend{
	BlendFactorSourceRGB: ebiten.BlendFactorOne, BlendFactorDestinationRGB: ebiten.BlendFactorOneMinusSourceColor,
	BlendFactorSourceAlpha: ebiten.BlendFactorOne, BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
}

func newFilm(shaders *programs) *film {
	a := newAtlas()
	return &film{bench: bench{programs: shaders}, atlas: a, paint: brush{atlas: a}, light: brush{atlas: a, additive: true}}
}

func (f *film) reset(size image.Point, solid []raster.Solid) {
	f.size, f.solid, f.starts = size, solid, append(f.starts[:0], 0)
	f.paint.reset()
	f.light.reset()
	f.liquid.reset()
	f.order.Reset()
}

// shows reports whether a square is in the picture.
func (f *film) shows(x, y, reach float32) bool {
	return x+reach > 0 && y+reach > 0 && x-reach < float32(f.size.X) && y-reach < float32(f.size.Y) && reach < farthest
}

// hidden reports whether the scenery is in front of a point.
func (f *film) hidden(x, y, depth float32) bool {
	return f.solid != nil && f.shows(x, y, 0) && depth > f.solid[int(y)*f.size.X+int(x)].Far
}

// Sprite takes a particle.
func (f *film) Sprite(s raster.Sprite) {
	const corner = 1.5 // radii to the corner of a texture
	to := f.brush(s.Style.Additive)
	if f.shows(s.X, s.Y, corner*s.Radius+1) && !f.hidden(s.X, s.Y, s.Depth-s.Bulge) {
		to.sprite(&s)
	}
	if end := uint32(len(f.paint.indices)); end > f.starts[len(f.starts)-1] {
		f.starts = append(f.starts, end)
		f.order.Add(s.Key)
	}
}

func (f *film) brush(additive bool) *brush {
	if additive {
		return &f.light
	}
	return &f.paint
}

// Line takes the trail of the particle that comes next.
func (f *film) Line(points []raster.Point, c raster.Color, additive bool) {
	to, start := f.brush(additive), 0
	for i := range points {
		if p := &points[i]; f.hidden(p.X, p.Y, p.Depth) {
			to.Line(points[start:i], c)
			start = i + 1
		}
	}
	to.Line(points[start:], c)
}

// Drop takes a particle of a liquid.
func (f *film) Drop(d *raster.Drop) {
	if f.shows(d.X, d.Y, d.Reach()) {
		f.liquid.add(d)
	}
}

// develop draws all that the film has taken. It touches only the pixels near particles.
func (f *film) develop(picture *ebiten.Image, bloom float32) {
	box := f.drawPaint()
	var has vec4 // see shaders/develop.kage
	var sources [4]*ebiten.Image
	if !box.Empty() {
		has.x, sources[1] = 1, f.painted.image
	}
	if lit := f.light.box(f.size); !lit.Empty() {
		f.begin(&f.lit, lit)
		f.light.draw(f.lit.image, f.programs.light, blendLight, f.atlas.image)
		if has.y, sources[2] = 1, f.lit.image; bloom > 0 {
			by := bloomBlur(f.size)
			f.bloom.spread(&f.bench, &f.lit, f.gatherLight, by)
			has.z, has.w, sources[3] = bloomShare*bloom, float32(f.bloom.cell), f.bloom.cells.image
			lit = lit.Inset(-by.reach() - 2*f.bloom.cell).Intersect(image.Rectangle{Max: f.size})
		}
		box = box.Union(lit)
	}
	if box.Empty() {
		return
	}
	f.behind.resize(f.size)
	inPicture := box.Add(picture.Bounds().Min)
	f.pass(f.behind.image, box, inPicture.Min, f.copy, vec4{}, vec4{}, picture)
	sources[0] = f.behind.image
	f.pass(picture, inPicture, box.Min, f.programs.develop, vec4{}, has, sources[:]...)
}

// drawPaint fills the layer of paint with the liquid, the trails and the sprites, and returns the box round them.
func (f *film) drawPaint() image.Rectangle {
	f.sortPaint()
	box, wet := f.paint.box(f.size), len(f.liquid.drops) > 0
	if wet {
		f.liquid.sum(&f.bench)
		box = box.Union(f.liquid.sums.box)
	}
	if box.Empty() {
		return box
	}
	if f.begin(&f.painted, box); wet {
		f.liquid.paint(&f.bench, f.painted.image)
	}
	f.paint.draw(f.painted.image, f.programs.paint, ebiten.BlendSourceOver, f.atlas.image)
	return box
}

// sortPaint puts the triangles in drawing order. Their vertices, which are far larger, stay where they are.
func (f *film) sortPaint() {
	sorted, indices := f.sorted[:0], f.paint.indices
	for _, item := range f.order.Sorted() {
		for i := f.starts[item.Index]; i < f.starts[item.Index+1]; i += 3 {
			sorted = append(sorted, indices[i], indices[i+1], indices[i+2])
		}
	}
	f.paint.indices, f.sorted = sorted, indices
}

// bloomShare is the part of the light that a bloom of strength 1 spreads.
const bloomShare = 0.166

// bloomBlur stands in for the five layers of the bloom in internal/raster.
func bloomBlur(size image.Point) blur {
	return blur{vec4{x: 0.012, y: 0.04, z: 0.125}.times(float32(min(size.X, size.Y))), vec4{x: 0.49, y: 0.31, z: 0.2}}
}
