package raster

import "math"

// Drop is one particle of a liquid that is drawn as a surface.
type Drop struct {
	Color Color
	// X, Y and Radius are in pixels.
	X, Y, Radius float32
	// Depth is the centre's distance, and DepthRadius the radius, in the units of [Solid]. Both are 0 in a 2D picture.
	Depth, DepthRadius float32
	// Crowding runs from 0 for spray to 1 within the body.
	Crowding float32
	// Walls holds the vectors, in pixels, to the nearest walls of a 2D picture. The unused ones are zero, and last.
	Walls [2][2]float32
	// Phase is below Phases. Liquids of different phases meet at a line, and those of one phase blend.
	Phase uint8
}

// Phases is how many liquids a 2D picture keeps apart.
const Phases = 3

// A liquid is the drops of a frame, and the fields that they add up to.
// The studio's shaders, in web/js/gl/liquid-*.js, follow it step by step.
type liquid struct {
	drops []Drop
	bins  [][]int32 // the drops that touch each band, in the order they were added
	// The liquid is where amount passes a threshold.
	amount []float32
	color  []Color
	// Only a 3D picture has these. The radius is that of the nearest drop, in units of depth.
	depth, spare, radius []float32
	daylight             daylight
	width, height        int
	focal                float32 // pixels in a unit, at a depth of 1; 0 in a 2D picture
}

// AddDrop adds d, unless it is out of the picture. One thread adds all the drops, to the first list.
func (l *List) AddDrop(d *Drop) {
	if l.Sink != nil {
		l.Sink.Drop(d)
		return
	}
	reach := d.Reach()
	first, end := span(d.Y-reach-1, d.Y+reach+1, 0, int(l.height))
	if first >= end || !(d.X+reach > 0 && d.X-reach < l.width && reach < farthest) {
		return
	}
	q := &l.liquid
	if q.bins == nil {
		q.bins = make([][]int32, len(l.bins))
	}
	for n := first / BandRows; n <= (end-1)/BandRows; n++ {
		q.bins[n] = append(q.bins[n], int32(len(q.drops)))
	}
	q.drops = append(q.drops, *d)
}

// Reach returns how far d spreads, in pixels. One that is too small to sample spreads farther and thinner.
func (d *Drop) Reach() float32 {
	const least = 1.5
	return larger(d.spread()*d.Radius, least)
}

// spread returns how far d spreads, in radii.
func (d *Drop) spread() float32 {
	if d.DepthRadius == 0 {
		return sprayReach2D + (Reach2D-sprayReach2D)*d.Crowding
	}
	return sprayReach + (bodyReach-sprayReach)*d.Crowding
}

func (q *liquid) reset() {
	q.drops = q.drops[:0]
	for n := range q.bins {
		q.bins[n] = q.bins[n][:0]
	}
}

// prepare sums the drops into fields. Each pass ends before the next reads across bands.
func (q *liquid) prepare(c *Canvas, backdrop *Backdrop) {
	if len(q.drops) == 0 {
		return
	}
	pixels, d := c.width*c.height, &q.drops[0]
	q.width, q.height, q.focal = c.width, c.height, 0
	q.amount, q.color = resized(q.amount, pixels), resized(q.color, pixels)
	if d.DepthRadius == 0 {
		q.daylight.reset(c.width, c.height)
		c.eachBand(q.sum2D)
		c.eachBand(q.findSurface)
		q.daylight.spread(float32(min(c.width, c.height)) * daylightReach)
		return
	}
	q.focal = d.Radius / d.DepthRadius * d.Depth
	q.depth = resized(q.depth, pixels)
	q.spare = resized(q.spare, pixels)
	q.radius = resized(q.radius, pixels)
	c.eachBand(func(b *band) { q.sum3D(b, backdrop.Solid) })
	for _, reach := range smoothings {
		c.eachBand(func(b *band) { q.smooth(b, q.spare, q.depth, 1, 0, reach) })
		c.eachBand(func(b *band) { q.smooth(b, q.depth, q.spare, 0, 1, reach) })
	}
}

func (q *liquid) touches(b *band) bool { return len(q.drops) > 0 && len(q.bins[b.top/BandRows]) > 0 }

// paint draws the liquid over a band's backdrop.
func (q *liquid) paint(b *band) {
	b.liquid = nil
	switch {
	case !q.touches(b):
	case q.focal == 0:
		q.paint2D(b)
	default:
		q.paint3D(b)
		b.liquid, b.clearDepth = q, -math.MaxFloat32
	}
}

// around returns the indexes of the pixels to the left of (x, y), to its right, above and below, clamped to the
// picture.
func (q *liquid) around(x, y int) (left, right, above, below int) {
	i := y*q.width + x
	return i - min(x, 1), i + min(q.width-1-x, 1), i - min(y, 1)*q.width, i + min(q.height-1-y, 1)*q.width
}

// edge returns the part of a pixel in which the amount passes a level, the amount's
// slope there, and the most of it nearby, which stays high where a wall cuts it off.
func (q *liquid) edge(x, y int, level float32) (cover, slope, most float32) {
	left, right, above, below := q.around(x, y)
	a := q.amount
	dx, dy := a[right]-a[left], a[below]-a[above]
	slope = sqrt(dx*dx+dy*dy)/2 + 1e-6
	own := a[y*q.width+x]
	return unit(0.5+(own-level)/slope) * unit(2*own/level), slope, larger(larger(a[left], a[right]), larger(a[above], a[below]))
}

// lightened returns c lightened toward white, as thin liquid is.
func lightened(c Color, part float32) Color {
	pale := func(v float32) float32 { return v + (sqrt(v*c.A)*0.75+0.25*c.A-v)*part }
	return Color{pale(c.R), pale(c.G), pale(c.B), c.A}
}
