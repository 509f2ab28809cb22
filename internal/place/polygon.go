package place

import (
	"cmp"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
)

// maxSweepWork bounds the edges that a sweep visits, to about a second.
const maxSweepWork = 100_000_000

// An edge is a side of a polygon that is not level.
type edge struct {
	low, high Vec
	// An edge with the inside on its right has faced partner since that height.
	partner *edge
	since   float64
}

func (e *edge) x(y float64) float64 {
	return e.low.X + (e.high.X-e.low.X)*(y-e.low.Y)/(e.high.Y-e.low.Y)
}

// edgesOf returns a polygon's edges in order of their lower ends.
func edgesOf(points []Vec) []edge {
	edges := make([]edge, 0, len(points))
	for i, a := range points {
		if b := points[(i+1)%len(points)]; a.Y < b.Y {
			edges = append(edges, edge{low: a, high: b})
		} else if b.Y < a.Y {
			edges = append(edges, edge{low: b, high: a})
		}
	}
	slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Compare(a.low.Y, b.low.Y) })
	return edges
}

// A sweep raises a level line through a polygon, cutting it into trapezoids.
// The inside lies between the first and second edge on the line, the third and
// fourth, and so on, which also holds for an outline that crosses itself.
type sweep struct {
	mesh    *mesh
	clip    *fmath.Box
	active  []*edge // the edges on the line, from left to right
	y       float64
	hasArea bool
}

// Triangles cuts the part of a polygon within clip into triangles. One that is too intricate is left unfinished.
func Triangles(points []Vec, clip fmath.Box, visit func(a, b, c Vec)) {
	var m mesh
	_ = m.addPolygon(points, &clip) // or it has no area, and no triangles
	for _, p := range m.pieces {
		visit(p.corner, p.corner.Add(p.u), p.corner.Add(p.v))
	}
}

// addPolygon adds the part of a polygon within clip.
func (m *mesh) addPolygon(points []Vec, clip *fmath.Box) error {
	heights := make([]float64, len(points))
	for i, p := range points {
		heights[i] = p.Y
	}
	slices.Sort(heights)
	s := sweep{mesh: m, clip: clip}
	waiting := edgesOf(points)
	work := 0
	for _, top := range slices.Compact(heights) {
		for reached := false; !reached; {
			work += len(s.active)
			if work > maxSweepWork {
				return ErrIntricate
			}
			s.pair()
			reached = s.rise(top)
		}
		s.active = slices.DeleteFunc(s.active, func(e *edge) bool {
			if e.high.Y <= top {
				s.face(e, nil)
			}
			return e.high.Y <= top
		})
		for ; len(waiting) > 0 && waiting[0].low.Y <= top; waiting = waiting[1:] {
			i, _ := slices.BinarySearchFunc(s.active, waiting[0].low.X, func(e *edge, x float64) int { return cmp.Compare(e.x(top), x) })
			s.active = slices.Insert(s.active, i, &waiting[0])
			work += (len(s.active) - i) / 16
		}
	}
	if !s.hasArea {
		return ErrNoArea
	}
	return nil
}

func (s *sweep) pair() {
	for i := 0; i+1 < len(s.active); i += 2 {
		s.face(s.active[i], s.active[i+1])
		s.face(s.active[i+1], nil)
	}
}

// face gives e a new partner, and adds the trapezoid it made with the last one.
func (s *sweep) face(e, partner *edge) {
	if e.partner == partner {
		return
	}
	if right := e.partner; right != nil && s.y > e.since {
		a := Vec{X: e.x(e.since), Y: e.since}
		b := Vec{X: right.x(e.since), Y: e.since}
		c, d := Vec{X: right.x(s.y), Y: s.y}, Vec{X: e.x(s.y), Y: s.y}
		s.hasArea = s.hasArea || a != b || c != d
		s.mesh.addConvex([]Vec{a, b, c, d}, s.clip)
	}
	e.partner = partner
	e.since = s.y
}

// rise moves the line up to top, or to where two edges first cross, and reports which.
func (s *sweep) rise(top float64) (reached bool) {
	first := 0
	height := top
	left := 0.0
	for i, e := range s.active {
		right := e.x(top)
		if i > 0 && left > right {
			gap := max(0, e.x(s.y)-s.active[i-1].x(s.y))
			if y := min(top, s.y+(top-s.y)*gap/(gap+(left-right))); first == 0 || y < height {
				first = i
				height = y
			}
		}
		left = right
	}
	s.y = height
	if first > 0 {
		s.active[first-1], s.active[first] = s.active[first], s.active[first-1]
	}
	return first == 0
}
