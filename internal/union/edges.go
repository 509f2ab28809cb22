package union

import (
	"cmp"
	"math"
	"slices"
)

// An edge runs from its lower end to its higher. Its weight is how often loops run that way, less how often they run back.
type edge struct {
	from, to point
	weight   int
}

func newEdge(from, to point) edge {
	if compare(from, to) > 0 {
		return edge{to, from, -1}
	}
	return edge{from, to, 1}
}

func appendEdges(edges []edge, points []point) []edge {
	for i, p := range points {
		if next := points[(i+1)%len(points)]; next != p {
			edges = append(edges, newEdge(p, next))
		}
	}
	return edges
}

// side is positive if p lies to the left of the edge's line, and 0 on it.
func (e edge) side(p point) int64 { return cross(e.to.sub(e.from), p.sub(e.from)) }

// windingAt returns what the edge adds to the winding number just above half of a point, by a ray toward -x.
func (e edge) windingAt(twice point) int {
	from, to := e.from.add(e.from), e.to.add(e.to)
	if from.y > twice.y || to.y <= twice.y || cross(to.sub(from), twice.sub(from)) >= 0 {
		return 0
	}
	return -e.weight
}

// combine sorts edges, sums those that coincide, and drops those that cancel.
func combine(edges []edge) []edge {
	slices.SortFunc(edges, func(a, b edge) int { return cmp.Or(compare(a.from, b.from), compare(a.to, b.to)) })
	sums := edges[:0]
	for _, e := range edges {
		if last := len(sums) - 1; last >= 0 && sums[last].from == e.from && sums[last].to == e.to {
			sums[last].weight += e.weight
		} else {
			sums = append(sums, e)
		}
	}
	return slices.DeleteFunc(sums, func(e edge) bool { return e.weight == 0 })
}

// bands lists, for each level band, the sorted edges that enter it, from left to right.
func (m *merger) bands(edges []edge) (bands [][]int32, err error) {
	const costOfEntry, costOfEdge = 20, 100 // in units of work, for their sorting
	for i, e := range edges {
		first, last := (e.from.y-edges[0].from.y)/m.band, (e.to.y-edges[0].from.y)/m.band
		if m.work += costOfEdge + costOfEntry*int(last-first+1); m.work > maxWork {
			return nil, ErrIntricate
		}
		for int64(len(bands)) <= last {
			bands = append(bands, nil)
		}
		for band := first; band <= last; band++ {
			bands[band] = append(bands[band], int32(i))
		}
	}
	for _, band := range bands {
		slices.SortFunc(band, func(a, b int32) int { return cmp.Compare(edges[a].left(), edges[b].left()) })
	}
	return bands, nil
}

func (e edge) left() int64  { return min(e.from.x, e.to.x) }
func (e edge) right() int64 { return max(e.from.x, e.to.x) }

// splitAtMeetings returns combined edges that meet only at their ends. Rounding
// a crossing bends its edges a little, which may make new ones, so it goes on until there are none.
func (m *merger) splitAtMeetings(edges []edge) ([]edge, error) {
	const mostPasses, costOfPair = 20, 4
	for range mostPasses {
		edges = combine(edges)
		bands, err := m.bands(edges)
		if err != nil {
			return nil, err
		}
		cuts := map[int32][]point{}
		for _, band := range bands {
			for k, i := range band {
				for _, j := range band[k+1:] {
					if edges[j].left() > edges[i].right() {
						break
					}
					m.work += costOfPair
					noteMeetings(cuts, edges, min(i, j), max(i, j))
				}
				if m.work > maxWork {
					return nil, ErrIntricate
				}
			}
		}
		if len(cuts) == 0 {
			return edges, nil
		}
		edges = split(edges, cuts)
	}
	return nil, ErrIntricate
}

// noteMeetings notes where two edges cross, and where an end of one lies inside the other.
func noteMeetings(cuts map[int32][]point, edges []edge, i, j int32) {
	cut := func(k int32, p point) {
		if p != edges[k].from && p != edges[k].to {
			cuts[k] = append(cuts[k], p)
		}
	}
	for _, pair := range [...][2]int32{{i, j}, {j, i}} {
		e, other := edges[pair[0]], edges[pair[1]]
		for _, end := range [...]point{other.from, other.to} {
			if e.side(end) == 0 && compare(e.from, end) < 0 && compare(end, e.to) < 0 {
				cut(pair[0], end)
			}
		}
	}
	a, b := edges[i], edges[j]
	opposite := func(s, t int64) bool { return s < 0 && t > 0 || s > 0 && t < 0 }
	before, after := b.side(a.from), b.side(a.to)
	if !opposite(before, after) || !opposite(a.side(b.from), a.side(b.to)) {
		return
	}
	share, along := float64(before)/float64(before-after), a.to.sub(a.from)
	crossing := a.from.add(point{int64(math.Round(share * float64(along.x))), int64(math.Round(share * float64(along.y)))})
	cut(i, crossing)
	cut(j, crossing)
}

func split(edges []edge, cuts map[int32][]point) (parts []edge) {
	for i, e := range edges {
		stops, along := cuts[int32(i)], e.to.sub(e.from)
		slices.SortFunc(stops, func(p, q point) int { return cmp.Or(cmp.Compare(dot(p.sub(q), along), 0), compare(p, q)) })
		from := e.from
		for _, to := range append(slices.Compact(stops), e.to) {
			part := newEdge(from, to)
			part.weight *= e.weight
			parts = append(parts, part)
			from = to
		}
	}
	return parts
}

// boundary returns the edges between a positive winding number and any other, turned to have that on their left.
func (m *merger) boundary(edges []edge) (kept []edge, err error) {
	bands, err := m.bands(edges)
	if err != nil {
		return nil, err
	}
	for _, e := range edges {
		twice := e.from.add(e.to)
		left := 0 // the winding number on the left of the edge, which is above a level one
		for _, i := range bands[(twice.y-2*edges[0].from.y)/(2*m.band)] {
			if 2*edges[i].left() > twice.x {
				break
			}
			m.work++
			left += edges[i].windingAt(twice)
		}
		switch right := left - e.weight; {
		case m.work > maxWork:
			return nil, ErrIntricate
		case left > 0 && right <= 0:
			kept = append(kept, edge{e.from, e.to, 1})
		case right > 0 && left <= 0:
			kept = append(kept, edge{e.to, e.from, 1})
		}
	}
	return kept, nil
}

// trace joins a boundary's edges into loops without straight corners, in order of their lowest points.
func trace(edges []edge) (loops []loop) {
	slices.SortFunc(edges, func(a, b edge) int { return cmp.Or(compare(a.from, b.from), compare(a.to, b.to)) })
	used := make([]bool, len(edges))
	for first := range edges {
		var corners []point
		for at := first; !used[at]; {
			used[at] = true
			e := edges[at]
			at = successor(edges, e)
			if e.side(edges[at].to) != 0 {
				corners = append(corners, e.to)
			}
		}
		if len(corners) >= 3 {
			loops = append(loops, newLoop(corners))
		}
	}
	return loops
}

// successor returns the edge that follows e. Of several, it turns furthest left, which parts solids that meet at a corner.
func successor(edges []edge, e edge) int {
	best, _ := slices.BinarySearchFunc(edges, e.to, func(next edge, p point) int { return compare(next.from, p) })
	turn := func(next edge) int { return cmp.Compare(e.side(next.to), 0) }
	for i := best + 1; i < len(edges) && edges[i].from == e.to; i++ {
		if cmp.Or(turn(edges[i])-turn(edges[best]), cmp.Compare(edges[best].side(edges[i].to), 0)) > 0 {
			best = i
		}
	}
	return best
}
