package impact

import (
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/neighbor"
	"github.com/mote-engine/mote/internal/particles"
)

// A decomposition is a domain decomposition. It cuts a large world into slices, each swept with a queue of its own:
// in the cache, and on any thread.
//
// A subdomain owns the balls that start in it, and also sweeps a halo of its
// neighbours'. Suppose no ball reaches further than E from its start. Then only
// balls within 2E of a cut can touch across it. If both subdomains gave all of those the
// same history, each has swept its own balls among exactly the partners that one
// queue would have given them. If not, the step is replayed with a wider halo, or in one subdomain.
type decomposition struct {
	subdomains []*subdomain
	spare      []*subdomain
	axis       int
	// period is the length of the axis, if it wraps.
	period float64
	halo   float64
	// haloCells is the halo to try, in cells. It widens on failure and narrows slowly.
	haloCells float64
	cuts      []float64
	sample    []float32
	extents   extents
}

// A subdomain is one slice, and what its sweep found.
type subdomain struct {
	Result
	lo, hi float64 // it owns the balls that start from lo up to hi
	parts  []neighbor.Part
	layout neighbor.Layout
	// reach is the furthest that any of its balls got from its start, along the axis.
	reach     float64
	borders   [2][]borderBall // at its lower and its upper cut
	oversized int
	pairs     int // that might have met at first, in its last sweep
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
	t.Tested = 0
	t.Followed = 0
	t.Requeued = 0
	t.oversized = 0
	t.parts = slices.Grow(t.parts, spareParts-min(len(t.parts), spareParts))
	for side := range t.borders {
		t.borders[side] = particles.Resize(t.borders[side], n/16)[:0]
	}
}

const spareParts = 32

// A borderBall is the history of a ball that started near a cut.
type borderBall struct {
	distance float64
	history  uint64
}

const (
	// A subdomain of cacheBalls fits the cache. In a wide world it would be mostly halo,
	// so it grows to subdomainHalos halos across, but not past mostSubdomainBalls.
	cacheBalls, mostSubdomainBalls, subdomainHalos = 22000, 66000, 20
	// threadBalls is the fewest balls that repay a thread of their own.
	threadBalls = 4096
	// leastHaloCells holds two reaches, and one more ball's worth of margin.
	leastHaloCells      = 3.5
	haloNarrowing       = 0.995
	samplesPerSubdomain = 256
)

// cut chooses the subdomains of the next sweep.
func (t *decomposition) cut(s *Sweeper) {
	n := s.in.Balls.Len()
	t.axis = s.survey.Longest()
	t.period = s.setup.Space.Period.Axis(t.axis)
	t.haloCells = max(t.haloCells*haloNarrowing, leastHaloCells)
	t.halo = float64(t.haloCells*s.survey.Cell) + float64(2*s.setup.Fall)
	count := s.subdomainCount(n)
	for count > 1 && !t.placeCuts(s, count) {
		count /= 2
	}
	for len(t.spare) < count {
		t.spare = append(t.spare, new(subdomain))
	}
	t.subdomains = t.spare[:count]
	if count == 1 {
		only := t.subdomains[0]
		only.lo = math.Inf(-1)
		only.hi = math.Inf(1)
		only.layout = s.survey.Layout(s.Method, 1)
		only.parts = append(only.parts[:0], neighbor.Whole(n))
		return
	}
	t.extents.measure(s.Pool, s.Kernels, s.balls.Pos[t.axis])
	for k, each := range t.subdomains {
		each.lo = t.cuts[k]
		each.hi = t.cuts[k+1]
		each.parts = each.parts[:0]
		lo, hi := each.lo-t.halo, each.hi+t.halo
		each.layout = s.survey.Layout(s.Method, 1/float64(count)+2*t.halo/s.survey.Extent.Size().Axis(t.axis))
		each.parts = t.extents.selectParts(each.parts, t.axis, lo, hi)
		if t.period > 0 && k == 0 {
			each.parts = t.extents.selectParts(each.parts, t.axis, lo+t.period, math.Inf(1))
		} else if t.period > 0 && k == count-1 {
			each.parts = t.extents.selectParts(each.parts, t.axis, math.Inf(-1), hi-t.period)
		}
	}
}

func (s *Sweeper) subdomainCount(n int) int {
	switch {
	case s.Method == neighbor.Brute || math.IsInf(s.survey.Layout(s.Method, 1).Cell, 1):
		return 1
	case s.SubdomainBalls > 0:
		return (n + s.SubdomainBalls - 1) / s.SubdomainBalls
	}
	threads := max(1, min(s.Pool.Threads(), n/threadBalls))
	thick := subdomainHalos * s.decomposition.halo / s.survey.Extent.Size().Axis(s.decomposition.axis) * float64(n)
	each := cacheBalls
	if thick > cacheBalls {
		each = int(min(thick, mostSubdomainBalls))
	}
	return ((n+each-1)/each + threads - 1) / threads * threads
}

// placeCuts shares the balls evenly among count subdomains. It fails if one would be
// too thin for its neighbours' halos.
func (t *decomposition) placeCuts(s *Sweeper, count int) bool {
	along := s.balls.Pos[t.axis]
	if len(t.sample) != count*samplesPerSubdomain || s.surveyAge == 0 {
		t.sample = particles.Resize(t.sample, count*samplesPerSubdomain)
		for k := range t.sample {
			t.sample[k] = along[k*len(along)/len(t.sample)]
		}
		slices.Sort(t.sample)
	}
	t.cuts = append(t.cuts[:0], math.Inf(-1))
	for k := 1; k < count; k++ {
		t.cuts = append(t.cuts, float64(t.sample[k*samplesPerSubdomain]))
	}
	t.cuts = append(t.cuts, math.Inf(1))
	if t.period > 0 {
		t.cuts[0] = s.setup.Space.Box.Min.Axis(t.axis)
		t.cuts[count] = s.setup.Space.Box.Max.Axis(t.axis)
	}
	for k := range count {
		if !(t.cuts[k+1]-t.cuts[k] > 2.01*t.halo) {
			return false
		}
	}
	// Beyond that, the halos would be more work than the subdomains save.
	cuts := count - 1
	if t.period > 0 {
		cuts++
	}
	return s.SubdomainBalls > 0 || float64(cuts)*4*t.halo < s.survey.Extent.Size().Axis(t.axis)
}

// owns reports whether a ball that starts at x along the axis is the subdomain's.
func (t *decomposition) owns(each *subdomain, x float64) bool {
	return x >= each.lo && (x < each.hi || each == t.subdomains[len(t.subdomains)-1])
}

// addBorderBall notes the history of a ball that starts at x, if that is near one of the subdomain's cuts.
func (t *decomposition) addBorderBall(each *subdomain, x float64, history uint64) {
	for side, cut := range [...]float64{each.lo, each.hi} {
		if t.period > 0 && cut == t.cuts[len(t.subdomains)] {
			cut = t.cuts[0] // so that both subdomains round alike
		}
		distance := math.Abs(x - cut)
		if t.period > 0 {
			distance = min(distance, t.period-distance)
		}
		if distance < t.halo {
			each.borders[side] = append(each.borders[side], borderBall{distance, history})
		}
	}
}

// agree reports whether the subdomains together gave the result of one queue.
// If not, it widens the halo.
func (t *decomposition) agree() bool {
	if len(t.subdomains) == 1 {
		return true
	}
	band := 0.0
	for _, each := range t.subdomains {
		band = max(band, 2*each.reach)
	}
	agreed := band < t.halo*0.999
	for k, each := range t.subdomains {
		agreed = agreed && digest(each.borders[1], band) == digest(t.subdomains[(k+1)%len(t.subdomains)].borders[0], band)
	}
	if !agreed {
		t.haloCells *= min(max(1.5, 1.5*band/t.halo), 1e3)
	}
	return agreed
}

func digest(border []borderBall, band float64) (sum uint64) {
	for _, w := range border {
		if w.distance <= band {
			sum += w.history
		}
	}
	return sum
}
