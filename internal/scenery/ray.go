package scenery

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
)

// A hit is where a ray passes through a body's surface.
type hit struct {
	body   *body
	depth  float64
	face   int       // 2 × axis for the flat face toward -axis, one more toward +axis, or curved
	normal fmath.Vec // of a mesh, toward the eye
}

const curved = 6

// An interval is the part of a ray inside a convex body. Each surface clips it.
type interval struct{ enter, leave hit }

// intersect returns where a ray from the eye enters and leaves a body.
func (rc *rayCaster) intersect(b *body, ray fmath.Vec) (enter, leave hit, ok bool) {
	p := interval{hit{body: b, depth: math.Inf(-1)}, hit{body: b, depth: math.Inf(1)}}
	way := fmath.Vec{X: ray.Dot(b.Axes[0]), Y: ray.Dot(b.Axes[1]), Z: ray.Dot(b.Axes[2])}
	switch b.Kind {
	case collide.Plane:
		p.enter.depth, p.enter.face = -b.eye.X/way.X, 1
		if way.X >= 0 {
			return enter, leave, false
		}
		if rc.bounds != nil {
			within := rc.bounds.Grow(p.enter.depth * 1e-9)
			return p.enter, p.leave, within.Contains(rc.cam.Eye().AddScaled(ray, p.enter.depth))
		}
	case collide.Box:
		p.slab(0, b.eye.X, way.X, b.Half.X)
		p.slab(1, b.eye.Y, way.Y, b.Half.Y)
		p.slab(2, b.eye.Z, way.Z, b.Half.Z)
	case collide.Sphere:
		p.sphere(b.eye, way, b.Radius)
	case collide.Cylinder:
		p.slab(0, b.eye.X, way.X, b.Half.X)
		p.sphere(b.eye.WithAxis(0, 0), way.WithAxis(0, 0), b.Radius)
	case collide.Capsule:
		p.capsule(b.eye, way, b.Half.X, b.Radius)
	case collide.Cone:
		return b.intersectCone(way)
	default:
		return enter, leave, false
	}
	return p.enter, p.leave, p.enter.depth <= p.leave.depth
}

// intersectCone returns where a ray passes through a cone. If it does so once, leave is behind the eye.
func (b *body) intersectCone(way fmath.Vec) (enter, leave hit, ok bool) {
	// Its distance from the axis, squared, equals the radius there, squared.
	radius, growth := b.RadiusAt(b.eye.X), way.X*(b.Radii[1]-b.Radii[0])/(2*b.Half.X)
	from, across := b.eye.WithAxis(0, 0), way.WithAxis(0, 0)
	square := across.Dot(across) - growth*growth
	half := from.Dot(across) - radius*growth
	rest := from.Dot(from) - radius*radius
	q := -half - math.Copysign(math.Sqrt(half*half-square*rest), half)
	enter, leave = hit{body: b, depth: -1, face: curved}, hit{body: b, depth: -1, face: curved}
	for _, depth := range [...]float64{max(q/square, rest/q), min(q/square, rest/q)} {
		if math.Abs(b.eye.X+way.X*depth) <= b.Half.X {
			enter.depth, leave.depth, ok = depth, enter.depth, true
		}
	}
	return enter, leave, ok
}

func (p *interval) limit(enter, leave float64, enterFace, leaveFace int) {
	if enter > p.enter.depth {
		p.enter.depth, p.enter.face = enter, enterFace
	}
	if leave < p.leave.depth {
		p.leave.depth, p.leave.face = leave, leaveFace
	}
}

func (p *interval) miss() { p.enter.depth, p.leave.depth = math.Inf(1), math.Inf(-1) }

// slab keeps the part within half of the origin along one axis.
func (p *interval) slab(axis int, from, way, half float64) {
	switch {
	case way > 0:
		p.limit((-half-from)/way, (half-from)/way, 2*axis, 2*axis+1)
	case way < 0:
		p.limit((half-from)/way, (-half-from)/way, 2*axis+1, 2*axis)
	case math.Abs(from) > half:
		p.miss()
	}
}

// sphere keeps the part within radius of the origin.
func (p *interval) sphere(from, way fmath.Vec, radius float64) {
	square := max(way.Dot(way), 1e-30)
	closest := -from.Dot(way) / square
	off := from.AddScaled(way, closest)
	if room := radius*radius - off.Dot(off); room >= 0 {
		half := math.Sqrt(room / square)
		p.limit(closest-half, closest+half, curved, curved)
	} else {
		p.miss()
	}
}

// capsule keeps the part within radius of the x axis from -half to half. That is convex, so its rod and its ends make one interval.
func (p *interval) capsule(from, way fmath.Vec, half, radius float64) {
	parts := [3]interval{*p, *p, *p}
	parts[0].slab(0, from.X, way.X, half)
	parts[0].sphere(from.WithAxis(0, 0), way.WithAxis(0, 0), radius)
	parts[1].sphere(from.Add(fmath.Vec{X: half}), way, radius)
	parts[2].sphere(from.Sub(fmath.Vec{X: half}), way, radius)
	p.miss()
	p.enter.face, p.leave.face = curved, curved
	for _, part := range parts {
		if part.enter.depth <= part.leave.depth {
			p.enter.depth = min(p.enter.depth, part.enter.depth)
			p.leave.depth = max(p.leave.depth, part.leave.depth)
		}
	}
}
