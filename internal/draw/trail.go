package draw

import (
	"slices"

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
}

// addTrail draws the path that led row i to at. It narrows and fades toward its tail.
func (p *projector) addTrail(b *mote.Batch, i int, at fmath.Vec, head *raster.Sprite) {
	material := int(b.Material[i])
	t := trail{projector: p, head: head, seconds: p.looks[material].Trail, radius: trailRadius(head)}
	p.points = p.points[:0]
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
	for _, s := range slices.Backward(past) {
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

	key := func(float32) uint64 { return head.Key }
	if p.camera.Distance > 0 { // each piece takes its own place in depth, but never in front of a head at the same depth
		id, perDepth := b.ID[i], p.camera.Ray(float64(head.X), float64(head.Y)).Len()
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
	left := float32(1 - back/t.seconds)
	point := raster.Point{
		X: float32(x), Y: float32(y), Depth: float32(depth),
		Radius: t.radius * (0.35 + 0.65*left), Opacity: 0.7 * left * left * float32(t.nearFade(depth)),
	}
	if depth > 0 {
		point.Radius *= t.head.Depth / point.Depth
	}
	if n := len(t.points); n > 0 {
		shortest := max(3, t.radius) // pixels
		if always {
			shortest = 0.01
		}
		if dx, dy := point.X-t.points[n-1].X, point.Y-t.points[n-1].Y; dx*dx+dy*dy < shortest*shortest {
			return
		}
	}
	t.points = append(t.points, point)
}
