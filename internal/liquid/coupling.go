package liquid

import (
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/liquid/multigrid"
	"github.com/mote-engine/mote/internal/particles"
)

// A coupledMatrix is the pressure's matrix with the bodies in it.
//
// A pressure p gives a body the impulse -Σ p × area, and the body's velocity v then
// pushes area · v into each cell. Both use the same areas, so the matrix stays symmetric, and momentum is kept.
type coupledMatrix struct {
	liquid multigrid.Matrix
	bodies []coupledBody
	terms  []term
}

// A coupledBody is a body that some rows push.
type coupledBody struct {
	*body
	// Its terms end here, and begin where the last body's end.
	end int
	// mobility is the inverse of its mass along each axis, with the liquid that is attached.
	mobility triple
}

// A term is a row's area on a body. Lever is its arm, crossed with it; a ball's is 0.
type term struct {
	row         int32
	area, lever triple
	// carried is the flow of a body that moves with the vessel, which does not count.
	carried float32
}

func (s *Solver) pressureMatrix() multigrid.Operator {
	if s.bodies.push() {
		return &s.projection.coupled
	}
	return s.projection.system.Top()
}

// findAreas works out the areas of all patches, from what the bodies cover and the liquid attached to them.
func (s *Solver) findAreas() {
	patches, aspect := s.bodies.patches, &s.grid.Aspect
	for k := range patches {
		patches[k].area = triple{}
	}
	for k := range patches {
		p := &patches[k]
		for axis := range s.dims {
			if p.next[axis] != noPatch {
				area := float32((p.upper[axis] + p.attached[axis]) * aspect[axis])
				p.area[axis] -= area
				patches[p.next[axis]].area[axis] += area
			}
			for side := 0; side < 2 && p.core != 0; side++ {
				if p.core&faceBit(axis, side) != 0 {
					p.area[axis] -= float32(outward(side) * aspect[axis])
				}
			}
		}
	}
}

// coupleBodies adds the flow that the bodies carry to the equations, and their answer to the pressure to the matrix.
func (s *Solver) coupleBodies() {
	p := &s.projection
	m := &p.coupled
	m.bodies = m.bodies[:0]
	m.terms = m.terms[:0]
	if !s.bodies.push() {
		return
	}
	m.liquid.CopyFrom(p.system.Top())
	for i := range s.bodies.all {
		b, first := &s.bodies.all[i], len(m.terms)
		m.terms = s.appendTerms(m.terms, b)
		if len(m.terms) == first {
			continue
		}
		coupled := coupledBody{body: b, end: len(m.terms)}
		for axis := range s.dims {
			coupled.mobility[axis] = float32(1 / (b.mass + float64(b.attached[axis])))
		}
		m.bodies = append(m.bodies, coupled)
		coupled.addFlow(p.pressure.Wanted, m.terms[first:], b.v.Floats(), b.spin)
		for _, t := range m.terms[first:] {
			p.pressure.Wanted[t.row] -= t.carried
		}
		s.conductThrough(&coupled)
	}
}

// appendTerms appends a body's areas on the cells that hold liquid.
func (s *Solver) appendTerms(terms []term, b *body) []term {
	add := func(cell int32, area, arm triple) {
		if row := s.grid.cells[cell].row; row != 0 && area != (triple{}) {
			t := particles.Grow(&terms)
			*t = term{row: row, area: area}
			if b.shaped {
				t.lever = arm.cross(area)
			}
			t.carried = s.carriedFlow(b, cell, t)
		}
	}
	for k := range b.patches {
		add(b.patches[k].cell, b.patches[k].area, b.patches[k].arm)
	}
	for _, f := range b.facets {
		add(f.cell, f.area, f.arm)
	}
	for _, c := range b.covers {
		if row := s.grid.cells[c.cell].row; row != 0 {
			t := term{row: row, area: c.area, lever: c.lever}
			t.carried = s.carriedFlow(b, c.cell, &t)
			terms = append(terms, t)
		}
	}
	return terms
}

// addFlow adds to each row the volume that the body pushes into it. A ball's spin pushes none.
func (b *coupledBody) addFlow(flow []float32, terms []term, velocity triple, spin Vec) {
	for i := range terms {
		flow[terms[i].row] += terms[i].area.dot(velocity)
	}
	for i := 0; i < len(terms) && b.shaped; i++ {
		flow[terms[i].row] += terms[i].lever.dot(spin.Floats())
	}
}

// load returns the impulse and the angular impulse of a pressure on the body and its attached liquid.
func (b *coupledBody) load(pressure []float32, terms []term) (impulse triple, angular Vec) {
	// A deep body's areas cancel, so only differences of pressure should be summed in float32.
	var net triple
	base := pressure[terms[0].row]
	for i := range terms {
		impulse = impulse.minus(terms[i].area.times(pressure[terms[i].row] - base))
		net = net.plus(terms[i].area)
	}
	for i := 0; i < len(terms) && b.shaped; i++ {
		angular = angular.AddScaled(terms[i].lever.vec(), -float64(pressure[terms[i].row]))
	}
	return impulse.minus(net.times(base)), angular
}

func (b *coupledBody) respond(impulse triple) triple {
	return triple{impulse[0] * b.mobility[0], impulse[1] * b.mobility[1], impulse[2] * b.mobility[2]}
}

// Residual implements [multigrid.Operator].
func (m *coupledMatrix) Residual(kernels kernel.Set, out, from, pressure []float32) {
	m.liquid.Residual(kernels, out, from, pressure)
	first := 0
	for i := range m.bodies {
		b := &m.bodies[i]
		terms := m.terms[first:b.end]
		first = b.end
		impulse, angular := b.load(pressure, terms)
		if b.shaped {
			angular = b.turning.Apply(angular)
		}
		b.addFlow(out, terms, b.respond(impulse), angular)
	}
}

// conductThrough adds to the system what a body would pass under an even gradient of pressure.
//
// Multigrid sees only the system, and would otherwise take a bed of grains for a wall. This changes how fast the
// pressure is found, and not its value. The solve for crowding does use it, which makes that gentler in a bed.
func (s *Solver) conductThrough(b *coupledBody) {
	// A large body cannot bend as liquid in its place would, so it must not seem to conduct much better than liquid.
	const smallRadius, mostGain = 0.5, 2
	g, top := &s.grid, s.projection.system.Top()
	for axis, aspect := range g.Aspect[:s.dims] {
		volume := float32(0)
		for k := range b.patches {
			volume += b.patches[k].attached[axis]
		}
		conductance := (b.volume + volume) * b.mobility[axis]
		if b.radius > smallRadius {
			conductance = min(conductance, mostGain)
		}
		conductance *= aspect * aspect
		for k := range b.patches {
			p := &b.patches[k]
			if p.upper[axis] == 0 || g.cells[p.cell].isClosed(axis, 1) {
				continue
			}
			weight := float32((p.upper[axis] + p.attached[axis]) * conductance)
			lower, upper := g.cells[p.cell].row, g.cells[s.bodies.patches[p.next[axis]].cell].row
			if lower != 0 && upper != 0 {
				top.Couple(lower, upper, weight)
				top.Couple(upper, lower, weight)
			} else if row := lower + upper; row != 0 {
				top.AddLeak(row, weight)
			}
		}
	}
}

// pushBodies gives the bodies the impulse of the pressure.
func (s *Solver) pushBodies(pressure []float32) {
	m, first := &s.projection.coupled, 0
	for i := range m.bodies {
		b := &m.bodies[i]
		impulse, angular := b.load(pressure, m.terms[first:b.end])
		first = b.end
		b.push(triple(b.respond(impulse)).vec().Scale(b.mass), angular)
	}
}
