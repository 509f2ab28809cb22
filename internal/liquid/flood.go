package liquid

// Between a body and anything else, drops come and go more slowly than the gap changes. So which cells there
// hold liquid, and which of those have a pressure that means anything, follows from what they are joined to.

// isBetween reports whether a cell is cut by a body and by something else too.
func (o *opening) isBetween() bool { return o.facing != (triple{}) && o.region.Patches != nil }

// floodCracks makes liquid of the cells in cracks that have opened under the surface, and that drops have not yet filled.
// As air they would take the pressure from under a rising crate, and it would slam back. Crowding now draws the drops in.
func (s *Solver) floodCracks() {
	g, queue := &s.grid, s.bodies.cracks.flooded[:0]
	isDeep := func(i int32, pressure float32) bool { return pressure > submergedHead*s.pressureScale(i) }
	for _, b := range s.bodies.cutting {
		for _, f := range b.facets {
			if c := &g.cells[f.cell]; c.liquid && g.openings[c.opening].isBetween() && isDeep(f.cell, c.pressure) {
				queue = append(queue, f.cell)
			}
		}
	}
	for done := 0; done != len(queue); done++ {
		i := queue[done]
		c := &g.cells[i]
		o, gradient := &g.openings[c.opening], s.gainAt(i).times(s.densityBetween(i, i))
		for axis := range s.dims {
			for side, j := range c.next[axis] {
				next := &g.cells[j]
				pressure := c.pressure + outward(side)*gradient[axis]/g.Aspect[axis]
				switch between := g.openings[next.opening].isBetween(); {
				case c.isClosed(axis, side) || next.liquid || !isDeep(i, pressure):
				case j == 0 && o.isBetween():
					o.wallArea[axis] -= float32(outward(side) * o.open[axis][side])
					o.open[axis][side] = 0
					c.close(axis, side)
				case between || next.is(ghost) && !next.is(buried) && o.isBetween():
					next.liquid = true
					s.borrowContent(j)
					next.pressure = pressure
					queue = append(queue, j)
				}
			}
		}
	}
	s.bodies.cracks.flooded = queue
}

// findFed marks the liquid beside bodies that open liquid is joined to. The rest lies in pockets, behind slits that no drop can pass.
func (s *Solver) findFed() {
	s.markPockets()
	g, queue := &s.grid, s.bodies.cracks.flooded[:0]
	isNook := func(c *cell) bool { return c.is(ghost) || g.openings[c.opening].isBetween() }
	feed := func(i int32) {
		if c := &g.cells[i]; c.liquid && isNook(c) && !c.is(fed) {
			c.flags |= fed
			queue = append(queue, i)
		}
	}
	for k := 1; k < len(g.openings) && len(s.bodies.cutting) > 0; k++ {
		i := g.openings[k].cell
		for _, pair := range g.cells[i].next[:s.dims] {
			for _, j := range pair {
				if next := &g.cells[j]; next.liquid && !isNook(next) {
					feed(i)
				}
			}
		}
	}
	for done := 0; done != len(queue); done++ {
		for _, pair := range g.cells[queue[done]].next[:s.dims] {
			feed(pair[0])
			feed(pair[1])
		}
	}
	s.bodies.cracks.flooded = queue
}

// isFed reports whether a cell holds liquid that is not in a pocket.
func (g *grid) isFed(i int32) bool {
	c := &g.cells[i]
	return c.liquid && !c.is(pocketed) && (c.is(fed) || !c.is(ghost) && !g.openings[c.opening].isBetween())
}

// markPockets marks the cells on a body where it shuts in less than its own volume of liquid against a wall, and has more on another side.
// That liquid counts as part of the crack. Under its own pressure it would hold a crate that leans in a corner there for ever, like a suction cup.
func (s *Solver) markPockets() {
	g := &s.grid
	for _, b := range s.bodies.cutting {
		inPool := false
		for _, f := range b.facets {
			c := &g.cells[f.cell]
			if c.liquid && !c.is(searched) && g.openings[c.opening].cut.HasWalls {
				s.searchLiquid(f.cell, b.volume)
			}
			inPool = inPool || c.is(exhausted)
		}
		for _, f := range b.facets {
			if c := &g.cells[f.cell]; inPool && c.is(searched) && !c.is(exhausted) {
				c.flags |= pocketed
			}
		}
	}
}

// searchLiquid marks the cells of liquid that are joined to one as searched. If they have more than some room, it stops and marks them as exhausted.
func (s *Solver) searchLiquid(first int32, mostRoom float32) {
	g, queue := &s.grid, s.bodies.cracks.flooded[:0]
	queue = append(queue, first)
	g.cells[first].flags |= searched
	for done := 0; done != len(queue) && mostRoom > 0; done++ {
		c := &g.cells[queue[done]]
		mostRoom -= g.openings[c.opening].room
		for _, pair := range c.next[:s.dims] {
			for _, j := range pair {
				switch next := &g.cells[j]; {
				case next.is(exhausted):
					mostRoom = 0
				case next.liquid && !next.is(searched):
					next.flags |= searched
					queue = append(queue, j)
				}
			}
		}
	}
	for k := 0; k < len(queue) && mostRoom <= 0; k++ {
		g.cells[queue[k]].flags |= exhausted
	}
	s.bodies.cracks.flooded = queue
}
