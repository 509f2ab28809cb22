package collide

import (
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
)

// A Span is an interval: of time, or of the parts of a segment.
type Span struct{ From, To float64 }

// appendSpans appends, in order, the parts of the segment from a to b that s contains. They are numbered from 0 to 1.
func (s *Shape) appendSpans(spans []Span, a, b Vec) []Span {
	if s.Kind == Box {
		return s.appendBoxSpan(spans, a, b)
	}
	// Between two cuts the segment is wholly inside or wholly outside, so its middle tells which.
	var room [16]float64
	way := b.Sub(a)
	cuts := s.appendCuts(room[:0], a, way)
	cuts = slices.DeleteFunc(cuts, func(cut float64) bool { return !(cut > 0 && cut < 1) })
	cuts = append(cuts, 1)
	slices.Sort(cuts)
	from := 0.0
	for _, to := range cuts {
		if s.Contains(a.AddScaled(way, (from+to)/2)) {
			spans = append(spans, Span{from, to})
		}
		from = to
	}
	return spans
}

// appendBoxSpan clips a segment to each pair of faces in turn, which also serves a box of no thickness.
func (s *Shape) appendBoxSpan(spans []Span, a, b Vec) []Span {
	from, to := s.Local(a), s.Local(b)
	span := Span{0, 1}
	for axis := range s.Dims {
		start, half := from.Axis(axis), s.Half.Axis(axis)
		way := to.Axis(axis) - start
		if way != 0 {
			lower, upper := (-half-start)/way, (half-start)/way
			span = Span{max(span.From, min(lower, upper)), min(span.To, max(lower, upper))}
		} else if math.Abs(start) > half {
			return spans
		}
	}
	if span.From > span.To {
		return spans
	}
	return append(spans, span)
}

// appendCuts appends every multiple of way at which the line from p passes through the surface of s.
// It may append others too, and values that are not finite.
func (s *Shape) appendCuts(cuts []float64, p, way Vec) []float64 {
	switch s.Kind {
	case Plane:
		return append(cuts, s.Center.Sub(p).Dot(s.Axes[0])/way.Dot(s.Axes[0]))
	case Sphere:
		return appendRoundCuts(cuts, p.Sub(s.Center), way, s.Radius, 0)
	case Cylinder, Cone:
		from := s.Local(p)
		along := s.Local(p.Add(way)).Sub(from)
		radius, growth := s.Radius, 0.0
		if s.Kind == Cone {
			slope := (s.Radii[1] - s.Radii[0]) / (s.Half.X + s.Half.X)
			radius = s.Radii[0] + float64(slope*(from.X+s.Half.X))
			growth = float64(slope * along.X)
		}
		cuts = append(cuts, (s.Half.X-from.X)/along.X, (-s.Half.X-from.X)/along.X)
		return appendRoundCuts(cuts, from.WithAxis(0, 0), along.WithAxis(0, 0), radius, growth)
	case Capsule:
		from := s.Local(p)
		along := s.Local(p.Add(way)).Sub(from)
		cuts = appendRoundCuts(cuts, from.Add(s.Half), along, s.Radius, 0)
		cuts = appendRoundCuts(cuts, from.Sub(s.Half), along, s.Radius, 0)
		return appendRoundCuts(cuts, from.WithAxis(0, 0), along.WithAxis(0, 0), s.Radius, 0)
	case Polygon:
		return appendPolygonCuts(cuts, s.Points, p, way)
	case Grid:
		return s.TileMap.appendCuts(cuts, p, way)
	case Mesh:
		from := s.Local(p)
		return s.Mesh.appendCuts(cuts, from, s.Local(p.Add(way)).Sub(from))
	default:
		return cuts
	}
}

// appendRoundCuts appends the roots t of |p + way t| = |radius + growth t|.
func appendRoundCuts(cuts []float64, p, way Vec, radius, growth float64) []float64 {
	a := way.Dot(way) - float64(growth*growth)
	halfB := p.Dot(way) - float64(radius*growth)
	c := p.Dot(p) - float64(radius*radius)
	discriminant := float64(halfB*halfB) - float64(a*c)
	if discriminant < 0 {
		return cuts
	}
	q := -(halfB + math.Copysign(math.Sqrt(discriminant), halfB)) // This form does not cancel.
	return append(cuts, q/a, c/q)
}

func appendPolygonCuts(cuts []float64, corners []Vec, p, way Vec) []float64 {
	a := corners[len(corners)-1].Sub(p)
	for _, corner := range corners {
		b := corner.Sub(p)
		if sideA, sideB := way.Cross(a).Z, way.Cross(b).Z; (sideA > 0) != (sideB > 0) {
			cuts = append(cuts, a.Cross(b).Z/(sideB-sideA))
		}
		a = b
	}
	return cuts
}

func (t *TileMap) appendCuts(cuts []float64, p, way Vec) []float64 {
	for axis, lines := range t.lines {
		from, along := p.Axis(axis), way.Axis(axis)
		first, last := t.index(axis, min(from, from+along)), t.index(axis, max(from, from+along))
		for _, line := range lines[first+1 : last+1] {
			cuts = append(cuts, (line-from)/along)
		}
	}
	return cuts
}

func (m *Triangles) appendCuts(cuts []float64, p, way Vec) []float64 {
	m.Along(p, way, 0, 1, func(t *Triangle) float64 {
		cuts = append(cuts, t.Corners[0].Sub(p).Dot(t.Normal)/way.Dot(t.Normal))
		return 1
	})
	return cuts
}

// surfaceNear reports whether the surface of s may be within reach of p. It errs toward true.
func (s *Shape) surfaceNear(p Vec, reach float64) bool {
	switch s.Kind {
	case Plane, Box, Sphere, Cylinder, Capsule, Polygon:
		depth, _ := s.depth(p)
		return math.Abs(depth) <= reach
	case Grid:
		return s.TileMap.isMixed(fmath.Box{Min: p, Max: p}.Grow(reach))
	case Mesh:
		whole := Piece{form: mesh, a: s.Center, shape: s, part: s.Mesh.root}
		return whole.meshReaches(p, reach)
	default:
		return true
	}
}

// isMixed reports whether a box holds both wall and open space.
func (t *TileMap) isMixed(box fmath.Box) bool {
	firstCol, lastCol := t.index(0, box.Min.X), t.index(0, box.Max.X)
	firstRow, lastRow := t.index(1, box.Min.Y), t.index(1, box.Max.Y)
	for row := firstRow; row <= lastRow; row++ {
		for col := firstCol; col <= lastCol; col++ {
			if t.At(col, row) != t.At(firstCol, firstRow) {
				return true
			}
		}
	}
	return false
}
