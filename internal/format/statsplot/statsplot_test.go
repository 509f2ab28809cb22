package statsplot

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/chart"
)

func TestHistoryIsBoundedAndKeepsPeaksAndMeans(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, samples := range []int{1, mostSpans, mostSpans + 1, 12_345, 1_000_000} {
		var h history
		peak, sum := chart.Point{X: float64(random.IntN(samples)), Y: 9}, 0.0
		for i := range samples {
			value := random.Float64()
			if float64(i) == peak.X {
				value = peak.Y
			}
			h.add(float64(i), value)
			sum += value
		}
		points := h.extremes()
		inOrder := slices.IsSortedFunc(points, func(a, b chart.Point) int { return cmp.Compare(a.X, b.X) })
		if n := len(h.Spans); n > mostSpans || n < min(samples, mostSpans/2) || !inOrder || !slices.Contains(points, peak) {
			t.Errorf("%d samples: %d spans, in order %t, peak kept %t", samples, n, inOrder, slices.Contains(points, peak))
		}
		for i, mean := range h.means() {
			sum -= mean.Y * float64(h.Spans[i].Count)
		}
		if math.Abs(sum) > 1e-5 {
			t.Errorf("%d samples: the means miss the sum by %g", samples, sum)
		}
	}
}

func TestHistogramOfMaxwellianSpeedsFollowsItsCurve(t *testing.T) {
	const count = 20_000
	random := rand.New(rand.NewPCG(1, 2))
	for dims := 2; dims <= 3; dims++ {
		world, _ := mote.NewWorld(mote.Config{Dimensions: dims})
		gas, _ := world.AddMaterial(mote.Material{Radius: mote.Fixed(0.1), Restitution: 1})
		for i := range count {
			v := mote.Vec{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64() * float64(dims-2)}
			if _, err := world.AddParticle(mote.Particle{Material: gas, Position: mote.Vec{X: float64(i)}, Velocity: v.Scale(7)}); err != nil {
				t.Fatal(err)
			}
		}
		series, total := speeds(world).Series, 0.0
		for _, bar := range series[0].Points {
			nearest := slices.MinFunc(series[1].Points, func(a, b chart.Point) int { return cmp.Compare(math.Abs(a.X-bar.X), math.Abs(b.X-bar.X)) })
			if total += bar.Y; math.Abs(bar.Y-nearest.Y) > 5*math.Sqrt(nearest.Y)+10 {
				t.Errorf("%dD: the bar %v is far from the curve at %v", dims, bar, nearest)
			}
		}
		if total != count {
			t.Errorf("%dD: the bars hold %g particles", dims, total)
		}
	}
}
