// Package mazegrid holds mazes of square cells, and searches them.
package mazegrid

import "slices"

// MaxCells is the most cells in a grid: 4,096 by 4,096.
const MaxCells = 1 << 24

// Side is one of a cell's four. Searches try them in this order.
type Side uint8

// The sides.
const (
	Down Side = iota
	Up
	Right
	Left
	Sides
)

// Opposite returns the side that faces s.
func (s Side) Opposite() Side { return s ^ 1 }

// Cell says what is in the way at one place: Solid, and a Fence for each side.
type Cell uint8

// Solid is a wall that fills its cell.
const Solid Cell = 1 << Sides

// Fence returns the bit for a thin wall on that side. Both cells beside a fence have it.
func Fence(s Side) Cell { return 1 << s }

// Grid is a maze. Cells are numbered in reading order.
type Grid struct {
	Rows, Cols int
	Cells      []Cell
	// Fenced tells that its walls stand between cells, as in a micromouse maze.
	Fenced bool
	// Start is -1, and Goals empty, if no cell is open. Goals ascend.
	Start int
	Goals []int
}

// Clone returns a grid that shares no memory with g.
func (g *Grid) Clone() *Grid {
	clone := *g
	clone.Cells, clone.Goals = slices.Clone(g.Cells), slices.Clone(g.Goals)
	return &clone
}

// Open reports whether cell i can be stood in.
func (g *Grid) Open(i int) bool { return g.Cells[i]&Solid == 0 }

// IsGoal reports whether cell i is one of the goals.
func (g *Grid) IsGoal(i int) bool {
	_, found := slices.BinarySearch(g.Goals, i)
	return found
}

// Beside returns the cell on that side of i, which must exist.
func (g *Grid) Beside(i int, s Side) int { return i + [Sides]int{g.Cols, -g.Cols, 1, -1}[s] }

// Move returns the cell on that side of i, if there is one and nothing bars the way.
func (g *Grid) Move(i int, s Side) (int, bool) {
	next := g.Beside(i, s)
	if g.Cells[i]&Fence(s) != 0 || next < 0 || next >= len(g.Cells) || s == Right && next%g.Cols == 0 || s == Left && i%g.Cols == 0 {
		return 0, false
	}
	return next, g.Open(next)
}

// DefaultEnds supplies a missing start and goal: the first and last open cells.
func (g *Grid) DefaultEnds() {
	for i := 0; g.Start < 0 && i < len(g.Cells); i++ {
		if g.Open(i) {
			g.Start = i
		}
	}
	for i := len(g.Cells) - 1; len(g.Goals) == 0 && i >= 0; i-- {
		if g.Open(i) {
			g.Goals = []int{i}
		}
	}
}

// Distances returns the fewest moves from each cell to a goal, and -1 where there is no way.
func (g *Grid) Distances() []int32 {
	flood := newSearch(g, BreadthFirst, g.Goals...)
	for flood.head < len(flood.queue) {
		flood.spread()
	}
	return flood.Depth
}
