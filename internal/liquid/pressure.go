package liquid

import (
	"math"

	"github.com/mote-engine/mote/internal/store"
)

// A flow is the state of one side of a face. The two sides of an open face are alike.
type flow struct {
	velocity float32 // as the drops gave it
	change   float32 // by pressure, viscosity and balls
	shift    float32 // the movement that evens out crowding
	density  float32
	cover    float32 // the share of it that balls take
	state    flowState
}

type flowState uint8

const (
	dry      flowState = iota
	wet                // drops have given it a velocity
	extended           // its change comes from solved neighbours
	solved
)

const (
	// surface is the fill at which the liquid ends.
	surface = 0.5
	// leastDepth, in cells, bounds how near the surface can be to a centre under it.
	leastDepth = 0.05
	// evening is the share of a cell's crowding that one substep undoes, up to mostEvening of the cell.
	evening, mostEvening = 0.5, 0.25
)

// classify tells liquid from air, and numbers the unknown pressures.
func (s *Solver) classify() {
	cells := s.grid.cells
	for i := 1; i < len(cells); i++ {
		c, room := &cells[i], float32(1)
		if c.outline != nil {
			room = c.outline.room
		}
		if room *= 1 - c.cover; room > 0.01 && !c.inside {
			c.fill = s.contents[i].volume / room
		}
	}
	s.system.cells = store.Resize(s.system.cells, len(cells))[:1]
	for i := 1; i < len(cells); i++ {
		if c := &cells[i]; c.fill > surface || c.inside && s.wetted(c) {
			c.unknown = int32(len(s.system.cells))
			s.system.cells = append(s.system.cells, int32(i))
		}
	}
	if s.tense {
		s.measureCurvature()
	}
}

// wetted reports whether a cell in a ball has liquid beside it.
func (s *Solver) wetted(c *cell) bool {
	for _, pair := range c.next[:s.dims] {
		if s.grid.cells[pair[0]].fill > surface || s.grid.cells[pair[1]].fill > surface {
			return true
		}
	}
	return false
}

// beyond describes what lies across a face of liquid cell i, if that is air: how far
// off the surface is, in cells, and the pressure there.
func (s *Solver) beyond(i int32, axis, side int) (depth, pressure float32) {
	c := &s.grid.cells[i]
	j := c.next[axis][side]
	if c.inside || c.closed(axis, side) {
		return 1, 0
	}
	depth = (c.fill - surface) / (c.fill - s.grid.cells[j].fill)
	if s.tense {
		curvature := s.scratch[0]
		pressure = s.contents[i].tension * (curvature[i] + float32(depth*(curvature[j]-curvature[i])))
	}
	return max(depth, leastDepth), pressure
}

// assemble writes the equations: for each cell of liquid, the flow out through its faces is nil.
//
// A face that balls cover by c passes (1 - c) of the liquid's velocity, which the
// pressure changes by -∇p / density. At the surface, ∇p is taken over the depth to it.
func (s *Solver) assemble() {
	sys, cells := &s.system, s.grid.cells
	top := sys.reset(s.dims)
	pressure, crowding := &sys.solutions[0], &sys.solutions[1]
	s.closeBallFaces()
	for row := 1; row < len(sys.cells); row++ {
		i := sys.cells[row]
		c := &cells[i]
		var diagonal, outflow float32
		open := false
		for axis := range s.dims {
			aspect := s.grid.aspect[axis]
			for side := range 2 {
				f, next := &s.flows[axis][i][side], cells[c.next[axis][side]].unknown
				top.Next[2*axis+side][row], top.Weight[2*axis+side][row] = next, 0
				if c.closed(axis, side) && !s.parts(i, axis, side) {
					outflow += float32(float32(2*side-1) * aspect * s.wallFlow(i, axis, side))
					continue
				}
				passes := float32((1 - f.cover) * aspect)
				weight := passes * aspect / f.density
				outflow += float32(float32(2*side-1) * passes * f.velocity)
				if next != 0 {
					top.Weight[2*axis+side][row] = weight
				} else if passes > 0 {
					depth, outside := s.beyond(i, axis, side)
					weight, open = weight/depth, true
					outflow -= float32(weight * outside)
				}
				diagonal += weight
			}
		}
		top.coords[row], top.Diagonal[row], sys.open[row] = c.coord, diagonal, open
		pressure.wanted[row], pressure.x[row] = -outflow, s.contents[i].pressure
		crowding.wanted[row], crowding.x[row] = s.crowding(c), 0
	}
	s.addBallFlows(pressure.wanted)
	sys.pinSealed()
	sys.coarsen()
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
			case c.closed(axis, side):
			case next.inside:
				sum++ // nothing says how full it should be
			case next.unknown == 0:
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

// applyAxis changes the faces of liquid cells along one axis.
func (s *Solver) applyAxis(axis int) {
	sys, cells, flows, aspect := &s.system, s.grid.cells, s.flows[axis], s.grid.aspect[axis]
	pressure, crowding := sys.solutions[0].x, sys.solutions[1].x
	for row := 1; row < len(sys.cells); row++ {
		i := sys.cells[row]
		c := &cells[i]
		for side, j := range c.next[axis] {
			f := &flows[i][side]
			if f.state == solved || f.cover >= 1 || c.closed(axis, side) && c.parting&faceBit(axis, side) == 0 {
				continue
			}
			next := cells[j].unknown
			push, outside := float32(2*side-1)*aspect/f.density, pressure[next]
			if next == 0 {
				var depth float32
				depth, outside = s.beyond(i, axis, side)
				push /= depth
			}
			f.change, f.shift, f.state = push*(pressure[row]-outside), push*(crowding[row]-crowding[next]), solved
			if j != 0 {
				flows[j][1-side] = *f
			}
		}
	}
}
