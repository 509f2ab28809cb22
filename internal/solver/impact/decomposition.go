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
// A subdomain owns the balls that start in it, and also sweeps a halo of its neighbours'. Afterwards
// the subdomains compare their borders. If those disagree, the step is replayed with other cuts or a wider halo.
type decomposition struct {
	subdomains []*subdomain
	spare      []*subdomain
	axis       int
	// period is the length of the axis, if it wraps.
	period float64
	halo   float64
	// haloCells is the halo to try, in cells. It widens on failure and narrows slowly.
	haloCells float64
	// outliers are those of the last sweep that had subdomains, and age the steps since.
	outliers []outlier
	age      int
	cuts     []float64 // in rising order
	sample   []float32
	extents  extents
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
	t.cuts = t.cuts[:0]
	for count := s.subdomainCount(n); count > 1 && !t.placeCuts(s, count); {
		count /= 2
	}
	t.avoidOutliers()
	count := len(t.cuts)
	if t.period == 0 || count == 0 {
		count++
	}
	for len(t.spare) < count {
		t.spare = append(t.spare, new(subdomain))
	}
	t.subdomains = t.spare[:count]
	if count == 1 {
		only := t.subdomains[0]
		only.layout = s.survey.Layout(s.Method, 1)
		only.parts = append(only.parts[:0], neighbor.Whole(n))
		return
	}
	t.extents.measure(s.Pool, s.Kernels, s.balls.Pos[t.axis])
	lo := math.Inf(-1)
	if t.period > 0 {
		lo = t.cuts[count-1]
	} else {
		t.cuts = append(t.cuts, math.Inf(1))
	}
	for k, each := range t.subdomains {
		t.assign(s, each, lo, t.cuts[k])
		lo = t.cuts[k]
	}
}

// assign gives a subdomain the balls between two cuts, and its halo.
func (t *decomposition) assign(s *Sweeper, each *subdomain, lo, hi float64) {
	each.lo, each.hi = lo, hi
	below, _ := slices.BinarySearch(t.sample, float32(lo))
	upTo, _ := slices.BinarySearch(t.sample, float32(hi))
	if lo > hi {
		upTo += len(t.sample)
		hi += t.period
	}
	each.innerLo, each.innerHi = lo+t.halo, hi-t.halo
	each.layout = s.survey.Layout(s.Method, float64(upTo-below)/float64(len(t.sample))+2*t.halo/s.survey.Extent.Size().Axis(t.axis))
	each.parts = t.extents.selectParts(each.parts[:0], t.axis, lo-t.halo, hi+t.halo)
	if t.period > 0 {
		each.parts = t.extents.selectParts(each.parts, t.axis, lo-t.halo-t.period, hi+t.halo-t.period)
		each.parts = t.extents.selectParts(each.parts, t.axis, lo-t.halo+t.period, hi+t.halo+t.period)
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
	first := 1
	if t.period > 0 {
		first = 0
	}
	for k := first; k < count; k++ {
		t.cuts = append(t.cuts, float64(t.sample[k*samplesPerSubdomain]))
	}
	// Beyond this, the halos would be more work than the subdomains save.
	fits := s.SubdomainBalls > 0 || float64(len(t.cuts))*4*t.halo < s.survey.Extent.Size().Axis(t.axis)
	for k, cut := range t.cuts {
		fits = fits && t.hasRoom(t.cuts[:k], cut)
	}
	if !fits {
		t.cuts = t.cuts[:0]
	}
	return fits
}

// hasRoom reports whether a cut may follow some others.
func (t *decomposition) hasRoom(others []float64, cut float64) bool {
	least := 2.01 * t.halo
	return len(others) == 0 || cut-others[len(others)-1] > least && (t.period == 0 || others[0]+t.period-cut > least)
}

// distance returns how far apart two places on the axis are.
func (t *decomposition) distance(x, y float64) float64 {
	d := math.Abs(x - y)
	if t.period > 0 {
		return min(d, t.period-d)
	}
	return d
}
