// Package union merges polygons that touch or overlap.
//
// It works in whole numbers, so that every test is exact and every platform agrees. Edges are split wherever they
// meet, and those with solid on just one side, by the winding number, are joined into loops.
package union

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
)

// ErrIntricate is returned for polygons that are too many or too far apart to merge in a second or two.
var ErrIntricate = errors.New("they are too many, or spread too far")

const (
	// resolution is the number of steps in a unit of length.
	resolution = 1000
	// maxSpan keeps the cross products of doubled differences within 63 bits.
	maxSpan = 1 << 29
	maxWork = 400_000_000
	// maxCorners keeps it cheap to ask whether a point is inside a polygon.
	maxCorners = 1000
)

type point struct{ x, y int64 }

func (p point) sub(q point) point { return point{p.x - q.x, p.y - q.y} }
func (p point) add(q point) point { return point{p.x + q.x, p.y + q.y} }

func cross(u, v point) int64 { return u.x*v.y - u.y*v.x }
func dot(u, v point) int64   { return u.x*v.x + u.y*v.y }

// compare orders points by y, then x.
func compare(p, q point) int { return cmp.Or(cmp.Compare(p.y, q.y), cmp.Compare(p.x, q.x)) }

// A loop has its solid on the left, so an outline has a positive area and a hole a negative one.
type loop struct {
	points    []point
	low, high point
	area      float64
}

func newLoop(points []point) loop {
	l := loop{points: points, low: points[0], high: points[0]}
	for i, p := range points {
		l.low = point{min(l.low.x, p.x), min(l.low.y, p.y)}
		l.high = point{max(l.high.x, p.x), max(l.high.y, p.y)}
		l.area += float64(cross(p.sub(points[0]), points[(i+1)%len(points)].sub(points[0])))
	}
	return l
}

type merger struct {
	band   int64 // the height of the rows in which edges look for each other
	work   int
	merged [][]fmath.Vec
}

// Of returns polygons without holes that cover what the given ones do, to a thousandth of a unit. One that
// would have a hole, or very many corners, is cut into several. Size is about that of the smallest given one.
func Of(polygons [][]fmath.Vec, size float64) ([][]fmath.Vec, error) {
	box := fmath.EmptyBox()
	var edges []edge
	for _, polygon := range polygons {
		points := make([]point, len(polygon))
		for i, p := range polygon {
			box = box.Include(p)
			points[i] = point{int64(math.Round(p.X * resolution)), int64(math.Round(p.Y * resolution))}
		}
		if len(points) < 3 {
			continue
		}
		if newLoop(points).area < 0 {
			slices.Reverse(points)
		}
		edges = appendEdges(edges, points)
	}
	span := box.Size().Scale(resolution)
	if max(span.X, span.Y) > maxSpan {
		return nil, ErrIntricate
	}
	const mostBands = 1 << 16
	m := merger{band: int64(max(size*resolution, span.Y/mostBands, 1))}
	if err := m.merge(edges); err != nil {
		return nil, err
	}
	return m.merged, nil
}

// merge adds the polygons that cover where some edges wind a positive number of times.
func (m *merger) merge(edges []edge) error {
	edges, err := m.splitAtMeetings(edges)
	if err != nil {
		return err
	}
	if edges, err = m.boundary(edges); err != nil {
		return err
	}
	var outlines, holes []loop
	for _, l := range trace(edges) {
		if l.area > 0 {
			outlines = append(outlines, l)
		} else if l.area < 0 {
			holes = append(holes, l)
		}
	}
	if m.work += len(holes) * len(outlines); m.work > maxWork {
		return ErrIntricate
	}
	holesOf := make([][]loop, len(outlines))
	for _, hole := range holes {
		if owner := m.innermost(outlines, &hole); owner >= 0 {
			holesOf[owner] = append(holesOf[owner], hole)
		}
	}
	for i := range outlines {
		if err := m.add(&outlines[i], holesOf[i]); err != nil {
			return err
		}
	}
	return nil
}

// innermost returns the smallest outline round a hole, or -1.
func (m *merger) innermost(outlines []loop, hole *loop) int {
	twice := hole.points[0].add(hole.points[1]) // the middle of an edge, which lies on no other loop
	best := -1
	for i := range outlines {
		o := &outlines[i]
		apart := o.low.x > hole.low.x || o.low.y > hole.low.y || o.high.x < hole.high.x || o.high.y < hole.high.y
		if apart || best >= 0 && o.area > outlines[best].area || m.work > maxWork {
			continue
		}
		m.work += len(o.points)
		winding := 0
		for k, p := range o.points {
			winding += newEdge(p, o.points[(k+1)%len(o.points)]).windingAt(twice)
		}
		if winding != 0 {
			best = i
		}
	}
	return best
}

// add adds one solid. To open its holes, it cuts it in two along a level line, which meets no level floor.
func (m *merger) add(outline *loop, holes []loop) error {
	size := outline.high.sub(outline.low)
	first, second := *outline, *outline // the two sides of the cut, as their low and high
	switch {
	case m.work > maxWork:
		return ErrIntricate
	case len(holes) > 0:
		hole := holes[len(holes)/2] // they are in order of height
		first.high.y = between(hole.low.y, hole.high.y)
		second.low.y = first.high.y
	case len(outline.points) <= maxCorners:
		polygon := make([]fmath.Vec, len(outline.points))
		for i, p := range outline.points {
			polygon[i] = fmath.Vec{X: float64(p.x) / resolution, Y: float64(p.y) / resolution}
		}
		m.merged = append(m.merged, polygon)
		return nil
	case size.x > size.y:
		first.high.x = between(outline.low.x, outline.high.x)
		second.low.x = first.high.x
	default:
		first.high.y = between(outline.low.y, outline.high.y)
		second.low.y = first.high.y
	}
	for _, removed := range []loop{second, first} {
		// A rectangle that winds the other way takes its side away.
		low, high := removed.low, removed.high
		edges := appendEdges(nil, []point{low, {low.x, high.y}, high, {high.x, low.y}})
		edges = appendEdges(edges, outline.points)
		for _, hole := range holes {
			edges = appendEdges(edges, hole.points)
		}
		if err := m.merge(edges); err != nil {
			return err
		}
	}
	return nil
}

// between returns a coordinate near the middle of two, which is a whole unit if there is room.
func between(low, high int64) int64 {
	middle := (low + high) / 2
	if high-low > 2*resolution {
		return middle - middle%resolution
	}
	return middle
}
