package liquid

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
)

// noReach stops every drop that shares with a cell, so that it is moved with care.
const noReach = -fmath.Limit

// flowUnits turn the grid's quantities into what drops take, in the world's units.
type flowUnits struct {
	blend, speed, side, pressure float32
	// margin is what a cell's gap must spare for a drop that shares with it.
	margin float32
	// forfeit is the share for forfeitShift. It follows the blend, so that a short step makes the liquid no thicker.
	forfeit float32
}

func (u flowUnits) flow(f face) kernel.FaceFlow {
	return kernel.FaceFlow{Kick: (float32(u.blend*f.velocity) + f.change) * u.speed, Travel: (f.velocity + f.change + f.shift) * u.side}
}

func (s *Solver) beginFlows() {
	s.flows = resize(s.flows, len(s.grid.cells))
	s.flows[0].Reach = noReach
	s.flowUnits = flowUnits{
		blend: s.blend, speed: float32(s.speed), side: float32(s.grid.Side), pressure: float32(min(s.pressure, math.MaxFloat32)),
		// By its weights, a drop's cells are on average within half a diagonal of it.
		margin:  float32(float64(s.grid.Size.Len()/2) + s.widest),
		forfeit: min(8*s.blend, 1),
	}
	if s.walls.fixed.Choose != nil || s.walls.valves.near {
		s.flowUnits.margin += float32(seepReach * s.grid.Side)
	}
}

// publish writes the flows that applyPressure has not.
func (s *Solver) publish() {
	s.mergeBranches()
	s.run((*Solver).publishBand, len(s.bands))
}

func (s *Solver) publishBand(w *worker, piece int) {
	direct := s.onlyPressure()
	if direct {
		s.extrapolate(w, piece)
	}
	tiles := s.bands[piece].tiles
	for k := range tiles {
		t := &tiles[k]
		spots := t.cells
		if direct {
			spots &^= t.plain
		}
		for i := range t.each(spots) {
			s.publishCell(i)
		}
		for i := t.firstVirtual(); i < t.end; i++ {
			s.publishCell(i)
		}
	}
}

func (s *Solver) publishCell(i int32) {
	c, flow := &s.grid.cells[i], &s.flows[i]
	for axis := range s.dims {
		faces := s.faces[axis][i]
		if c.opening != 0 {
			faces[0].forfeitShift(s.flowUnits.forfeit, s.frameVelocity(i, axis))
			faces[1].forfeitShift(s.flowUnits.forfeit, s.frameVelocity(i, axis))
		}
		flow.Faces[axis][0], flow.Faces[axis][1] = s.flowUnits.flow(faces[0]), s.flowUnits.flow(faces[1])
	}
	s.publishContent(i, c, flow, s.projection.pressure.X[c.row])
	if s.grid.openings[c.opening].bodies[0] != 0 {
		flow.Reach = noReach
	}
}

func (s *Solver) publishContent(i int32, c *cell, flow *kernel.Flow, pressure float32) {
	const mostPressure = math.MaxFloat32 / 16 // so that sums of it stay finite
	pressure *= s.flowUnits.pressure
	if !(pressure < mostPressure && pressure > -mostPressure) {
		pressure = 0
	}
	flow.Pressure = pressure
	flow.Reach = c.gap - s.flowUnits.margin
	if c.fill > heaped || s.tense && c.fill < fringe || s.mixed && s.isMixed(i) {
		flow.Reach = noReach
	}
}

// forfeitShift takes from a face's velocity a share of what its shift undoes. The grid may lead liquid into a nook where no drop fits.
// Crowding then holds the drops still, and they must not keep a speed that they do not move at.
// A shift that is small beside the velocity holds nothing still, so a fall along a wall loses next to nothing.
// Frame is the vessel's velocity.
func (f *face) forfeitShift(share, frame float32) {
	v := f.velocity + f.change - frame
	if !(f.shift*v < 0) {
		return
	}
	if abs(f.shift) < abs(v) {
		share *= abs(f.shift) / abs(v)
	}
	undone := clamp(float32(share*f.shift), -abs(v), abs(v))
	f.change += undone
	f.shift -= undone
}
