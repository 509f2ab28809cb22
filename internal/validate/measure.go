package validate

import (
	"cmp"
	"math"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/chart"
)

type point = chart.Point

// overlaps returns the mean and the worst overlap of the pairs that do, in diameters of the smaller.
// It does not look across edges that wrap.
func overlaps(balls []mote.Particle) (mean, worst float64) {
	bottom := func(p *mote.Particle) float64 { return p.Position.Y - p.Radius }
	sorted := slices.SortedFunc(slices.Values(balls), func(a, b mote.Particle) int { return cmp.Compare(bottom(&a), bottom(&b)) })
	pairs := 0.0
	for i, a := range sorted {
		for j := i + 1; j < len(sorted) && bottom(&sorted[j]) < a.Position.Y+a.Radius; j++ {
			b := &sorted[j]
			if depth := (a.Radius + b.Radius - a.Position.Sub(b.Position).Len()) / (2 * min(a.Radius, b.Radius)); depth > 0 {
				mean, worst, pairs = mean+depth, max(worst, depth), pairs+1
			}
		}
	}
	return mean / max(pairs, 1), worst
}

func rmsSpeed(balls []mote.Particle) float64 {
	sum := 0.0
	for _, p := range balls {
		sum += p.Velocity.Dot(p.Velocity)
	}
	return math.Sqrt(sum / float64(len(balls)))
}

func topSpeed(balls []mote.Particle) (top float64) {
	for _, p := range balls {
		top = max(top, p.Velocity.Len())
	}
	return top
}

// countIn returns how many centres are in the box from the origin to size.
func countIn(balls []mote.Particle, size vec) (count int) {
	for _, b := range balls {
		if p := b.Position; min(p.X, p.Y, p.Z) >= 0 && p.X <= size.X && p.Y <= size.Y && p.Z <= size.Z {
			count++
		}
	}
	return count
}

// volume returns the area of a disc or the volume of a sphere.
func (t *trial) volume(diameter float64) float64 {
	return math.Pi * diameter * diameter * byDims(t, 0.25, diameter/6)
}

// inertia is the moment of inertia of a uniform ball, over its mass and the square of its radius.
func (t *trial) inertia() float64 { return byDims(t, 0.5, 0.4) }

// fitLine returns the line of least squares.
func fitLine(points []point) (slope, intercept float64) {
	var x, y, xx, xy float64
	for _, p := range points {
		x, y, xx, xy = x+p.X, y+p.Y, xx+p.X*p.X, xy+p.X*p.Y
	}
	n := float64(len(points))
	slope = (n*xy - x*y) / (n*xx - x*x)
	return slope, (y - slope*x) / n
}

// worstMiss returns the farthest that points are from a curve, in percent of it.
func worstMiss(points []point, curve func(float64) float64) (worst float64) {
	for _, p := range points {
		worst = max(worst, 100*math.Abs(p.Y/curve(p.X)-1))
	}
	return worst
}

func measured(points []point) chart.Series {
	return chart.Series{Name: "mote", Mark: chart.Dots, Points: points}
}

func theory(name string, from, to float64, curve func(float64) float64) chart.Series {
	return chart.Series{Name: name, Color: chart.Ink, Points: chart.Curve(from, to, curve)}
}
