package liquid

import (
	"math"
	"math/bits"

	"github.com/mote-engine/mote/internal/kernel"
)

const (
	// leastDepth, in cells, bounds how near the surface can be to a centre under it.
	leastDepth = 0.05
	// evening is the share of a cell's crowding that one substep undoes, up to mostEvening of the cell.
	evening, mostEvening = 0.5, 0.25
)

// project solves for the pressure and for crowding.
func (s *Solver) project() {
	s.system.reset(&s.grid.tiling)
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
	s.coarsen()
	s.run((*Solver).solve, len(s.system.solutions))
}

// assemble writes a band's equations: for each cell of liquid, the flow out through its faces is nil.
// One more piece, which is the longest and so comes first, links the levels meanwhile.
func (s *Solver) assemble(_ *worker, piece int) {
	g, sys := &s.grid, &s.system
	if piece == 0 {
		sys.link(&g.tiling)
		return
	}
	b := s.bands[piece-1]
	b.seams, b.ceilings = resize(b.seams, 0), resize(b.ceilings, 0)
	for k := range b.tiles {
		t := &b.tiles[k]
		s.findPlain(t)
		for first, start := t.firstStrip*kernel.Lanes, 0; start < kernel.TileSpots; start += kernel.Lanes {
			if uint8(t.liquid>>start) != 0 {
				s.assembleStrip(b, t, start, first)
				first += kernel.Lanes
			}
		}
	}
}

func (s *Solver) findPlain(t *tile) {
	if t.liquid == 0 || s.mixed {
		return
	}
	all, _ := s.grid.besideLiquid(t)
	t.plain = t.liquid & all &^ t.walled &^ s.grid.seamsOf(t)
	for spots := t.plain; spots != 0 && len(s.floats.balls) > 0; spots &= spots - 1 {
		if c := &s.grid.cells[t.number(bits.TrailingZeros64(spots))]; c.covered || c.ball != 0 {
			t.plain &^= spots & -spots
		}
	}
}

// assembleStrip writes the eight rows from the first, for a tile's spots from start.
func (s *Solver) assembleStrip(b *band, t *tile, start int, first int32) {
	sys, top, aspect := &s.system, &s.system.levels[0], &s.grid.aspect
	strip, leak, step := &top.Strips[first/kernel.Lanes], lanesAt(top.leak, first), lanesAt(top.Step, first)
	wanted, guess, crowded := lanesAt(sys.solutions[0].wanted, first), lanesAt(sys.solutions[0].x, first), lanesAt(sys.solutions[1].wanted, first)
	*strip, *step, *leak = sys.plain, sys.plainStep, kernel.Lane{}
	exists, liquid, plain, i := uint8(t.cells>>start), uint8(t.liquid>>start), uint8(t.plain>>start), t.number(start)
	for lane := range kernel.Lanes {
		switch {
		case plain>>lane&1 != 0:
			c, x, y := &s.grid.cells[i], &s.faces[0][i], &s.faces[1][i]
			inflow := float32(aspect[0]*(x[0].velocity-x[1].velocity)) + float32(aspect[1]*(y[0].velocity-y[1].velocity))
			if s.dims == 3 {
				inflow += float32(aspect[2] * (s.faces[2][i][0].velocity - s.faces[2][i][1].velocity))
			}
			c.row, guess[lane], wanted[lane], crowded[lane] = first+int32(lane), c.pressure, inflow, evening*(c.fill-1)
			if crowded[lane] > mostEvening {
				crowded[lane] = mostEvening
			}
		case liquid>>lane&1 != 0:
			c := &s.grid.cells[i]
			c.row, guess[lane], crowded[lane] = first+int32(lane), c.pressure, s.crowding(c)
			wanted[lane], leak[lane] = s.assembleRow(b, i, strip, t, start+lane)
		default:
			guess[lane], wanted[lane], crowded[lane] = 0, 0, 0
			for face := range strip.Weight {
				strip.Weight[face][lane] = 0
			}
		}
		i += int32(exists >> lane & 1)
	}
	if plain != math.MaxUint8 {
		finishStrip(strip, leak, step, s.dims)
	}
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
			inflow += float32(inward * passes * s.faces[axis][i][side].velocity)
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
