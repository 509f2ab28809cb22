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
