// Package maze reads mazes, and searches them one step at a time.
package maze

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/mote-engine/mote/internal/format/mazetext"
	"github.com/mote-engine/mote/internal/mazegrid"
)

// Cell is a place in a maze. Rows count from the top and columns from the left, both from 0.
type Cell struct{ Row, Col int }

func (c Cell) String() string { return fmt.Sprintf("row %d, column %d", c.Row, c.Col) }

// Side is one of the four sides of a cell.
type Side uint8

// The sides, in the order that searches try them.
const (
	Down  = Side(mazegrid.Down)
	Up    = Side(mazegrid.Up)
	Right = Side(mazegrid.Right)
	Left  = Side(mazegrid.Left)
)

// Maze is a grid of cells with a start and one or more goals, which are always open.
// Get one from [New], [Default] or [Read].
type Maze struct {
	grid     mazegrid.Grid
	warnings []string
}

// New returns a maze without walls, from its top left cell to its bottom right.
// It has at most 16,777,216 cells.
func New(rows, cols int) (*Maze, error) {
	if rows < 1 || cols < 1 || rows > mazegrid.MaxCells/cols {
		return nil, fmt.Errorf("a maze of %d by %d is not possible; use 1 to %d cells", rows, cols, mazegrid.MaxCells)
	}
	return &Maze{grid: mazegrid.Grid{Rows: rows, Cols: cols, Cells: make([]mazegrid.Cell, rows*cols), Goals: []int{rows*cols - 1}}}, nil
}

// Default returns a small maze with a few dead ends, from row 1, column 1 to row 8, column 8.
func Default() *Maze {
	layout := [...]string{
		"##########",
		"#...#...##",
		"##.##.#.##",
		"##..#.#.##",
		"###...#.##",
		"#.##.##.##",
		"#....##.##",
		"#.#####.##",
		"#.....#..#",
		"##########",
	}
	m := &Maze{grid: mazegrid.Grid{Rows: len(layout), Cols: len(layout[0]), Start: -1}}
	for _, row := range layout {
		for _, c := range row {
			var cell mazegrid.Cell
			if c == '#' {
				cell = mazegrid.Solid
			}
			m.grid.Cells = append(m.grid.Cells, cell)
		}
	}
	m.grid.DefaultEnds()
	return m
}

// Read reads rows of 0 and 1, rows of # with dots or spaces, a micromouse
// drawing or a Moving AI map. Where no S or G marks them, the start and the goal
// are the first and last open cells. Errors name the line, the row and the cause.
func Read(r io.Reader) (*Maze, error) {
	read, err := mazetext.Read(r)
	if err != nil {
		return nil, err
	}
	if read.Start < 0 {
		return nil, errors.New("has no open cell to start in; 0 or a dot is open, and 1 or # a wall")
	}
	return &Maze{grid: *read.Grid, warnings: read.Warnings}, nil
}

// Warnings returns what [Read] had to assume.
func (m *Maze) Warnings() []string { return slices.Clone(m.warnings) }

// Size returns the numbers of rows and columns.
func (m *Maze) Size() (rows, cols int) { return m.grid.Rows, m.grid.Cols }

// Wall reports whether a wall fills c. Everything outside the maze is wall.
func (m *Maze) Wall(c Cell) bool {
	i, inside := index(&m.grid, c)
	return !inside || !m.grid.Open(i)
}

// Fenced reports whether the maze has thin walls between its cells, as a micromouse maze does.
func (m *Maze) Fenced() bool { return m.grid.Fenced }

// Fence reports whether a thin wall stands on that side of c.
func (m *Maze) Fence(c Cell, side Side) bool {
	i, inside := index(&m.grid, c)
	return inside && side <= Left && m.grid.Cells[i]&mazegrid.Fence(mazegrid.Side(side)) != 0
}

// Start returns the cell where searches begin.
func (m *Maze) Start() Cell { return cellAt(&m.grid, m.grid.Start) }

// Goals returns the cells where a search may end, in reading order.
func (m *Maze) Goals() []Cell { return cellsAt(&m.grid, m.grid.Goals) }

// SetWall fills c with a wall, or opens it. The start and the goals cannot be filled.
func (m *Maze) SetWall(c Cell, wall bool) error {
	i, inside := index(&m.grid, c)
	switch {
	case !inside:
		return m.outside(c)
	case !wall:
		m.grid.Cells[i] &^= mazegrid.Solid
	case i == m.grid.Start || m.grid.IsGoal(i):
		return fmt.Errorf("%v is the start or a goal; move that first", c)
	default:
		m.grid.Cells[i] |= mazegrid.Solid
	}
	return nil
}

// SetStart moves the start to an open cell.
func (m *Maze) SetStart(c Cell) error {
	i, err := m.open(c)
	if err == nil {
		m.grid.Start = i
	}
	return err
}

// SetGoal replaces the goals with one open cell, or with an area of several.
func (m *Maze) SetGoal(c Cell, more ...Cell) error {
	var goals []int
	for _, c := range append([]Cell{c}, more...) {
		i, err := m.open(c)
		if err != nil {
			return err
		}
		goals = append(goals, i)
	}
	slices.Sort(goals)
	m.grid.Goals = slices.Compact(goals)
	return nil
}

func (m *Maze) open(c Cell) (int, error) {
	i, inside := index(&m.grid, c)
	if !inside {
		return 0, m.outside(c)
	}
	if !m.grid.Open(i) {
		return 0, fmt.Errorf("%v is inside a wall; choose an open cell", c)
	}
	return i, nil
}

func (m *Maze) outside(c Cell) error {
	return fmt.Errorf("%v is outside the maze; rows run from 0 to %d, and columns from 0 to %d", c, m.grid.Rows-1, m.grid.Cols-1)
}

func index(g *mazegrid.Grid, c Cell) (i int, inside bool) {
	return c.Row*g.Cols + c.Col, c.Row >= 0 && c.Row < g.Rows && c.Col >= 0 && c.Col < g.Cols
}

func cellAt(g *mazegrid.Grid, i int) Cell { return Cell{i / max(g.Cols, 1), i % max(g.Cols, 1)} }

func cellsAt[T int | int32](g *mazegrid.Grid, indexes []T) []Cell {
	cells := make([]Cell, len(indexes))
	for n, i := range indexes {
		cells[n] = cellAt(g, int(i))
	}
	return cells
}
