package impact

import (
	"slices"

	"github.com/mote-engine/mote/internal/neighbor"
	"github.com/mote-engine/mote/internal/particles"
)

// A subdomain is one slice, and what its sweep found.
type subdomain struct {
	Result
	// It owns the balls that start from lo up to hi. If lo is the greater, it spans an edge that wraps.
	lo, hi float64
	// A ball that starts from innerLo to innerHi is its own, and further than the halo from both cuts.
	innerLo, innerHi float64
	parts            []neighbor.Part
	layout           neighbor.Layout
	borders          [2]border // at its lower and its upper cut
	outliers         []outlier
	oversized        int
	pairs            int // that might have met at first, in its last sweep
}

// reset empties the subdomain's lists. It gives them half as much room again as a dilute gas
// of n balls needs, so that chance does not make them grow one by one for many steps.
func (t *subdomain) reset(n int) {
	t.Log.Reset()
	t.Log.Hits = particles.Resize(t.Log.Hits, n/12)[:0]
	t.Outcomes = particles.Resize(t.Outcomes, n/6)[:0]
	t.Touched = particles.Resize(t.Touched, n/6)[:0]
	t.Handovers = t.Handovers[:0]
	t.Released = t.Released[:0]
	t.Diverged = t.Diverged[:0]
	t.Spins = t.Spins[:0]
	t.outliers = particles.Resize(t.outliers, 0)
	t.Tested = 0
	t.Followed = 0
	t.Isolated = 0
	t.Requeued = 0
	t.oversized = 0
	t.parts = slices.Grow(t.parts, spareParts-min(len(t.parts), spareParts))
	for side := range t.borders {
		t.borders[side] = border{balls: particles.Resize(t.borders[side].balls, n/16)[:0]}
	}
}

const spareParts = 32

// owns reports whether a ball that starts at x along the axis is the subdomain's.
func (t *subdomain) owns(x float64) bool {
	if t.lo > t.hi {
		return x >= t.lo || x < t.hi
	}
	return x >= t.lo && x < t.hi
}
