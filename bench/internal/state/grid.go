package state

import (
	"math"
	"math/bits"
)

// grid finds the balls that a ball overlaps. Each is listed in every cell that
// its bounding box meets, so sizes may differ; cells are hashed, so space may be open.
type grid struct {
	dimensions int
	cell       float64
	balls      []Ball
	heads      []int32 // for each bucket, 1 + the index of its newest link
	links      []link
}

type link struct{ ball, next int32 }

// newGrid returns an empty grid whose cells suit balls of those radii.
func newGrid(dimensions int, balls []Ball) *grid {
	sum := 0.0
	for _, b := range balls {
		sum += b.Radius
	}
	const cellInRadii = 8 // most balls then lie in one or two cells
	return &grid{
		dimensions: dimensions,
		cell:       cellInRadii * sum / float64(len(balls)),
		balls:      make([]Ball, 0, len(balls)),
		heads:      make([]int32, 2<<bits.Len(uint(len(balls)))),
	}
}

func (g *grid) add(b Ball) {
	g.eachBucket(b, func(head *int32) {
		g.links = append(g.links, link{int32(len(g.balls)), *head})
		*head = int32(len(g.links))
	})
	g.balls = append(g.balls, b)
}

// worstOverlap returns the deepest that b overlaps a ball of the grid, over the smaller one's diameter.
func (g *grid) worstOverlap(b Ball) float64 {
	worst := 0.0
	g.eachBucket(b, func(head *int32) {
		for at := *head; at != 0; at = g.links[at-1].next {
			worst = max(worst, overlap(b, g.balls[g.links[at-1].ball]))
		}
	})
	return worst
}

func overlap(a, b Ball) float64 {
	depth := a.Radius + b.Radius - math.Sqrt(a.Pos.minus(b.Pos).squared())
	return max(0, depth/(2*min(a.Radius, b.Radius)))
}

func (g *grid) eachBucket(b Ball, visit func(head *int32)) {
	var low, high [3]int64
	for axis := range g.dimensions {
		low[axis], high[axis] = g.cellOf(b.Pos[axis]-b.Radius), g.cellOf(b.Pos[axis]+b.Radius)
	}
	for z := low[2]; z <= high[2]; z++ {
		for y := low[1]; y <= high[1]; y++ {
			for x := low[0]; x <= high[0]; x++ {
				visit(&g.heads[(x+y*19349663+z*83492791)&int64(len(g.heads)-1)])
			}
		}
	}
}

func (g *grid) cellOf(coordinate float64) int64 {
	const farthest = 1 << 52
	return int64(math.Floor(max(-farthest, min(farthest, coordinate/g.cell))))
}
