package mote

import (
	"cmp"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/sim"
)

// ParticlesIn returns the particles whose centres are in a solid shape, in order of id: those of some
// materials, or without any, of all. The shape reaches across an edge that wraps.
//
// The first few queries after particles have moved take a pass over them. Later ones use an index.
func (w *World) ParticlesIn(in Shape, materials ...MaterialName) ([]ParticleHandle, error) {
	check := w.checker()
	shape := check.volume(shapeValue(in))
	only := w.materialSet(check, materials)
	if err := check.err(); err != nil {
		return nil, err
	}
	found := w.sim.ParticlesIn(shape.Bounds(), only, shape.Contains)
	handles := make([]ParticleHandle, len(found))
	for i, at := range found {
		handles[i] = w.ParticleHandle(at.Store.ID[at.Row])
	}
	slices.SortFunc(handles, func(a, b ParticleHandle) int { return cmp.Compare(a.ID(), b.ID()) })
	return handles, nil
}

// CollidersAt returns the colliders that a ball would overlap or lie inside, in the order they were added,
// whatever materials they are limited to. With a radius of 0, those are the solids that hold the point.
func (w *World) CollidersAt(center Vec, radius float64) ([]ColliderHandle, error) {
	check := w.checker()
	check.vec("center", center)
	check.nonNegative("radius", radius)
	if err := check.err(); err != nil {
		return nil, err
	}
	var handles []ColliderHandle
	for _, serial := range w.sim.CollidersAt(center.inner(), radius) {
		handles = append(handles, w.colliderHandle(serial))
	}
	return handles, nil
}

// Ray is a straight way through a world, for [World.CastRay].
type Ray struct {
	_ struct{}

	// From is where it starts.
	From Vec
	// To is where it ends.
	To Vec
	// Radius makes it the way of a ball. Only a ray that has one can meet particles that are points.
	Radius float64
	// As makes it meet only what would stop a particle of this material: the colliders that act on that, and the balls that it bounces off.
	As MaterialName
	// Materials limits the particles that it meets to those of these.
	Materials []MaterialName
	// SkipParticles lets it through every particle.
	SkipParticles bool
	// SkipWalls lets it through the colliders, the bodies and the bounds.
	SkipWalls bool
}

// RayHit is the first thing that a ray meets. For the bounds, all handles are zero.
type RayHit struct {
	_ struct{}

	Intersection

	// Collider is the collider that it met, if any.
	Collider ColliderHandle
	// Body is the body that it met, if any.
	Body BodyHandle
	// Particle is the particle that it met, if any.
	Particle ParticleHandle
}

// CastRay finds the first collider, body, wall of the bounds or particle along a ray, as the world stands.
// It passes through any particle, body or solid collider that it starts inside, so a shot can start at the
// shooter's centre. It comes back in at an edge that wraps, up to 64 times. One of no length meets nothing.
//
// It does not allocate, unless it has Materials. The first few queries after particles have moved take
// a pass over them, and later ones use an index.
func (w *World) CastRay(r Ray) (hit RayHit, found bool, err error) {
	check := w.checker()
	check.vec("from", r.From)
	check.vec("to", r.To)
	check.nonNegative("radius", r.Radius)
	ray := sim.Ray{
		From: r.From.inner(), Offset: r.To.Sub(r.From).inner(), Radius: r.Radius,
		Only: w.materialSet(check, r.Materials), SkipWalls: r.SkipWalls, SkipParticles: r.SkipParticles,
	}
	if r.As != "" {
		ray.As = w.checkMaterial(check, "as", r.As)
	}
	if ray.As != nil {
		ray.Only = w.sim.SolidTo(ray.As, ray.Only)
	}
	if err := check.err(); err != nil || ray.Offset.Dot(ray.Offset) == 0 {
		return RayHit{}, false, err
	}
	met, found := w.sim.CastRay(&ray)
	if !found {
		return RayHit{}, false, nil
	}
	hit.Intersection = Intersection{Point: Vec(met.Point), Normal: Vec(met.Normal), Fraction: met.Fraction}
	hit.Collider = w.colliderHandle(met.Collider)
	hit.Body = w.wallBodyHandle(met.Collider)
	if at := met.Particle; at.Store != nil {
		hit.Particle = w.ParticleHandle(at.Store.ID[at.Row])
	}
	return hit, true, nil
}

// Intersection is where a segment or a [Ray] first meets a shape.
type Intersection struct {
	_ struct{}

	// Point is the place.
	Point Vec
	// Normal is the shape's unit normal there, on the side that the segment comes from.
	Normal Vec
	// Fraction is how far along the segment it is: 0 at From, and 1 at To.
	Fraction float64
}

// IntersectSegment returns the first point of s that lies on other, in the xy
// plane, ends included. Where they overlap on one line, the normal points back along s.
func (s Segment) IntersectSegment(other Segment) (Intersection, bool) {
	along := flat(s.To.Sub(s.From))
	across := flat(other.To.Sub(other.From))
	offset := flat(other.From.Sub(s.From))
	if turn := along.Cross(across).Z; turn != 0 {
		// From + t along = other.From + u across; crossing with each direction leaves one unknown.
		t := offset.Cross(across).Z / turn
		u := offset.Cross(along).Z / turn
		return s.intersection(t, fmath.Vec{X: -across.Y, Y: across.X}.Scale(turn), u >= 0 && u <= 1)
	}
	if along == (fmath.Vec{}) {
		share := -offset.Dot(across)
		on := offset.Cross(across).Z == 0 && share >= 0 && share <= across.Dot(across) && (across != fmath.Vec{} || offset == fmath.Vec{})
		return s.intersection(0, fmath.Vec{X: -across.Y, Y: across.X}, on)
	}
	from := offset.Dot(along) / along.Dot(along)
	to := offset.Add(across).Dot(along) / along.Dot(along)
	return s.intersection(max(0, min(from, to)), along.Neg(), offset.Cross(along).Z == 0 && max(from, to) >= 0)
}

// IntersectCircle returns the first point of s that lies on the circle's outline,
// in the xy plane. A segment that starts inside meets it on the way out.
func (s Segment) IntersectCircle(c Circle) (Intersection, bool) {
	along := flat(s.To.Sub(s.From))
	offset := flat(s.From.Sub(c.Center))
	room := offset.Dot(offset) - float64(c.Radius*c.Radius)
	if room == 0 {
		return s.intersection(0, offset, true)
	}
	// |offset + t along|² = radius², in the forms that do not cancel.
	closing := -offset.Dot(along)
	root := math.Sqrt(float64(closing*closing) - float64(along.Dot(along)*room))
	if room > 0 {
		t := room / (closing + root)
		return s.intersection(t, offset.AddScaled(along, t), closing > 0)
	}
	t := (closing + root) / along.Dot(along)
	return s.intersection(t, offset.AddScaled(along, t).Neg(), true)
}

func flat(v Vec) fmath.Vec { return fmath.Vec{X: v.X, Y: v.Y} }

// intersection returns the meeting at fraction t, if it is possible and t is on the segment.
func (s Segment) intersection(t float64, normal fmath.Vec, possible bool) (Intersection, bool) {
	if !possible || !(t >= 0 && t <= 1) {
		return Intersection{}, false
	}
	normal, _ = normal.Unit()
	return Intersection{Point: s.From.Add(s.To.Sub(s.From).Scale(t)), Normal: Vec(normal), Fraction: t}, true
}

// Touch is a wall, a body or a ball that a particle touches. For the bounds, all handles are zero.
type Touch struct {
	_ struct{}

	// Collider is the collider, if it is one.
	Collider ColliderHandle
	// Body is the body, if it is one.
	Body BodyHandle
	// Ball is the ball, if it is one.
	Ball ParticleHandle
	// Point is the place, on the surface of that.
	Point Vec
	// Normal points from there to the particle. So it points up for the ground.
	Normal Vec
}

// Touches returns what a particle touches or overlaps now, or [ErrGone]: each face of a wall, and then the balls in order of id.
// That includes sensors, but nothing else that it passes through. A gap of a fiftieth of its radius still counts.
func (w *World) Touches(h ParticleHandle) ([]Touch, error) {
	at, err := w.locate(h)
	if err != nil {
		return nil, err
	}
	var touches []Touch
	for _, t := range w.sim.Touches(at) {
		touch := Touch{Collider: w.colliderHandle(t.Collider), Body: w.wallBodyHandle(t.Collider), Point: Vec(t.Point), Normal: Vec(t.Normal)}
		if t.Ball.Store != nil {
			touch.Ball = w.ParticleHandle(t.Ball.Store.ID[t.Ball.Row])
		}
		touches = append(touches, touch)
	}
	return touches, nil
}

// Depth returns how far the lowest point of a particle is below the surface of the liquid that it is in, and which liquid is nearest
// to it; or 0 and "" if it is in none. So a ball is wholly under from a depth of twice its radius. It is right to about the radius of a drop.
//
// The surface is that straight above it, against gravity, or without any, toward the top of the picture. Under a roof, it is the roof.
func (w *World) Depth(h ParticleHandle) (depth float64, liquid MaterialName, err error) {
	at, err := w.locate(h)
	if err != nil {
		return 0, "", err
	}
	up, weight := w.config.Gravity.inner().Neg().Unit()
	if weight == 0 && w.config.YAxis == YDown {
		up = fmath.Vec{Y: -1}
	} else if weight == 0 {
		up = fmath.Vec{Y: 1}
	}
	depth, material := w.sim.Depth(at, up)
	if material == nil {
		return 0, "", nil
	}
	return depth, w.materialName(material.Index), nil
}
