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
	legs    []collide.Leg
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
// The box holds that region, which reaches across the edges that wrap.
func (w *World) ParticlesIn(box fmath.Box, only motion.MaterialSet, inside func(fmath.Vec) bool) []Location {
	q := &w.queries
	q.found = q.found[:0]
	for i, s := range w.Stores {
		if !w.mayHold(s, only.Has) {
			continue
		}
		first := len(q.found)
		for shift := range w.Config.Space.ImagesOf(box) {
			q.rows = w.probe(i).Within(box.Shift(shift), q.rows[:0])
			for _, row := range q.rows {
				if only.Has(s.Material[row]) && inside(s.Pos.At(int(row)).Sub(shift)) {
					q.found = append(q.found, Location{s, int(row)})
				}
			}
		}
		if w.Config.Space.Wraps() { // Two images may hold the same particle.
			slices.SortFunc(q.found[first:], func(a, b Location) int { return a.Row - b.Row })
			q.found = slices.Compact(q.found)
		}
	}
	return q.found
}

// CollidersAt returns the serials of the colliders that a ball would overlap or lie inside, in order, until the next call.
func (w *World) CollidersAt(center fmath.Vec, radius float64) []uint64 {
	center = w.Config.Space.Wrapped(center)
	serials := w.solidsAt(center)
	if radius > 0 {
		collide.View{Walls: w.walls(), BothSides: true}.Within(center, radius, func(piece *collide.Piece, _ float64, _ fmath.Vec) bool {
			if piece.Collider != 0 && !piece.IsBody() {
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
	for at := range c.poses(s, 0) {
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

// CastRay finds the first wall or particle along a ray that has some length. It comes back in at the edges that wrap.
func (w *World) CastRay(r *Ray) (hit RayHit, found bool) {
	var ignored []uint64
	if !r.SkipWalls {
		ignored = w.solidsAt(w.Config.Space.Wrapped(r.From))
		colliders := len(ignored)
		ignored = w.BodiesAt(ignored, r.From, 0)
		for i := range ignored[colliders:] {
			ignored[colliders+i] += collide.BodySerials
		}
		w.queries.serials = ignored
	}
	for _, leg := range w.legsOf(r.From, r.Offset) {
		part := *r
		part.From = leg.P
		part.Offset = r.Offset.Scale(leg.To - leg.From)
		if hit, found = w.castStraight(&part, ignored); found {
			hit.Fraction = leg.From + float64(hit.Fraction*(leg.To-leg.From))
			return hit, true
		}
	}
	return RayHit{}, false
}

// legsOf returns the parts of a ray between the edges that wrap, until the next call. Their times are parts of its length.
func (w *World) legsOf(from, offset fmath.Vec) []collide.Leg {
	q, space := &w.queries, w.Config.Space
	q.legs = space.AppendWrapped(q.legs[:0], collide.Leg{Path: collide.Path{P: space.Wrapped(from), V: offset}, Span: collide.Span{To: 1}})
	return slices.DeleteFunc(q.legs, func(leg collide.Leg) bool { return leg.To <= leg.From })
}

// castStraight is CastRay for a ray that does not wrap. It passes through the colliders whose serials are ignored.
func (w *World) castStraight(r *Ray, ignored []uint64) (hit RayHit, found bool) {
	ray := probe.Ray{Offset: r.Offset, Radius: r.Radius, Only: r.Only, Fraction: 1}
	if !r.SkipWalls {
		walls := w.walls()
		if r.As != nil {
			walls = walls.Of(r.As.Index)
		}
		wall, normal := castAtWalls(walls, r.From, r.Offset, r.Radius, ignored)
		if wall.Piece != nil {
			ray.Fraction = wall.Time
			hit = RayHit{Normal: normal, Collider: wall.Piece.Collider}
			found = true
		}
	}
	end := r.From.Add(r.Offset)
	for i, s := range w.Stores {
		reach := r.Radius + float64(s.Widest)
		if r.SkipParticles || reach == 0 || !w.mayHold(s, r.Only.Has) {
			continue
		}
		for shift := range w.Config.Space.ImagesOf(fmath.Box{Min: r.From.Min(end), Max: r.From.Max(end)}.Grow(reach)) {
			ray.From = r.From.Add(shift)
			w.probe(i).Cast(&ray)
		}
	}
	center := r.From.AddScaled(r.Offset, ray.Fraction)
	if ray.Store != nil {
		normal, _ := w.Config.Space.Nearest(center.Sub(ray.Store.Pos.At(ray.Row))).Unit()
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
