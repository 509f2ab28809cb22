package mote

import (
	"github.com/mote-engine/mote/internal/broadphase"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/store"
)

// An orderer keeps the balls' rows in the order of their cells, so that
// neighbours in space are neighbours in memory.
type orderer struct {
	sorter   broadphase.Sorter
	permuter store.Permuter
}

const (
	// orderSteps is how long an order stays good: a ball of a gas crosses a few cells.
	orderSteps = 32
	// orderedBalls is the fewest balls that outgrow the cache without it.
	orderedBalls = 4096
)

// orderBalls sorts the balls now and then. The solver works in row order, so the
// order is part of the world's state, and never depends on the broad phase.
func (w *World) orderBalls() {
	n, o := w.balls.Len(), &w.engine.order
	if n < orderedBalls || w.steps%orderSteps != 0 {
		return
	}
	balls := broadphase.Balls{Motion: kernel.Motion{Pos: w.balls.Pos, Vel: w.balls.Vel}, Radius: w.balls.Radius}
	survey := broadphase.NewSurvey(&balls, 0)
	layout := survey.Coarse()
	o.sorter.Sort(w.engine.kernels, &balls.Motion, []broadphase.Part{broadphase.Whole(n)}, &layout, 0)
	o.permuter.Permute(w.engine.pool, w.balls, o.sorter.Row)
	w.locator.forget()
}
