package mote

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/probe"
)

// Ray is a straight way through a world, for [World.CastRay].
type Ray struct {
	_ struct{}

	// From is where it starts.
	From Vec
	// To is where it ends.
	To Vec
	// Radius makes it the way of a ball. Only a ray that has one can meet particles that are points.
	Radius float64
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
// shooter's centre. It does not come back in at an edge that wraps. One of no length meets nothing.
//
// It does not allocate, unless it has Materials. The first few queries after particles have moved take
// a pass over them, and later ones use an index.
func (w *World) CastRay(r Ray) (hit RayHit, found bool, err error) {
	check := w.checker()
	check.vec("from", r.From)
	check.vec("to", r.To)
	check.nonNegative("radius", r.Radius)
	ray := probe.Ray{From: r.From.inner(), Offset: r.To.Sub(r.From).inner(), Radius: r.Radius, Only: w.materialSet(check, r.Materials), Fraction: 1}
	if err := check.err(); err != nil || ray.Offset.Dot(ray.Offset) == 0 {
		return RayHit{}, false, err
	}
	if !r.SkipWalls {
		if wall, normal := castAt(w.walls(), ray.From, ray.Offset, r.Radius, w.burying(ray.From)); wall.Piece != nil {
			if ray.Fraction, hit.Normal, found = wall.Time, Vec(normal), true; wall.Piece.Collider != 0 {
				hit.Collider = ColliderHandle{w.colliders.refTo(w, wall.Piece.Collider)}
			}
		}
	}
	for i, s := range w.stores {
		if !r.SkipParticles && r.Radius+float64(s.Widest) > 0 && w.mayHave(s, motion.MaterialSet(ray.Only).Has) {
			w.probe(i).Cast(&ray)
		}
	}
	center := ray.From.AddScaled(ray.Offset, ray.Fraction)
	if s := ray.Store; s != nil {
		normal, _ := center.Sub(s.Pos.At(ray.Row)).Unit()
		hit.Normal, hit.Collider, hit.Particle, found = Vec(normal), ColliderHandle{}, w.ParticleHandle(s.ID[ray.Row]), true
		w.locator.hint(location{s, ray.Row})
	}
	if found {
		hit.Point, hit.Fraction = Vec(center).Sub(hit.Normal.Scale(r.Radius)), ray.Fraction
	}
	return hit, found, nil
}

// castAt is Walls.Cast from a point that may lie on a wall, and so takes the side that it is heading for.
func castAt(walls *collide.Walls, from, offset fmath.Vec, radius float64, skipped []uint64) (collide.Contact, fmath.Vec) {
	return walls.Cast(collide.View{Walls: walls, Frozen: true}.ChooseSide(from, offset), offset, radius, skipped)
}
