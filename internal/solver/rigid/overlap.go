package rigid

import "slices"

// Deep overlaps are removed by moving the bodies, not by pushing them, so that nothing is shot out.

// pushShare of its size is the most that one contact moves a body in a step.
const pushShare = 0.04

// separate works off the overlap that is too deep for the springs. Walls come last, so that they win.
func (w *island) separate() {
	const relaxation = 0.5 // A body may have several contacts that ask for the same move.
	if !w.anyDeep {
		return
	}
	for _, contacts := range [...][]contact{w.pairs, w.walls} {
		for i := range contacts {
			c := &contacts[i]
			excess := 0.0
			for k := range c.count {
				if p := &c.points[k]; p.gap < -springShare*c.size {
					excess = max(excess, -c.gapAt(p)-float64(springShare*c.size))
				}
			}
			if excess == 0 || c.piece != nil && c.piece.IsOneWay() && !w.isLoaded(c) {
				continue
			}
			move := min(relaxation*excess, pushShare*c.size) / (c.a.inverseMass + c.b.inverseMass)
			c.a.nudge(c.normal, move*c.a.inverseMass)
			c.b.nudge(c.normal, -move*c.b.inverseMass)
		}
	}
	w.keepCoresOut() // Or a body that was nudged into a wall might next be found buried there.
}

func (b *SolverBody) nudge(direction Vec, distance float64) {
	b.Shift(direction.Scale(distance))
	b.travel += max(distance, -distance)
}

const (
	// coreShare of a part's width, or leastCoreShare of its body's size, is as far as it goes into a wall, whatever the loads.
	coreShare, leastCoreShare = 0.15, 0.01
	// A part that is found buriedCores times as deep was put there, or has been crushed by a wall that moves. Only its spring frees it.
	buriedCores = 2
)

// keepCoresOut moves the bodies that are crushed back out of the walls. Where there is no room between two, the one that
// a body was found too deep in must yield, as a moving one does. Otherwise a solid that appears would drive it through the other.
func (w *island) keepCoresOut() {
	moved := false
	for i := range w.walls {
		moved = w.walls[i].pushCoreOut() || moved
	}
	for i := 0; i < len(w.walls) && moved; i++ {
		if c := &w.walls[i]; !c.yields() {
			c.pushCoreOut()
		}
	}
}

// pushCoreOut moves a body out of a wall as far as its core, and reports whether it had to.
func (c *contact) pushCoreOut() (moved bool) {
	for k := range c.count {
		if excess := -c.gapAt(&c.points[k]) - c.deepest; excess > 0 {
			c.a.Shift(c.normal.Scale(excess))
			moved = true
		}
	}
	return moved
}

// yields reports whether a wall moves, or the body's core was already well inside it when the contact was found.
func (c *contact) yields() bool {
	const slack = 1.25
	return c.piece.Moves() || slices.ContainsFunc(c.points[:c.count], func(p point) bool { return p.gap < -slack*c.deepest })
}
