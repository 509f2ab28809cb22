package collide

import (
	"cmp"
	"slices"
)

// A roadmapPoint is a place that a buried particle can reach, and how far it is from all that have been searched from.
type roadmapPoint struct {
	at      Vec
	novelty float64
}

// A search is the outcome of a roadmap. It serves every particle that can reach its start.
type search struct {
	walls       *Walls
	start, exit Vec
	radius      float64
	found       bool
}

const (
	// maxRoadmapFans bounds a search. Each fan takes it round about one corner.
	maxRoadmapFans = 64
	maxSearches    = 32
)

// searchRoadmap looks for a free place round corners. It always goes on from the point that is farthest from those before.
func (e *Ejector) searchRoadmap(stride, farthest float64) (Vec, bool) {
	for _, earlier := range slices.Backward(e.searches) {
		if exit, found, serves := e.reuse(&earlier); serves {
			return exit, found
		}
	}
	result := search{walls: e.walls.Walls, start: e.start, exit: e.start, radius: e.radius}
	searched := []Vec{e.start}
	for known := 0; len(searched) < maxRoadmapFans && len(e.frontier) > 0 && !result.found; {
		for i := range e.frontier {
			point, from := &e.frontier[i], searched
			if i < known {
				from = searched[len(searched)-1:]
			}
			for _, p := range from {
				point.novelty = min(point.novelty, point.at.Sub(p).Len())
			}
		}
		known = len(e.frontier)
		next := slices.MaxFunc(e.frontier, func(a, b roadmapPoint) int { return cmp.Compare(a.novelty, b.novelty) })
		if next.novelty <= e.radius {
			break
		}
		searched = append(searched, next.at)
		if r := e.castFan(next.at, stride, farthest, ray{}); r.found {
			result.exit = r.exit
			result.found = true
		}
	}
	if len(e.searches) == maxSearches {
		e.searches = slices.Delete(e.searches, 0, 1)
	}
	e.searches = append(e.searches, result)
	return result.exit, result.found
}

// reuse reports whether an earlier search serves the particle, and its outcome if so.
func (e *Ejector) reuse(earlier *search) (exit Vec, found, serves bool) {
	if earlier.walls != e.walls.Walls || !earlier.found && e.radius < earlier.radius {
		return e.start, false, false
	}
	offset := e.start.Sub(earlier.start)
	if way, distance := offset.Neg().Unit(); e.trace(e.start, way, distance).blocked {
		return e.start, false, false
	}
	if !earlier.found {
		return e.start, false, true
	}
	// Particles keep their distances as far as the walls allow, so that they do not all come out at one point.
	exit = e.walls.MoveBy(earlier.exit, offset)
	if other := e.walls.MoveBy(earlier.exit, offset.Neg()); other.Sub(earlier.exit).Len() > exit.Sub(earlier.exit).Len() {
		exit = other
	}
	exit, found = e.settle(exit)
	return exit, found, found
}
