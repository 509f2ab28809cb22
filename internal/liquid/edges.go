package liquid

// A real liquid leaves a wall that bends away from it, and sheds a wake or a jet. That starts in a boundary layer far thinner than
// a cell. Without one, the flow would turn every corner at no loss, and two joined vessels would swing for minutes.
// So the liquid next to a wall loses a share of its speed for each radian that the wall bends away.
// Flat and hollow walls stay smooth.

const (
	// edgeLoss is that share. It gives an opening the loss of Borda and Carnot, which is about the kinetic energy of its jet.
	edgeLoss = 1
	// leastBend, in radians for each cell, is what errors in the normals of a flat wall can come to.
	leastBend = 0.05
)

// dragAtEdges slows the faces at walls that bend away from the liquid.
func (s *Solver) dragAtEdges() {
	g := &s.grid
	s.runOpenings((*Solver).measureBends)
	for k := 1; k < len(g.openings); k++ {
		if o := &g.openings[k]; o.edgeDrag > 0 && !o.mainWall().Owner.IsBody() {
			s.dragAtEdge(o)
		}
	}
}

// wallNormal returns the direction from the walls into a cell's liquid, and whether it lies against any.
func (o *opening) wallNormal() (triple, bool) {
	square := o.wallArea.dot(o.wallArea)
	if square < leastWallArea*leastWallArea {
		return triple{}, false
	}
	return o.wallArea.times(1 / sqrt(square)), true
}

// measureBends finds the drag of some openings from the wall's curvature, which is the divergence of its normal.
func (s *Solver) measureBends(_ *worker, piece int) {
	g := &s.grid
	from, to := s.openingRange(piece)
	for k := from; k < to; k++ {
		o := &g.openings[k]
		c := &g.cells[o.cell]
		if o.cut == nil || !o.cut.MayBend || !c.liquid {
			continue
		}
		normal, walled := o.wallNormal()
		var bend float32
		for axis := 0; axis < s.dims && walled; axis++ {
			for side, j := range c.next[axis] {
				next := &g.openings[g.cells[j].opening]
				if next.wallArea[axis] == 0 && normal[axis] == 0 {
					continue
				}
				if other, walled := next.wallNormal(); walled {
					bend += float32(outward(side) * (other[axis] - normal[axis]) * 0.5)
				}
			}
		}
		if bend > leastBend {
			speed := s.slipAt(o).length()
			o.edgeDrag = edgeLoss * (bend - leastBend) * speed * o.wallArea.length() / max(o.wallRoom, ghostShare)
		}
	}
}

// slipAt returns the velocity of a cell's liquid past its walls, before this substep's forces.
func (s *Solver) slipAt(o *opening) triple {
	wall := o.mainWall()
	return s.meanVelocity(o.cell).minus(s.gainAt(o.cell)).minus(s.surfaceVelocityAt(&wall, o.at))
}

// dragAtEdge slows a cell's faces by half of its drag, since each belongs to two cells.
func (s *Solver) dragAtEdge(o *opening) {
	g := &s.grid
	c := &g.cells[o.cell]
	wall := o.mainWall()
	still := s.surfaceVelocityAt(&wall, o.at).plus(s.gainAt(o.cell))
	share := o.edgeDrag / (2 + o.edgeDrag)
	var impulse triple
	for axis := range s.dims {
		for side, j := range c.next[axis] {
			twin := s.twin(o.cell, axis, side)
			if twin == nil || g.cells[j].opening == 0 {
				continue
			}
			f := &s.faces[axis][o.cell][side]
			change := float32(share * (still[axis] - (f.velocity + f.change)))
			f.change += change
			twin.change = f.change
			impulse[axis] -= float32(change * f.mass)
		}
	}
	s.pushWall(&wall, o.at, impulse)
}
