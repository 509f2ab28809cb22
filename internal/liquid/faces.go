package liquid

import "math"

// finishAxis completes the changes of the faces along one axis.
func (s *Solver) finishAxis(axis int) {
	s.extend(axis)
	if s.viscous {
		s.thicken(axis)
	}
}

// following is the share of its own motion that a face just outside the liquid gives up in
// a substep, for its neighbours'. Without it the outermost drops would drift off; with all, nothing would splash.
const following = 0.25

// extend gives the wet faces just outside the liquid the mean change of their
// solved neighbours, since drops at the surface share with both.
func (s *Solver) extend(axis int) {
	cells, flows := s.grid.cells, s.flows[axis]
	for i := 1; i < len(cells); i++ {
		c := &cells[i]
		if c.unknown != 0 && !c.inside {
			continue
		}
		for side := range 2 {
			f := &flows[i][side]
			if f.state != wet {
				continue
			}
			var change, shift, count float32
			add := func(other *flow) {
				if other.state == solved {
					change, shift, count = change+(other.change+float32(following*(other.velocity-f.velocity))), shift+other.shift, count+1
				}
			}
			for across := range s.dims {
				if across == axis {
					add(&flows[i][1-side])
					add(&flows[c.next[axis][side]][side])
				} else {
					add(&flows[c.next[across][0]][side])
					add(&flows[c.next[across][1]][side])
				}
			}
			if count > 0 {
				f.change, f.shift, f.state = change/count, shift/count, extended
				if j := c.next[axis][side]; j != 0 {
					flows[j][1-side] = *f
				}
			}
		}
	}
}

// mostViscosity, in cells² a substep, is as thick as the sweeps of thicken can make a liquid.
const mostViscosity = 200

// thicken diffuses the velocities along one axis, implicitly: u - ν ∇²u = u₀, by
// Gauss-Seidel sweeps in turning directions. Liquid sticks to walls, and slips on air.
func (s *Solver) thicken(axis int) {
	cells, flows := s.grid.cells, s.flows[axis]
	start := s.scratchFor(axis, 2*len(cells))
	var thickest float32
	for i := range cells {
		for side := range 2 {
			start[2*i+side] = flows[i][side].velocity + flows[i][side].change
		}
		thickest = max(thickest, s.contents[i].viscosity)
	}
	// Each sweep spreads momentum about a cell further, and the solution reaches sqrt(ν) cells.
	for sweep := range 2 * (1 + int(2*math.Sqrt(float64(thickest)))) {
		for k := 1; k < len(cells); k++ {
			i := k
			if sweep%2 == 1 {
				i = len(cells) - k
			}
			if cells[i].next[axis][0] == 0 {
				s.relax(axis, i, 0, start[2*i])
			}
			s.relax(axis, i, 1, start[2*i+1])
		}
	}
}

// relax solves one face's equation of thicken, given its neighbours.
func (s *Solver) relax(axis, i, side int, start float32) {
	c, flows := &s.grid.cells[i], s.flows[axis]
	f, j := &flows[i][side], c.next[axis][side]
	if f.state == dry || c.closed(axis, side) && f.state == solved {
		return
	}
	own, other := &s.contents[i], &s.contents[j]
	viscosity := (float32(own.viscosity*own.volume) + float32(other.viscosity*other.volume)) / (own.volume + other.volume + leastVolume)
	mass := s.sums[axis][i][side].mass
	var pull, weight float32
	add := func(cell int32, side int) {
		// A lighter neighbour pulls less, so that momentum is kept and a stray drop holds nothing back.
		if n := &flows[cell][side]; n.state != dry {
			share := min(s.sums[axis][cell][side].mass/(mass+leastVolume), 1)
			pull, weight = pull+float32(share*(n.velocity+n.change)), weight+share
		}
	}
	for across := range s.dims {
		if across == axis {
			add(int32(i), 1-side)
			add(j, side)
			continue
		}
		for end, next := range c.next[across] {
			if add(next, side); c.closed(across, end) { // the wall is half a cell away
				pull, weight = pull+float32(c.outline.faces[across][end].velocity[axis]*float32(2/s.speed)), weight+2
			}
		}
	}
	f.change = (start+float32(viscosity*pull))/(1+float32(viscosity*weight)) - f.velocity
	if j != 0 {
		flows[j][1-side].change = f.change
	}
}
