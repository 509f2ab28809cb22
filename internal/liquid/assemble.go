package liquid

import (
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/liquid/multigrid"
)

// porosity is the share of a body that conducts pressure, so that every cell near its surface has one.
const porosity = 1e-5

// assemble writes a band's equations. One more piece, which is the longest and so comes first, links the levels meanwhile.
func (s *Solver) assemble(_ *worker, piece int) {
	if piece == 0 {
		s.linkStrips()
		return
	}
	b := s.bands[piece-1]
	b.couplings = resize(b.couplings, 0)
	b.ceilings = resize(b.ceilings, 0)
	for k := range b.tiles {
		t := &b.tiles[k]
		s.findPlain(t)
		first := t.firstStrip * kernel.Lanes
		for start := range spotsIn(usedStrips(t.rows)) {
			s.assembleStrip(b, t, start, first)
			first += kernel.Lanes
		}
		for i := t.firstVirtual(); i < t.end; i++ {
			s.assembleVirtual(b, t, i)
		}
	}
}

func (s *Solver) linkStrips() {
	g, system := &s.grid, &s.projection.system
	for i := range g.tiles {
		t := &g.tiles[i]
		for start := range spotsIn(usedStrips(t.rows)) {
			system.AddStrip(g.coordOf(t, start), uint8(t.rows>>start))
		}
	}
	system.Link()
}

func (s *Solver) findPlain(t *tile) {
	t.plain = 0
	if t.liquid != 0 && !s.mixed {
		all, _ := s.grid.besideLiquid(t)
		t.plain = t.liquid & all &^ t.obstructed &^ s.grid.seamsOf(t)
	}
}

// assembleStrip writes the eight rows from the first, for a tile's spots from start.
func (s *Solver) assembleStrip(b *band, t *tile, start int, first int32) {
	p, aspect := &s.projection, &s.grid.Aspect
	top := p.system.Top()
	top.Strips[first/kernel.Lanes] = p.plain
	*multigrid.LanesAt(top.Step, first) = p.plainStep
	*multigrid.LanesAt(top.Leak, first) = kernel.Lane{}
	wanted, guess := multigrid.LanesAt(p.pressure.Wanted, first), multigrid.LanesAt(p.pressure.X, first)
	crowded := multigrid.LanesAt(p.crowding.Wanted, first)
	exists, liquid, plain := uint8(t.cells>>start), uint8(t.liquid>>start), uint8(t.plain>>start)
	i := t.number(start)
	for lane := range kernel.Lanes {
		row := first + int32(lane)
		switch {
		case plain>>lane&1 != 0:
			c, x, y := &s.grid.cells[i], &s.faces[0][i], &s.faces[1][i]
			inflow := float32(aspect[0]*(x[0].velocity-x[1].velocity)) + float32(aspect[1]*(y[0].velocity-y[1].velocity))
			if s.dims == 3 {
				inflow += float32(aspect[2] * (s.faces[2][i][0].velocity - s.faces[2][i][1].velocity))
			}
			c.row = row
			guess[lane] = c.pressure
			wanted[lane] = inflow
			crowded[lane] = clamp(evening*(c.fill-1), -1, mostEvening)
		case liquid>>lane&1 != 0:
			s.assembleRow(b, t, start+lane, i, row)
		default:
			guess[lane], wanted[lane], crowded[lane] = 0, 0, 0
			top.SetRow(row, &[6]float32{}, 0)
		}
		i += int32(exists >> lane & 1)
	}
}

func (s *Solver) assembleVirtual(b *band, t *tile, i int32) {
	g := &s.grid
	c := &g.cells[i]
	if !c.liquid {
		return
	}
	_, spot := g.place(g.openings[c.opening].at)
	if c.is(loose) {
		// Loose rows share strips across bands, but each writes only its own lane.
		s.assembleRow(b, t, spot, i, s.projection.firstLoose+c.row)
	} else {
		s.assembleRow(b, t, spot, i, t.rowAt(spot))
	}
}

// assembleRow writes the row of any cell of liquid.
func (s *Solver) assembleRow(b *band, t *tile, spot int, i, row int32) {
	g, p := &s.grid, &s.projection
	c := &g.cells[i]
	o := &g.openings[c.opening]
	var weights [6]float32
	var inflow, leak float32
	for axis, aspect := range g.Aspect[:s.dims] {
		for side, j := range c.next[axis] {
			if c.isClosed(axis, side) {
				continue
			}
			f, next := &s.faces[axis][i][side], &g.cells[j]
			inflow -= float32(outward(side) * aspect * o.open[axis][side] * (f.velocity + f.change - s.frameVelocity(i, axis)))
			weight := s.conductance(o, i, j, axis, side)
			switch {
			case !next.liquid:
				depth, outside := s.surfaceAcross(i, j, axis, side)
				leak += weight / depth
				inflow += float32(weight / depth * outside)
			case (c.flags|next.flags)&loose != 0 || o.oneWay&faceBit(axis, side) != 0 || g.seam(t, axis, side)>>spot&1 != 0:
				b.couplings = append(b.couplings, multigrid.Coupling{From: row, To: j, Weight: weight})
			default:
				weights[2*axis+side] = weight
			}
		}
	}
	if o.hasOwner() {
		inflow += s.wallInflow(o)
	}
	const above = 3
	if leak == 0 && weights[above] == 0 {
		b.ceilings = append(b.ceilings, row)
	}
	c.row = row
	p.system.Top().SetRow(row, &weights, leak)
	p.pressure.X[row] = c.pressure
	p.pressure.Wanted[row] = inflow
	p.crowding.Wanted[row] = s.crowding(i)
}

// conductance returns the flow through a face from cell i, which has an opening, to cell j, for each unit by which their pressures differ.
func (s *Solver) conductance(o *opening, i, j int32, axis, side int) float32 {
	aspect := s.grid.Aspect[axis]
	return (o.open[axis][side] + float32(porosity*o.covered[axis][side])) * aspect * aspect / s.densityBetween(i, j)
}

// surfaceAcross describes the surface between a cell of liquid and one of air: how far it is, as a share of the way, and the pressure there.
func (s *Solver) surfaceAcross(liquid, air int32, axis, side int) (depth, pressure float32) {
	cells := s.grid.cells
	if cells[air].is(separated) {
		return 1, -s.gainAt(liquid).dot(s.grid.openings[cells[air].opening].foot) * s.densityBetween(liquid, liquid)
	}
	if pressure, ok := s.pressureAbove(liquid, air, axis, side); ok {
		return 1, pressure
	}
	depth = s.depthAcross(&cells[liquid], &cells[air], axis, side)
	// The lead may not halve the depth, or a falling surface would lose its weight.
	depth += clamp(s.surfaceLead(liquid, axis, side), -depth/2, 0.5)
	if s.tense {
		pressure = float32(s.tensionAt(liquid) * s.curvatures.between(liquid, air, depth))
	}
	return depth, pressure
}

// assembleBranches adds each branch to the row of the cell that has no place for it.
func (s *Solver) assembleBranches() {
	g, p := &s.grid, &s.projection
	top := p.system.Top()
	for _, b := range g.branches {
		c := &g.cells[b.cell]
		o, j := &g.openings[c.opening], c.next[b.axis][b.side]
		row := g.cells[j].row
		if row == 0 {
			continue
		}
		f := &s.faces[b.axis][b.cell][b.side]
		p.pressure.Wanted[row] += float32(outward(b.side) * g.Aspect[b.axis] * o.open[b.axis][b.side] * (f.velocity + f.change - s.frameVelocity(j, b.axis)))
		weight := s.conductance(o, b.cell, j, b.axis, b.side)
		if c.liquid {
			top.Couple(row, c.row, weight)
			continue
		}
		depth, outside := s.surfaceAcross(j, b.cell, b.axis, 1-b.side)
		top.AddLeak(row, weight/depth)
		p.pressure.Wanted[row] += float32(weight / depth * outside)
	}
}
