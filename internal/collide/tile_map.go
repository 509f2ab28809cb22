package collide

import (
	"iter"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/mazegrid"
)

// FenceWidth is the thickness of a wall between two cells, as a share of a cell.
const FenceWidth = 0.1

// TileMap is a maze's walls as rectangles between lines, its tiles. Those are the cells, unless it is fenced.
type TileMap struct {
	// Fenced tells that its walls stand between cells, so that each cell has narrow tiles round it.
	Fenced bool

	lines [2][]float64 // along x and y, ascending
	solid [][]uint64   // a bit for each tile, by rows
	owned []bool       // the rows that it shares with no other map, and so may change in place
}

func emptyTileMap(lines [2][]float64) *TileMap {
	t := &TileMap{lines: lines}
	cols, rows := t.Size()
	for range rows {
		t.solid = append(t.solid, make([]uint64, (cols+63)/64))
		t.owned = append(t.owned, true)
	}
	return t
}

func newTileMap(g *mazegrid.Grid, origin Vec, cell float64, yDown bool) *TileMap {
	t := emptyTileMap([2][]float64{tileLines(origin.X, cell, g.Cols, g.Fenced), tileLines(origin.Y, cell, g.Rows, g.Fenced)})
	t.Fenced = g.Fenced
	_, rows := t.Size()
	fill := func(col, row int) {
		if !yDown {
			row = rows - 1 - row
		}
		t.Set(col, row, true)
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

// Size returns how many tiles there are along x and y.
func (t *TileMap) Size() (cols, rows int) { return len(t.lines[0]) - 1, len(t.lines[1]) - 1 }

func (t *TileMap) corner(col, row int) Vec { return Vec{X: t.lines[0][col], Y: t.lines[1][row]} }

func (t *TileMap) bounds() fmath.Box { return fmath.Box{Min: t.corner(0, 0), Max: t.corner(t.Size())} }

// At reports whether a tile is solid. None beyond the edge is.
func (t *TileMap) At(col, row int) bool {
	return uint(row) < uint(len(t.solid)) && uint(col) < uint(len(t.lines[0])-1) && t.solid[row][uint(col)/64]>>(uint(col)%64)&1 != 0
}

// index returns which tile along an axis holds a coordinate; it is out of range beyond the edge.
func (t *TileMap) index(axis int, coordinate float64) int {
	i, onLine := slices.BinarySearch(t.lines[axis], coordinate)
	if onLine {
		return i
	}
	return i - 1
}

func (t *TileMap) contains(p Vec) bool { return t.At(t.index(0, p.X), t.index(1, p.Y)) }

// buries reports whether p is inside a wall by more than a margin, which is much less than a tile.
func (t *TileMap) buries(p Vec, margin float64) bool {
	return t.contains(p.Add(Vec{X: margin, Y: margin})) && t.contains(p.Add(Vec{X: -margin, Y: margin})) &&
		t.contains(p.Add(Vec{X: margin, Y: -margin})) && t.contains(p.Add(Vec{X: -margin, Y: -margin}))
}

// depth returns how far p, which is in a wall, is from open space, and the way there.
func (t *TileMap) depth(p Vec) (depth float64, out Vec) {
	depth = Never
	cols, rows := t.Size()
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
				if !t.At(c, r) {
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
		cols, rows := t.Size()
		t.sides(TileRange{To: [2]int{cols + 1, rows + 1}}, Vec{}, func(from [2]int, axis, length int) bool { return yield(t.ends(from, axis, length)) })
	}
}

// sides calls visit, until it returns false, for each run of the lower sides of some tiles that part a wall from open space.
// It starts at the corner of a tile, and is some tiles long on an axis.
// Unless facing is zero, it takes only the sides whose outward normals lean toward that.
func (t *TileMap) sides(r TileRange, facing Vec, visit func(from [2]int, axis, length int) bool) {
	col0, row0 := r.From[0], r.From[1]
	isSide := func(lower, upper bool, lean float64) bool {
		return lower != upper && (facing == Vec{} || lower && lean > leastLean || upper && lean < -leastLean)
	}
	for row := row0; row < r.To[1]; row++ {
		for from, to := range runs(r.To[0]-col0, func(i int) bool { return isSide(t.At(col0+i, row-1), t.At(col0+i, row), facing.Y) }) {
			if !visit([2]int{col0 + from, row}, 0, to-from) {
				return
			}
		}
	}
	for col := col0; col < r.To[0]; col++ {
		for from, to := range runs(r.To[1]-row0, func(i int) bool { return isSide(t.At(col-1, row0+i), t.At(col, row0+i), facing.X) }) {
			if !visit([2]int{col, row0 + from}, 1, to-from) {
				return
			}
		}
	}
}

// ends returns the two ends of a run of sides.
func (t *TileMap) ends(from [2]int, axis, length int) (Vec, Vec) {
	to := from
	to[axis] += length
	return t.corner(from[0], from[1]), t.corner(to[0], to[1])
}

// Strips yields the walls as boxes that do not overlap, row by row.
func (t *TileMap) Strips() iter.Seq[fmath.Box] {
	return func(yield func(fmath.Box) bool) {
		cols, rows := t.Size()
		for row := range rows {
			for from, to := range runs(cols, func(col int) bool { return t.At(col, row) }) {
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
		for from, to := range runs(len(t.lines[0])-1, func(col int) bool { return t.At(col, row) }) {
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
