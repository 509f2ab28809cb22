package rigid

import "github.com/mote-engine/mote/internal/particles"

// One iteration is all that a large pile can afford, and among like bodies it does. But it leaves a light body under a heavy one
// as springy as rubber, and the order of the points sets a box turning as it lands. So a small island iterates until it has converged.

const (
	// usualBudget bounds the iterations × the constraints of an island in a step, and contrastBudget those where masses differ much.
	usualBudget, contrastBudget     = 1 << 11, 1 << 15
	leastIterations, mostIterations = 4, 128
	// toleranceSpeed of the least size in a step is the speed below which an iteration has changed nothing.
	toleranceSpeed = 2e-6
)

// A conjugator speeds up the iterations by the nonsmooth nonlinear conjugate gradient method (Silcowitz-Hansen, Niebe and Erleben 2010).
// That adds to each iteration's change a share of the changes before it. The velocities are linear in the impulses, so they take the same.
type conjugator struct {
	unknowns          []*float64 // The impulses, and then the velocities.
	impulses          int
	before, direction []float64
}

// planIterations sets the island's budget and tolerance for the step.
func (w *island) planIterations() {
	first := w.bodies[0].Body
	lightest, heaviest, size := first.Mass, first.Mass, first.Shape.Size
	for _, b := range w.bodies[1:] {
		lightest = min(lightest, b.Body.Mass)
		heaviest = max(heaviest, b.Body.Mass)
		size = min(size, b.Body.Shape.Size)
	}
	w.budget = usualBudget
	if heaviest > contrastRatio*lightest {
		w.budget = contrastBudget
	}
	// Unless every pass can have a few iterations, none does.
	if w.iterationCost()*2*w.substeps*leastIterations > w.budget {
		w.budget = 0
	}
	w.tolerance = lightest * toleranceSpeed * size / w.in.Step
}

// iterationCost returns the work of one iteration, in contacts.
func (w *island) iterationCost() int {
	const jointCost = 4
	return len(w.pairs) + max(len(w.walls), 1) + jointCost*len(w.joints)
}

// inTurn returns which of some constraints comes at a place in an iteration. Relaxing takes them backward. Passes
// that all went one way round would drive a body that has many, like a paddle, and it would flutter ever harder.
func inTurn(place, count int, relax bool) int {
	if relax {
		return count - 1 - place
	}
	return place
}

// iterate takes one iteration. Walls come last, so that nothing undoes them before the bodies move.
func (w *island) iterate(relax bool) {
	w.solveJoints(relax)
	w.solvePairs(relax)
	w.solveContacts(w.walls, relax)
}

// converge takes further iterations, if they are needed and the budget allows.
func (w *island) converge(relax bool) {
	// An impact may take half of what is left, since most substeps need little.
	cost := w.iterationCost()
	iterations := min(w.budget/(2*cost), mostIterations)
	if iterations == 0 || !w.scratch.conjugator.begin(w) {
		return
	}
	c := &w.scratch.conjugator
	for last := 0.0; ; iterations-- {
		for i, unknown := range c.unknowns {
			c.before[i] = *unknown
		}
		w.iterate(relax)
		w.budget -= cost
		square := c.change()
		if iterations == 1 || square <= w.tolerance*w.tolerance {
			return
		}
		share := 0.0 // It starts afresh whenever the change has grown.
		if square < last {
			share = square / last
		}
		c.extrapolate(share)
		last = square
	}
}

// begin lists an island's unknowns. It reports false if one iteration will solve it.
func (c *conjugator) begin(w *island) bool {
	c.unknowns = c.unknowns[:0]
	count := min(len(w.joints), 1) // Of the things that are solved in turn.
	for _, contacts := range [...][]contact{w.pairs, w.walls} {
		for i := range contacts {
			for k := range contacts[i].count {
				p := &contacts[i].points[k]
				c.unknowns = append(c.unknowns, &p.impulse, &p.friction.X, &p.friction.Y, &p.friction.Z)
				if p.impulse > 0 {
					count++
				}
			}
		}
	}
	for i := range w.joints {
		if (w.joints[i].freeImpulse() != 0 || !w.system.direct) && len(w.joints) > 1 {
			count++
		}
		for k := range w.joints[i].impulses {
			c.unknowns = append(c.unknowns, &w.joints[i].impulses[k])
		}
	}
	c.impulses = len(c.unknowns)
	for _, b := range w.bodies {
		c.unknowns = append(c.unknowns, &b.V.X, &b.V.Y, &b.V.Z, &b.Spin.X, &b.Spin.Y, &b.Spin.Z)
	}
	c.before = particles.Resize(c.before, len(c.unknowns))
	c.direction = particles.Resize(c.direction, len(c.unknowns))
	clear(c.direction)
	return count > 1
}

// change returns the sum of the squares of what the last iteration did to the impulses.
func (c *conjugator) change() (square float64) {
	for i, unknown := range c.unknowns[:c.impulses] {
		change := *unknown - c.before[i]
		square += float64(change * change)
	}
	return square
}

func (c *conjugator) extrapolate(share float64) {
	for i, unknown := range c.unknowns {
		*unknown += float64(share * c.direction[i])
		c.direction[i] = *unknown - c.before[i]
	}
}
