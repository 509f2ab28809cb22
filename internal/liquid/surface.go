package liquid

// A cell holds liquid if it is more than half full, and the surface lies between centres where the fill is a half.
// A ghost has too few drops of its own to go by. Near the surface, it takes the plane that its neighbours measure, so that a
// level pond is level inside walls and bodies too. Any other height there would drive a current for ever.
// Away from that plane, it takes the mean fill of its surroundings.

// A levelSet has an entry for each opening.
type levelSet struct {
	contents []content
	planes   []plane
	// vague marks the ghosts whose contents do not yet tell their fill, and fringe the openings that planes have reached.
	vague, fringe []bool
	// These hold a pass's results until it has read all that it needs.
	pending     []int32
	newContents []content
	newPlanes   []plane
	// dry lists the cells of liquid that no drop has given a velocity or a density.
	dry []int32
}

// A content is a volume of drops, the room that it is in, and the sum of its volume × pressure.
type content struct{ volume, room, pressure float32 }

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
	// Outside this range of fills, a ghost is air or liquid whatever plane has reached it.
	leastGhostFill, mostGhostFill = 0.1, 0.8
)

// allowForRoom makes a cell's fill a share of the room that it has, or marks it as a ghost.
func (s *Solver) allowForRoom(i int32) {
	g := &s.grid
	c := &g.cells[i]
	o := &g.openings[c.opening]
	if s.isDeck(o) {
		c.fill += 1 - o.room
		return
	}
	roomiest := float32(0)
	for _, pair := range c.next[:g.Dims] {
		for _, j := range pair {
			if room := g.openings[g.cells[j].opening].wallRoom; j != 0 && room > roomiest {
				roomiest = room
			}
		}
	}
	if o.wallRoom < ghostShare*roomiest || o.wallRoom < ghostRoom || o.room < ghostUncovered*o.wallRoom || o.bodies[0] != 0 && o.gaps[0] < ghostGap || o.foot != (triple{}) {
		c.flags |= ghost
		return
	}
	if o.coveredRoom > 0 && s.isSubmerged(i, c.pressure, c.fill/o.room) {
		c.fill = 1
		return
	}
	c.fill /= o.room
	if c.fill < 1 && c.pressure < submergedHead*s.pressureScale(i) {
		c.fill = s.levelFill(o, c.fill)
	}
}

// levelFill rescales the fill of a cell at the surface, so that it is a half when the liquid reaches the centre.
// That takes less than half of the room over a floor, and more under a ceiling.
func (s *Solver) levelFill(o *opening, fill float32) float32 {
	// If the open share changes evenly by k for each cell of height, the room below the centre is k / 6 short of a half.
	gain := s.gainAt(o.cell)
	var widening float32
	for axis := range s.dims {
		widening += float32((o.open[axis][0] - o.open[axis][1]) * gain[axis])
	}
	below := clamp(0.5-widening/(float32(6*o.room*gain.length())+leastVolume), 0.1, 0.9)
	if fill < below {
		return surfaceFill * fill / below
	}
	return surfaceFill + (1-surfaceFill)*(fill-below)/(1-below)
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
	l.contents = resize(l.contents, count)
	l.vague = resize(l.vague, count)
	l.planes = resize(l.planes, count)
	l.planes[0] = plane{}
	// These are never longer, so they grow only when the others do.
	l.pending = resize(l.pending, count)
	l.newContents = resize(l.newContents, count)
	l.newPlanes = resize(l.newPlanes, count)
	s.fillPockets()
	s.runOpenings((*Solver).measureSurface)
	s.smoothContents()
	s.runOpenings((*Solver).fillGhosts)
	s.extendPlanes()
	s.runOpenings((*Solver).classify)
	s.floodCracks()
	s.wetDryCells()
	if s.tense {
		s.measureCurvature()
	}
}

// measureSurface starts the contents and the planes of some openings, from their own cells and those beside them.
func (s *Solver) measureSurface(_ *worker, piece int) {
	g, l := &s.grid, &s.levelSet
	from, to := s.openingRange(piece)
	for k := from; k < to; k++ {
		o := &g.openings[k]
		c := &g.cells[o.cell]
		l.planes[k] = s.measurePlane(o.cell)
		sum := s.contentOf(o.cell)
		l.vague[k] = false
		if c.is(ghost) {
			for _, pair := range c.next[:s.dims] {
				sum.add(s.contentOf(pair[0]))
				sum.add(s.contentOf(pair[1]))
			}
			const enoughRoom, surelyFull = 0.5, 0.9
			l.vague[k] = o.coveredRoom > 0 || sum.room < enoughRoom || sum.volume > 0 && sum.volume < surelyFull*sum.room
		}
		l.contents[k] = sum
	}
}

func (s *Solver) contentOf(i int32) content {
	if i == 0 {
		return content{}
	}
	c, volume := &s.grid.cells[i], s.deposits[i].Volume
	return content{volume, s.grid.openings[c.opening].room, float32(volume * c.pressure)}
}

func (c *content) add(other content) {
	c.volume += other.volume
	c.room += other.room
	c.pressure += other.pressure
}

// smoothContents adds the contents of its neighbours to each vague ghost's, a few times over.
func (s *Solver) smoothContents() {
	g, l := &s.grid, &s.levelSet
	l.pending = resize(l.pending, 0)
	for k := 1; k < len(l.vague); k++ {
		if l.vague[k] {
			l.pending = append(l.pending, int32(k))
		}
	}
	l.newContents = resize(l.newContents, len(l.pending))
	for range smoothings - 1 {
		for n, k := range l.pending {
			sum := l.contents[k]
			for _, pair := range g.cells[g.openings[k].cell].next[:s.dims] {
				for _, j := range pair {
					if number := g.cells[j].opening; number != 0 {
						sum.add(l.contents[number])
					} else {
						sum.add(s.contentOf(j))
					}
				}
			}
			l.newContents[n] = sum
		}
		for n, k := range l.pending {
			l.contents[k] = l.newContents[n]
		}
	}
}

// fillGhosts gives each ghost the fill of its surroundings.
func (s *Solver) fillGhosts(_ *worker, piece int) {
	g, l := &s.grid, &s.levelSet
	from, to := s.openingRange(piece)
	for k := from; k < to; k++ {
		o := &g.openings[k]
		if c := &g.cells[o.cell]; c.is(ghost) {
			const leastRoom = 1e-3
			sum := l.contents[k]
			c.fill = sum.volume / (sum.room + leastRoom)
			if o.coveredRoom > 0 && !l.planes[k].known() && s.isSubmerged(o.cell, sum.pressure/sum.volume/2, c.fill) {
				c.fill = 1
			}
		}
	}
}

// depthByFill returns how far toward a cell of air the surface is from one of liquid, as a share of the way.
func depthByFill(liquid, air float32) float32 {
	if !(liquid > surfaceFill && air <= surfaceFill) {
		return 0.5
	}
	return clamp((liquid-surfaceFill)/(liquid-air), leastDepth, 1)
}

// classify tells which of some obstructed cells hold liquid.
func (s *Solver) classify(_ *worker, piece int) {
	g := &s.grid
	from, to := s.openingRange(piece)
	for k := from; k < to; k++ {
		c := &g.cells[g.openings[k].cell]
		switch p := s.planeOf(c); {
		case c.is(buried):
		case c.is(ghost) && p.known() && p.depth > p.normal.dot(g.openings[k].foot):
			c.liquid = c.fill > leastGhostFill
		case c.is(ghost) && p.depth <= 0 && c.fill > mostGhostFill:
			c.liquid = true
			*p = plane{}
		case c.is(ghost) && p.known():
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
		return clamp(p.depth/rise(p), leastDepth, 1)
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
