package state

import "math"

// Accuracy is how far a run strayed from what elastic hard balls would do.
type Accuracy struct {
	// Energy is the final kinetic energy over the initial.
	Energy float64
	// Overlap is the deepest overlap of two balls, over the smaller one's diameter.
	Overlap float64
	// Lost counts the balls that are missing, not finite, or wholly beyond a wall.
	Lost int
	// Travel is the mean distance from start to end. Missed impacts lengthen it.
	Travel float64
}

// Exact reports whether the run kept mote's promises for an elastic gas, and its balls moved at all.
func (a Accuracy) Exact() bool {
	return math.Abs(a.Energy-1) <= 1e-4 && a.Overlap <= 0.005 && a.Lost == 0 && a.Travel > 0
}

// Judge compares the balls that a contender ended with against its start. They are in the same order.
func Judge(start *State, final []Ball) Accuracy {
	accuracy := Accuracy{Lost: len(start.Balls)}
	seen := newGrid(start.Dimensions, start.Balls)
	for i, b := range final {
		if sum := b.Pos.squared() + b.Vel.squared(); math.IsNaN(sum) || math.IsInf(sum, 0) {
			continue
		}
		if start.holds(b) {
			accuracy.Lost--
		}
		for _, image := range start.images(b) {
			accuracy.Overlap = max(accuracy.Overlap, seen.worstOverlap(image))
		}
		accuracy.Travel += math.Sqrt(start.nearest(b.Pos.minus(start.Balls[i].Pos)).squared()) / float64(len(final))
		seen.add(b)
	}
	accuracy.Energy = kineticEnergy(seen.balls) / kineticEnergy(start.Balls)
	return accuracy
}

func (s Space) holds(b Ball) bool {
	for axis := range s.Dimensions {
		if !s.Open && (b.Pos[axis] < -b.Radius || b.Pos[axis] > s.Size[axis]+b.Radius) {
			return false
		}
	}
	return true
}

// images returns b, and in a box that wraps also its copies past the nearer face of each axis.
func (s Space) images(b Ball) []Ball {
	images := []Ball{b}
	for axis := 0; s.Wraps && axis < s.Dimensions; axis++ {
		for _, image := range images {
			image.Pos[axis] += math.Copysign(s.Size[axis], s.Size[axis]/2-b.Pos[axis])
			images = append(images, image)
		}
	}
	return images
}

// nearest returns the shortest of the offsets that one stands for.
func (s Space) nearest(offset Vec) Vec {
	for axis := 0; s.Wraps && axis < s.Dimensions; axis++ {
		offset[axis] = math.Remainder(offset[axis], s.Size[axis])
	}
	return offset
}

func kineticEnergy(balls []Ball) float64 {
	sum := 0.0
	for _, b := range balls {
		sum += b.Mass * b.Vel.squared() / 2
	}
	return sum
}
