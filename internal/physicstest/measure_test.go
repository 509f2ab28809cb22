package physicstest

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mote-engine/mote"
)

// near fails unless got is within an absolute tolerance of want. NaN is near nothing.
func near(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.7g, want %.7g ± %.2g", what, got, want, tolerance)
	}
}

// within is near with a tolerance that is a share of want.
func within(t testing.TB, what string, got, want, share float64) {
	t.Helper()
	near(t, what, got, want, math.Abs(want)*share)
}

func nearVec(t testing.TB, what string, got, want vec, tolerance float64) {
	t.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		t.Errorf("%s is %.7g, want %.7g ± %.2g", what, got, want, tolerance)
	}
}

func atMost(t testing.TB, what string, got, limit float64) {
	t.Helper()
	if !(got <= limit) {
		t.Errorf("%s is %.7g, want at most %.7g", what, got, limit)
	}
}

func atLeast(t testing.TB, what string, got, limit float64) {
	t.Helper()
	if !(got >= limit) {
		t.Errorf("%s is %.7g, want at least %.7g", what, got, limit)
	}
}

// overlaps returns the mean and the worst overlap of the pairs that do, in diameters of the smaller.
// It does not look across edges that wrap.
func overlaps(particles []mote.Particle) (mean, worst float64) {
	left := func(p mote.Particle) float64 { return p.Position.X - p.Radius }
	sorted := slices.SortedFunc(slices.Values(particles), func(a, b mote.Particle) int { return cmp.Compare(left(a), left(b)) })
	pairs := 0.0
	for i, a := range sorted {
		for j := i + 1; j < len(sorted) && left(sorted[j]) < a.Position.X+a.Radius; j++ {
			b := &sorted[j]
			if depth := (a.Radius + b.Radius - a.Position.Sub(b.Position).Len()) / (2 * min(a.Radius, b.Radius)); depth > 0 {
				mean, worst, pairs = mean+depth, max(worst, depth), pairs+1
			}
		}
	}
	return mean / max(pairs, 1), worst
}

func worstOverlap(particles []mote.Particle) float64 {
	_, worst := overlaps(particles)
	return worst
}

func rmsSpeed(particles []mote.Particle) float64 {
	sum := 0.0
	for _, p := range particles {
		sum += p.Velocity.Dot(p.Velocity)
	}
	return math.Sqrt(sum / float64(len(particles)))
}

// ksDistance returns the greatest gap between the distribution of a sample and cdf. It sorts the sample.
func ksDistance(sample []float64, cdf func(float64) float64) (distance float64) {
	slices.Sort(sample)
	for i, x := range sample {
		distance = max(distance, math.Abs(cdf(x)-(float64(i)+0.5)/float64(len(sample))))
	}
	return distance
}

// dice is a seeded source of test cases.
type dice struct {
	*rand.Rand
	setting
}

func (s setting) dice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 0)), s} }

func (d dice) between(lo, hi float64) float64 { return lo + (hi-lo)*d.Float64() }

// logBetween is uniform in the logarithm.
func (d dice) logBetween(lo, hi float64) float64 { return lo * math.Pow(hi/lo, d.Float64()) }

func (d dice) gaussian() vec { return d.vec(d.NormFloat64(), d.NormFloat64(), d.NormFloat64()) }

func (d dice) direction() vec { return unit(d.gaussian()) }

func unit(v vec) vec { return v.Scale(1 / v.Len()) }

// polar returns the point of the xy plane at a distance and an angle in degrees.
func polar(distance, degrees float64) vec {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return vec{X: distance * cos, Y: distance * sin}
}
