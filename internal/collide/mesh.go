package collide

import (
	"iter"
	"math"
)

// Triangles is a mesh, about the middle of the box round it. It never changes, so shapes share it.
//
// Its triangles are grouped in sheets, which are connected and have no crease. A tree of oriented boxes holds the
// sheets, and goes on inside each. A ball that is small beside the curves of a node touches it at one point. So a
// contact is with such a node, not with each triangle under the ball, and a finer mesh costs only a deeper search.
type Triangles struct {
	All []Triangle
	// Creases are the rims, and the edges at which the surface turns sharply.
	Creases [][2]Vec
	// Closed is whether it has no rim, and so has an inside.
	Closed bool

	nodes []meshNode
	root  part
	// smoothTo is, for each node, the radius up to which a ball touches its triangles at one point only.
	smoothTo []float64
}

// A part of a mesh is the node of that index, or if it is negative, the triangle whose index is its complement.
type part int32

type meshNode struct {
	orientedBox
	children [2]part
}

// A nearestSearch looks for the triangle that is nearest to a point.
type nearestSearch struct {
	p        Vec
	square   float64 // of its distance, or of the greatest that is of interest
	triangle *Triangle
	// hasty ends the search at the first triangle that is near enough.
	hasty bool
}

func (m *Triangles) search(at part, s *nearestSearch) {
	for at >= 0 {
		first := m.nodes[at].children[0]
		second := m.nodes[at].children[1]
		near := m.leastSquare(first, s.p)
		far := m.leastSquare(second, s.p)
		if far < near {
			first, second = second, first
			near, far = far, near
		}
		if near >= s.square {
			return
		}
		m.search(first, s)
		if far >= s.square {
			return
		}
		at = second
	}
	t := &m.All[^at]
	offset, _ := t.offset(s.p)
	if square := offset.Dot(offset); square < s.square {
		s.square = square
		s.triangle = t
		if s.hasty {
			s.square = 0
		}
	}
}

// leastSquare returns a lower bound on the square of the distance from a part to p.
func (m *Triangles) leastSquare(at part, p Vec) float64 {
	if at >= 0 {
		return m.nodes[at].squareTo(p)
	}
	height := m.All[^at].height(p)
	return height * height
}

// nearestWithin returns the triangle of a part that is nearest to p, or nil if none is within reach.
func (m *Triangles) nearestWithin(at part, p Vec, reach float64) *Triangle {
	s := nearestSearch{p: p, square: reach * reach}
	m.search(at, &s)
	return s.triangle
}

// reaches reports whether some triangle of a part is within reach of p.
func (m *Triangles) reaches(at part, p Vec, reach float64) bool {
	s := nearestSearch{p: p, square: reach * reach, hasty: true}
	if reach > 0 {
		m.search(at, &s)
	}
	return s.triangle != nil
}

// Distance returns how far p is from the mesh, or limit if that is less.
func (m *Triangles) Distance(p Vec, limit float64) float64 {
	s := nearestSearch{p: p, square: limit * limit}
	m.search(m.root, &s)
	return math.Sqrt(s.square)
}

// A meshSweep is a search for the first triangle that a particle meets.
type meshSweep struct {
	path             Path
	reach, tolerance float64
	time             float64 // of the first contact so far, or else the horizon
	hit              part    // 0 for none
}

func (m *Triangles) sweep(at part, s *meshSweep) {
	if at < 0 {
		if t := m.All[^at].sweep(&s.path, s.reach, s.tolerance, s.time); t < s.time || t == s.time && s.hit == 0 {
			s.time = t
			s.hit = at
		}
		return
	}
	first := m.nodes[at].children[0]
	second := m.nodes[at].children[1]
	early, late := m.earliest(first, s), m.earliest(second, s)
	if late < early {
		first, second = second, first
		early, late = late, early
	}
	if early <= s.time {
		m.sweep(first, s)
	}
	if late <= s.time {
		m.sweep(second, s)
	}
}

// earliest returns a time before which a particle cannot touch a part. It advances toward the part's box as Piece.sweep does.
func (m *Triangles) earliest(at part, s *meshSweep) (time float64) {
	if at < 0 {
		return 0
	}
	const advances = 3 // which rule out most boxes that the path passes by
	box := &m.nodes[at].orientedBox
	for i := 0; i < advances && time <= s.time; i++ {
		normal, distance := box.away(s.path.At(time))
		if distance <= s.reach+s.tolerance {
			break
		}
		time += closing(distance-s.reach-s.tolerance, normal.Dot(s.path.V.AddScaled(s.path.A, time)), normal.Dot(s.path.A))
	}
	return time
}

// Along calls visit for each triangle that the line through a point may meet between two multiples of way.
// Visit returns the greatest multiple that is still of interest.
func (m *Triangles) Along(from, way Vec, least, most float64, visit func(*Triangle) float64) {
	var stack [2 * 32]part // two balanced trees deep
	stack[0] = m.root
	for top := 0; top >= 0; top-- {
		at := stack[top]
		if at < 0 {
			most = min(most, visit(&m.All[^at]))
			continue
		}
		if n := &m.nodes[at]; n.meetsLine(from, way, least, most) {
			stack[top] = n.children[1]
			stack[top+1] = n.children[0]
			top += 2
		}
	}
}

// Crossings yields each x at which the line along x through p passes through the mesh, in no order.
func (m *Triangles) Crossings(p Vec) iter.Seq[float64] {
	return func(yield func(float64) bool) {
		more := true
		m.Along(p, Vec{X: 1}, -Never, Never, func(t *Triangle) float64 {
			if x, crosses := t.crossing(p); crosses && more {
				more = yield(x)
			}
			return Never
		})
	}
}

func (m *Triangles) contains(p Vec) (inside bool) {
	if !m.Closed {
		return false
	}
	for x := range m.Crossings(p) {
		inside = inside != (x > p.X)
	}
	return inside
}
