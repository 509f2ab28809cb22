package liquid

import (
	"math"

	"github.com/mote-engine/mote/internal/kernel"
)

// finishFaces completes the faces' changes, and puts them in the form that drops take them in.
func (s *Solver) finishFaces() {
	s.flows = resize(s.flows, len(s.grid.cells))
	s.flows[0].Reach = noReach
	if !s.viscous && len(s.floats.balls) == 0 {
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

func (s *Solver) extendAndPublish(w *worker, piece int) {
	s.extend(w, piece)
	s.publish(w, piece)
}

// following is the share of its own motion that a face just outside the liquid gives up in
// a substep, for its neighbours'. Without it the outermost drops would drift off; with all, nothing would splash.
const following = 0.25

// extend gives the wet faces just outside the liquid the mean change of their
// solved neighbours, since drops at the surface share with both.
func (s *Solver) extend(_ *worker, piece int) {
	from, to := cellsOf(s.bands[piece].tiles)
	cells := s.grid.cells
	for i := from; i < to; i++ {
		c := &cells[i]
		if c.liquid && !c.inside {
			continue
		}
		around := c.solved
		for _, pair := range c.next[:s.dims] {
			around |= cells[pair[0]].solved | cells[pair[1]].solved
		}
		for k := 0; k < 2*s.dims && around != 0; k++ {
			if f := &s.faces[i][k/2][k%2]; f.mass > 0 && c.solved&faceBit(k/2, k%2) == 0 {
				s.extendTo(f, i, k/2, k%2)
			}
		}
	}
}

func (s *Solver) extendTo(f *face, i int32, axis, side int) {
	var change, shift, count float32
	add := func(j int32, side int) {
		if s.grid.cells[j].solved&faceBit(axis, side) != 0 {
			other := &s.faces[j][axis][side]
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

const (
	// smoothing is the share of a drop's velocity that the grid's replaces in a step. The
	// rest keeps its own, plus the change; with none replaced, drops would seethe.
	smoothing = 0.1
	// noReach stops every drop that shares with a cell, for advect to move with care.
	noReach = -kernel.Limit
)

func (s *Solver) blend() float32 { return float32(smoothing / float64(s.substeps)) }

// publish writes a band's flows, in the world's units.
func (s *Solver) publish(_ *worker, piece int) {
	g, pressures := &s.grid, s.system.solutions[0].x
	from, to := cellsOf(s.bands[piece].tiles)
	blend, speed, side, unit := s.blend(), float32(s.speed), float32(g.cell), float32(min(s.pressure, math.MaxFloat32))
	// By its weights, a drop's cells are on average within half a diagonal of it; or a whole one, if a wall diverts it.
	half, special := float32(g.size.Len()/2), s.mixed || s.tense
	margin := half + float32(s.widest)
	const mostPressure = math.MaxFloat32 / 16 // so that sums of it stay finite
	for i := from; i < to; i++ {
		c, faces, flow := &g.cells[i], &s.faces[i], &s.flows[i]
		for axis := range s.dims {
			flow.Faces[axis][0], flow.Faces[axis][1] = faces[axis][0].flow(blend, speed, side), faces[axis][1].flow(blend, speed, side)
		}
		pressure := pressures[c.row] * unit
		if !(pressure < mostPressure && pressure > -mostPressure) {
			pressure = 0
		}
		if flow.Pressure, flow.Reach = pressure, c.gap-margin; c.outline != nil {
			flow.Reach -= half
		}
		if c.fill > heaped || c.ball != 0 && s.floats.balls[c.ball-1].solid || special && s.needsCohering(i) {
			flow.Reach = noReach
		}
	}
}

func (f *face) flow(blend, speed, cell float32) kernel.FaceFlow {
	return kernel.FaceFlow{Kick: (float32(blend*f.velocity) + f.change) * speed, Travel: (f.velocity + f.change + f.shift) * cell}
}
