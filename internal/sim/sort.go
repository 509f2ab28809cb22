package sim

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/neighbor"
	"github.com/mote-engine/mote/internal/particles"
)

// A sorter keeps a store's rows in the order of their cells, so that neighbours in space are neighbours in memory.
type sorter struct {
	cells    neighbor.Sorter
	permuter particles.Permuter
}

const (
	// A sort stays good for as many steps as a particle takes to cross a few cells.
	ballSortInterval, liquidSortInterval = 32, 8
	// leastSorted is the fewest particles that outgrow the cache.
	leastSorted = 4096
)

// sortByCell sorts a store every so many steps, with the sorter of that number. The solvers work
// in row order, so that order is part of the world's state, and must not depend on the broad phase.
func (w *World) sortByCell(s *particles.Store, number int, interval int64) {
	if s.Len() < leastSorted || w.Steps%interval != 0 {
		return
	}
	e := w.engine
	for len(e.sorters) <= number {
		e.sorters = append(e.sorters, sorter{})
	}
	own := &e.sorters[number]
	balls := neighbor.Balls{Motion: kernel.Motion{Pos: s.Pos, Vel: s.Vel}, Radius: s.Radius}
	survey := neighbor.NewSurvey(&balls, 0)
	survey.Cell = max(survey.Cell, 1/fmath.Limit) // Boids may be points, all at the origin.
	layout := survey.Coarse()
	own.cells.Sort(e.kernels, &balls.Motion, []neighbor.Part{neighbor.Whole(s.Len())}, &layout, 0)
	own.permuter.Permute(e.pool, s, own.cells.Row)
}
