package liquid

// A cell holds liquid if it is more than half full, and the surface lies between centres where the fill is a half.
// A ghost has too few drops of its own to go by. Near the surface, it takes the plane that its neighbours measure, so that a
// level pond is level inside walls and bodies too. Any other height there would drive a current for ever.
// Away from that plane, it takes the mean fill of its surroundings.

// A levelSet has an entry for each opening. Each pass reads one copy, and writes the other.
type levelSet struct {
	contents [2][]content
	planes   [2][]plane
	// read is the copy that the pass in progress reads.
	read int
	// dry lists the cells of liquid that no drop has given a velocity or a density.
	dry []int32
}

// A content is a volume of drops, the room that it is in, and the sum of its volume × pressure.
type content struct{ volume, room, pressure float32 }

// A plane is the surface near a cell.
type plane struct {
	// depth is how far the centre is below it.
	depth float32
	// normal points out of the liquid. It is 0 if no surface is near.
	normal triple
}

func (p *plane) known() bool { return p.normal != triple{} }

const (
	// A cell is a ghost if walls leave it less than ghostShare of a neighbour's room, or less than
	// ghostRoom; or if bodies leave it less than ghostUncovered of that.
	ghostShare, ghostRoom, ghostUncovered = 0.25, 0.03, 0.1
	// A cell is also a ghost if its centre is deeper than this in a body that keeps drops out.
	ghostGap = -0.3
	// submergedHead is the pressure, in multiples of pressureScale, that shows a cell to be well under the surface.
	submergedHead = 1.5
	// smoothings reach from the deepest cell of a body that has a pressure to the liquid outside it.
	smoothings = 3
	// extensions is how many cells a plane is carried on for.
	extensions = 2
	// leastDepth, in cells, bounds how near the surface can be to a centre under it.
	leastDepth = 0.02
	// leastGhostFill is the fill below which a ghost is air, whatever plane has reached it.
	leastGhostFill = 0.1
)

// allowForRoom makes a cell's fill a share of the room that it has, or marks it as a ghost.
func (s *Solver) allowForRoom(i int32) {
	g := &s.grid
	c := &g.cells[i]
	o := &g.openings[c.opening]
	roomiest := float32(0)
	for _, pair := range c.next[:g.Dims] {
		for _, j := range pair {
			if room := g.openings[g.cells[j].opening].wallRoom; j != 0 && room > roomiest {
				roomiest = room
			}
		}
	}
	if o.wallRoom < ghostShare*roomiest || o.wallRoom < ghostRoom || o.room < ghostUncovered*o.wallRoom || o.bodies[0] != 0 && o.gaps[0] < ghostGap {
		c.flags |= ghost
		return
	}
	if o.coveredRoom > 0 && s.isSubmerged(i, c.pressure, c.fill/o.room) {
		c.fill = 1
		return
	}
	c.fill /= o.room
}

// isSubmerged reports whether a cell among bodies is under liquid, by the pressure that its drops carry. A pore holds so few
// drops that its fill often falls below a half by chance, but the pressure near a true surface is about 0.
func (s *Solver) isSubmerged(i int32, pressure, fill float32) bool {
	const leastFill = 0.15
	return fill > leastFill && pressure > submergedHead*s.pressureScale(i)
}

// findSurface tells which of the obstructed cells hold liquid.
func (s *Solver) findSurface() {
	l, count := &s.levelSet, len(s.grid.openings)
	for k := range 2 {
		l.contents[k] = resize(l.contents[k], count)
		l.planes[k] = resize(l.planes[k], count)
		l.planes[k][0] = plane{}
	}
	l.read = 0
	s.runOpenings((*Solver).measureSurface)
	for range smoothings {
		s.runOpenings((*Solver).smoothContents)
		l.read ^= 1
	}
	s.runOpenings((*Solver).fillGhosts)
	l.read = 0
	for range extensions {
		s.runOpenings((*Solver).extendPlanes)
		l.read ^= 1
	}
	s.runOpenings((*Solver).classify)
	s.wetDryCells()
	if s.tense {
		s.measureCurvature()
	}
}

// measureSurface starts the contents and the planes of some openings, from their own cells and the unobstructed ones beside them.
func (s *Solver) measureSurface(_ *worker, piece int) {
	g, l := &s.grid, &s.levelSet
	from, to := s.openingRange(piece)
	for k := from; k < to; k++ {
		o := &g.openings[k]
		c := &g.cells[o.cell]
		l.contents[0][k] = content{s.deposits[o.cell].Volume, o.room, s.deposits[o.cell].Volume * c.pressure}
		l.contents[1][k] = l.contents[0][k]
		own := &l.planes[0][k]
		*own = plane{}
		if !c.is(ghost) {
			*own = s.planeAt(o.cell)
		}
		if own.known() {
			continue
		}
		var mean planeMean
		for axis := range s.dims {
			for side, j := range c.next[axis] {
				if j != 0 && g.cells[j].opening == 0 {
					mean.add(s.planeAt(j), axis, side, g.Aspect[axis])
				}
			}
		}
		*own = mean.result()
	}
}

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

// depthByFill returns how far toward a cell of air the surface is from one of liquid, as a share of the way.
func depthByFill(liquid, air float32) float32 {
	if !(liquid > surfaceFill && air <= surfaceFill) {
		return 0.5
	}
	return clamp((liquid-surfaceFill)/(liquid-air), leastDepth, 1)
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

// smoothContents adds the contents of its neighbours to each ghost's.
func (s *Solver) smoothContents(_ *worker, piece int) {
	g, l := &s.grid, &s.levelSet
	before, after := l.contents[l.read], l.contents[l.read^1]
	from, to := s.openingRange(piece)
	for k := from; k < to; k++ {
		o := &g.openings[k]
		c := &g.cells[o.cell]
		if !c.is(ghost) {
			continue
		}
		sum := before[k]
		for axis := range s.dims {
			for side, j := range c.next[axis] {
				if c.isClosed(axis, side) {
					continue
				}
				next := content{g.cells[j].fill, 1, float32(g.cells[j].fill * g.cells[j].pressure)}
				if number := g.cells[j].opening; number != 0 {
					next = before[number]
				}
				sum.volume += next.volume
				sum.room += next.room
				sum.pressure += next.pressure
			}
		}
		after[k] = sum
	}
}

// fillGhosts gives each ghost the fill of its surroundings.
func (s *Solver) fillGhosts(_ *worker, piece int) {
	g, l := &s.grid, &s.levelSet
	from, to := s.openingRange(piece)
	for k := from; k < to; k++ {
		if c := &g.cells[g.openings[k].cell]; c.is(ghost) {
			const leastRoom = 1e-3
			sum := l.contents[l.read][k]
			c.fill = sum.volume / (sum.room + leastRoom)
			if o := &g.openings[k]; o.coveredRoom > 0 && !l.planes[0][k].known() && s.isSubmerged(o.cell, sum.pressure/sum.volume/2, c.fill) {
				c.fill = 1
			}
		}
	}
}

// extendPlanes carries the planes one cell further among the obstructed cells.
func (s *Solver) extendPlanes(_ *worker, piece int) {
	g, l := &s.grid, &s.levelSet
	before, after := l.planes[l.read], l.planes[l.read^1]
	from, to := s.openingRange(piece)
	for k := from; k < to; k++ {
		after[k] = before[k]
		if before[k].known() {
			continue
		}
		var mean planeMean
		for axis, pair := range g.cells[g.openings[k].cell].next[:s.dims] {
			for side, j := range pair {
				if next := &before[g.cells[j].opening]; next.known() {
					mean.add(*next, axis, side, g.Aspect[axis])
				}
			}
		}
		after[k] = mean.result()
	}
}

// planeOf returns the surface near an obstructed cell.
func (s *Solver) planeOf(c *cell) *plane { return &s.levelSet.planes[s.levelSet.read][c.opening] }

// classify tells which of some obstructed cells hold liquid.
func (s *Solver) classify(_ *worker, piece int) {
	g := &s.grid
	from, to := s.openingRange(piece)
	for k := from; k < to; k++ {
		c := &g.cells[g.openings[k].cell]
		switch p := s.planeOf(c); {
		case c.is(buried):
		case c.is(ghost) && p.known():
			c.liquid = p.depth > 0 && c.fill > leastGhostFill
		default:
			c.liquid = c.fill > surfaceFill || !c.is(ghost) && g.isSurrounded(c)
		}
	}
}

// isSurrounded reports whether liquid lies all round a cell. One with little room may be short of drops
// by chance. As air, it would be a hole that the liquid rushed into with all the pressure of its depth.
func (g *grid) isSurrounded(c *cell) bool {
	for axis := range g.Dims {
		for side, j := range c.next[axis] {
			if !c.isClosed(axis, side) && !(g.cells[j].fill > surfaceFill) {
				return false
			}
		}
	}
	return true
}

// depthAcross returns how far the surface is from a cell of liquid toward one of air across a face, as a share of the way.
func (s *Solver) depthAcross(liquid, air *cell, axis, side int) float32 {
	if (liquid.flags|air.flags)&ghost == 0 {
		return depthByFill(liquid.fill, air.fill)
	}
	rise := func(p *plane) float32 { return p.normal[axis] * outward(side) / s.grid.Aspect[axis] }
	if p := s.planeOf(liquid); liquid.is(ghost) && p.known() {
		if rise(p) <= p.depth {
			return 1
		}
		return max(p.depth/rise(p), leastDepth)
	}
	if p := s.planeOf(air); air.is(ghost) && p.known() {
		if p.depth >= 0 {
			return 1
		}
		if rise(p) <= -p.depth {
			return leastDepth
		}
		return max(1+p.depth/rise(p), leastDepth)
	}
	return depthByFill(liquid.fill, air.fill)
}
