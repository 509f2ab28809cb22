package liquid

// A body of any shape but a small one cuts cells as a moving wall does, so a hull holds however thin it is.
// Only its velocity differs: that is an unknown of the equations, as a ball's is.

// A facet is the part of a body's surface that one cell's pressure pushes on.
type facet struct {
	cell int32
	// area points out of the body, and arm leads to it from the body's centre.
	area, arm triple
}

// A cover is an area that the facets miss, and the cell whose pressure pushes on it. Lever is its arm, crossed with it.
type cover struct {
	cell        int32
	area, lever triple
}

// listFacets gives the bodies a facet for each cell that they cut.
func (s *Solver) listFacets() {
	g := &s.grid
	if len(s.bodies.cutting) == 0 {
		return
	}
	for _, b := range s.bodies.cutting {
		b.facets = b.facets[:0]
		b.covers = b.covers[:0]
	}
	var buffer [4]wallPatch
	for k := range g.openings {
		o := &g.openings[k]
		if !o.hasOwner() {
			continue
		}
		var sum triple
		for _, p := range o.wallPatches(buffer[:]) {
			if p.Owner.IsBody() && p.Area != [3]float32{} {
				b := &s.bodies.all[p.Owner.Body-1]
				b.facets = append(b.facets, facet{o.cell, s.scaledArea(p.Area), s.armTo(b, o.at)})
				sum = sum.plus(p.Area)
			}
		}
		if length := sum.length(); length > 0 {
			o.facing = sum.times(1 / length)
			// A centre that lies d behind a flat surface has the room (1 - d)² / 2.
			o.foot = o.facing.times(max(1-sqrt(2*o.wallRoom), 0))
		}
	}
}

// levelCosine is the cosine of the steepest slope that counts as about level.
const levelCosine = 0.9

// isDeck reports whether a cell is cut by a body's surface that faces up, and by nothing else. That body lies under
// any liquid there, so its volume counts toward the fill. A film then has its true level however thin it is, and runs off.
func (s *Solver) isDeck(o *opening) bool {
	if o.facing == (triple{}) || o.region.Patches != nil {
		return false
	}
	// A flat surface that leaves the room r has the area sqrt(2 r). A cell that reaches round a thin edge has less.
	gain, flat := s.gainAt(o.cell), sqrt(2*max(min(o.wallRoom, 1-o.wallRoom), 0))
	const leastShare = 0.8
	return o.facing.dot(gain) < -levelCosine*gain.length() && o.wallArea.length() > leastShare*flat
}

// wetFacets fits the facets to where the liquid is: up to its surface, and into the cracks that no drop can enter.
func (s *Solver) wetFacets() {
	s.findFed()
	for _, b := range s.bodies.cutting {
		for k := range b.facets {
			if f := &b.facets[k]; s.grid.cells[f.cell].liquid {
				s.fitFacet(f)
			}
		}
		s.makeUpVolume(b)
		s.wetCracks(b)
	}
}

// fitFacet makes the open shares of a cell's faces toward air those of their wet parts. Otherwise a light
// raft would feel the liquid up to a cell before it touched it, and a deck would bear liquid that is not on it.
//
// Say that the surface crosses a face at the share θ of its way, and that a body lies across the way. If it lies beyond
// the share w, the wet part is open by w / θ. If it fills the share c before that, the wet part is covered by c / θ.
// A side that lies along the way leaves the share as it is.
func (s *Solver) fitFacet(f *facet) {
	const leastShare = 1e-3
	g := &s.grid
	c := &g.cells[f.cell]
	o := &g.openings[c.opening]
	area := f.area
	for axis := range s.dims {
		for side, j := range c.next[axis] {
			air := &g.cells[j]
			if air.liquid || air.is(separated) || c.isClosed(axis, side) || o.oneWay&faceBit(axis, side) != 0 {
				continue
			}
			if _, above := s.pressureAbove(f.cell, j, axis, side); above {
				continue
			}
			depth, open, beyond := s.depthAcross(c, air, axis, side), o.open[axis][side], &g.openings[air.opening]
			var wet float32
			if area[axis]*outward(side) < 0 {
				wet = max(min(open/depth, o.open[axis][1-side]), open)
			} else {
				whole := max(beyond.open[axis][side], open)
				wet = min(max(whole-(whole-open)/depth, o.open[axis][1-side], leastShare*open), open)
			}
			change := (wet - open) * area[axis] * area[axis] / (area.dot(area) + leastVolume)
			o.open[axis][side] += change
			if air.opening != 0 {
				beyond.open[axis][1-side] += change
			}
			f.area[axis] += float32(outward(side) * change * g.Aspect[axis])
		}
	}
}

// pressureAbove serves a cell whose liquid lies under a body, and whose centre is above the surface round that body.
// The surface is then not between it and a cell of air. Instead, that cell counts as having the pressure
// of a liquid at rest, carried on above its surface, so that still liquid stays still.
func (s *Solver) pressureAbove(liquid, air int32, axis, side int) (pressure float32, applies bool) {
	g := &s.grid
	c := &g.cells[liquid]
	if g.openings[c.opening].facing == (triple{}) || !c.is(ghost) && !s.isDeck(&g.openings[c.opening]) {
		return 0, false
	}
	if o := &g.openings[c.opening]; s.isDeck(o) && abs(o.facing[axis]) < 0.5 {
		if air != 0 {
			o = &g.openings[g.cells[air].opening]
		}
		if s.isDeck(o) {
			return -s.gainAt(liquid).dot(o.foot) * s.densityBetween(liquid, liquid), true
		}
	}
	p, own := *s.planeOf(c), true
	if !p.known() {
		p, own = *s.planeOf(&g.cells[air]), false
	}
	rise := p.normal[axis] * outward(side) / g.Aspect[axis]
	if !own {
		p.depth += rise
	}
	if !p.known() || p.depth > 0 {
		return 0, false
	}
	weight := max(-s.gainAt(liquid).dot(p.normal), 0) * s.densityBetween(liquid, liquid)
	return float32(weight * (p.depth - rise)), true
}
