package draw

import (
	"image"
	"io/fs"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/picture"
	"github.com/mote-engine/mote/internal/raster"
)

// textures cuts each file once, for each way that it is cut.
type textures struct {
	loaded map[picture.Source][]*raster.Texture
	reader picture.Reader
}

// load returns the frames of a look: from a game's own picture if that is not nil, or else from its file if it has one.
func (t *textures) load(files fs.FS, l *mote.Look, own *ownPicture) ([]*raster.Texture, error) {
	source := picture.SourceOf(l)
	if own != nil {
		return own.cut(source.Sheet)
	}
	if source.Name == "" || t.loaded[source] != nil {
		return t.loaded[source], nil
	}
	sheet, frames, err := t.reader.ReadFrames(files, source)
	if err != nil {
		return nil, err
	}
	if t.loaded == nil {
		t.loaded = map[picture.Source][]*raster.Texture{}
	}
	t.loaded[source] = newTextures(sheet, frames)
	return t.loaded[source], nil
}

func newTextures(sheet image.Image, frames []image.Rectangle) (all []*raster.Texture) {
	for _, frame := range frames {
		all = append(all, raster.NewTexture(sheet, frame))
	}
	return all
}

// An ownPicture is a game's picture. It keeps its frames, since its look is made again whenever a material changes.
type ownPicture struct {
	image.Image
	sheet  picture.Sheet
	frames []*raster.Texture
}

func (p *ownPicture) cut(sheet picture.Sheet) ([]*raster.Texture, error) {
	sheet.Width = 0 // A region is of the file.
	if p.frames != nil && sheet == p.sheet {
		return p.frames, nil
	}
	frames, err := sheet.Cut(p.Bounds())
	p.sheet = sheet
	p.frames = newTextures(p.Image, frames)
	return p.frames, err
}

// art is what a game gives a material, beyond its look.
type art struct {
	picture *ownPicture // or nil
	shaded  bool
}

// A ShaderSink takes the particles that a game draws with shaders of its own.
type ShaderSink interface {
	// ShadedSprite takes a textured sprite, with any trail. Its life, and a draw that is its own, are from 0 to 1.
	ShadedSprite(material mote.MaterialName, s *raster.Sprite, trail []raster.Point, life, draw float32)
	ShadedDrop(material mote.MaterialName, d *raster.Drop)
}

// SetPicture puts a picture in the place of a material's texture or sprite, or with nil, takes it away.
func (r *Builder) SetPicture(material mote.MaterialName, own image.Image) {
	a := art{shaded: r.looks.art[material].shaded}
	if own != nil {
		a.picture = &ownPicture{Image: own}
	}
	r.looks.setArt(material, a)
}

// SetShaded says whether a material's particles go to Trace's sink as a [ShaderSink].
func (r *Builder) SetShaded(material mote.MaterialName, shaded bool) {
	if old := r.looks.art[material]; old.shaded != shaded {
		r.looks.setArt(material, art{old.picture, shaded})
	}
}

// setArt drops the looks from that of a material on, for the next update to make again.
func (ls *looks) setArt(material mote.MaterialName, a art) {
	if ls.art == nil {
		ls.art = map[mote.MaterialName]art{}
	}
	ls.art[material] = a
	if i := slices.IndexFunc(ls.all, func(l look) bool { return l.material.Name == material }); i >= 0 {
		ls.all = ls.all[:i]
	}
}
