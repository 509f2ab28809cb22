package raster

import "github.com/mote-engine/mote/internal/fmath"

// A 3D liquid is drawn in screen space: the surface is the depth of the nearest drop, smoothed. Each drop adds
// (1-q)² to the amount, where q is the square of its distance over its reach. Lengths here are in radii, and the
// amount is about the thickness of liquid along the line of sight.
const (
	sprayReach, bodyReach = 1.4, 2.8
	threshold3D           = 0.3
	// halfOpacityLength is the length that hides half of what lies behind.
	halfOpacityLength = 4
	// surfaceDepth is how far behind the surface a drop still colours it, or is smoothed with it.
	surfaceDepth = 6
	taps         = 5 // on each side of a pixel that is smoothed
)

// smoothings holds the reach of each pass. The narrow ones hide the steps between the taps of the wide.
var smoothings = [...]float32{6, 3.1, 1}

func (q *liquid) sum3D(b *band, solid []Solid) {
	first, end, weights := b.top*b.width, b.bottom*b.width, q.spare
	clear(q.amount[first:end])
	clear(q.depth[first:end])
	if len(q.bins[b.top/BandRows]) == 0 {
		return
	}
	clear(q.color[first:end])
	clear(weights[first:end])
	b.resetTiles(solid)
	q.eachPatch(b, func(p *patch, t *screenTile) { t.cover(p) })
	q.eachPatch(b, func(p *patch, t *screenTile) {
		if p.Depth-p.frontOffset() < t.surface {
			q.writeDepth(p)
		}
	})
	q.eachPatch(b, func(p *patch, t *screenTile) {
		if p.Depth-2*p.DepthRadius <= t.solidFar && !t.addAtCorners(p) {
			q.addThickness(p, solid, weights)
		}
	})
	for y := b.top; y < b.bottom; y++ {
		for x := range b.width {
			if i := y*b.width + x; weights[i] > 1e-12 {
				q.color[i] = q.color[i].Fade(1 / weights[i])
				q.amount[i] += b.tileAt(x, y).interpolate(x, y)
			}
		}
	}
}

// frontOffset returns how far before its centre the top of d lies.
func (d *Drop) frontOffset() float32 { return d.DepthRadius * (0.6 + d.Crowding) }

// writeDepth brings the surface forward to p, where that is nearer.
func (q *liquid) writeDepth(p *patch) {
	front := p.frontOffset()
	for y := p.top; y < p.bottom; y++ {
		for x := p.left; x < p.right; x++ {
			i, inside := y*q.width+x, p.inside(x, y)
			if depth := p.Depth - front*inside; inside > 0 && (q.depth[i] == 0 || depth < q.depth[i]) {
				q.depth[i], q.radius[i] = larger(depth, p.Depth/2), p.DepthRadius
			}
		}
	}
}

// addThickness adds p to the amount where no solid hides it, and to the colour where it is near the surface.
func (q *liquid) addThickness(p *patch, solid []Solid, weights []float32) {
	perSkin, front := 1/(surfaceDepth*p.DepthRadius), p.Depth-2*p.DepthRadius
	for y := p.top; y < p.bottom; y++ {
		for x := p.left; x < p.right; x++ {
			i, inside := y*q.width+x, p.inside(x, y)
			if inside <= 0 || solid != nil && front > solid[i].Far {
				continue
			}
			weight := inside * inside
			q.amount[i] += weight
			weight *= 1 - (p.Depth-q.depth[i])*perSkin
			if weight > 0 {
				q.color[i], weights[i] = q.color[i].Add(p.Color.Fade(weight)), weights[i]+weight
			}
		}
	}
}

// smooth blurs depths along one axis. Taps count in pairs, so that a slope stays
// a slope up to its edge, and not at all across a gap between two sheets.
func (q *liquid) smooth(b *band, to, from []float32, alongX, alongY int, reach float32) {
	stride := alongX + alongY*q.width
	for y := b.top; y < b.bottom; y++ {
		for x := range q.width {
			i := y*q.width + x
			depth := from[i]
			to[i] = depth
			if depth == 0 {
				continue
			}
			room := alongX*min(x, q.width-1-x) + alongY*min(y, q.height-1-y)
			step, perSkin := larger(reach/taps*q.radius[i]*q.focal/depth, 0.5), 1/(surfaceDepth*q.radius[i])
			sum, total := float32(0), float32(0.5)
			for tap := float32(1); tap <= taps && tap*step < float32(room); tap++ {
				away := int(tap*step+0.5) * stride
				before, after := from[i-away], from[i+away]
				bend := (before+after)/2 - depth
				if weight := 1 - fmath.Abs32(bend)*perSkin; weight > 0 && before > 0 && after > 0 {
					weight *= 1 - tap*tap/((taps+1)*(taps+1))
					sum, total = sum+weight*bend, total+weight
				}
			}
			to[i] += sum / total
		}
	}
}

func (q *liquid) paint3D(b *band) {
	for y := b.top; y < b.bottom; y++ {
		for x, amount := range q.amount[y*b.width:][:b.width] {
			if amount <= 0 {
				continue
			}
			i := y*b.width + x
			if cover, _, _ := q.edge(x, y, threshold3D); cover > 0 {
				cover *= b.visible(b.row(y)+x, q.depth[i]-q.radius[i]/2, q.radius[i]/2)
				b.put(b.row(y)+x, q.shade(x, y), cover, false)
			}
		}
	}
}

// slope returns how the depth changes over a pixel, from the side on which the surface goes on.
func slope(before, own, after float32) float32 {
	back, on := own-before, after-own
	switch {
	case before == 0 && after == 0:
		return 0
	case after == 0 || before != 0 && fmath.Abs32(on) > 3*fmath.Abs32(back):
		return back
	case before == 0 || fmath.Abs32(back) > 3*fmath.Abs32(on):
		return on
	}
	return (back + on) / 2
}

// shade lights the surface with the lamp that lights spheres, and mirrors a bright sky in it.
func (q *liquid) shade(x, y int) Color {
	left, right, above, below := q.around(x, y)
	i := y*q.width + x
	perDepth := q.focal / q.depth[i]
	nx := slope(q.depth[left], q.depth[i], q.depth[right]) * perDepth
	ny := slope(q.depth[above], q.depth[i], q.depth[below]) * perDepth
	nz := 1 + (nx*(float32(x)-float32(q.width)/2)+ny*(float32(y)-float32(q.height)/2))/q.focal
	length := sqrt(nx*nx+ny*ny+nz*nz) + 1e-9
	nx, ny, nz = nx/length, ny/length, nz/length

	hidden := opacity(q.amount[i])
	c := lightened(q.color[i], 0.55*(1-hidden)*(1-hidden)).Shade(0.45 + 0.65*unit(-0.45*nx-0.62*ny+0.64*nz)).Fade(0.5 + 0.49*hidden)
	grazing := 1 - unit(nz)
	sky := (0.02 + 0.5*grazing*grazing*grazing*grazing) * unit(0.5-ny) * q.color[i].A
	c = c.Mix(Color{0.7, 0.85, 1, 1}, sky)
	if gloss := -0.2*nx - 0.56*ny + 0.804*nz; gloss > 0.9 {
		for range 7 {
			gloss *= gloss
		}
		c = c.Mix(Color{1, 1, 1, 1}, 0.75*unit(gloss)*q.color[i].A)
	}
	return c
}

// opacity returns the part of the light that some radii of liquid stop.
func opacity(length float32) float32 { return length / (length + halfOpacityLength) }

// through returns how much shows, through the liquid in a pixel, of something at depth.
func (q *liquid) through(i int, depth float32) float32 {
	amount := q.amount[i]
	if amount <= threshold3D || depth <= q.depth[i] {
		return 1
	}
	sunk := (depth - q.depth[i]) / q.radius[i]
	return 1 - q.color[i].A*unit(sunk)*(0.5+0.49*opacity(min(sunk, amount)))
}
