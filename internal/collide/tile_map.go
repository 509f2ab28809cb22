package collide

import (
	"iter"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/mazegrid"
)

// FenceWidth is the thickness of a wall between two cells, as a share of a cell.
const FenceWidth = 0.1

// TileMap is a maze's walls as rectangles between lines.
type TileMap struct {
	lines [2][]float64 // along x and y, ascending
	solid []bool       // along x, then y
}

func newTileMap(g *mazegrid.Grid, origin Vec, cell float64, yDown bool) *TileMap {
	t := &TileMap{lines: [2][]float64{tileLines(origin.X, cell, g.Cols, g.Fenced), tileLines(origin.Y, cell, g.Rows, g.Fenced)}}
	cols, rows := t.size()
	t.solid = make([]bool, cols*rows)
	fill := func(col, row int) {
		if !yDown {
			row = rows - 1 - row
		}
		t.solid[row*cols+col] = true
	}
	for i, c := range g.Cells {
		col, row := i%g.Cols, i/g.Cols
		if !g.Fenced {
			if c&mazegrid.Solid != 0 {
				fill(col, row)
			}
			continue
		}
		// Each cell is a tile, with a narrow one on every side and a post at every corner.
		for side, to := range [mazegrid.Sides][2]int{mazegrid.Down: {0, 1}, mazegrid.Up: {0, -1}, mazegrid.Right: {1, 0}, mazegrid.Left: {-1, 0}} {
			for along := -1; c&mazegrid.Fence(mazegrid.Side(side)) != 0 && along <= 1; along++ {
				fill(2*col+1+to[0]+along*to[1], 2*row+1+to[1]+along*to[0])
			}
		}
	}
	return t
}

// tileLines returns the lines across one axis. Outer fences keep only their inner half, to stay within the grid.
func tileLines(from, cell float64, cells int, fenced bool) []float64 {
	var lines []float64
	add := func(at float64) { lines = append(lines, from+float64(cell*fmath.Clamp(at, 0, float64(cells)))) }
	for i := range cells + 1 {
		if fenced {
			add(float64(i) - FenceWidth/2)
			add(float64(i) + FenceWidth/2)
		} else {
			add(float64(i))
		}
	}
	return lines
}

func (t *TileMap) size() (cols, rows int) { return len(t.lines[0]) - 1, len(t.lines[1]) - 1 }

func (t *TileMap) corner(col, row int) Vec { return Vec{X: t.lines[0][col], Y: t.lines[1][row]} }

func (t *TileMap) bounds() fmath.Box { return fmath.Box{Min: t.corner(0, 0), Max: t.corner(t.size())} }

// at reports whether a tile is solid. None beyond the edge is.
func (t *TileMap) at(col, row int) bool {
	cols, rows := t.size()
	return col >= 0 && col < cols && row >= 0 && row < rows && t.solid[row*cols+col]
}

// index returns which tile along an axis holds a coordinate; it is out of range beyond the edge.
func (t *TileMap) index(axis int, coordinate float64) int {
	i, onLine := slices.BinarySearch(t.lines[axis], coordinate)
	if onLine {
		return i
	}
	return i - 1
}

func (t *TileMap) contains(p Vec) bool { return t.at(t.index(0, p.X), t.index(1, p.Y)) }

// buries reports whether p is inside a wall by more than a margin, which is much less than a tile.
func (t *TileMap) buries(p Vec, margin float64) bool {
	return t.contains(p.Add(Vec{X: margin, Y: margin})) && t.contains(p.Add(Vec{X: -margin, Y: margin})) &&
		t.contains(p.Add(Vec{X: margin, Y: -margin})) && t.contains(p.Add(Vec{X: -margin, Y: -margin}))
}

// depth returns how far p, which is in a wall, is from open space, and the way there.
func (t *TileMap) depth(p Vec) (depth float64, out Vec) {
	depth = Never
	cols, rows := t.size()
	col, row := t.index(0, p.X), t.index(1, p.Y)
	// gap returns the offset from p to a tile along an axis, where p is in tile from.
	gap := func(axis, from, to int) float64 {
		switch {
		case to > from:
			return t.lines[axis][to] - p.Axis(axis)
		case to < from:
			return t.lines[axis][to+1] - p.Axis(axis)
		}
		return 0
	}
	for _, way := range [...][2]int{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
		for r := row; r >= -1 && r <= rows; r += way[1] {
			for c := col; c >= -1 && c <= cols; c += way[0] {
				toward, distance := Vec{X: gap(0, col, c), Y: gap(1, row, r)}.Unit()
				if distance >= depth {
					break
				}
				if !t.at(c, r) {
					depth = distance
					out = toward
				}
			}
		}
	}
	return depth, out
}

// Outline yields the ends of the sides between walls and open space, each as long as it can be,
// so that there are no seams. Where walls meet only at a corner, two sides cross and seal it.
func (t *TileMap) Outline() iter.Seq2[Vec, Vec] {
	return func(yield func(from, to Vec) bool) {
		cols, rows := t.size()
		for row := range rows + 1 {
			for from, to := range runs(cols, func(col int) bool { return t.at(col, row) != t.at(col, row-1) }) {
				if !yield(t.corner(from, row), t.corner(to, row)) {
					return
				}
			}
		}
		for col := range cols + 1 {
			for from, to := range runs(rows, func(row int) bool { return t.at(col, row) != t.at(col-1, row) }) {
				if !yield(t.corner(col, from), t.corner(col, to)) {
					return
				}
			}
		}
	}
}

// Strips yields the walls as boxes that do not overlap, row by row.
func (t *TileMap) Strips() iter.Seq[fmath.Box] {
	return func(yield func(fmath.Box) bool) {
		cols, rows := t.size()
		for row := range rows {
			for from, to := range runs(cols, func(col int) bool { return t.at(col, row) }) {
				if !yield(fmath.Box{Min: t.corner(from, row), Max: t.corner(to, row+1)}) {
					return
				}
			}
		}
	}
}

// Across yields the stretches of x that are wall at a height, from left to right.
func (t *TileMap) Across(y float64) iter.Seq2[float64, float64] {
	return func(yield func(from, to float64) bool) {
		row := t.index(1, y)
		for from, to := range runs(len(t.lines[0])-1, func(col int) bool { return t.at(col, row) }) {
			if !yield(t.lines[0][from], t.lines[0][to]) {
				return
			}
		}
	}
}

// runs yields the first index, and one past the last, of each stretch below n that is on.
func runs(n int, on func(i int) bool) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for i := 0; i < n; i++ {
			from := i
			for i < n && on(i) {
				i++
			}
			if i > from && !yield(from, i) {
				return
			}
		}
	}
}
