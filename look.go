package mote

import (
	"image/color"
	"slices"
	"strconv"

	"github.com/mote-engine/mote/internal/paint"
)

// Look is how a material is drawn. It never changes the physics.
type Look struct {
	_ struct{}

	// Color is a CSS colour, a list of them for a gradient, one_of a list, or inherit.
	// Without it, each material takes the next colour of a palette, and a liquid is the blue of water.
	Color Paint `key:"color"`
	// ColorBy is what moves a particle along the gradient. Without a colour,
	// speed and pressure take a gradient from dark blue to pale yellow.
	ColorBy ColorBy `key:"color_by" default:"life"`
	// ColorRange holds the speeds or pressures at the two ends of the gradient.
	// Without it, the gradient runs from 0 to a value that few particles pass.
	ColorRange Range `key:"color_range"`
	// ColorVariance lets each particle's [red, green, blue, opacity] stray from its color and opacity
	// by up to so much either way, each from 0 to 1. It is a list of those: a curve over life.
	ColorVariance [][4]float64 `key:"color_variance"`
	// HitColor is shown while a ball touches another, and briefly after an impact.
	HitColor *color.NRGBA `key:"hit_color"`
	// Size is the drawn diameter, in world units; a list is a curve over life.
	// Without it, a particle is two radii wide, and a point two pixels.
	Size []Range `key:"size,oneOrList"`
	// Opacity multiplies the colour's own, from 0 to 1; a list is a curve over life.
	Opacity []float64 `key:"opacity,oneOrList" default:"1"`
	// Brightness multiplies the light that a particle gives. Above 1, it burns toward white.
	Brightness float64 `key:"brightness,positive" default:"1"`
	// Blend is the way a particle combines with what lies behind it.
	Blend Blend `key:"blend" default:"normal"`
	// Sprite is the form it is drawn in: a disc by default, or a glow if blend is additive.
	// A liquid without one is drawn as a surface.
	Sprite Sprite `key:"sprite" excludes:"texture"`
	// Texture is a PNG, JPEG or GIF file to draw instead of a sprite, tinted by the colour.
	Texture string `key:"texture"`
	// Region is the part of the texture to draw, if that is an atlas.
	Region Region `key:"region"`
	// Frames animates the texture, or its region.
	Frames Frames `key:"frames"`
	// Softness is the part of a disc's radius over which it fades out, from 0 to 1.
	Softness float64 `key:"softness" default:"0"`
	// Outline is the colour of a line just inside the edge of a disc.
	Outline *color.NRGBA `key:"outline"`
	// Rotation turns a sprite or texture, in degrees; a list is a curve over life. The particle's spin adds to it.
	Rotation []Range `key:"rotation,oneOrList" default:"0"`
	// Align turns the right side of a sprite or texture the way the particle moves. Darts, birds and fish always do.
	Align bool `key:"align" default:"false"`
	// Trail draws the path of the last so many seconds behind each particle.
	Trail float64 `key:"trail" default:"0"`
}

// Paint is the way a particle gets its colour. At most one field is set.
type Paint struct {
	_ struct{}

	// Gradient is one colour, or several spaced evenly over the particle's life.
	Gradient []color.NRGBA
	// OneOf gives each particle one of these colours.
	OneOf []color.NRGBA `key:"one_of"`
	// Inherit gives a particle the colour that its parent had when it was spawned.
	Inherit bool
}

// ColorBy is the quantity that a gradient follows.
type ColorBy string

// The quantities that a gradient can follow.
const (
	ColorByLife     ColorBy = "life"     // from birth to death
	ColorBySpeed    ColorBy = "speed"    // from slow to fast
	ColorByPressure ColorBy = "pressure" // from a free ball to one squeezed by its contacts, or from a liquid's surface to its depths
)

// Blend is the way a particle combines with what lies behind it.
type Blend string

// The kinds of Blend.
const (
	BlendNormal   Blend = "normal"   // covers it, as paint does
	BlendAdditive Blend = "additive" // adds light to it, as fire does
)

// Sprite is a form that particles are drawn in.
type Sprite string

// The sprites.
const (
	SpriteDisc   Sprite = "disc"   // round; a shaded sphere in 3D
	SpriteGlow   Sprite = "glow"   // a bright core in a faint halo
	SpritePuff   Sprite = "puff"   // a ragged cloud, for smoke and flame
	SpriteSquare Sprite = "square" // for confetti and debris
	SpriteDart   Sprite = "dart"   // an arrowhead that points the way it moves
	SpriteBird   Sprite = "bird"   // with spread wings; it points the way it moves
	SpriteFish   Sprite = "fish"   // it points the way it moves
)

const (
	maxStops      = 1024 // In a gradient or a curve.
	maxBrightness = 1000
)

// Solid returns the Paint of one colour.
func Solid(c color.Color) Paint {
	if c == nil {
		return Paint{}
	}
	plain, _ := color.NRGBAModel.Convert(c).(color.NRGBA)
	return Paint{Gradient: []color.NRGBA{plain}}
}

// colorOf returns the colour that a particle without one of its own hands to its
// children. The material's index picks the default. The result is opaque, since
// a parent has often faded away by the time it dies.
func (l *Look) colorOf(material uint16, seed int64, id uint64, life, speed float64) color.NRGBA {
	c := paint.Default(int(material))
	switch stops := paint.Stops(l.Color.Gradient, l.ColorBy == ColorBySpeed || l.ColorBy == ColorByPressure); {
	case len(l.Color.OneOf) > 0:
		c = l.Color.OneOf[paint.Pick(len(l.Color.OneOf), seed, id)]
	case len(l.ColorVariance) > 0:
		c, _ = (&paint.Varied{Stops: stops, Opacity: l.Opacity, Variance: l.ColorVariance}).Color(seed, id, life)
	case len(stops) > 0:
		along := life
		if r := l.ColorRange; l.ColorBy == ColorBySpeed && r.Max > r.Min {
			along = (speed - r.Min) / (r.Max - r.Min)
		} else if l.ColorBy == ColorBySpeed || l.ColorBy == ColorByPressure {
			along = 0.5 // Only a renderer knows the automatic range.
		}
		const justBefore = 0.999 // A last stop of "transparent" has no hue, but the fade toward it has.
		c = paint.Gradient(stops, min(along, justBefore))
	}
	c.A = 0xff
	return c
}

func (l Look) clone() Look {
	l.Color.Gradient = slices.Clone(l.Color.Gradient)
	l.Color.OneOf = slices.Clone(l.Color.OneOf)
	l.Size = slices.Clone(l.Size)
	l.Opacity = slices.Clone(l.Opacity)
	l.Rotation = slices.Clone(l.Rotation)
	l.ColorVariance = slices.Clone(l.ColorVariance)
	l.HitColor = copied(l.HitColor)
	l.Outline = copied(l.Outline)
	return l
}

func (l *Look) check(check checker) {
	l.checkColor(check)
	checkCurve(check, "size", l.Size, func(key string, size Range) { check.span(key, size, check.nonNegative) })
	checkCurve(check, "opacity", l.Opacity, func(key string, opacity float64) { check.between(key, opacity, 0, 1) })
	check.between("brightness", l.Brightness, 0, maxBrightness)
	oneOf(check, "blend", l.Blend, BlendNormal, BlendAdditive)
	oneOf(check, "sprite", l.Sprite, SpriteDisc, SpriteGlow, SpritePuff, SpriteSquare, SpriteDart, SpriteBird, SpriteFish)
	if l.Sprite != "" && l.Texture != "" {
		check.fail("texture", "cannot be given together with sprite; keep one")
	}
	l.checkSheet(check)
	check.between("softness", l.Softness, 0, 1)
	checkCurve(check, "rotation", l.Rotation, func(key string, angle Range) { check.span(key, angle, check.finite) })
	l.checkVariance(check)
	check.nonNegative("trail", l.Trail)
}

func (l *Look) checkColor(check checker) {
	gradient := len(l.Color.Gradient)
	choices := len(l.Color.OneOf)
	switch {
	case gradient > 0 && choices > 0:
		check.fail("color", "has both a gradient and one_of; keep one")
	case l.Color.Inherit && gradient+choices > 0:
		check.fail("color", "has both inherit and colours of its own; keep one")
	case gradient+choices > maxStops:
		check.fail("color", "has %d colours; give at most %d", gradient+choices, maxStops)
	}
	oneOf(check, "color_by", l.ColorBy, ColorByLife, ColorBySpeed, ColorByPressure)
	if l.ColorRange == (Range{}) || !check.span("color_range", l.ColorRange, check.nonNegative) {
		return
	}
	if l.ColorBy != ColorBySpeed && l.ColorBy != ColorByPressure {
		check.fail("color_range", "has no effect on a gradient over life; add color_by: speed or pressure, or remove it")
	} else if l.ColorRange.Min == l.ColorRange.Max {
		check.fail("color_range", "is a single value; give both ends, as in {min: 0, max: 10}")
	}
}

func (l *Look) checkVariance(check checker) {
	if len(l.ColorVariance) > 0 && (len(l.Color.Gradient) == 0 || l.ColorBy == ColorBySpeed || l.ColorBy == ColorByPressure) {
		check.fail("color_variance", "needs one colour or a gradient over life; give color as one of those")
	}
	checkCurve(check, "color_variance", l.ColorVariance, func(key string, variance [4]float64) {
		for _, part := range variance {
			check.between(key, part, 0, 1)
		}
	})
}

// checkCurve checks each point of a curve. A lone one is written without a list, so its key has no index.
func checkCurve[T any](check checker, key string, points []T, each func(key string, point T)) {
	switch {
	case len(points) > maxStops:
		check.fail(key, "has %d values; give at most %d", len(points), maxStops)
	case len(points) == 1:
		each(key, points[0])
	default:
		for i, point := range points {
			each(key+"."+strconv.Itoa(i), point)
		}
	}
}

// isPlainWater reports whether m is a liquid whose look leaves the colour open.
func (m *Material) isPlainWater() bool {
	return m.Kind == Liquid && len(m.Color.Gradient)+len(m.Color.OneOf) == 0 && m.ColorBy != ColorBySpeed && m.ColorBy != ColorByPressure
}
