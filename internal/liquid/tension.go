package liquid

import "math"

// mostTension is the greatest surface tension, in grid units, that a substep
// bears: the shortest ripples then take a few substeps to swing.
const mostTension = 0.15

// curvatures is the shape of the surface, for each cell.
type curvatures struct {
	smooth, spare []float32 // its fill, smoothed
	slopes        [][3]float32
	curvature     []float32
}

func (s *Solver) tensionOf(l *Liquid) float32 {
	return float32(min(l.SurfaceTension/(s.pressure*s.grid.Side), mostTension))
}

func (s *Solver) tensionAt(i int32) float32 {
	if len(s.traits) == 0 {
		return s.tensionOf(s.chunks[0].liquid)
	}
	return s.traits[i].tension / (s.traits[i].volume + leastVolume)
}

// between returns the curvature of the surface, where that lies some share of the way from a cell of liquid to one of air.
//
// The curvature of the smoothed fill is blind to a bump of one cell, but for one thing: it is less further out. So such
// a bump would grow, and a small drop would burst. Sharp curves therefore take another measure, which is how far the smoothed fill falls
// short of a half at the surface. That is the gradient of an energy, so it is stable (Merriman, Bence and Osher's threshold dynamics).
func (m *curvatures) between(liquid, air int32, depth float32) float32 {
	// Smoothing with the variance v takes κ sqrt(v / 8π) from a half. Here v is about 1.
	const perShortfall = 5
	curvature := m.curvature[liquid] + float32(depth*(m.curvature[air]-m.curvature[liquid]))
	shortfall := surfaceFill - m.smooth[liquid] - float32(depth*(m.smooth[air]-m.smooth[liquid]))
	return curvature + float32(min(curvature*curvature, 1)*(float32(perShortfall*shortfall)-curvature))
}

// mirrored returns the cell across a face of cell i, or i if a wall is there.
func (c *cell) mirrored(i, axis, side int) int {
	if c.isClosed(axis, side) {
		return i
	}
	return int(c.next[axis][side])
}

// measureCurvature finds the curvature of the surface through each cell: minus the divergence of
// the unit gradient of the smoothed fill. A wall mirrors the fill, so liquid meets it at right angles.
func (s *Solver) measureCurvature() {
	cells, m, aspect := s.grid.cells, &s.curvatures, &s.grid.Aspect
	m.smooth, m.spare = resize(m.smooth, len(cells)), resize(m.spare, len(cells))
	m.slopes, m.curvature = resize(m.slopes, len(cells)), resize(m.curvature, len(cells))
	s.smoothFill()
	fill := m.smooth
	for i := range cells {
		for axis := range s.dims {
			m.slopes[i][axis] = (fill[cells[i].mirrored(i, axis, 1)] - fill[cells[i].mirrored(i, axis, 0)]) * 0.5 * aspect[axis]
		}
	}
	clear(m.curvature)
	for i := 1; i < len(cells); i++ {
		for axis := range s.dims {
			j := cells[i].next[axis][1]
			if j == 0 {
				continue
			}
			// The normal's part through the face between i and j.
			through := float32((fill[j] - fill[i]) * aspect[axis])
			square := float32(through*through) + 1e-6
			for across := range s.dims {
				if along := float32((m.slopes[i][across] + m.slopes[j][across]) * 0.5); across != axis {
					square += float32(along * along)
				}
			}
			normal := float32(through / float32(math.Sqrt(float64(square))) * aspect[axis])
			m.curvature[i], m.curvature[j] = m.curvature[i]-normal, m.curvature[j]+normal
		}
	}
}

func (s *Solver) smoothFill() {
	const passes, mostFill = 2, 1.25
	cells, fill, spare := s.grid.cells, s.curvatures.smooth, s.curvatures.spare
	for i := range cells {
		fill[i] = min(cells[i].fill, mostFill)
	}
	for pass := range passes * s.dims { // an even number, so the last is into smooth
		axis := pass % s.dims
		for i := range cells {
			spare[i] = ((fill[i] + fill[i]) + fill[cells[i].mirrored(i, axis, 0)] + fill[cells[i].mirrored(i, axis, 1)]) * 0.25
		}
		fill, spare = spare, fill
	}
}
