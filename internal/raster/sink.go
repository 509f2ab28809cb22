package raster

// Sink receives a draw list item by item, for a renderer other than a [Canvas].
type Sink interface {
	// Sprites takes some in drawing order. It must not keep them, or rely on their keys.
	Sprites(sprites []Sprite)
	// Drop must not keep d.
	Drop(d *Drop)
	// Line must not keep points.
	Line(points []Point, c Color, additive bool)
}

// Square returns the texture as it fills the square round a sprite, row by row from the top.
func (t *Texture) Square(side int) []Color {
	l, texels := t.levelFor(float32(side)), make([]Color, 0, side*side)
	offset := func(i int, size, half float32) float32 { return (float32(2*i+1)/float32(side) - 1) * size / (2 * half) }
	for y := range side {
		for x := range side {
			texels = append(texels, l.sample(offset(x, l.width, t.halfWidth), offset(y, l.height, t.halfHeight)))
		}
	}
	return texels
}

// Levels returns how many sizes the texture has. Level 0 is the largest, and the last is one texel.
func (t *Texture) Levels() int { return len(t.levels) }

// Level returns the texels of a level, row by row, inside a transparent border that its size includes.
func (t *Texture) Level(n int) (texels []Color, width, height int) {
	l := &t.levels[n]
	return l.texels, l.stride, len(l.texels) / l.stride
}

// HalfSize returns half the width and the height of the texture, in radii.
func (t *Texture) HalfSize() (across, down float32) { return t.halfWidth, t.halfHeight }

// Tick returns the two ends of the line that marks a disc, and its colour.
func (s *Sprite) Tick() ([2]Point, Color) {
	m := markOf(s)
	at := func(along float32) Point {
		return Point{X: s.X + along*m.x, Y: s.Y + along*m.y, Radius: m.tickRadius(), Opacity: m.strength}
	}
	return [2]Point{at(tickStart * s.Radius), at(s.Radius - m.tickRadius())}, m.color
}

// SRGB is the inverse of [Linear].
func (c Color) SRGB() [4]uint8 {
	if c.A <= 0 {
		return [4]uint8{}
	}
	straight := c.Fade(1 / c.A)
	return [4]uint8{encode(straight.R), encode(straight.G), encode(straight.B), uint8(unit(c.A)*0xff + 0.5)}
}
