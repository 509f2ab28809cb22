package ebitenmote

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// newImage returns an image with a texture of its own, so that Ebitengine never spends a draw call on moving it.
func newImage(size image.Point) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

// A layer is an image that is made when first needed, and is blank outside a box.
type layer struct {
	image *ebiten.Image
	box   image.Rectangle
}

// resize makes sure of the image and its size.
func (l *layer) resize(size image.Point) {
	if l.image != nil && l.image.Bounds().Size() == size {
		return
	}
	if l.image != nil {
		l.image.Deallocate()
	}
	*l = layer{image: newImage(size)}
}

// A passRunner runs shaders over rectangles of layers.
type passRunner struct {
	*programs
	size  image.Point // of the picture
	quads vertexBatch
}

// begin blanks a layer of the picture's size, of which a box is about to be drawn in. Each flush adds to that box.
func (b *passRunner) begin(l *layer, box image.Rectangle) {
	l.resize(b.size)
	if !l.box.Empty() {
		b.quads.reset()
		b.quads.rectangle(l.box, l.box.Min, vec4{}, vec4{})
		b.quads.draw(l.image, b.drops, ebiten.BlendClear)
	}
	l.box = box
}

// flush draws a batch into a layer that has begun, and empties it.
func (b *passRunner) flush(batch *vertexBatch, to *layer, shader *ebiten.Shader, blend ebiten.Blend, source *ebiten.Image) {
	batch.draw(to.image, shader, blend, source)
	to.box = to.box.Union(batch.box(b.size))
	batch.vertices, batch.indices = batch.vertices[:0], batch.indices[:0] // Its box stays, so that few items have to grow it.
}

// pass runs a shader over a box of an image. Its sources are read from a corner.
func (b *passRunner) pass(to *ebiten.Image, box image.Rectangle, corner image.Point, shader *ebiten.Shader, color, custom vec4, sources ...*ebiten.Image) {
	b.quads.reset()
	b.quads.rectangle(box, corner, color, custom)
	b.quads.draw(to, shader, ebiten.BlendCopy, sources...)
}
