package liquid

import "math"

// finishFaces changes the faces by the pressure, viscosity and balls, and publishes them to the drops.
func (s *Solver) finishFaces() {
	s.beginFlows()
	s.run((*Solver).apply, len(s.bands))
	if s.onlyPressure() {
		s.run((*Solver).extendAndPublish, len(s.bands))
		return
	}
	s.run((*Solver).extend, len(s.bands))
	if s.viscous {
		s.run((*Solver).thicken, s.dims)
	}
	s.moveBalls()
	s.run((*Solver).publish, len(s.bands))
}

// onlyPressure reports whether nothing else changes the faces. A plain cell is then published as soon as it is applied.
func (s *Solver) onlyPressure() bool { return !s.viscous && len(s.floats.balls) == 0 }

func (s *Solver) extendAndPublish(w *worker, piece int) {
	s.extend(w, piece)
	s.publish(w, piece)
}

// apply changes the faces in a band that have liquid on either side.
func (s *Solver) apply(_ *worker, piece int) {
	b := s.bands[piece]
	for k := range b.tiles {
		t := &b.tiles[k]
		prefetchAhead(s, t, s.grid.cells)
		s.applyPlain(t)
		_, some := s.grid.besideLiquid(t)
		for i := range t.each((t.liquid | some) &^ t.plain) {
			s.applyTo(b, i)
		}
	}
}

func (s *Solver) applyPlain(t *tile) {
	cells, pressure, crowding := s.grid.cells, s.system.solutions[0].x, s.system.solutions[1].x
	units, direct := s.flowUnits, s.onlyPressure()
	for i := range t.each(t.plain) {
		c, flow := &cells[i], &s.flows[i]
		p, q := pressure[c.row], crowding[c.row]
		for axis, aspect := range s.grid.aspect[:s.dims] {
			faces, below, above := &s.faces[axis][i], cells[c.next[axis][0]].row, cells[c.next[axis][1]].row
			lower := face{faces[0].mass, faces[0].velocity, float32(aspect * (pressure[below] - p)), float32(aspect * (crowding[below] - q))}
			upper := face{faces[1].mass, faces[1].velocity, float32(aspect * (p - pressure[above])), float32(aspect * (q - crowding[above]))}
			if direct {
				flow.Faces[axis][0], flow.Faces[axis][1] = units.flow(lower), units.flow(upper)
			} else {
				faces[0], faces[1], c.solved = lower, upper, math.MaxUint8
			}
		}
		if direct {
			s.publishContent(i, c, flow, p)
		}
	}
}

// applyTo changes the faces of any cell.
func (s *Solver) applyTo(b *band, i int32) {
	cells, pressure, crowding := s.grid.cells, s.system.solutions[0].x, s.system.solutions[1].x
	c := &cells[i]
	for axis, aspect := range s.grid.aspect[:s.dims] {
		for side, j := range c.next[axis] {
			// The face is worked out from a side that has liquid.
			own, other, outward := i, j, side
			if !c.liquid {
				own, other, outward = j, i, 1-side
			}
			if !cells[own].liquid || (c.closed&^c.parting)&faceBit(axis, side) != 0 || s.coverOf(i, axis, side) >= 1 {
				continue
			}
			row, next := cells[own].row, cells[other].row
			push, outside := float32(2*outward-1)*aspect/s.densityBetween(i, j), pressure[next]
			if next == 0 {
				var depth float32
				depth, outside = s.beyond(own, axis, outward)
				push /= depth
			}
			f := &s.faces[axis][i][side]
			f.change, f.shift = push*(pressure[row]-outside), push*(crowding[row]-crowding[next])
			c.solved |= faceBit(axis, side)
		}
	}
	if c.liquid && c.closed&^c.parting != 0 {
		s.slipWalls(b, i)
	}
}

// following is the share of its own motion that a face just outside the liquid gives up in
// a substep, for its neighbours'. Without it the outermost drops would drift off; with all, nothing would splash.
const following = 0.25

// extend gives the wet faces just outside the liquid the mean change of their
// solved neighbours, since drops at the surface share with both.
func (s *Solver) extend(_ *worker, piece int) {
	tiles, cells := s.bands[piece].tiles, s.grid.cells
	for k := range tiles {
		for i := range tiles[k].each(^tiles[k].plain) {
			c := &cells[i]
			if c.liquid && !c.inside {
				continue
			}
			around := c.solved
			for _, pair := range c.next[:s.dims] {
				around |= cells[pair[0]].solved | cells[pair[1]].solved
			}
			for face := 0; face < 2*s.dims && around != 0; face++ {
				if f := &s.faces[face/2][i][face%2]; f.mass > 0 && c.solved>>face&1 == 0 {
					s.extendTo(f, i, face/2, face%2)
				}
			}
		}
	}
}

func (s *Solver) extendTo(f *face, i int32, axis, side int) {
	var change, shift, count float32
	add := func(j int32, side int) {
		if s.grid.cells[j].solved&faceBit(axis, side) != 0 {
			other := &s.faces[axis][j][side]
			change, shift, count = change+(other.change+float32(following*(other.velocity-f.velocity))), shift+other.shift, count+1
		}
	}
	for across, pair := range s.grid.cells[i].next[:s.dims] {
		if across == axis {
			add(i, 1-side)
			add(pair[side], side)
		} else {
			add(pair[0], side)
			add(pair[1], side)
		}
	}
	if count > 0 {
		f.change, f.shift = change/count, shift/count
	}
}
