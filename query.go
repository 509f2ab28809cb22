package mote

import (
	"cmp"
	"slices"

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
	// SkipWalls lets it through the colliders and the bounds.
	SkipWalls bool
}

// RayHit is the first thing that a ray meets. For the bounds, both handles are zero.
type RayHit struct {
	_ struct{}

	Intersection

	// Collider is the collider that it met, if any.
	Collider ColliderHandle
	// Particle is the particle that it met, if any.
	Particle ParticleHandle
}

// CastRay finds the first collider, wall of the bounds or particle along a ray, as the world stands.
// It passes through any particle or solid collider that it starts inside, so a shot can start at the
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
	if at := met.Particle; at.Store != nil {
		hit.Particle = w.ParticleHandle(at.Store.ID[at.Row])
	}
	return hit, true, nil
}
