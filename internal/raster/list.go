package raster

// Form is the shape of a sprite.
type Form uint8

// The forms.
const (
	Disc Form = iota
	Sphere
	Glow
	Textured
)

// Style is what many sprites have in common.
type Style struct {
	Form     Form
	Additive bool
	Softness float32  // the part of the radius over which a Disc or Sphere fades
	Outline  Color    // of a Disc or Sphere
	Texture  *Texture // of a Textured sprite
	Shadow   float32  // how much darker a Textured sprite is at its bottom than at its top
}

// Sprite is one particle. The centre of the top left pixel is (0.5, 0.5).
type Sprite struct {
	// Key orders the drawing: greater keys go on top.
	Key          uint64
	Style        *Style
	Color        Color
	X, Y, Radius float32
	// Depth is the centre's distance, and Bulge the radius, in the units of [Solid].
	Depth, Bulge float32
	// Cos and Sin give the direction of a texture's right side.
	Cos, Sin float32
	// Opacity is the part of the outline that shows. Color has it multiplied in already.
	Opacity float32
}

// Point is a place along a line.
type Point struct {
	X, Y, Radius float32
	// Depth is in the units of [Solid].
	Depth float32
	// Opacity multiplies the line's colour.
	Opacity float32
}

// List collects what one thread contributes to a frame.
type List struct {
	sprites       []Sprite
	strokes       []stroke
	bands         [][]uint32 // what touches each band: an index, with isStroke set for strokes
	width, height float32
	glows         bool
}

const (
	isStroke = 1 << 31
	// farthest is the most pixels from the picture that float32 arithmetic is trusted with.
	farthest = 1e9
)

func (l *List) reset() {
	l.sprites, l.strokes, l.glows = l.sprites[:0], l.strokes[:0], false
	for i := range l.bands {
		l.bands[i] = l.bands[i][:0]
	}
}

// AddSprite adds s, unless it is out of the picture.
func (l *List) AddSprite(s *Sprite) {
	reach := s.reach()
	if reach < farthest && l.file(uint32(len(l.sprites)), s.X-reach, s.Y-reach, s.X+reach, s.Y+reach) {
		l.sprites = append(l.sprites, *s)
		l.glows = l.glows || s.Style.Additive
	}
}

// reach returns how far from its centre s can touch the centre of a pixel.
func (s *Sprite) reach() float32 {
	if s.Style.Form == Textured {
		return s.Radius*s.Style.Texture.reach + 1
	}
	return s.Radius + 1
}

// AddLine adds a line through the points, without gaps or overlaps at its joints.
// Each piece is drawn at the key that key returns for its depth.
func (l *List) AddLine(points []Point, c Color, additive bool, key func(depth float32) uint64) {
	var before direction
	for i := 1; i < len(points); i++ {
		s := stroke{from: points[i-1], to: points[i], color: c, additive: additive}
		along, length := between(s.from, s.to)
		if !(length > 0 && length < farthest) {
			continue
		}
		var after direction
		if i+1 < len(points) {
			after, _ = between(s.to, points[i+1])
		}
		s.key, s.enter, s.leave = key((s.from.Depth+s.to.Depth)/2), along.joint(before), along.joint(after)
		before = along
		reach := s.reach()
		if reach < farthest && l.file(isStroke|uint32(len(l.strokes)),
			min(s.from.X, s.to.X)-reach, min(s.from.Y, s.to.Y)-reach, max(s.from.X, s.to.X)+reach, max(s.from.Y, s.to.Y)+reach) {
			l.strokes = append(l.strokes, s)
			l.glows = l.glows || additive
		}
	}
}

// file lists an item in the bands that its box touches, and reports whether there are any.
func (l *List) file(item uint32, left, top, right, bottom float32) bool {
	if !(right > 0 && left < l.width && bottom > 0 && top < l.height) {
		return false
	}
	first, end := span(top, bottom, 0, int(l.height))
	if first >= end {
		return false
	}
	for band := first / BandRows; band <= (end-1)/BandRows; band++ {
		l.bands[band] = append(l.bands[band], item)
	}
	return true
}

// span returns the pixels whose centres lie from lo to hi, kept within first to end.
func span(lo, hi float32, first, end int) (int, int) {
	if !(lo < float32(end) && hi > float32(first)) {
		return first, first
	}
	if hi < float32(end) {
		end = int(hi + 0.5)
	}
	if lo > float32(first) {
		first = int(lo + 0.5)
	}
	return first, end
}
