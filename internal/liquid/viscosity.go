package liquid

import "math"

// mostViscosity, in cells² a substep, is as thick as the sweeps of thicken can make a liquid.
const mostViscosity = 200

// A diffusion is the equations of viscosity for the faces along one axis.
type diffusion struct {
	velocities []float32 // at twice each cell's number, plus the side; see slotOf
	equations  []equation
}

// An equation says that a face's velocity is a constant plus a weighted sum of its neighbours'.
type equation struct {
	slot     int32
	constant float32
	next     [6]int32
	weight   [6]float32
}

// slotOf returns where a face's velocity is kept. An open one belongs to the cell below it.
func (s *Solver) slotOf(i int32, axis, side int) int32 {
	if below := s.grid.cells[i].next[axis][0]; side == 0 && below != 0 {
		return 2*below + 1
	}
	return 2*i + int32(side)
}

// thicken diffuses the velocities along one axis, implicitly: u - ν ∇²u = u₀, by
// Gauss-Seidel sweeps in turning directions. Liquid sticks to walls, and slips on air.
func (s *Solver) thicken(_ *worker, axis int) {
	d, cells := &s.thickens[axis], s.grid.cells
	d.velocities, d.equations = resize(d.velocities, 2*len(cells)), resize(d.equations, 2*len(cells))
	count, thickest := 0, float32(0)
	for i := int32(1); i < int32(len(cells)); i++ {
		for side := range 2 {
			f, slot := &s.faces[axis][i][side], s.slotOf(i, axis, side)
			atWall := cells[i].solved&cells[i].closed&faceBit(axis, side) != 0
			if slot != 2*i+int32(side) {
				continue
			}
			if d.velocities[slot] = f.velocity + f.change; f.mass > 0 && !atWall {
				thickest = max(thickest, s.writeEquation(&d.equations[count], i, axis, side))
				count++
			}
		}
	}
	// Each sweep spreads momentum about a cell further, and the solution reaches sqrt(ν) cells.
	for range 1 + int(2*math.Sqrt(float64(thickest))) {
		for k := range count {
			d.equations[k].relax(d.velocities, s.dims)
		}
		for k := count - 1; k >= 0; k-- {
			d.equations[k].relax(d.velocities, s.dims)
		}
	}
	for k := range count {
		slot := d.equations[k].slot
		i, side := slot/2, slot%2
		f := &s.faces[axis][i][side]
		if f.change = d.velocities[slot] - f.velocity; cells[i].next[axis][side] != 0 {
			s.faces[axis][cells[i].next[axis][side]][1-side].change = f.change
		}
	}
}

func (e *equation) relax(v []float32, dims int) {
	sum := e.constant + (float32(e.weight[2]*v[e.next[2]]) + float32(e.weight[3]*v[e.next[3]]))
	if dims == 3 {
		sum += float32(e.weight[4]*v[e.next[4]]) + float32(e.weight[5]*v[e.next[5]])
	}
	v[e.slot] = sum + (float32(e.weight[0]*v[e.next[0]]) + float32(e.weight[1]*v[e.next[1]]))
}

// writeEquation writes a face's equation, and returns the viscosity there.
func (s *Solver) writeEquation(e *equation, i int32, axis, side int) (viscosity float32) {
	c, f := &s.grid.cells[i], &s.faces[axis][i][side]
	own, other := &s.deposits[i], &s.deposits[c.next[axis][side]]
	viscosity = (own.Viscosity + other.Viscosity) / (own.Volume + other.Volume + leastVolume)
	var pull, total float32
	perMass := 1 / f.mass
	for across, pair := range c.next[:s.dims] {
		for end, j := range pair {
			facing := side
			if across == axis && end != side {
				j, facing = i, end
			} else if across != axis && c.isClosed(across, end) { // the wall is half a cell away
				pull, total = pull+float32(c.outline.faces[across][end].velocity[axis]*float32(2/s.speed)), total+2
			}
			// A lighter neighbour pulls less, so that momentum is kept and a stray drop holds nothing back.
			share := min(float32(s.faces[axis][j][facing].mass*perMass), 1)
			e.next[2*across+end], e.weight[2*across+end], total = s.slotOf(j, axis, facing), share, total+share
		}
	}
	scale := 1 / (1 + float32(viscosity*total))
	e.slot, e.constant = 2*i+int32(side), (f.velocity+f.change+float32(viscosity*pull))*scale
	for k := range 2 * s.dims {
		e.weight[k] *= viscosity * scale
	}
	return viscosity
}
