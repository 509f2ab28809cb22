package mote

import (
	"cmp"

	"github.com/mote-engine/mote/internal/mazegrid"
	"github.com/mote-engine/mote/internal/motion"
)

// Follow carries particles by the shortest way through a grid to its goal, in 2D. The goal is
// every cell marked G, or else the last open one. It does nothing where no way leads there.
type Follow struct {
	_ struct{}

	// Grid is the maze. Give it to a collider too, for its walls to be solid.
	Grid Grid `key:"grid,required"`
	// Speed is how fast they travel. Without it, three cells a second.
	Speed float64 `key:"speed,positive"`
	// Rate is how quickly they take up that velocity, per second. Without it, quickly enough to turn within a cell.
	Rate float64 `key:"rate,positive"`
}

func (f *Follow) clone() *Follow {
	if f = copied(f); f != nil {
		f.Grid, _ = cloneShape(f.Grid).(Grid)
	}
	return f
}

func (f *Follow) compile(check checker) motion.Force {
	const cellsPerSecond, turnsPerCell = 3, 5
	cells, size := f.Grid.cells(check.under("grid")), f.Grid.cellSize()
	if f.Speed != 0 {
		check.positive("speed", f.Speed)
	}
	if f.Rate != 0 {
		check.positive("rate", f.Rate)
	}
	if cells == nil {
		return motion.Force{}
	}
	if len(cells.Goals) == 0 {
		check.fail("grid", "has no open cell to be the goal; 0 or a dot is open, and 1 or # a wall")
	}
	speed := cmp.Or(f.Speed, cellsPerSecond*size)
	current := &motion.FlowField{Flow: mazegrid.NewFlow(cells), Corner: f.Grid.Origin.inner(), Cell: size, Down: 1, Speed: speed}
	if !check.yDown {
		current.Corner.Y, current.Down = current.Corner.Y+float64(size*float64(cells.Rows)), -1
	}
	return motion.Force{Kind: motion.Drag, Strength: cmp.Or(f.Rate, turnsPerCell*speed/size), FlowField: current}
}
