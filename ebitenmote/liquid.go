package ebitenmote

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mote-engine/mote/internal/raster"
)

// A liquid sums its drops into a field, and is painted where that passes a threshold.
type liquid struct {
	drops  []raster.Drop
	phases [raster.Phases]phase

	batch      vertexBatch
	sums, tint layer
	daylight   blurGrid
	colors     [4 * raster.Phases]float32
	uniforms   map[string]any
}

// A phase is one liquid. Its colours need a pass of their own only if they vary from drop to drop.
type phase struct {
	color        raster.Color
	seen, varied bool
}

// daylightReach is the part of the picture over which daylight fades by 1/e.
const daylightReach = 0.09

func (q *liquid) reset() { q.drops, q.phases = q.drops[:0], [raster.Phases]phase{} }

func (q *liquid) add(d *raster.Drop) {
	p := &q.phases[d.Phase]
	p.varied = p.varied || p.seen && p.color != d.Color
	p.color, p.seen = d.Color, true
	q.drops = append(q.drops, *d)
}

// sum adds up the weights of the drops, the colours that vary, and the daylight.
func (q *liquid) sum(b *passRunner) {
	q.splat(b, &q.sums, func(d *raster.Drop) (vec4, bool) {
		var weights [raster.Phases]float32
		weights[d.Phase] = 1
		return vec4{weights[0], weights[1], weights[2], -d.Core()}, true
	})
	if slices.ContainsFunc(q.phases[:], func(p phase) bool { return p.varied }) {
		q.splat(b, &q.tint, func(d *raster.Drop) (vec4, bool) { return encoded(d.Color), q.phases[d.Phase].varied })
	}
	q.daylight.spread(b, &q.sums, b.gatherSurface, daylightBlur(b))
}

// splat fills a layer with the sum of some values of the drops, of those that count.
func (q *liquid) splat(b *passRunner, to *layer, values func(*raster.Drop) (_ vec4, counts bool)) {
	b.begin(to, image.Rectangle{})
	q.batch.reset()
	for i := range q.drops {
		d := &q.drops[i]
		if color, counts := values(d); counts {
			reach := d.Reach()
			walls := vec4{d.Walls[0][0], d.Walls[0][1], d.Walls[1][0], d.Walls[1][1]}
			q.batch.square(d.X, d.Y, reach, 1, color.times(d.Share()), walls.times(1/reach))
		}
		if q.batch.full() || i == len(q.drops)-1 {
			b.flush(&q.batch, to, b.drops, ebiten.BlendLighter, nil)
		}
	}
}

// daylightBlur approximates an exponential fall by 1/e over daylightReach.
func daylightBlur(b *passRunner) blur {
	reach := daylightReach * float32(min(b.size.X, b.size.Y))
	return blur{vec4{x: 0.3, y: 0.9, z: 2}.times(reach), vec4{x: 0.11, y: 0.5, z: 0.39}}
}

// paint draws the liquid into a blank image, after sum.
func (q *liquid) paint(b *passRunner, to *ebiten.Image) {
	options := ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{q.sums.image, q.sums.image, nil, q.daylight.cells.image}}
	for i, p := range q.phases {
		c := encoded(p.color)
		if p.varied {
			c.w, options.Images[1] = -1, q.tint.image
		}
		*(*[4]float32)(q.colors[4*i:]) = [4]float32{c.x, c.y, c.z, c.w}
	}
	if q.uniforms == nil {
		q.uniforms = map[string]any{"Colors": q.colors[:]}
	}
	options.Uniforms = q.uniforms

	// A straight surface has a light of 1.
	const gaussianPeak = 0.4 // 1 / sqrt(2π)
	by, cell := daylightBlur(b), float32(q.daylight.cell)
	straight := gaussianPeak * cell * (by.weights.x/by.deviations.x + by.weights.y/by.deviations.y + by.weights.z/by.deviations.z)
	b.quads.reset()
	b.quads.rectangle(q.sums.box, q.sums.box.Min, vec4{}, vec4{x: 1 / straight, y: cell})
	to.DrawTrianglesShader32(b.quads.vertices, b.quads.indices, b.liquid, &options)
}
