// Package neighbor finds the balls that may meet. Its answers are supersets,
// which callers filter exactly, so no choice made here changes a result.
package neighbor

import (
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// Balls is balls on straight paths, in any order.
type Balls struct {
	kernel.Motion
	Radius []float32
}

// Survey is what a sample says about how balls lie. It looks at the bulk of
// them, so that a few outliers cannot spoil the cells of the rest.
type Survey struct {
	Dims    int
	Count   int
	Extent  fmath.Box // of nearly all
	Axes    [3]int    // from the shortest extent to the longest
	Spacing float64   // the side of a cell that holds one, where they are
	Cell    float64   // the best side for cells
}

const (
	samples = 128
	// outliers is how many of the sample may lie beyond each end of a range.
	outliers = 3
	// crowd is the most balls that a cell should hold, to suit the large or fast ones.
	crowd = 64
)

// Sample returns the k-th of some rows scattered among n.
func Sample(k, n int) int { return int(fmath.Mix(uint64(k)+1) % uint64(n)) }

// NewSurvey samples at least one ball, moving for that many seconds.
// The result depends on the balls and their order alone.
func NewSurvey(balls *Balls, seconds float64) Survey {
	n := len(balls.Radius)
	s := Survey{Dims: balls.Dims(), Count: n, Axes: [3]int{0, 1, 2}}
	var pointBuffer [samples]fmath.Vec
	var needBuffer, buffer [samples]float64
	m := min(n, samples)
	points := pointBuffer[:m]
	needs := needBuffer[:m]
	values := buffer[:m]
	for k := range m {
		// One row from each of m equal stretches, so that none comes twice.
		from, to := k*(n/m), (k+1)*(n/m)
		row := from + Sample(k, to-from)
		points[k] = (*particles.Vectors)(&balls.Pos).At(row)
		speed := (*particles.Vectors)(&balls.Vel).At(row).Abs()
		reach := float64(balls.Radius[row]) + float64(points[k].Abs().Sum()*kernel.BlurScale)
		needs[k] = reach + reach + float64(max(speed.X, speed.Y, speed.Z)*seconds)
	}
	slices.Sort(needs)
	skip := outliers * m / samples
	// The margin takes in the tail that so small a sample misses.
	usual, large := needs[m/2]*1.15, needs[m-1-skip]*1.15

	logVolume := 0.0
	for axis := range s.Dims {
		for k := range points {
			values[k] = points[k].Axis(axis)
		}
		slices.Sort(values)
		lo, hi := values[skip], values[m-1-skip]
		pad := float64((hi - lo) * 0.05)
		s.Extent = fmath.Box{Min: s.Extent.Min.WithAxis(axis, lo-pad), Max: s.Extent.Max.WithAxis(axis, hi+pad)}
		logVolume += fmath.Log(max(s.Extent.Size().Axis(axis), usual))
	}
	slices.SortStableFunc(s.Axes[:s.Dims], func(a, b int) int {
		return int(math.Copysign(1, s.Extent.Size().Axis(a)-s.Extent.Size().Axis(b)))
	})
	perAxis := func(logValue float64) float64 { return fmath.Exp(logValue / float64(s.Dims)) }
	s.Spacing = perAxis(logVolume - fmath.Log(float64(n)))
	if n >= 8*samples {
		// Clustered balls are closer than their extent suggests. For uniform ones, the
		// median distance to the nearest is 1/2.13 of the spacing in 2D, and 1/1.82 in 3D.
		local := medianNearest(points, values) * 2 * perAxis(fmath.Log(samples/float64(n)))
		if local < 0.6*s.Spacing {
			s.Spacing = local
		}
	}
	s.Cell = max(s.Spacing, min(large, max(usual, s.Spacing*perAxis(fmath.Log(crowd)))))
	return s
}

// medianNearest returns the median distance from a point to its nearest other.
func medianNearest(points []fmath.Vec, squares []float64) float64 {
	for k := range squares {
		squares[k] = math.MaxFloat64
	}
	for i, p := range points {
		for j, q := range points[:i] {
			d := p.Sub(q)
			square := d.Dot(d)
			if square < squares[i] {
				squares[i] = square
			}
			if square < squares[j] {
				squares[j] = square
			}
		}
	}
	slices.Sort(squares)
	return math.Sqrt(squares[len(squares)/2])
}

// Resembles reports whether another survey has nearly the same cells and extent.
func (s *Survey) Resembles(other *Survey) bool {
	const share = 1.0 / 8
	moved := s.Extent.Min.Sub(other.Extent.Min).Abs().Add(s.Extent.Max.Sub(other.Extent.Max).Abs())
	return math.Abs(s.Cell-other.Cell) < share*s.Cell && moved.Sum() < share*s.Extent.Size().Sum()
}

// Longest returns the axis along which the balls spread furthest.
func (s *Survey) Longest() int { return s.Axes[s.Dims-1] }
