package liquid

// A wall can push liquid but not pull it. Where it would have to, air gets in, and the cell's pressure is 0.
// That is a complementarity condition (Batty, Bertails and Bridson 2007). The last substep's pressure and
// velocity tell where it holds, and the equations are solved again if that guess proves badly wrong.
// Whichever cells are chosen, the solve adds no energy.

const (
	// leastWallArea is the least at which a cell counts as lying against a wall, in faces.
	leastWallArea = 0.1
	// packedFill is the fill above which liquid has no room to leave a wall for.
	packedFill = 1.2
	// slackHead is the pressure that counts as none, and suckingHead the suction that calls for another solve.
	// Both are in multiples of pressureScale.
	slackHead, suckingHead = 0.25, 3
	mostSeparations        = 1
)

// pressureScale returns the weight of one cell of liquid, or else a small share of the pressure of its motion.
func (s *Solver) pressureScale(i int32) float32 {
	const dynamicShare, least = 0.1, 1e-6
	return max(s.weight, dynamicShare*s.rmsSpeed*s.rmsSpeed, least) * s.densityBetween(i, i)
}

// maySeparate reports whether a cell is one of liquid at a wall, with room to leave it.
func (s *Solver) maySeparate(o *opening) bool {
	c := &s.grid.cells[o.cell]
	return c.liquid && c.fill < packedFill && o.wallArea.dot(o.wallArea) > leastWallArea*leastWallArea && !s.isDeck(o)
}

// adhesion returns the suction that a cell bears: that of surface tension, and the weight of the liquid between its centre and a body.
func (s *Solver) adhesion(o *opening) (suction float32) {
	if o.foot != (triple{}) {
		suction = float32(max(s.gainAt(o.cell).dot(o.foot), 0) * s.densityBetween(o.cell, o.cell))
	}
	if s.tense {
		suction += float32(2 * s.tensionAt(o.cell))
	}
	return suction
}

// separateLeaving separates the cells that were under suction, and those without pressure whose liquid was already leaving its wall.
func (s *Solver) separateLeaving() {
	g := &s.grid
	for k := 1; k < len(g.openings); k++ {
		o := &g.openings[k]
		if !s.maySeparate(o) {
			continue
		}
		c := &g.cells[o.cell]
		pressure, slack := c.pressure+s.adhesion(o), slackHead*s.pressureScale(o.cell)
		if pressure < -slack || pressure < slack && s.isLeaving(o) {
			c.separate()
		}
	}
}

func (s *Solver) isLeaving(o *opening) bool {
	const weightShare, speedShare = 0.5, 0.02
	least := float32(weightShare*s.weight) + float32(speedShare*s.rmsSpeed)
	return s.slipAt(o).dot(o.wallArea) > least*o.wallArea.length()
}

// separateSucked separates all the cells under suction, if any is under much. It reports whether it did.
func (s *Solver) separateSucked() bool {
	g, pressure := &s.grid, s.projection.pressure.X
	suction := func(o *opening) float32 {
		if !s.maySeparate(o) {
			return 0
		}
		return -(pressure[g.cells[o.cell].row] + s.adhesion(o)) / s.pressureScale(o.cell)
	}
	sucking := false
	for k := 1; k < len(g.openings) && !sucking; k++ {
		sucking = suction(&g.openings[k]) > suckingHead
	}
	for k := 1; k < len(g.openings) && sucking; k++ {
		if o := &g.openings[k]; suction(o) > 0 {
			g.cells[o.cell].separate()
		}
	}
	return sucking
}

func (c *cell) separate() {
	c.liquid = false
	c.flags |= separated
}
