package tessellate

import (
	"iter"
	"slices"
)

// A smoother takes the steps out of the surface of a lattice, by Laplacian smoothing.
type smoother struct {
	sums   []Vec
	counts []float64
}

// smooth moves each value half way to the mean of its neighbours, some times over. Links yields each pair of neighbours.
func (s *smoother) smooth(values []Vec, passes int, links iter.Seq2[int32, int32]) {
	s.sums = slices.Grow(s.sums[:0], len(values))[:len(values)]
	s.counts = slices.Grow(s.counts[:0], len(values))[:len(values)]
	for range passes {
		clear(s.sums)
		clear(s.counts)
		for a, b := range links {
			step := values[b].Sub(values[a])
			s.sums[a], s.sums[b] = s.sums[a].Add(step), s.sums[b].Sub(step)
			s.counts[a]++
			s.counts[b]++
		}
		for i, count := range s.counts {
			values[i] = values[i].AddScaled(s.sums[i], 0.5/max(count, 1))
		}
	}
}

// smoothPoints smooths where some points are.
func (t *Tessellator) smoothPoints(points []Point, passes int, links iter.Seq2[int32, int32]) {
	t.smoothed = t.smoothed[:0]
	for i := range points {
		t.smoothed = append(t.smoothed, points[i].At)
	}
	t.smoother.smooth(t.smoothed, passes, links)
	for i := range points {
		points[i].At = t.smoothed[i]
	}
}

// SmoothEdges rounds off the corners of an outline, before its edges are joined.
func (t *Tessellator) SmoothEdges(o *Outline) {
	t.smoothPoints(o.Points, 2, func(yield func(a, b int32) bool) {
		for _, e := range o.Edges {
			if !yield(e[0], e[1]) {
				return
			}
		}
	})
}

// sidesOf yields the sides of some triangles.
func sidesOf(triangles [][3]int32) iter.Seq2[int32, int32] {
	return func(yield func(a, b int32) bool) {
		for _, t := range triangles {
			if !yield(t[0], t[1]) || !yield(t[1], t[2]) || !yield(t[2], t[0]) {
				return
			}
		}
	}
}
