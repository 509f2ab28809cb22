package liquid

import (
	"math"

	"github.com/mote-engine/mote/internal/kernel"
)

const (
	// leastDepth, in cells, bounds how near the surface can be to a centre under it.
	leastDepth = 0.05
	// evening is the share of a cell's crowding that one substep undoes, up to mostEvening of the cell.
	evening, mostEvening = 0.5, 0.25
)

// project solves for the pressure and for crowding, and changes the faces of the liquid by them.
func (s *Solver) project() {
	s.system.reset(s.grid.tiles, s.dims)
	s.closeBallFaces()
	s.run((*Solver).assemble, len(s.bands)+1)
	for _, b := range s.bands {
		for _, across := range b.seams {
			across.to = s.grid.cells[across.to].row
			s.system.levels[0].seams = append(s.system.levels[0].seams, across)
		}
	}
	s.addBallFlows()
	s.pinSealed()
	s.system.coarsen()
	s.run((*Solver).solve, len(s.system.solutions))
	s.run((*Solver).apply, len(s.bands))
}

// assemble writes a band's equations: for each cell of liquid, the flow out through its faces is nil.
// One more piece, which is the longest and so comes first, links the levels meanwhile.
func (s *Solver) assemble(_ *worker, piece int) {
	g, sys := &s.grid, &s.system
	if piece == 0 {
		sys.link(&g.tiling)
		return
	}
	b, top := s.bands[piece-1], &sys.levels[0]
	b.seams, b.ceilings = resize(b.seams, 0), resize(b.ceilings, 0)
	pressure, crowding := &sys.solutions[0], &sys.solutions[1]
	perPressure := float32(1 / s.pressure)
	var plain kernel.Strip // the rows of plain cells
	for lane := range kernel.Lanes {
		for face := range 2 * s.dims {
			plain.Weight[face][lane] = g.aspect[face/2] * g.aspect[face/2]
		}
	}
	var plainStep, noLeak kernel.Lane
	finishStrip(&plain, &noLeak, &plainStep, s.dims)

	for k := range b.tiles {
		t := &b.tiles[k]
		first, seams := t.firstStrip*kernel.Lanes, g.seamsOf(t)
		for start := 0; start < kernel.TileSpots; start += kernel.Lanes {
			lanes := uint8(t.liquid >> start)
			if lanes == 0 {
				continue
			}
			strip, leak, step := &top.Strips[first/kernel.Lanes], lanesAt(top.leak, first), lanesAt(top.Step, first)
			wanted, guess, crowded := lanesAt(pressure.wanted, first), lanesAt(pressure.x, first), lanesAt(crowding.wanted, first)
			*wanted, *guess, *crowded, *leak, *step = kernel.Lane{}, kernel.Lane{}, kernel.Lane{}, kernel.Lane{}, plainStep
			*strip = plain
			allPlain := lanes == math.MaxUint8
			for lane := range kernel.Lanes {
				if lanes>>lane&1 == 0 {
					for face := range 2 * s.dims {
						strip.Weight[face][lane] = 0
					}
					continue
				}
				i := t.number(start + lane)
				c := &g.cells[i]
				c.row, guess[lane] = first+int32(lane), s.lastPressure(i, perPressure)
				if seams>>((start+lane)&63)&1 == 0 && s.isPlain(c) {
					c.plain, wanted[lane], crowded[lane] = true, s.inflow(i), min(evening*(c.fill-1), mostEvening)
				} else {
					allPlain, crowded[lane] = false, s.crowding(c)
					wanted[lane], leak[lane] = s.assembleRow(b, i, strip, t, start+lane)
				}
			}
			if !allPlain {
				finishStrip(strip, leak, step, s.dims)
			}
			first += kernel.Lanes
		}
	}
}

func (s *Solver) isPlain(c *cell) bool {
	cells := s.grid.cells
	return cells[c.next[0][0]].liquid && cells[c.next[0][1]].liquid && cells[c.next[1][0]].liquid && cells[c.next[1][1]].liquid &&
		(s.dims == 2 || cells[c.next[2][0]].liquid && cells[c.next[2][1]].liquid) && !c.covered && c.ball == 0 && !s.mixed
}

// inflow returns the flow into a plain cell.
func (s *Solver) inflow(i int32) (sum float32) {
	faces := &s.faces[i]
	for axis, aspect := range s.grid.aspect[:s.dims] {
		sum += float32(aspect * (faces[axis][0].velocity - faces[axis][1].velocity))
	}
	return sum
}

// assembleRow sets the weights of any cell of liquid. It returns the flow into it, and its weight toward the air.
//
// A face that balls cover by c passes (1 - c) of the liquid's velocity, which the
// pressure changes by -∇p / density. At the surface, ∇p is taken over the depth to it.
func (s *Solver) assembleRow(b *band, i int32, strip *kernel.Strip, t *tile, spot int) (inflow, leak float32) {
	g := &s.grid
	c, ceiling := &g.cells[i], true
	for axis, aspect := range g.aspect[:s.dims] {
		for side, j := range c.next[axis] {
			inward, entry := float32(1-2*side), &strip.Weight[2*axis+side][spot%kernel.Lanes]
			*entry = 0
			if c.isClosed(axis, side) && !s.parts(i, axis, side) {
				inflow += float32(inward * aspect * s.wallFlow(i, axis, side))
				continue
			}
			passes := float32((1 - s.coverOf(i, axis, side)) * aspect)
			weight := float32(passes * aspect / s.densityBetween(i, j))
			inflow += float32(inward * passes * s.faces[i][axis][side].velocity)
			switch {
			case passes == 0:
			case !g.cells[j].liquid:
				depth, outside := s.beyond(i, axis, side)
				leak, inflow = leak+weight/depth, inflow+float32(weight/depth*outside)
			case g.seam(t, axis, side)>>spot&1 != 0:
				b.seams = append(b.seams, seam{c.row, j, weight})
			default:
				*entry, ceiling = weight, ceiling && (axis != 1 || side != 1)
			}
		}
	}
	if ceiling && leak == 0 {
		b.ceilings = append(b.ceilings, i)
	}
	return inflow, leak
}

// beyond describes what lies across a face of liquid cell i, if that is air: how far
// off the surface is, in cells, and the pressure there.
func (s *Solver) beyond(i int32, axis, side int) (depth, pressure float32) {
	c := &s.grid.cells[i]
	j := c.next[axis][side]
	if c.inside || c.isClosed(axis, side) {
		return 1, 0
	}
	depth = (c.fill - surface) / (c.fill - s.grid.cells[j].fill)
	if s.tense {
		curvature := s.surface.curvature
		pressure = s.tensionAt(i) * (curvature[i] + float32(depth*(curvature[j]-curvature[i])))
	}
	return max(depth, leastDepth), pressure
}

// crowding returns the share of a cell's liquid that should move out of it.
//
// A cell under a flat surface at depth d is rightly short of full by (1 - d)²/2, and
// the air cell above it then holds d²/2. At a slant or an edge, the cell is short by
// between the most of that along any axis, and the sum over all.
func (s *Solver) crowding(c *cell) float32 {
	if c.inside {
		return 0
	}
	var most, sum float32
	for axis := range s.dims {
		var short float32
		for side, j := range c.next[axis] {
			switch next := &s.grid.cells[j]; {
			case c.isClosed(axis, side):
			case next.inside:
				sum++ // nothing says how full it should be
			case !next.liquid:
				above := 1 - float32(math.Sqrt(float64(2*next.fill)))
				short += float32(above * above * 0.5)
			}
		}
		most, sum = max(most, short), sum+short
	}
	if c.cover > 0 {
		most = 0 // the room beside a ball is too rough to expand by
	}
	return min(float32(evening*(max(c.fill-(1-most), 0)+min(c.fill-(1-sum), 0))), mostEvening)
}

// apply changes the faces in a band that have liquid on either side.
func (s *Solver) apply(_ *worker, piece int) {
	b, cells := s.bands[piece], s.grid.cells
	pressure, crowding := s.system.solutions[0].x, s.system.solutions[1].x
	from, to := cellsOf(b.tiles)
	for i := from; i < to; i++ {
		c, faces := &cells[i], &s.faces[i]
		if !c.plain {
			if c.liquid || s.bordersLiquid(c) {
				s.applyTo(b, i)
			}
			continue
		}
		p, q := pressure[c.row], crowding[c.row]
		for axis, aspect := range s.grid.aspect[:s.dims] {
			lower, upper := cells[c.next[axis][0]].row, cells[c.next[axis][1]].row
			faces[axis][0].change, faces[axis][0].shift = aspect*(pressure[lower]-p), aspect*(crowding[lower]-q)
			faces[axis][1].change, faces[axis][1].shift = aspect*(p-pressure[upper]), aspect*(q-crowding[upper])
		}
		c.solved = math.MaxUint8
	}
}

func (s *Solver) bordersLiquid(c *cell) bool {
	for axis := range s.dims {
		if s.grid.cells[c.next[axis][0]].liquid || s.grid.cells[c.next[axis][1]].liquid {
			return true
		}
	}
	return false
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
			f := &s.faces[i][axis][side]
			f.change, f.shift = push*(pressure[row]-outside), push*(crowding[row]-crowding[next])
			c.solved |= faceBit(axis, side)
		}
	}
	if c.liquid && c.closed&^c.parting != 0 {
		s.slipWalls(b, i)
	}
}
