package sim

import (
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/probe"
)

// queries is what spatial queries keep between calls. No answer depends on it.
type queries struct {
	version uint64        // The world's, when the probes were reset.
	probes  []probe.Probe // Of each store.
	rows    []int32
	found   []Location
	serials []uint64
	touches []Touch
	solid   motion.MaterialSet
	moving  []uint64
}

// probe returns the spatial index of one of the stores.
func (w *World) probe(index int) *probe.Probe {
	q := &w.queries
	if q.version != w.version || len(q.probes) != len(w.Stores) {
		q.probes = slices.Grow(q.probes[:0], len(w.Stores))[:len(w.Stores)]
		for i, s := range w.Stores {
			q.probes[i].Reset(s)
		}
		q.version = w.version
	}
	return &q.probes[index]
}

// ParticlesIn returns the particles of some materials whose centres are inside a region, until the next call.
// The box holds that region.
func (w *World) ParticlesIn(box fmath.Box, only motion.MaterialSet, inside func(fmath.Vec) bool) []Location {
	q := &w.queries
	q.found = q.found[:0]
	for i, s := range w.Stores {
		if !w.mayHold(s, only.Has) {
			continue
		}
		q.rows = w.probe(i).Within(box, q.rows[:0])
		for _, row := range q.rows {
			if only.Has(s.Material[row]) && inside(s.Pos.At(int(row))) {
				q.found = append(q.found, Location{s, int(row)})
			}
		}
	}
	return q.found
}

// CollidersAt returns the serials of the colliders that a ball would overlap or lie inside, in order, until the next call.
func (w *World) CollidersAt(center fmath.Vec, radius float64) []uint64 {
	serials := w.solidsAt(center)
	if radius > 0 {
		collide.View{Walls: w.walls(), BothSides: true}.Within(center, radius, func(piece *collide.Piece, _ float64, _ fmath.Vec) bool {
			if piece.Collider != 0 {
				serials = append(serials, piece.Collider)
			}
			return true
		})
	}
	slices.Sort(serials)
	return slices.Compact(serials)
}

// solidsAt returns the serials of the solid colliders that a point is inside, until the next call.
func (w *World) solidsAt(p fmath.Vec) []uint64 {
	w.walls()
	return slices.DeleteFunc(w.collidersIn(fmath.Box{Min: p, Max: p}), func(serial uint64) bool {
		c := w.Colliders.bySerial(serial)
		return !c.present || !c.encloses(&w.State, p)
	})
}

func (c *Collider) encloses(s *State, p fmath.Vec) bool {
	for _, offset := range c.Offsets {
		at := c.PoseOf(s, offset, 0)
		if c.Shape.Buries(at.Undo(p)) {
			return true
		}
	}
	return false
}

// Ray is the straight way of a point or a ball.
type Ray struct {
	From, Offset             fmath.Vec
	Radius                   float64
	Only                     motion.MaterialSet
	As                       *Material // It meets only the walls of this, unless it is nil.
	SkipWalls, SkipParticles bool
}

// RayHit is the first thing that a ray meets.
type RayHit struct {
	Fraction      float64
	Point, Normal fmath.Vec
	Collider      uint64   // A serial, or 0 for the bounds or a particle.
	Particle      Location // Its Store is nil for a wall.
}

// CastRay finds the first wall or particle along a ray that has some length.
func (w *World) CastRay(r *Ray) (hit RayHit, found bool) {
	ray := probe.Ray{From: r.From, Offset: r.Offset, Radius: r.Radius, Only: r.Only, Fraction: 1}
	if !r.SkipWalls {
		walls := w.walls()
		if r.As != nil {
			walls = walls.Of(r.As.Index)
		}
		wall, normal := castAtWalls(walls, r.From, r.Offset, r.Radius, w.solidsAt(r.From))
		if wall.Piece != nil {
			ray.Fraction = wall.Time
			hit = RayHit{Normal: normal, Collider: wall.Piece.Collider}
			found = true
		}
	}
	for i, s := range w.Stores {
		if !r.SkipParticles && r.Radius+float64(s.Widest) > 0 && w.mayHold(s, r.Only.Has) {
			w.probe(i).Cast(&ray)
		}
	}
	center := ray.From.AddScaled(ray.Offset, ray.Fraction)
	if ray.Store != nil {
		normal, _ := center.Sub(ray.Store.Pos.At(ray.Row)).Unit()
		hit = RayHit{Normal: normal, Particle: Location{ray.Store, ray.Row}}
		found = true
	}
	hit.Fraction = ray.Fraction
	hit.Point = center.Sub(hit.Normal.Scale(r.Radius))
	return hit, found
}

// castAtWalls is Walls.Cast from a point that may lie on a wall, and so takes the side that it is heading for.
func castAtWalls(walls *collide.Walls, from, offset fmath.Vec, radius float64, ignored []uint64) (collide.Contact, fmath.Vec) {
	return walls.Cast(collide.View{Walls: walls, Frozen: true}.ChooseSide(from, offset), offset, radius, ignored)
}
