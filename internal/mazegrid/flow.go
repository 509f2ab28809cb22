package mazegrid

import "math"

// Flow is the way to a grid's goals from every point in it.
//
// Each side of a cell carries a current of 1 toward the neighbour that is nearer a goal,
// and a wall carries none. Blending the currents of opposite sides across the cell gives
// lanes that bend smoothly round corners, keep their order, and never run into a wall.
type Flow struct {
	rows, cols int
	cells      []currents
}

// currents is the flow out through each side: 1, 0 or -1.
type currents [Sides]int8

// resting marks a goal that has no way out of the grid.
var resting = currents{2}

// NewFlow finds the shortest ways to the goals.
func NewFlow(g *Grid) *Flow {
	f := &Flow{rows: g.Rows, cols: g.Cols, cells: make([]currents, len(g.Cells))}
	distances := g.Distances()
	for i, distance := range distances {
		if distance < 0 {
			continue
		}
		leaves := distance > 0
		for side := range Sides {
			if next, ok := g.Move(i, side); ok {
				f.cells[i][side] = int8(distance - distances[next])
			} else if distance == 0 && g.isExit(i, side) {
				f.cells[i][side], leaves = 1, true
			}
		}
		if !leaves {
			f.cells[i] = resting
		}
	}
	return f
}

// isExit reports whether that side of goal i is a gap in the outer wall.
func (g *Grid) isExit(i int, side Side) bool {
	row, col := i/g.Cols, i%g.Cols
	outer := [Sides]bool{Down: row == g.Rows-1, Up: row == 0, Right: col == g.Cols-1, Left: col == 0}
	if !outer[side] || g.Cells[i]&Fence(side) != 0 {
		return false
	}
	jamb := func(s Side) bool { return !outer[s] && (!g.Open(g.Beside(i, s)) || g.IsGoal(g.Beside(i, s))) }
	const quarterTurn = 2
	return g.Fenced || jamb(side^quarterTurn) && jamb((side^quarterTurn).Opposite())
}

// At returns the heading at a place, which is measured in cells from the top left corner.
// Its length is 1, or less near the middle of a goal. There is none outside the grid,
// in a wall, or where no goal can be reached.
func (f *Flow) At(across, down float64) (right, downward float64, ok bool) {
	if !(across >= 0 && across < float64(f.cols) && down >= 0 && down < float64(f.rows)) {
		return 0, 0, false
	}
	col, row := int(across), int(down)
	u, v, c, least := across-float64(col), down-float64(row), f.cells[row*f.cols+col], 1e-9
	switch c {
	case currents{}:
		return 0, 0, false
	case resting:
		c, least = currents{-1, -1, -1, -1}, 1
	}
	right = float64(u*float64(c[Right])) - float64((1-u)*float64(c[Left]))
	downward = float64(v*float64(c[Down])) - float64((1-v)*float64(c[Up]))
	if right == 0 && downward == 0 && least < 1 {
		return c.firstWayOut()
	}
	length := max(math.Sqrt(float64(right*right)+float64(downward*downward)), least)
	return right / length, downward / length, true
}

// firstWayOut breaks the tie at a point between two ways that are equally good.
func (c currents) firstWayOut() (right, downward float64, ok bool) {
	for side, heading := range [Sides][2]float64{Down: {0, 1}, Up: {0, -1}, Right: {1, 0}, Left: {-1, 0}} {
		if c[side] > 0 {
			return heading[0], heading[1], true
		}
	}
	return 0, 0, false
}
