package contact

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/particles"
)

// The sweep takes a held ball to stay near a straight path, and a free ball is unknown to the solver until it is handed
// over. But a heavy ball that lands among light ones knocks them many diameters off their paths within a step, and into
// free balls. So where the contrast is high, the solver takes the free balls near those that it holds for the whole step.

// A splashCell is the place of a cell in a grid whose cells are as wide as a splash reaches in a step.
type splashCell [3]int32

// HoldSplash marks as held the free balls that those in some rows may be knocked into. It reports whether there
// were any, in which case the step must begin again from Collect.
func (s *Solver) HoldSplash(balls *particles.Store, rows []int32, surfaces []collide.Surface, step float64) (found bool) {
	if len(rows) == 0 {
		return false
	}
	smallest, largest := s.Kernels.Extent(balls.Radius)
	lightest, heaviest := s.Kernels.Extent(balls.Mass)
	extremes := contrast{float64(lightest), float64(heaviest), float64(smallest), float64(largest)}
	if !extremes.isHigh() {
		return false
	}
	// A ball that must keep its energy, or is faster than any substeps could follow, is better off in the sweep.
	suits := func(row int) bool {
		v := balls.Vel.At(row)
		surface := &surfaces[balls.Material[row]]
		limit := mostSubsteps / 2 * float64(balls.Radius[row]) / step
		return v.Dot(v) < limit*limit && balls.Flags[row]&(particles.Sensor|particles.Stuck) == 0 && (surface.Restitution < 1 || surface.Friction > 0)
	}
	fastest, anyFree := 0.0, false
	for row, flags := range balls.Flags {
		if suits(row) {
			v := balls.Vel.At(row)
			fastest = max(fastest, v.Dot(v))
			anyFree = anyFree || flags&particles.Held == 0
		}
	}
	travel := float64(math.Sqrt(fastest) * step)
	if !anyFree || travel < extremes.smallest {
		return false
	}
	perWidth := 1 / (2 * (travel + extremes.largest))
	cellOf := func(row int) (cell splashCell) {
		for axis := range balls.Dims {
			cell[axis] = int32(int64(math.Floor(max(-0x1p62, min(float64(balls.Pos[axis][row])*perWidth, 0x1p62)))))
		}
		return cell
	}
	if s.splash == nil {
		s.splash = map[splashCell]bool{}
	}
	clear(s.splash)
	for _, row := range rows {
		s.markSplash(cellOf(int(row)), balls.Dims)
	}
	for row, flags := range balls.Flags {
		if flags&particles.Held == 0 && suits(row) {
			if _, near := s.splash[cellOf(row)]; near {
				balls.Flags[row] |= particles.Held
				found = true
			}
		}
	}
	return found
}

// markSplash lists a cell as one with a held ball, and those round it as near one.
func (s *Solver) markSplash(cell splashCell, dims int) {
	if s.splash[cell] {
		return
	}
	deep := int32(dims - 2)
	for x := int32(-1); x <= 1; x++ {
		for y := int32(-1); y <= 1; y++ {
			for z := -deep; z <= deep; z++ {
				near := splashCell{cell[0] + x, cell[1] + y, cell[2] + z}
				s.splash[near] = s.splash[near] || near == cell
			}
		}
	}
}
