package liquid

import (
	"math"

	"github.com/mote-engine/mote/internal/store"
)

// mostTension is the greatest surface tension, in grid units, that a substep
// bears: the shortest ripples then take a few substeps to swing.
const mostTension = 0.15

// scratchFor returns one of the scratch arrays, with n zeros.
func (s *Solver) scratchFor(which, n int) []float32 {
	s.scratch[which] = store.Resize(s.scratch[which], n)
	clear(s.scratch[which])
	return s.scratch[which]
}

// measureCurvature leaves in the first scratch array the curvature of the surface
// through each cell: minus the divergence of the unit gradient of the smoothed fill.
// A wall mirrors the fill, so liquid meets it at right angles.
func (s *Solver) measureCurvature() {
	cells := s.grid.cells
	fill, spare := s.scratchFor(1, len(cells)), s.scratchFor(2, len(cells))
	for i := range cells {
		if fill[i] = min(cells[i].fill, 1.25); cells[i].inside && cells[i].unknown != 0 {
			fill[i] = 1
		}
	}
	beside := func(values []float32, i, axis, side int) float32 {
		if cells[i].closed(axis, side) {
			return values[i]
		}
		return values[cells[i].next[axis][side]]
	}
	const smoothings = 2
	for pass := range smoothings * s.dims {
		axis := pass % s.dims
		for i := 1; i < len(cells); i++ {
			spare[i] = ((fill[i] + fill[i]) + beside(fill, i, axis, 0) + beside(fill, i, axis, 1)) * 0.25
		}
		fill, spare = spare, fill
	}
	s.smooth = store.Resize(s.smooth, len(fill))
	copy(s.smooth, fill)
	slope := func(i, axis int) float32 {
		return float32((beside(fill, i, axis, 1) - beside(fill, i, axis, 0)) * 0.5 * s.grid.aspect[axis])
	}
	curvature := s.scratchFor(0, len(cells))
	for i := 1; i < len(cells); i++ {
		for axis := range s.dims {
			j := int(cells[i].next[axis][1])
			if j == 0 {
				continue
			}
			// The normal's part through the face between i and j.
			through := float32((fill[j] - fill[i]) * s.grid.aspect[axis])
			square := float32(through*through) + 1e-6
			for across := range s.dims {
				if along := float32((slope(i, across) + slope(j, across)) * 0.5); across != axis {
					square += float32(along * along)
				}
			}
			normal := float32(through / float32(math.Sqrt(float64(square))) * s.grid.aspect[axis])
			curvature[i], curvature[j] = curvature[i]-normal, curvature[j]+normal
		}
	}
}
