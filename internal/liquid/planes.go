package liquid

// A plane is the surface near a cell.
type plane struct {
	// depth is how far the centre is below it.
	depth float32
	// normal points out of the liquid. It is 0 if no surface is near.
	normal triple
}

func (p *plane) known() bool { return p.normal[1] != 0 || p.normal[0] != 0 || p.normal[2] != 0 }

// crossesSurface reports whether the surface lies between a cell and its neighbour across a face, by their own fills.
func (g *grid) crossesSurface(c *cell, axis, side int) bool {
	next := &g.cells[c.next[axis][side]]
	return (c.fill > surfaceFill) != (next.fill > surfaceFill) && !c.isClosed(axis, side) && !next.is(ghost)
}

// planeAt returns the surface where it passes between a cell and its neighbours, if it does.
func (s *Solver) planeAt(i int32) plane {
	g := &s.grid
	c := &g.cells[i]
	crossed := false
	for axis := range s.dims {
		crossed = crossed || g.crossesSurface(c, axis, 0) || g.crossesSurface(c, axis, 1)
	}
	if !crossed {
		return plane{}
	}
	normal := s.normalAt(i)
	var depth, total float32
	for axis := range s.dims {
		for side, j := range c.next[axis] {
			if !g.crossesSurface(c, axis, side) {
				continue
			}
			way := depthByFill(c.fill, g.cells[j].fill)
			if !(c.fill > surfaceFill) {
				way = 1 - depthByFill(g.cells[j].fill, c.fill)
			}
			// A crossing counts by how squarely its face meets the surface.
			weight := float32(normal[axis] * normal[axis])
			depth += float32(weight * normal[axis] * outward(side) * way / g.Aspect[axis])
			total += weight
		}
	}
	if total < 0.1 {
		return plane{}
	}
	return plane{depth / total, normal}
}

// normalAt returns the direction in which the fill falls at a cell. A surface that is roughly
// level counts as exactly so, since it will be at rest, and the fill's own slope is noisy.
func (s *Solver) normalAt(i int32) (normal triple) {
	g := &s.grid
	c := &g.cells[i]
	for axis := range s.dims {
		var sides float32
		for side, j := range c.next[axis] {
			if !c.isClosed(axis, side) && !g.cells[j].is(ghost) {
				normal[axis] += float32(outward(side) * (c.fill - g.cells[j].fill))
				sides++
			}
		}
		if sides > 0 {
			normal[axis] *= g.Aspect[axis] / sides
		}
	}
	length := normal.length()
	if length == 0 {
		return normal
	}
	normal = normal.times(1 / length)
	const roughlyLevel = 0.5
	gain := s.gainAt(i)
	if weight := gain.length(); normal.dot(gain) < -roughlyLevel*weight {
		return gain.times(-1 / weight)
	}
	return normal
}

// A planeMean averages the planes of a cell's neighbours.
type planeMean struct {
	plane
	count float32
}

// add includes the plane of the neighbour across a face, if it has one.
func (m *planeMean) add(p plane, axis, side int, aspect float32) {
	if p.known() {
		m.depth += p.depth + float32(p.normal[axis]*outward(side))/aspect
		m.normal = m.normal.plus(p.normal)
		m.count++
	}
}

// result returns the mean. Planes that face opposite ways, as on the two sides of a sheet, have none.
func (m *planeMean) result() plane {
	if m.count == 0 {
		return plane{}
	}
	length := m.normal.length()
	if length < 0.7*m.count {
		return plane{}
	}
	return plane{m.depth / m.count, m.normal.times(1 / length)}
}

// planeOf returns the surface near an obstructed cell.
func (s *Solver) planeOf(c *cell) *plane { return &s.levelSet.planes[c.opening] }

// measurePlane returns the surface at an obstructed cell, from its own fill or those of the unobstructed cells beside it.
func (s *Solver) measurePlane(i int32) plane {
	g := &s.grid
	c := &g.cells[i]
	if !c.is(ghost) {
		if own := s.planeAt(i); own.known() {
			return own
		}
	}
	var mean planeMean
	for axis := range s.dims {
		for side, j := range c.next[axis] {
			if j != 0 && g.cells[j].opening == 0 {
				mean.add(s.planeAt(j), axis, side, g.Aspect[axis])
			}
		}
	}
	return mean.result()
}

// extendPlanes carries the planes a few cells further among the obstructed ones.
func (s *Solver) extendPlanes() {
	g, l := &s.grid, &s.levelSet
	l.fringe = resize(l.fringe, len(l.planes))
	clear(l.fringe)
	l.fringe[0] = true // It stands for every cell without an opening, which gets no plane.
	l.pending = resize(l.pending, 0)
	for k := range l.planes {
		if l.planes[k].known() {
			l.fringe[k] = true
			l.pending = append(l.pending, int32(k))
		}
	}
	done := 0
	for range extensions {
		reached := len(l.pending)
		for _, k := range l.pending[done:reached] {
			s.listFringe(k)
		}
		done = reached
		l.newPlanes = resize(l.newPlanes, len(l.pending)-done)
		for n, k := range l.pending[done:] {
			var mean planeMean
			for axis, pair := range g.cells[g.openings[k].cell].next[:s.dims] {
				for side, j := range pair {
					mean.add(*s.planeOf(&g.cells[j]), axis, side, g.Aspect[axis])
				}
			}
			l.newPlanes[n] = mean.result()
		}
		for n, k := range l.pending[done:] {
			l.planes[k] = l.newPlanes[n]
		}
	}
}

// listFringe adds an opening's neighbours to those pending, unless they have been there.
func (s *Solver) listFringe(k int32) {
	g, l := &s.grid, &s.levelSet
	for _, pair := range g.cells[g.openings[k].cell].next[:s.dims] {
		for _, j := range pair {
			if number := g.cells[j].opening; !l.fringe[number] {
				l.fringe[number] = true
				l.pending = append(l.pending, number)
			}
		}
	}
}
