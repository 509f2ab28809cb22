package draw

import (
	"cmp"
	"errors"
	"image/color"
	"reflect"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/paint"
	"github.com/mote-engine/mote/internal/raster"
)

// looks holds every material's look, in the world's order.
type looks struct {
	all      []look
	textures textures
	art      map[mote.MaterialName]art
}

// A look is a material's Look, made ready to draw many particles with.
type look struct {
	mote.Look
	material *mote.Material // that it was made from
	problem  error
	seed     int64
	index    uint16 // of the material
	// palette has so many shades, which are the gradient in fine steps or the colours of one_of, and then any hit colour.
	palette []raster.Color
	shades  int
	varied  paint.Varied
	styles  []raster.Style // each particle picks one
	point   raster.Style   // for particles that have no size
	marked  raster.Style   // for plain balls that show their spin
	// measured is set if the colour follows speed or pressure. colorRange is then ColorRange, or else what a survey
	// found.
	measured   bool
	colorRange mote.Range
	// fogged is set if particles dim with distance.
	fogged      bool
	hasLifetime bool
	sensor      bool
	ball        bool
	// surface is set if the particles merge into a liquid. Liquids with different phases meet at a sharp line.
	surface bool
	phase   uint8
	// omitted is set if the material is left out of the picture.
	omitted bool
	// shaded is set if a game's shader draws it, and animated if its styles are the frames of a flipbook.
	shaded, animated bool
	// pictured is set if it has a texture of its own, and not a built-in sprite.
	pictured bool
	// ages is set if it changes over a particle's life.
	ages bool
	// turnsAtRandom is set for puffs, or the few kinds of them would be seen to repeat.
	turnsAtRandom bool
	// reach is how far it shows from a particle's centre, beyond what follows from the radius. A viewport sets it.
	reach float64
}

const (
	gradientSteps = 1024
	puffShadow    = 0.4
)

// update prepares the materials that are new since the last call. A texture that cannot be read is left out, and is the error.
func (ls *looks) update(world *mote.World) error {
	materials := world.Materials()
	for i := range ls.all { // restoring a snapshot takes materials away, and others may take their places
		if i == len(materials) || !reflect.DeepEqual(&materials[i], ls.all[i].material) {
			ls.all = ls.all[:i]
			break
		}
	}
	if len(materials) > len(ls.all) {
		config := world.Config()
		for i := len(ls.all); i < len(materials); i++ {
			ls.add(&materials[i], &config)
		}
	}
	var problems []error
	for i := range ls.all {
		if problem := ls.all[i].problem; problem != nil {
			problems = append(problems, problem)
		}
	}
	return errors.Join(problems...)
}

func (ls *looks) add(m *mote.Material, config *mote.Config) {
	art := ls.art[m.Name]
	frames, err := ls.textures.load(config.Files, &m.Look, art.picture)
	l := newLook(m, len(ls.all), config, frames)
	l.shaded = art.shaded
	l.chooseStyles(config.Dimensions, frames)
	curves := len(l.Size) > 1 || len(l.Opacity) > 1 || len(l.Rotation) > 1 || len(l.Color.Gradient) > 1 && !l.measured
	l.ages = curves || l.animated || len(l.ColorVariance) > 0
	if err != nil {
		l.problem = badValue("materials."+string(m.Name)+".texture", "%v", err)
	}
	l.surface = drawnAsSurface(m) && art.picture == nil
	if l.surface {
		for i := range ls.all {
			if ls.all[i].surface {
				l.phase = (ls.all[i].phase + 1) % raster.Phases
			}
		}
	}
	ls.all = append(ls.all, l)
}

func newLook(m *mote.Material, index int, config *mote.Config, frames []*raster.Texture) look {
	l := look{Look: m.Look, material: m, index: uint16(index), seed: *config.Seed, colorRange: m.ColorRange, hasLifetime: m.Lifetime.Max > 0}
	l.varied = paint.Varied{Stops: m.Color.Gradient, Opacity: m.Opacity, Variance: m.ColorVariance}
	l.ball, l.sensor = m.Kind == mote.Ball, m.Sensor
	l.Brightness = cmp.Or(l.Brightness, 1)
	l.Align = l.Align || directionalSprites[l.Sprite] != nil
	l.turnsAtRandom = l.Sprite == mote.SpritePuff && len(l.Rotation) == 0
	colors := m.Color.OneOf
	l.measured = len(colors) == 0 && (l.ColorBy == mote.ColorBySpeed || l.ColorBy == mote.ColorByPressure)
	switch stops := paint.Stops(m.Color.Gradient, l.measured); {
	case len(stops) > 1:
		for i := range gradientSteps + 1 {
			colors = append(colors, paint.Gradient(stops, float64(i)/gradientSteps))
		}
	case len(stops) == 1:
		colors = stops
	case len(colors) == 0 && frames != nil:
		colors = []color.NRGBA{{0xff, 0xff, 0xff, 0xff}}
	case len(colors) == 0 && m.Kind == mote.Liquid:
		colors = []color.NRGBA{paint.Water}
	case len(colors) == 0:
		colors = []color.NRGBA{paint.Default(index)}
	}
	for _, c := range colors {
		l.palette = append(l.palette, raster.Linear(c))
	}
	l.shades = len(l.palette)
	if l.HitColor != nil {
		l.palette = append(l.palette, raster.Linear(*l.HitColor))
	}
	return l
}

// directionalSprites is the sprites that point the way they move.
var directionalSprites = map[mote.Sprite]func() *raster.Texture{mote.SpriteDart: raster.Dart, mote.SpriteBird: raster.Bird, mote.SpriteFish: raster.Fish}

func (l *look) chooseStyles(dims int, frames []*raster.Texture) {
	l.point = raster.Style{Additive: l.Blend == mote.BlendAdditive}
	style, sprite := l.point, l.Sprite
	if sprite == "" && style.Additive && l.Outline == nil && l.Softness == 0 {
		sprite = mote.SpriteGlow
	}
	var textures []*raster.Texture
	switch {
	case frames != nil:
		textures = frames
		l.pictured = true
		l.animated = len(frames) > 1
	case sprite == mote.SpriteSquare:
		textures = append(textures, raster.Square())
	case directionalSprites[sprite] != nil:
		textures, l.fogged = append(textures, directionalSprites[sprite]()), dims == 3
	case sprite == mote.SpritePuff:
		textures = raster.Puffs()
		if !style.Additive {
			style.Shadow = puffShadow
		}
	case l.shaded:
		textures = append(textures, raster.Square())
	case sprite == mote.SpriteGlow:
		style.Form = raster.Glow
	default:
		style.Softness = float32(l.Softness)
		if l.Outline != nil {
			style.Outline = raster.Linear(*l.Outline)
		}
		if dims == 3 && !style.Additive && l.Softness == 0 {
			style.Form, l.fogged = raster.Sphere, true
		}
		l.marked = style
		l.marked.Marked = l.ball && !style.Additive && l.Softness == 0
	}
	for _, t := range textures {
		style.Form, style.Texture = raster.Textured, t
		l.styles = append(l.styles, style)
	}
	if len(textures) == 0 {
		l.styles = append(l.styles, style)
	}
}

// needsColorRange reports whether the colour depends on a range that only a survey can find.
func (l *look) needsColorRange() bool {
	return l.measured && l.shades > 1 && l.ColorRange == (mote.Range{})
}

func (l *look) textured() bool { return l.styles[0].Form == raster.Textured }

// drawnSingly reports whether each particle is more than a sprite: it has a trail, or a game's shader.
func (l *look) drawnSingly() bool { return l.Trail > 0 || l.shaded }

// fades reports whether the opacity changes over a particle's life, other than as a part of its colour.
func (l *look) fades() bool { return len(l.Opacity) > 1 && len(l.ColorVariance) == 0 }

// steadyOpacity returns the opacity of a look that does not fade.
func (l *look) steadyOpacity() float32 {
	if len(l.ColorVariance) > 0 { // a varied colour has it already
		return 1
	}
	return float32(paint.Curve(l.Opacity, 0))
}

func lerp(from, to, part float64) float64 { return from + (to-from)*part }
