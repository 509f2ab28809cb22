package ebitenmote

import (
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/picture"
)

// SetTexture draws a material with a picture, in place of its look's texture or sprite. The picture may be an
// [*ebiten.Image], a SubImage of an atlas, or any other image. The look's Frames cut it into a flipbook, and nil gives the look back.
//
// It may be called before the game starts. The next Draw copies the pixels from the graphics card,
// which is slow, so call it again only when they have changed.
func (r *Renderer) SetTexture(material mote.MaterialName, texture image.Image) error {
	if own, ok := texture.(*ebiten.Image); ok && own == nil {
		texture = nil
	}
	if texture != nil {
		if size := texture.Bounds().Size(); min(size.X, size.Y) < 1 || max(size.X, size.Y) > picture.MaxSide {
			return fmt.Errorf("ebitenmote: the texture of %q is %dx%d pixels; use from 1 to %d a side", material, size.X, size.Y, picture.MaxSide)
		}
	}
	if _, err := r.world.FindMaterial(material); err != nil {
		return fmt.Errorf("ebitenmote: %w", err)
	}
	r.unread[material] = texture
	return nil
}

// readTextures hands the builder the pictures that have been set since the last frame. Only a running game can read pixels.
func (r *Renderer) readTextures() {
	for material, texture := range r.unread {
		if own, ok := texture.(*ebiten.Image); ok {
			pixels := image.NewRGBA(own.Bounds())
			own.ReadPixels(pixels.Pix)
			texture = pixels
		}
		r.builder.SetPicture(material, texture)
		r.compositor.atlas.clear() // or replaced pictures would fill it
	}
	clear(r.unread)
}

// SetShader draws a material with a Kage shader of the game's own, in pixel units. A nil shader gives the look back.
// The uniforms are read at every Draw, so the game may change them in place. The shader's entry point is
//
//	func Fragment(dstPos vec4, srcPos vec2, color vec4, custom vec4) vec4
//
// and it returns a colour that is multiplied by its alpha, which the look's Blend then applies to.
//
// A particle is a square of its Size, turned by its rotation. The first image holds its texture or sprite at srcPos, or white if it has
// a disc or a glow. The colour is its look's. In custom, xy runs from -1 to 1 across it, z is the part of its life that it
// has used, and w is a number of its own from 0 to 1.
//
// For a liquid's surface, the first image holds that surface as mote paints it, the colour is white,
// and custom.xy is the place in the world. The shader also runs on the clear pixels round the liquid.
func (r *Renderer) SetShader(material mote.MaterialName, shader *ebiten.Shader, uniforms map[string]any) error {
	if _, err := r.world.FindMaterial(material); err != nil {
		return fmt.Errorf("ebitenmote: %w", err)
	}
	r.builder.SetShaded(material, shader != nil)
	r.compositor.setShader(material, shader, uniforms)
	return nil
}
