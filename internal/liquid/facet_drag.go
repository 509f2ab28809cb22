package liquid

// Like a wall's edges and a ball's wake, a body's boundary layer is far thinner than a cell. A drag on its facets stands in for it.

const (
	// skinDrag × the blend is the rate at which liquid beside a body takes on its velocity.
	// Without it a disc would spin for ever, and a flat raft glide.
	skinDrag = 0.3
	// heaveDrag × sqrt(g / cell) is that rate under a bottom at the surface, up and down. It stands for the ripples that a bobbing body sends out.
	heaveDrag = 5
)

// dragOnFacets lets the liquid and the bodies that cut it drag on each other.
func (s *Solver) dragOnFacets() {
	g := &s.grid
	for _, b := range s.bodies.cutting {
		for _, f := range b.facets {
			if c := &g.cells[f.cell]; c.liquid {
				s.dragOnFacet(b, f, s.facetDrag(b, f))
			}
		}
	}
}

// facetDrag returns the rate of a facet's drag along each axis.
func (s *Solver) facetDrag(b *body, f facet) triple {
	c := &s.grid.cells[f.cell]
	o := &s.grid.openings[c.opening]
	rate := skinDrag * s.blend * f.area.length() / max(o.wallRoom, ghostShare)
	if o.edgeDrag > 0 && o.mainWall().Owner == &b.solid.Owner {
		rate += o.edgeDrag
	}
	rates := triple{rate, rate, rate}
	if c.pressure < s.pressureScale(f.cell) {
		gain := s.gainAt(f.cell)
		weight := gain.length()
		// This is the waterplane of a bottom that is about level. A blade that slices the surface has none.
		down := f.area.dot(gain) / (weight + leastVolume)
		if down < levelCosine*f.area.length() {
			return rates
		}
		for axis, along := range gain {
			rates[axis] += heaveDrag * down * sqrt(weight) * along * along / (float32(weight*weight) + leastVolume)
		}
	}
	return rates
}

// dragOnFacet makes a share of the liquid on each face of a facet's cell stick to the body.
// Each exchanges an impulse with it in turn, as in an inelastic impact, so a light body is never thrown.
func (s *Solver) dragOnFacet(b *body, at facet, rates triple) {
	g := &s.grid
	for axis, rate := range rates[:s.dims] {
		direction := Vec{}.WithAxis(axis, 1)
		lever := at.arm.vec().Cross(direction)
		// What forces have just added is no slip, since the pressure has yet to answer them.
		forced := b.gain.Axis(axis) + b.spinGain.Dot(lever) - float64(s.gainAt(at.cell)[axis])
		for side, j := range g.cells[at.cell].next[axis] {
			f, twin := &s.faces[axis][at.cell][side], s.twin(at.cell, axis, side)
			// A face belongs to two cells, so each gives it half of its rate.
			mass := float64(rate / (2 + rate) * f.mass)
			if twin == nil || g.cells[j].opening == 0 || mass == 0 {
				continue
			}
			slip := b.v.Axis(axis) + b.spin.Dot(lever) - float64(f.velocity+f.change) - forced
			impulse := slip / (1/mass + b.mobility(lever))
			f.change += float32(impulse / float64(f.mass))
			twin.change = f.change
			b.push(direction.Scale(-impulse), lever.Scale(-impulse))
		}
	}
}
