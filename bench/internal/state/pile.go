package state

import (
	"math"
	"math/rand/v2"
)

// What a Space of sand has.
const (
	Gravity         = 9.81
	SandFriction    = 0.5
	SandRestitution = 0.3
)

// Pile returns count grains of sand on a loose lattice, about to fall in a box that is width wide (and deep).
func Pile(dimensions, count int, width float64) *State {
	const spacing, jitter, least, most = 0.06, 0.002, 0.0225, 0.0275
	across := int(width/spacing + 1e-9)
	layer, size := across, Vec{single(width)}
	if dimensions == 3 {
		layer, size[2] = across*across, size[0]
	}
	size[1] = single(spacing*float64(count/layer) + 1)
	random := rand.New(rand.NewPCG(1, 2))
	balls := make([]Ball, count)
	for i := range balls {
		balls[i] = Ball{Radius: single(least + (most-least)*random.Float64()), Mass: 1}
		site := [3]int{i % across, i / layer, i % layer / across}
		for axis := range dimensions {
			balls[i].Pos[axis] = single(spacing*(float64(site[axis])+0.5) + jitter*(2*random.Float64()-1))
		}
	}
	return &State{Space{Dimensions: dimensions, Size: size, Sand: true}, balls}
}

// Rest is how well a pile has settled.
type Rest struct {
	// Mean and Worst are the overlaps of the pairs that touch, over the smaller one's diameter.
	Mean, Worst float64
	// Speed is the root mean square.
	Speed float64
	// Lost counts the balls that are missing, not finite, or wholly beyond a wall.
	Lost int
}

// Sound reports whether the pile kept mote's promises. One in which nothing touches has not.
func (r Rest) Sound() bool {
	return r.Mean > 0 && r.Mean <= 0.03 && r.Worst <= 0.15 && r.Speed < 0.01 && r.Lost == 0
}

// JudgeRest measures the balls that a contender ended with.
func JudgeRest(start *State, final []Ball) Rest {
	rest, pairs := Rest{Lost: len(start.Balls)}, 0.0
	seen := newGrid(start.Dimensions, start.Balls)
	counted := make([]int, len(final)) // 1 + the last ball that each was paired with, since a pair may share several cells
	for i, b := range final {
		if sum := b.Pos.squared() + b.Vel.squared(); math.IsNaN(sum) || math.IsInf(sum, 0) || !start.holds(b) {
			continue
		}
		rest.Lost--
		rest.Speed += b.Vel.squared()
		seen.eachBucket(b, func(head *int32) {
			for at := *head; at != 0; at = seen.links[at-1].next {
				other := seen.links[at-1].ball
				if depth := overlap(b, seen.balls[other]); depth > 0 && counted[other] != i+1 {
					counted[other], pairs, rest.Mean, rest.Worst = i+1, pairs+1, rest.Mean+depth, max(rest.Worst, depth)
				}
			}
		})
		seen.add(b)
	}
	rest.Mean, rest.Speed = rest.Mean/max(pairs, 1), math.Sqrt(rest.Speed/float64(len(seen.balls)))
	return rest
}
