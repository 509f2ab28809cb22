package draw

import (
	"cmp"
	"errors"
	"image/color"
	"math"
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
	// ramp is the gradient in fine steps, or the colours of one_of.
	ramp   []raster.Color
	varied paint.Varied
	styles []raster.Style // each particle picks one
	point  raster.Style   // for particles that have no size
	marked raster.Style   // for plain balls that show their spin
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
	// reach is how far it shows from a particle's centre, beyond what follows from the radius. A viewport sets it.
	reach float64
}

const (
	rampSteps  = 256
	puffShadow = 0.4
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
	l := look{Look: m.Look, material: m, seed: *config.Seed, colorRange: m.ColorRange, hasLifetime: m.Lifetime.Max > 0}
	l.varied = paint.Varied{Stops: m.Color.Gradient, Opacity: m.Opacity, Variance: m.ColorVariance}
	l.ball, l.sensor = m.Kind == mote.Ball, m.Sensor
	l.Brightness = cmp.Or(l.Brightness, 1)
	l.Align = l.Align || directionalSprites[l.Sprite] != nil
	colors := m.Color.OneOf
	l.measured = len(colors) == 0 && (l.ColorBy == mote.ColorBySpeed || l.ColorBy == mote.ColorByPressure)
	switch stops := paint.Stops(m.Color.Gradient, l.measured); {
	case len(stops) > 1:
		for i := range rampSteps + 1 {
			colors = append(colors, paint.Gradient(stops, float64(i)/rampSteps))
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
		l.ramp = append(l.ramp, raster.Linear(c))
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
	return l.measured && len(l.ramp) > 1 && l.ColorRange == (mote.Range{})
}

// measure returns the speed or the pressure of row i.
func (l *look) measure(b *mote.Batch, i int) float64 {
	switch {
	case l.ColorBy == mote.ColorBySpeed:
		return velocity(b, i).Len()
	case b.Pressure == nil:
		return 0
	}
	return float64(b.Pressure[i])
}

// color returns the colour of row i, before opacity and brightness.
func (l *look) color(b *mote.Batch, i int, life float64) raster.Color {
	c := l.untinted(b, i, life)
	if b.Varied() {
		tint := raster.Linear(b.Tint(i))
		c = raster.Color{R: c.R * tint.R, G: c.G * tint.G, B: c.B * tint.B, A: c.A * tint.A}
	}
	return c
}

func (l *look) untinted(b *mote.Batch, i int, life float64) raster.Color {
	switch {
	case l.HitColor != nil && b.Touching(i):
		return raster.Linear(*l.HitColor)
	case b.Color != nil && b.Color[i] != (color.NRGBA{}):
		return raster.Linear(b.Color[i])
	case len(l.ColorVariance) > 0:
		c, opacity := l.varied.Color(l.seed, b.ID[i], life)
		return raster.Linear(c).Fade(float32(opacity))
	case len(l.ramp) == 1:
		return l.ramp[0]
	case len(l.Color.OneOf) > 0:
		return l.ramp[paint.Pick(len(l.ramp), l.seed, b.ID[i])]
	}
	along := life
	if l.measured {
		along = (l.measure(b, i) - l.colorRange.Min) / max(l.colorRange.Max-l.colorRange.Min, math.SmallestNonzeroFloat32)
	}
	first, second, part := paint.Locate(len(l.ramp), along)
	return l.ramp[first].Mix(l.ramp[second], float32(part))
}

func (l *look) opacity(life float64) float64 {
	if len(l.Opacity) == 0 || len(l.ColorVariance) > 0 { // a varied colour has it already
		return 1
	}
	return paint.Curve(l.Opacity, life)
}

// radius returns the drawn radius of row i in world units. It is 0 for a point.
func (l *look) radius(b *mote.Batch, i int, life float64) float64 {
	if len(l.Size) == 0 {
		return float64(b.Radius[i])
	}
	// One draw serves the whole curve, so a particle that starts large stays large.
	draw := paint.Vary(l.seed, b.ID[i], paint.Size)
	first, second, part := paint.Locate(len(l.Size), life)
	from, to := l.Size[first], l.Size[second]
	return lerp(lerp(from.Min, from.Max, draw), lerp(to.Min, to.Max, draw), part) / 2 * float64(b.Scale(i))
}

func (l *look) style(id uint64) *raster.Style {
	if len(l.styles) == 1 {
		return &l.styles[0]
	}
	return &l.styles[int(paint.Vary(l.seed, id, paint.Variant)*float64(len(l.styles)))]
}

// frame returns the frame of a flipbook that row i shows, at the time now, which is lag seconds before the world's.
func (l *look) frame(b *mote.Batch, i int, life, now, lag float64) *raster.Style {
	count := float64(len(l.styles))
	played := life * count
	switch {
	case l.Frames.Rate > 0 && l.hasLifetime:
		played = math.Mod(max(float64(b.Age(i))-lag, 0)*l.Frames.Rate, count)
	case !l.hasLifetime: // It has no age, so each starts at a frame of its own.
		played = math.Mod(now*l.Frames.Rate+count*paint.Vary(l.seed, b.ID[i], paint.Variant), count)
	}
	return &l.styles[min(max(int(played), 0), len(l.styles)-1)]
}

// rotation returns a particle's angle without its spin, in radians. It draws anew for each point of the curve.
func (l *look) rotation(id uint64, life float64) float64 {
	if len(l.Rotation) == 0 {
		if l.Sprite == mote.SpritePuff { // or the few puffs would be seen to repeat
			return 2 * math.Pi * paint.Vary(l.seed, id, paint.Rotation)
		}
		return 0
	}
	at := func(i int) float64 {
		return lerp(l.Rotation[i].Min, l.Rotation[i].Max, paint.Vary(l.seed, id, paint.Rotation.At(i)))
	}
	first, second, part := paint.Locate(len(l.Rotation), life)
	return lerp(at(first), at(second), part) * math.Pi / 180
}

func lerp(from, to, part float64) float64 { return from + (to-from)*part }
