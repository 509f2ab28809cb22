package liquid

// Where a wall or a body cuts the surface, a few drops must tell its level, and the shape of their room is known only roughly.
// That level is off by a good part of a cell, in a way that no arrangement of the drops need set right. As a true
// difference of level it would drive a current for ever. So a slow face at such a shore resists with Coulomb
// friction, up to that error and no more, as a real contact line does by the hysteresis of its angle.
// The same goes for where two liquids meet there, by the difference of their densities.
//
// The friction is implicit. A face with the speed u and the greatest impulse f moves by the share u / (u + f) of what it would,
// which is as if a wall closed the rest of it. So it comes to rest if the imbalance is below f, and otherwise loses just f.

const (
	// levelError is that error, in cells.
	levelError = 0.6
	// slowShore × sqrt(g × cell) is the speed by which the friction has faded to nothing, so that it leaves waves and currents alone.
	slowShore = 0.2
	// leastMobility lets a face that is at rest start again.
	leastMobility = 0.01
)

// A pin is a cell's upper face that friction holds, and the share of its motion that it keeps.
type pin struct {
	cell     int32
	axis     int
	mobility float32
}

// pinShores closes a share of each slow face at a shore.
func (s *Solver) pinShores() {
	g := &s.grid
	s.pins = resize(s.pins, 0)
	slow := slowShore * sqrt(s.weight)
	for k := 1; k < len(g.openings); k++ {
		i := g.openings[k].cell
		c := &g.cells[i]
		for axis := range s.dims {
			next := &g.cells[c.next[axis][1]]
			if next.opening == 0 || c.liquid == next.liquid && (!c.liquid || !s.mixed) || s.twin(i, axis, 1) == nil {
				continue
			}
			f := &s.faces[axis][i][1]
			speed := abs(f.velocity + f.change - s.gainAt(i)[axis] - s.frameVelocity(i, axis))
			if !(speed < slow) || s.frameVelocity(i, axis) != s.frameVelocity(c.next[axis][1], axis) {
				continue
			}
			if friction := float32(s.imbalanceAt(i, axis) * (1 - speed/slow)); friction > 0 {
				p := pin{i, axis, max(speed/(speed+friction), leastMobility)}
				s.pins = append(s.pins, p)
				g.scaleOpen(p, p.mobility)
			}
		}
	}
}

// imbalanceAt returns the most velocity that an error of level may give a cell's upper face in a substep.
func (s *Solver) imbalanceAt(i int32, axis int) float32 {
	g := &s.grid
	c := &g.cells[i]
	j, o := c.next[axis][1], &g.openings[c.opening]
	gain, contrast := s.gainAt(i), float32(1)
	if c.liquid == g.cells[j].liquid {
		a, b := s.densityBetween(i, i), s.densityBetween(j, j)
		contrast = abs(a-b) / max(a, b)
		const mostlyDown = 0.5
		if (a-b)*gain[axis] > mostlyDown*abs(a-b)*gain.length() {
			return 0 // The denser lies on top, which no error of level would explain.
		}
	}
	// A lone ball has its lift fitted to the surface, and must be free to part it.
	if contrast < sameDensity || s.isDeck(o) || o.coverers == 1 && o.covered[axis][1] > 0 {
		return 0
	}
	// Liquid that bears no weight, as in free fall, has no level to get wrong.
	const leastHead = 0.02
	if max(c.pressure, g.cells[j].pressure) <= leastHead*s.pressureScale(i) {
		return 0
	}
	if wall := o.mainWall(); o.cut != nil && o.cut.HasWalls && !wall.Owner.IsBody() {
		// The friction holds a face to the vessel, so a belt cannot give it.
		if wall.Owner != nil && wall.Owner.Belt != (Vec{}) {
			return 0
		}
		return levelError * contrast * gain.length()
	}
	// What floats may drift with a stream, so only its level is held.
	return levelError * contrast * gain[axis] * gain[axis] / (gain.length() + leastVolume)
}

func (g *grid) scaleOpen(p pin, factor float32) {
	c := &g.cells[p.cell]
	open := &g.openings[c.opening].open[p.axis][1]
	*open *= factor
	g.openings[g.cells[c.next[p.axis][1]].opening].open[p.axis][0] = *open
}

// unpinShores opens the pinned faces again, once the pressure is found.
func (s *Solver) unpinShores() {
	for _, p := range s.pins {
		s.grid.scaleOpen(p, 1/p.mobility)
	}
}

// slowShores leaves each pinned face its share of the motion that the pressure has given it.
func (s *Solver) slowShores() {
	for _, p := range s.pins {
		f, twin := &s.faces[p.axis][p.cell][1], s.twin(p.cell, p.axis, 1)
		slip := f.velocity - s.frameVelocity(p.cell, p.axis)
		f.change = float32(p.mobility*(slip+f.change)) - slip
		f.shift *= p.mobility
		twin.change = f.change
		twin.shift = f.shift
	}
}
