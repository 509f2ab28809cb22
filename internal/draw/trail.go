package draw

import (
	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/raster"
)

// A trail builds one particle's line, from its head back in time.
type trail struct {
	*projector
	head    *raster.Sprite
	seconds float64
	radius  float32 // at the head, in pixels
	spacing float32 // the least between its points, in pixels
}

// traceTrail appends to p.points the path that led row i to at. It narrows and fades toward its tail.
func (p *projector) traceTrail(b *mote.Batch, i int, at fmath.Vec, head *raster.Sprite) {
	material := int(b.Material[i])
	radius := trailRadius(head)
	t := trail{projector: p, head: head, seconds: p.looks[material].Trail, radius: radius, spacing: max(3, radius)}
	t.extend(at, 0, true)

	length := min(t.seconds, p.now) // nothing is older than the world
	mortal := p.looks[material].hasLifetime
	if mortal {
		length = min(t.seconds, float64(b.Age(i))-p.lag)
	}
	var past []positionTable
	if material < len(p.trails) {
		past = p.trails[material]
	}
	back := 0.0
	for n := len(past) - 1; n >= 0; n-- {
		s := &past[n]
		then := p.now - s.time
		if then <= 0 {
			continue
		}
		earlier, found := s.find(b.ID[i])
		if !found && mortal { // born since
			break
		}
		if !found || p.wrapped(earlier, at) || back >= length {
			length = back
			break
		}
		if then > length {
			earlier, then = at.AddScaled(earlier.Sub(at), (length-back)/(then-back)), length
		}
		at, back = earlier, then
		t.extend(at, back, false)
	}
	// What was not tracked is taken to be straight.
	t.extend(at.AddScaled(velocity(b, i), -max(length-back, 0)), max(length, back), true)
}

// addTrail adds p.points as the trail of a particle.
func (p *projector) addTrail(id uint64, head *raster.Sprite) {
	key := func(float32) uint64 { return head.Key }
	if p.camera.Distance > 0 { // each piece takes its own place in depth, but never in front of a head at the same depth
		perDepth := p.camera.Ray(float64(head.X), float64(head.Y)).Len()
		key = func(depth float32) uint64 { return p.fading.key3D(float64(depth+head.DepthRadius)*perDepth, id) }
	}
	p.list.AddLine(p.points, head.Color, head.Style.Additive, key)
}

// trailRadius returns half the width of a trail where it leaves its particle, in pixels.
func trailRadius(head *raster.Sprite) float32 {
	switch head.Style.Form {
	case raster.Glow, raster.Textured:
		return 0.3 * head.Radius // only their cores are bright
	default:
		return min(0.8*head.Radius, 0.6+0.2*head.Radius) // a small drop streaks; a large ball draws a line
	}
}

// extend adds the place where the particle was, back seconds ago, unless it is too close to the last to matter.
func (t *trail) extend(at fmath.Vec, back float64, always bool) {
	x, y, depth, scale := t.camera.Project(at)
	if scale == 0 {
		return
	}
	pixelX, pixelY := float32(x), float32(y)
	if n := len(t.points); n > 0 {
		shortest := t.spacing
		if always {
			shortest = 0.01
		}
		if dx, dy := pixelX-t.points[n-1].X, pixelY-t.points[n-1].Y; dx*dx+dy*dy < shortest*shortest {
			return
		}
	}
	left := float32(1 - back/t.seconds)
	radius := t.radius * (0.35 + 0.65*left)
	if depth > 0 {
		radius *= t.head.Depth / float32(depth)
	}
	t.points = append(t.points, raster.Point{})
	point := &t.points[len(t.points)-1] // It is filled field by field, since copying a literal stalls the processor.
	point.X, point.Y = pixelX, pixelY
	point.Depth, point.Radius = float32(depth), radius
	point.Opacity = 0.7 * left * left * float32(t.nearFade(depth))
}
