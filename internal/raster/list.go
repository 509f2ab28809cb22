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
	Marked   bool     // a Disc has a tick, and a Sphere a band, to show how it has turned
	Texture  *Texture // of a Textured sprite
	Shadow   float32  // how much darker a Textured sprite is at its bottom than at its top
}

// Sprite is one particle. The centre of the top left pixel is (0.5, 0.5).
type Sprite struct {
	// Key orders the drawing: greater keys go on top. Light with no paint among it is added as it is listed.
	Key          uint64
	Style        *Style
	Color        Color
	X, Y, Radius float32
	// Depth is the centre's distance, and DepthRadius the radius, in the units of [Solid].
	Depth, DepthRadius float32
	// Cos and Sin give the direction of a texture's right side, or of a disc's tick.
	// For a sphere's band, they are the x and y of the pole that faces the eye.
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
	// Sink, if set, receives all that is added, and the list stays empty.
	Sink Sink
	// Mesh, in the first list, is the frame's triangles. It may be nil.
	Mesh *Mesh
	// Unordered, in the first list, says that the order of the items, from list to list, depends on the number
	// of lists. Light is then sorted too, since the rounding of its sum must not.
	Unordered bool

	large         []Sprite
	strokes       []stroke
	bins          []bin
	liquid        liquid
	flat          meshBins // The mesh of a 2D picture.
	width, height float32
	_             [64]byte // keeps the next thread's list off this one's cache line
}

// A bin holds what touches one band. Small sprites are copied in, since fetching
// them from all over memory would take longer than drawing them.
type bin struct {
	small []Sprite
	items []uint32 // indexes, each marked isLarge or isStroke
	holds blends
}

// blends is a set of the ways in which things are blended.
type blends uint8

const (
	paints blends = 1 << iota
	glows
)

func blendOf(additive bool) blends {
	if additive {
		return glows
	}
	return paints
}

const (
	isStroke = 1 << 31
	isLarge  = 1 << 30
	// farthest is the most pixels from the picture that float32 arithmetic is trusted with.
	farthest = 1e9
)

// NewList returns an empty list for a picture of that size.
func NewList(width, height int) List {
	return List{width: float32(width), height: float32(height), bins: make([]bin, Bands(height))}
}

func (l *List) reset() {
	l.large, l.strokes = l.large[:0], l.strokes[:0]
	l.liquid.reset()
	l.Mesh = nil
	for i, b := range l.bins {
		// A crowd that sweeps over the picture must not leave its size in every bin.
		if cap(b.small) > 4*len(b.small)+4096 {
			b.small = nil
		}
		l.bins[i] = bin{small: b.small[:0], items: b.items[:0]}
	}
}

// AddSprites adds those that are in the picture.
func (l *List) AddSprites(sprites []Sprite) {
	if l.Sink != nil {
		l.Sink.Sprites(sprites)
		return
	}
	for n := range sprites {
		s := &sprites[n]
		reach, blend := s.reach(), blendOf(s.Style.Additive)
		bins := l.touched(s.X-reach, s.Y-reach, s.X+reach, s.Y+reach)
		switch {
		case reach > farthest:
		case len(bins) > 2:
			addToBins(bins, isLarge|uint32(len(l.large)), blend)
			l.large = append(l.large, *s)
		default:
			for i := range bins {
				bin := &bins[i]
				bin.small = append(bin.small, *s)
				bin.holds |= blend
			}
		}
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
	if l.Sink != nil {
		l.Sink.Line(points, c, additive)
		return
	}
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
		s.key = key((s.from.Depth + s.to.Depth) / 2)
		s.enter = along.joint(before)
		s.leave = along.joint(after)
		before = along
		reach := s.reach()
		bins := l.touched(min(s.from.X, s.to.X)-reach, min(s.from.Y, s.to.Y)-reach, max(s.from.X, s.to.X)+reach, max(s.from.Y, s.to.Y)+reach)
		if len(bins) > 0 && reach < farthest {
			addToBins(bins, isStroke|uint32(len(l.strokes)), blendOf(additive))
			l.strokes = append(l.strokes, s)
		}
	}
}

// touched returns the bins of the bands that a box touches.
func (l *List) touched(left, top, right, bottom float32) []bin {
	first, end := span(top, bottom, 0, int(l.height))
	if first < end && right > 0 && left < l.width {
		return l.bins[first/BandRows : (end-1)/BandRows+1]
	}
	return nil
}

func addToBins(bins []bin, item uint32, blend blends) {
	for i := range bins {
		bins[i].items = append(bins[i].items, item)
		bins[i].holds |= blend
	}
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
