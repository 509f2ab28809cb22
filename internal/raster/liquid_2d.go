package raster

import "github.com/mote-engine/mote/internal/fmath"

// A 2D liquid is drawn as metaballs. Each drop adds (1-q)³ to a field, where q is the square of its distance over
// its reach. In the body of the liquid the reach is long, to bridge the gaps between drops, and the field sums to
// 4.9. Spray reaches less far, and has a narrow core that lets a lone drop pass the threshold.
const (
	// Reach2D is how far a drop of a 2D picture spreads at most, in radii.
	Reach2D      = 8
	sprayReach2D = 5
	threshold2D  = 1.75
	corePeak     = 1.5
	perCore      = 10 // the square of the reach, over that of the core's
	rimDepth     = 1.1
)

// phaseSums holds the weights and colours of the drops that reach a pixel, for each phase.
type phaseSums struct {
	color  [Phases]Color
	weight [Phases]float32
	core   float32
}

func falloff(q float32) float32 {
	if q >= 1 {
		return 0
	}
	return (1 - q) * (1 - q) * (1 - q)
}

func (q *liquid) sum2D(b *band) {
	first, end := b.top*b.width, b.bottom*b.width
	clear(q.amount[first:end])
	bin := q.bins[b.top/BandRows]
	if len(bin) == 0 {
		return
	}
	b.sums = resized(b.sums, end-first)
	clear(b.sums)
	b.coarse.reset(b, q.drops[0].Radius)
	for _, n := range bin {
		if d := &q.drops[n]; !b.coarse.spread(d) {
			b.splat2D(d)
		}
	}
	b.coarse.enlarge(b)
	for i := range b.sums {
		if s := &b.sums[i]; s.weight[0]+s.weight[1]+s.weight[2] > 1e-3 {
			q.amount[first+i], q.color[first+i] = s.resolve()
		}
	}
}

// resolve gives a pixel to the phase that has most of it, but for a narrow seam.
func (s *phaseSums) resolve() (amount float32, c Color) {
	most, total := larger(s.weight[0], larger(s.weight[1], s.weight[2])), float32(0)
	for phase, weight := range s.weight {
		const seam = 0.2
		if share := 1 - (1-weight/most)/seam; share > 0 {
			c, total = c.Add(s.color[phase].Fade(share/weight)), total+share
		}
		amount += weight
	}
	return amount + s.core, c.Fade(1 / total)
}

// Core returns the height of the narrow peak that lets spray show.
func (d *Drop) Core() float32 { return corePeak * (1 - d.Crowding) }

// Share returns the weight that keeps the integral of d's field the same, however far it spreads.
func (d *Drop) Share() float32 {
	part := sprayReach2D * d.Radius / d.Reach()
	return part * part
}

func (b *band) splat2D(d *Drop) {
	reach := d.Reach()
	perSquare, share := 1/(reach*reach), d.Share()
	peak := d.Core()
	mirrors, walled := mirrorsOf(d, reach)
	at, phase := Sprite{X: d.X, Y: d.Y}, d.Phase%Phases
	top, bottom := span(d.Y-reach, d.Y+reach, b.top, b.bottom)
	for y := top; y < bottom; y++ {
		left, right, dy := b.chord(&at, y, reach)
		for x := left; x < right; x++ {
			s, dx := &b.sums[b.row(y)+x], float32(x)+0.5-d.X
			q := (dx*dx + dy*dy) * perSquare
			weight, open := falloff(q), share
			if walled {
				first, firstOpen := mirrors[0].reflect(dx, dy)
				second, secondOpen := mirrors[1].reflect(dx, dy)
				weight += falloff(q+first) + falloff(q+second) + falloff(q+first+second)
				open *= firstOpen * secondOpen
			}
			if core := 1 - q*perCore; core > 0 {
				s.core += peak * core * core * open
			}
			weight *= open
			s.color[phase], s.weight[phase] = s.color[phase].Add(d.Color.Fade(weight)), s.weight[phase]+weight
		}
	}
}

// A mirror is a wall that folds back what a drop would spread past it. So the
// liquid is as thick at a wall as in its body, and none shows on the other side.
type mirror struct{ x, y, gap, scale float32 }

func mirrorsOf(d *Drop, reach float32) (mirrors [2]mirror, walled bool) {
	for n, way := range d.Walls {
		m := mirror{gap: 2 * reach}
		if gap := sqrt(way[0]*way[0] + way[1]*way[1]); gap > 0 {
			m, walled = mirror{x: way[0] / gap, y: way[1] / gap, gap: gap}, true
		}
		m.scale = 4 * m.gap / (reach * reach)
		mirrors[n] = m
	}
	return mirrors, walled
}

// reflect returns how much greater q is for the drop's image, and the part of the pixel on the drop's side.
func (m *mirror) reflect(dx, dy float32) (farther, open float32) {
	room := m.gap - dx*m.x - dy*m.y
	return m.scale * larger(room, 0), unit(room + 0.5)
}

// findSurface lets daylight in along the free surface.
func (q *liquid) findSurface(b *band) {
	for y := b.top; y < b.bottom; y++ {
		for x, amount := range q.amount[y*b.width:][:b.width] {
			if amount > 0 && amount < threshold2D+1 {
				// A bump of unit area in the amount, times its slope, sums to the length of the surface.
				_, slope, most := q.edge(x, y, threshold2D)
				q.daylight.add(x, y, unit(1-fmath.Abs32(most-threshold2D))*slope)
			}
		}
	}
}

func (q *liquid) paint2D(b *band) {
	for y := b.top; y < b.bottom; y++ {
		for x, amount := range q.amount[y*b.width:][:b.width] {
			if amount == 0 {
				continue
			}
			if cover, _, most := q.edge(x, y, threshold2D); cover > 0 {
				day, rim := q.daylight.at(x, y), unit(1-(most-threshold2D)/rimDepth)
				c := q.color[y*b.width+x].Shade(0.52 + 0.6*day)
				b.put(b.row(y)+x, lightened(c, 0.1*day*day+0.8*rim), cover, false)
			}
		}
	}
}
