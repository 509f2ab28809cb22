package convex

import (
	"iter"
	"math"
)

// An axisSearch looks for the direction in which two hulls are furthest apart, or overlap least.
// That is the separating axis test (Gottschalk 1996; Gregorius 2013, "The Separating Axis Test between Convex Polyhedra").
type axisSearch struct {
	a, b       *Hull
	normal     Vec // From b toward a.
	separation float64
	// preference is by how much a later direction must be better. Without it, rounding would choose among equals.
	preference float64
}

// separatingAxis returns that direction, from b toward a, and the gap along it. It may stop at any gap above a margin.
func separatingAxis(a, b *Hull, margin, tolerance float64) (normal Vec, separation float64) {
	s := axisSearch{a: a, b: b, separation: math.Inf(-1), preference: tolerance}
	if a.flat {
		s.trySides(b, a, 1)
		if s.separation <= margin {
			s.trySides(a, b, -1)
		}
	} else {
		s.tryFaces(margin)
	}
	if s.separation <= margin {
		s.tryCurves(a, b, 1)
		s.tryCurves(b, a, -1)
	}
	return s.normal, s.separation
}

func (s *axisSearch) offer(normal Vec, separation float64) {
	if separation > s.separation+s.preference {
		s.normal, s.separation = normal, separation
	}
}

func (s *axisSearch) try(normal Vec) {
	s.offer(normal, -s.a.Extent(normal.Neg())-s.b.Extent(normal))
}

func (s *axisSearch) tryBothWays(direction Vec) {
	const parallel = 1e-6 // The sine below which two edges span no plane.
	if normal, length := direction.Unit(); length > parallel {
		s.try(normal)
		s.try(normal.Neg())
	}
}

// trySides tries the normals of a polygon. The sign is that which turns them from b toward a.
func (s *axisSearch) trySides(polygon, other *Hull, sign float64) {
	for i, normal := range polygon.Normals {
		least := math.Inf(1)
		for _, corner := range other.Corners {
			least = min(least, float64(corner.X*normal.X)+float64(corner.Y*normal.Y))
		}
		s.offer(normal.Scale(sign), least-polygon.Corners[i].Dot(normal)-polygon.Radius-other.Radius)
	}
}

// tryFaces tries the normals of both hulls in 3D, and those of each pair of their edges.
func (s *axisSearch) tryFaces(margin float64) {
	for _, hull := range [...]*Hull{s.b, s.a} {
		for _, normal := range hull.Normals {
			s.tryBothWays(normal)
		}
	}
	edgesA, countA := s.a.edgeDirections()
	edgesB, countB := s.b.edgeDirections()
	for i := 0; i < countA && s.separation <= margin; i++ {
		for _, other := range edgesB[:countB] {
			s.tryBothWays(edgesA[i].Cross(other))
		}
	}
}

func (h *Hull) edgeDirections() (directions [3]Vec, count int) {
	if h.solid != nil {
		return directions, copy(directions[:], h.Normals)
	}
	count = len(h.Corners) * (len(h.Corners) - 1) / 2
	for i := range count {
		directions[i], _ = h.after(i).Sub(h.Corners[i]).Unit()
	}
	return directions, count
}

// tryCurves tries the normals of another hull where a capsule comes nearest to it, or the edges of a box to a cylinder.
func (s *axisSearch) tryCurves(hull, other *Hull, sign float64) {
	switch {
	case hull.Radius > 0:
		// This normal is exact, and that of a face where the two lie flat. A face that only comes near to it may not lie under the core.
		s.preference = 0
		s.try(other.normalNearest(hull.Corners[0], hull.after(0)).Scale(sign))
	case other.isCylinder():
		for from, to := range hull.boxEdges() {
			s.try(other.normalNearest(from, to).Scale(sign))
		}
	}
}

// boxEdges yields the ends of each edge of a box in 3D.
func (h *Hull) boxEdges() iter.Seq2[Vec, Vec] {
	return func(yield func(Vec, Vec) bool) {
		for from, corner := range h.Corners {
			for bit := 1; bit < len(h.Corners); bit <<= 1 {
				if from&bit == 0 && !yield(corner, h.Corners[from|bit]) {
					return
				}
			}
		}
	}
}

// normalNearest returns the hull's normal at the point of a segment that is nearest to it.
func (h *Hull) normalNearest(from, to Vec) Vec {
	_, normal := h.Distance(h.nearestOf(from, to))
	return normal
}

// nearestOf returns the point of a segment that is nearest to the hull, or deepest in it.
// The distance from a convex solid is convex along a line, so bisection on its slope finds the least.
func (h *Hull) nearestOf(from, to Vec) (nearest Vec) {
	const halvings = 20
	along := to.Sub(from)
	slopeAt := func(p Vec) float64 {
		_, normal := h.Distance(p)
		return normal.Dot(along)
	}
	switch {
	case slopeAt(from) >= 0:
		return from
	case slopeAt(to) <= 0:
		return to
	}
	for range halvings {
		if nearest = from.Add(to).Scale(0.5); slopeAt(nearest) < 0 {
			from = nearest
		} else {
			to = nearest
		}
	}
	return nearest
}
