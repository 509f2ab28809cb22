package liquid

// A cell of liquid in a wall or a body may have no drop near enough to give its faces a velocity,
// or itself a density. It borrows those from its neighbours.

// borrowed scales what is borrowed, so that it carries no weight beside what a drop gives.
const borrowed = 1e-3

// wetDryCells gives values to all that lack them, by a few sweeps that each reach one cell further.
func (s *Solver) wetDryCells() {
	g, l := &s.grid, &s.levelSet
	l.dry = resize(l.dry, 0)
	for k := 1; k < len(g.openings); k++ {
		if i := g.openings[k].cell; g.cells[i].liquid && s.isDry(i) {
			l.dry = append(l.dry, i)
		}
	}
	for range smoothings {
		left := l.dry[:0]
		for _, i := range l.dry {
			s.borrowContent(i)
			for axis := range s.dims {
				s.borrowVelocity(i, axis)
			}
			if s.isDry(i) {
				left = append(left, i)
			}
		}
		l.dry = left
	}
}

func (s *Solver) isDry(i int32) bool {
	c := &s.grid.cells[i]
	for axis := range s.dims {
		for side := range 2 {
			if s.faces[axis][i][side].mass == 0 && !c.isClosed(axis, side) {
				return true
			}
		}
	}
	return s.deposits[i].Volume <= leastVolume
}

func (s *Solver) borrowContent(i int32) {
	c, own := &s.grid.cells[i], &s.deposits[i]
	if own.Volume > leastVolume {
		return
	}
	var pressure float32
	for _, pair := range c.next[:s.dims] {
		for _, j := range pair {
			next := &s.deposits[j]
			volume := float32(borrowed * next.Volume)
			own.Volume += volume
			own.Mass += float32(borrowed * next.Mass)
			own.Viscosity += float32(borrowed * next.Viscosity)
			pressure += float32(volume * s.grid.cells[j].pressure)
			if len(s.traits) > 0 {
				s.traits[i].volume += volume
				s.traits[i].gain = s.traits[i].gain.plus(s.gainAt(j).times(volume))
			}
		}
	}
	c.pressure = pressure / (own.Volume + leastVolume)
}

// borrowVelocity gives a cell's dry faces along an axis the mean velocity of the parallel ones round it.
func (s *Solver) borrowVelocity(i int32, axis int) {
	c, faces := &s.grid.cells[i], s.faces[axis]
	for side := range 2 {
		own := &faces[i][side]
		if own.mass > 0 || c.isClosed(axis, side) {
			continue
		}
		var mass, momentum float32
		add := func(f *face) {
			mass += f.mass
			momentum += float32(f.mass * f.velocity)
		}
		add(&faces[i][1-side])
		for _, pair := range c.next[:s.dims] {
			add(&faces[pair[0]][side])
			add(&faces[pair[1]][side])
		}
		if !(borrowed*mass > leastVolume) {
			continue
		}
		*own = face{mass: borrowed * mass, velocity: momentum / mass}
		if twin := s.twin(i, axis, side); twin != nil {
			*twin = *own
		}
	}
}
