package draw

import (
	"image/color"
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/paint"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/raster"
)

// A block works out how the particles of a chunk look, from any camera. It takes a column at a time,
// so that it consults their look once for them all. Each column is valid until the next load.
type block struct {
	chunk
	// life is the part of its lifetime that each has used, or 0 if its look does not depend on that.
	life []float32

	radius, opacity, measure []float32
	pick, variant            []int32
	color                    []raster.Color
	only                     [1]int32
}

func (k *block) load(c chunk) {
	k.chunk = c
	k.life = particles.Resize(k.life, len(c.rows))
	if !c.look.ages {
		clear(k.life)
		return
	}
	for n, i := range c.rows {
		k.life[n] = c.batch.Life(int(i))
	}
}

// loadRow loads one particle.
func (k *block) loadRow(b *mote.Batch, i int, look *look) {
	k.only[0] = int32(i)
	k.load(chunk{b, look, k.only[:]})
}

// radii returns the drawn radii in world units. That of a point is 0.
func (k *block) radii() []float32 {
	k.radius = particles.Resize(k.radius, len(k.rows))
	b, look, radii := k.batch, k.look, k.radius
	if len(look.Size) == 0 {
		return k.appendRows(radii[:0], b.Radius)
	}
	if size := look.Size[0]; len(look.Size) == 1 && size.Min == size.Max && !b.Varied() {
		fill(radii, float32(size.Min/2))
		return radii
	}
	for n, i := range k.rows {
		// One draw serves the whole curve, so a particle that starts large stays large.
		draw := paint.Vary(look.seed, b.ID[i], paint.Size)
		first, second, part := paint.Locate(len(look.Size), float64(k.life[n]))
		from, to := look.Size[first], look.Size[second]
		radii[n] = float32(lerp(lerp(from.Min, from.Max, draw), lerp(to.Min, to.Max, draw), part)/2) * b.Scale(int(i))
	}
	return radii
}

func (k *block) opacities() []float32 {
	k.opacity = particles.Resize(k.opacity, len(k.rows))
	if !k.look.fades() {
		fill(k.opacity, k.look.steadyOpacity())
		return k.opacity
	}
	for n, life := range k.life {
		k.opacity[n] = float32(paint.Curve(k.look.Opacity, float64(life)))
	}
	return k.opacity
}

// measures returns the speeds or the pressures.
func (k *block) measures() []float32 {
	k.measure = particles.Resize(k.measure, len(k.rows))
	b, measures := k.batch, k.measure
	switch {
	case k.look.ColorBy == mote.ColorBySpeed:
		vx, vy, vz := b.VX, b.VY, b.VZ
		for n, i := range k.rows {
			square := vx[i]*vx[i] + vy[i]*vy[i]
			if vz != nil {
				square += vz[i] * vz[i]
			}
			measures[n] = float32(math.Sqrt(float64(square)))
		}
	case b.Pressure == nil:
		clear(measures)
	default:
		measures = k.appendRows(measures[:0], b.Pressure)
	}
	return measures
}

// picks returns the places in the look's palette.
func (k *block) picks() []int32 {
	k.pick = particles.Resize(k.pick, len(k.rows))
	b, look, picks := k.batch, k.look, k.pick
	switch span := look.colorRange; {
	case look.shades == 1:
		clear(picks)
	case len(look.Color.OneOf) > 0:
		for n, i := range k.rows {
			picks[n] = int32(paint.Pick(look.shades, look.seed, b.ID[i]))
		}
	case look.measured:
		pickAlong(picks, k.measures(), float32(span.Min), float32(span.Max))
	default:
		pickAlong(picks, k.life, 0, 1)
	}
	if look.HitColor != nil {
		pickHits(picks, b, k.rows, int32(look.shades))
	}
	return picks
}

// pickHits picks the hit colour for the rows that are touching, with a conditional move and no branch.
func pickHits(picks []int32, b *mote.Batch, rows []int32, hit int32) {
	for n, pick := range picks[:len(rows)] {
		if b.Touching(int(rows[n])) {
			pick = hit
		}
		picks[n] = pick
	}
}

// pickAlong picks the nearest steps of a gradient that runs from one value to another.
func pickAlong(picks []int32, values []float32, from, to float32) {
	const narrowest = 1e-30
	perValue := gradientSteps / max(to-from, narrowest)
	for n, value := range values {
		steps := min((value-from)*perValue+0.5, gradientSteps)
		picks[n] = 0
		if steps > 0 {
			picks[n] = int32(steps)
		}
	}
}

// colors returns the colours, before opacity and brightness.
func (k *block) colors() []raster.Color {
	k.color = particles.Resize(k.color, len(k.rows))
	b, look, colors, picks := k.batch, k.look, k.color, k.picks()
	for n, pick := range picks {
		colors[n] = look.palette[pick]
	}
	if k.keepsToPalette() {
		return colors
	}
	for n, i := range k.rows {
		c := colors[n]
		switch {
		case int(picks[n]) == look.shades: // The hit colour comes before all others.
		case b.Color != nil && b.Color[i] != (color.NRGBA{}):
			c = raster.Linear(b.Color[i])
		case len(look.ColorVariance) > 0:
			varied, opacity := look.varied.Color(look.seed, b.ID[i], float64(k.life[n]))
			c = raster.Linear(varied).Fade(float32(opacity))
		}
		if b.Varied() {
			c = c.Tinted(raster.Linear(b.Tint(int(i))))
		}
		colors[n] = c
	}
	return colors
}

// variants returns the places among the look's styles, at the time now, which is lag seconds before the world's.
func (k *block) variants(now, lag float64) []int32 {
	k.variant = particles.Resize(k.variant, len(k.rows))
	if len(k.look.styles) == 1 {
		clear(k.variant)
		return k.variant
	}
	b, look, count := k.batch, k.look, float64(len(k.look.styles))
	for n, i := range k.rows {
		at := count * paint.Vary(look.seed, b.ID[i], paint.Variant)
		switch {
		case !look.animated:
		case !look.hasLifetime: // It has no age, so each starts at a frame of its own.
			at = math.Mod(now*look.Frames.Rate+at, count)
		case look.Frames.Rate > 0:
			at = math.Mod(max(float64(b.Age(int(i)))-lag, 0)*look.Frames.Rate, count)
		default:
			at = float64(k.life[n]) * count
		}
		k.variant[n] = int32(min(max(int(at), 0), len(look.styles)-1))
	}
	return k.variant
}

func fill(column []float32, value float32) {
	for n := range column {
		column[n] = value
	}
}
