package mote

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/neighbor"
	"github.com/mote-engine/mote/internal/particles"
)

// An orderer keeps a store's rows in the order of their cells, so that
// neighbours in space are neighbours in memory.
type orderer struct {
	sorter   neighbor.Sorter
	permuter particles.Permuter
}

const (
	// An order stays good for as many steps as a particle takes to cross a few cells.
	ballOrderSteps, liquidOrderSteps = 32, 8
	// orderedRows is the fewest particles that outgrow the cache without it.
	orderedRows = 4096
)

func (w *World) orderBalls() { w.order(w.balls, 0, ballOrderSteps) }

// order sorts a store every so many steps, with the orderer of that number. The solvers work
// in row order, so the order is part of the world's state, and never depends on the broad phase.
func (w *World) order(s *particles.Store, number int, steps int64) {
	n, e := s.Len(), w.engine
	if n < orderedRows || w.steps%steps != 0 {
		return
	}
	for len(e.orders) <= number {
		e.orders = append(e.orders, orderer{})
	}
	o := &e.orders[number]
	balls := neighbor.Balls{Motion: kernel.Motion{Pos: s.Pos, Vel: s.Vel}, Radius: s.Radius}
	survey := neighbor.NewSurvey(&balls, 0)
	survey.Cell = max(survey.Cell, 1/fmath.Limit) // boids may be points, all at the origin
	layout := survey.Coarse()
	o.sorter.Sort(e.kernels, &balls.Motion, []neighbor.Part{neighbor.Whole(n)}, &layout, 0)
	o.permuter.Permute(e.pool, s, o.sorter.Row)
	w.locator.forget()
}
