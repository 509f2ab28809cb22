package ebitenmote

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mote-engine/mote/internal/raster"
)

// An atlas holds all textures in one image, so that they need no draw calls of their own.
// Each size of a texture goes in when it is first drawn.
type atlas struct {
	image *ebiten.Image
	slots map[*raster.Texture][]slot // by level
	// recent holds the latest entries of slots that were asked for. A few comparisons cost less than a hash.
	recent  [8]textureSlots
	oldest  int
	shelves []image.Rectangle // the room that is left on each
	used    int               // rows
}

type textureSlots struct {
	texture *raster.Texture
	slots   []slot
}

// A slot is a picture in an atlas: the corner of its border, and the size within that.
type slot struct {
	x, y, width, height float32
	tried               bool
}

// The sides of an atlas, in texels. Every graphics card that Ebitengine runs on takes the larger.
const firstAtlasSide, largestAtlasSide = 512, 4096

func newAtlas() *atlas {
	return &atlas{image: newImage(image.Pt(firstAtlasSide, firstAtlasSide)), slots: map[*raster.Texture][]slot{}}
}

// clear empties the atlas. Each texture brings its own border, so the image need not be blanked.
func (a *atlas) clear() {
	clear(a.slots)
	clear(a.recent[:])
	a.shelves = a.shelves[:0]
	a.used = 0
}

// find returns a texture at the size for drawing it so many pixels wide. In a full atlas, it makes do with a smaller one.
func (a *atlas) find(texture *raster.Texture, pixels float32) (found *slot, ok bool) {
	return a.findLevel(texture, texture.LevelFor(pixels))
}

func (a *atlas) findLevel(texture *raster.Texture, level int) (found *slot, ok bool) {
	slots := a.slotsOf(texture)
	for ; level < len(slots); level++ {
		if !slots[level].tried {
			slots[level] = a.add(texture.Level(level))
		}
		if slots[level].width > 0 {
			return &slots[level], true
		}
	}
	return nil, false
}

func (a *atlas) slotsOf(texture *raster.Texture) []slot {
	for i := range a.recent {
		if a.recent[i].texture == texture {
			return a.recent[i].slots
		}
	}
	if a.slots[texture] == nil {
		a.slots[texture] = make([]slot, texture.Levels())
	}
	a.recent[a.oldest] = textureSlots{texture, a.slots[texture]}
	a.oldest = (a.oldest + 1) % len(a.recent)
	return a.slots[texture]
}

func (a *atlas) add(texels []raster.Color, width, height int) slot {
	at, ok := a.reserve(width, height)
	if !ok {
		return slot{tried: true}
	}
	box := image.Rect(0, 0, width, height).Add(at)
	a.grow(max(box.Max.X, box.Max.Y))
	a.image.SubImage(box).(*ebiten.Image).WritePixels(appendPixels(nil, texels))
	return slot{float32(at.X), float32(at.Y), float32(width - 2), float32(height - 2), true}
}

// reserve finds room on a shelf that is not much too tall, or else starts one.
func (a *atlas) reserve(width, height int) (at image.Point, ok bool) {
	for i := range a.shelves {
		if room := &a.shelves[i]; width <= room.Dx() && height <= room.Dy() && (2*height > room.Dy() || a.used+height > largestAtlasSide) {
			at = room.Min
			room.Min.X += width
			return at, true
		}
	}
	if a.used+height > largestAtlasSide {
		return at, false
	}
	at = image.Pt(0, a.used)
	a.used += height
	a.shelves = append(a.shelves, image.Rect(width, at.Y, largestAtlasSide, a.used))
	return at, true
}

// grow makes the image at least so wide and tall. What it holds stays in place.
func (a *atlas) grow(least int) {
	side := a.image.Bounds().Dx()
	if side >= least {
		return
	}
	for side < least {
		side *= 2
	}
	old := a.image
	a.image = newImage(image.Pt(side, side))
	a.image.DrawImage(old, nil)
	old.Deallocate()
}

// appendPixels appends colours as an ebiten.Image holds them.
func appendPixels(pixels []byte, colors []raster.Color) []byte {
	for _, c := range colors {
		e := encoded(c).times(0xff)
		pixels = append(pixels, byte(e.x+0.5), byte(e.y+0.5), byte(e.z+0.5), byte(e.w+0.5))
	}
	return pixels
}
