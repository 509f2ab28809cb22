package rigid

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

// keepCoresOut moves the bodies that are crushed back out of the walls. Fixed walls come last, so they win.
func (w *island) keepCoresOut() {
	for i := range w.walls {
		c := &w.walls[i]
		for k := range c.count {
			if excess := -c.gapAt(&c.points[k]) - c.deepest; excess > 0 {
				c.a.Shift(c.normal.Scale(excess))
			}
		}
	}
}
