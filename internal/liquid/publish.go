package liquid

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
)

const (
	// smoothing is the share of a drop's velocity that the grid's replaces in a step. The
	// rest keeps its own, plus the change; with none replaced, drops would seethe.
	smoothing = 0.1
	// noReach stops every drop that shares with a cell, for advect to move with care.
	noReach = -fmath.Limit
)

// flowUnits turn the grid's quantities into what drops take, in the world's units.
type flowUnits struct{ blend, speed, cell, pressure float32 }

func (u flowUnits) flow(f face) kernel.FaceFlow {
	return kernel.FaceFlow{Kick: (float32(u.blend*f.velocity) + f.change) * u.speed, Travel: (f.velocity + f.change + f.shift) * u.cell}
}

func (s *Solver) beginFlows() {
	s.flows = resize(s.flows, len(s.grid.cells))
	s.flows[0].Reach = noReach
	s.flowUnits = flowUnits{float32(smoothing / float64(s.substeps)), float32(s.speed), float32(s.grid.cell), float32(min(s.pressure, math.MaxFloat32))}
	s.halfDiagonal = float32(s.grid.size.Len() / 2)
}

// publish writes those of a band's flows that apply has not.
func (s *Solver) publish(_ *worker, piece int) {
	tiles, units := s.bands[piece].tiles, s.flowUnits
	for k := range tiles {
		t := &tiles[k]
		spots := t.cells
		if s.onlyPressure() {
			spots &^= t.plain
		}
		for i := range t.each(spots) {
			c, flow := &s.grid.cells[i], &s.flows[i]
			for axis := range s.dims {
				faces := &s.faces[axis][i]
				flow.Faces[axis][0], flow.Faces[axis][1] = units.flow(faces[0]), units.flow(faces[1])
			}
			s.publishContent(i, c, flow, s.system.solutions[0].x[c.row])
		}
	}
}

func (s *Solver) publishContent(i int32, c *cell, flow *kernel.Flow, pressure float32) {
	const mostPressure = math.MaxFloat32 / 16 // so that sums of it stay finite
	if pressure *= s.flowUnits.pressure; !(pressure < mostPressure && pressure > -mostPressure) {
		pressure = 0
	}
	// By its weights, a drop's cells are on average within half a diagonal of it; or a whole one, if a wall diverts it.
	reach := c.gap - s.halfDiagonal - float32(s.widest)
	if c.outline != nil {
		reach -= s.halfDiagonal
	}
	if c.fill > heaped || c.ball != 0 && s.floats.balls[c.ball-1].solid || s.tense && c.fill < fringe || s.mixed && s.isMixed(i) {
		reach = noReach
	}
	flow.Pressure, flow.Reach = pressure, reach
}
