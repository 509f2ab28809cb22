package convex

import "math"

// A Manifold is where two hulls touch, or soon may.
type Manifold struct {
	Normal Vec // From the second hull toward the first.
	Count  int
	Points [MostPoints]Point
}

// MostPoints is enough to hold a face flat in 3D. In 2D two are.
const MostPoints = 4

// A Point is a place on the second hull, and the gap along the normal from there to the first.
type Point struct {
	P   Vec
	Gap float64
}

// Collide finds the points at which the gap between two hulls is below a margin. Lengths below the tolerance count as equal.
func (m *Manifold) Collide(a, b *Hull, margin, tolerance float64) {
	m.Count = 0
	switch {
	case len(a.Corners) == 1:
		distance, normal := b.Distance(a.Corners[0])
		m.Normal = normal
		m.add(Point{a.Corners[0].AddScaled(normal, -distance), distance - a.Radius}, margin)
	case len(b.Corners) == 1:
		distance, outward := a.Distance(b.Corners[0])
		m.Normal = outward.Neg()
		m.add(Point{b.Corners[0].AddScaled(m.Normal, b.Radius), distance - b.Radius}, margin)
	default:
		normal, separation := separatingAxis(a, b, margin, tolerance)
		if separation < margin {
			m.Clip(a, b, normal, margin, tolerance)
		}
		if m.Count == 0 && separation < 0 && b.isCylinder() && a.solid != nil {
			m.addDeepestEdge(a, b)
		}
	}
}

// addDeepestEdge is for a box that overlaps the rim of a cylinder. The axis is not exact then, and the faces along it may miss each other.
func (m *Manifold) addDeepestEdge(box, cylinder *Hull) {
	deepest := 0.0
	for from, to := range box.boxEdges() {
		p := cylinder.nearestOf(from, to)
		if gap, normal := cylinder.Distance(p); gap < deepest {
			deepest = gap
			m.Normal = normal
			m.Points[0] = Point{p.AddScaled(normal, -gap), gap}
			m.Count = 1
		}
	}
}

func (m *Manifold) add(p Point, margin float64) {
	if p.Gap < margin {
		m.Points[m.Count] = p
		m.Count++
	}
}

// Clip is Collide along a given normal. Seen along that, the points are the corners of the overlap of the two faces that meet.
func (m *Manifold) Clip(a, b *Hull, normal Vec, margin, tolerance float64) {
	m.Count = 0
	m.Normal = normal
	if a.flat {
		fromA, toA := a.supportingSide(normal.Neg())
		fromB, toB := b.supportingSide(normal)
		m.clipSegments(segment{fromA, toA, a.Radius}, segment{fromB, toB, b.Radius}, Vec{X: -normal.Y, Y: normal.X}, margin, tolerance)
		return
	}
	m.clipFaces(a, b, margin, tolerance)
}

// supportingSide returns the side of a polygon that best faces a direction.
func (h *Hull) supportingSide(direction Vec) (from, to Vec) {
	best, most := 0, math.Inf(-1)
	for i, normal := range h.Normals {
		if facing := normal.Dot(direction); facing > most {
			best, most = i, facing
		}
	}
	return h.Corners[best], h.after(best)
}

// A segment is the core of a capsule, which may have no length or no radius.
type segment struct {
	from, to Vec
	radius   float64
}

// span orders the segment along a tangent, and returns the coordinates of its ends on that.
func (s *segment) span(tangent Vec) (lo, hi float64) {
	lo, hi = s.from.Dot(tangent), s.to.Dot(tangent)
	if lo > hi {
		s.from, s.to = s.to, s.from
		return hi, lo
	}
	return lo, hi
}

// at returns the point of a span at a coordinate. If it is too short to tell, that is the end which is furthest in a direction.
func (s *segment) at(coordinate, lo, hi float64, direction Vec, tolerance float64) Vec {
	along := s.to.Sub(s.from)
	switch {
	case hi-lo > tolerance:
		return s.from.AddScaled(along, min(max((coordinate-lo)/(hi-lo), 0), 1))
	case along.Dot(direction) > 0:
		return s.to
	}
	return s.from
}

// clipSegments adds the ends of the stretch of a tangent that two segments share.
func (m *Manifold) clipSegments(a, b segment, tangent Vec, margin, tolerance float64) {
	loA, hiA := a.span(tangent)
	loB, hiB := b.span(tangent)
	lo, hi := max(loA, loB), min(hiA, hiB)
	addAt := func(coordinate float64) {
		onA := a.at(coordinate, loA, hiA, m.Normal.Neg(), tolerance)
		onB := b.at(coordinate, loB, hiB, m.Normal, tolerance).AddScaled(m.Normal, b.radius)
		m.add(Point{onB, onA.Sub(onB).Dot(m.Normal) - a.radius}, margin)
	}
	if hi-lo >= -tolerance {
		addAt(lo)
	}
	if hi-lo > tolerance {
		addAt(hi)
	}
}

// Keep makes the manifold hold some points, or the four of them that span the most: the deepest,
// the furthest from that, and the furthest from the line of those two on each side.
func (m *Manifold) Keep(points []Point, tolerance float64) {
	if len(points) <= MostPoints {
		m.Count = copy(m.Points[:], points)
		return
	}
	m.Count = 0
	take := func(score func(p Point) float64) Vec {
		best := 0
		for i := range points {
			if score(points[i]) > score(points[best])+tolerance {
				best = i
			}
		}
		m.Points[m.Count] = points[best]
		m.Count++
		points[best] = points[len(points)-1]
		points = points[:len(points)-1]
		return m.Points[m.Count-1].P
	}
	first := take(func(p Point) float64 { return -p.Gap })
	second := take(func(p Point) float64 { return p.P.Sub(first).Len() })
	across, _ := m.Normal.Cross(second.Sub(first)).Unit()
	take(func(p Point) float64 { return p.P.Dot(across) })
	take(func(p Point) float64 { return -p.P.Dot(across) })
}

// Deepest returns the least gap, and the middle of the points that are within a tolerance of it.
func (m *Manifold) Deepest(tolerance float64) (gap float64, middle Vec) {
	gap = math.Inf(1)
	for _, p := range m.Points[:m.Count] {
		gap = min(gap, p.Gap)
	}
	count := 0.0
	for _, p := range m.Points[:m.Count] {
		if p.Gap <= gap+tolerance {
			middle = middle.Add(p.P)
			count++
		}
	}
	return gap, middle.Scale(1 / count)
}
