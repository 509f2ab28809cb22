package mote

import (
	"errors"
	"io/fs"
	"strconv"
	"strings"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/format/datafile"
	"github.com/mote-engine/mote/internal/format/mazetext"
	"github.com/mote-engine/mote/internal/mazegrid"
	"github.com/mote-engine/mote/internal/sim"
)

// Grid is the solid walls of a maze or a tile map, without seams, in 2D. Its first row is on top.
// [World.SetCell] and [World.SetCellsIn] dig it and build on it.
type Grid struct {
	_ struct{}

	// Rows draws it, a string for each row: 1 or # is a wall, and 0 or a dot is open.
	Rows []string `key:"rows,choice"`
	// File holds the rows instead, or a micromouse maze, or a Moving AI map.
	File string `key:"file,choice"`
	// Cell is the width and height of one cell.
	Cell float64 `key:"cell,positive" default:"1"`
	// Origin is its corner of least x and y.
	Origin Vec `key:"origin"`
}

func (g Grid) compile(check checker) collide.Shape {
	check = check.under("grid")
	cells := g.cells(check)
	if cells == nil {
		return collide.Shape{}
	}
	shape := collide.GridShape(cells, g.Origin.inner(), g.cellSize(), check.yDown)
	sides := 0
	for range shape.TileMap.Outline() {
		sides++
		if sides > maxShapePoints {
			check.fail("", "has walls with more than %d straight sides, the limit; use a smaller maze", maxShapePoints)
			break
		}
	}
	return shape
}

func (g Grid) cellSize() float64 {
	if g.Cell == 0 {
		return 1
	}
	return g.Cell
}

// cells checks and reads the grid. It returns nil if it has complained.
func (g Grid) cells(check checker) *mazegrid.Grid {
	before := len(*check.problems)
	check.only(2, "boxes")
	placed := check.vec("origin", g.Origin)
	placed = check.positive("cell", g.cellSize()) && placed
	cells := g.read(check)
	if cells != nil && placed {
		// Positions are float32, and need room to move within the thinnest wall.
		const finest = 0x1p-16
		reach := max(g.Origin.inner().Abs().X, g.Origin.inner().Abs().Y)
		if extent := float64(g.cellSize() * float64(max(cells.Rows, cells.Cols))); reach+extent > maxMagnitude {
			check.fail("cell", "%v makes the grid reach past %v; use a smaller one", g.Cell, maxMagnitude)
		} else if g.cellSize() < reach*finest {
			check.fail("cell", "%v is too small to tell cells apart so far from [0, 0]; enlarge it, or move the origin nearer", g.cellSize())
		}
	}
	if len(*check.problems) > before {
		return nil
	}
	return cells
}

func (g Grid) read(check checker) *mazegrid.Grid {
	key := "rows"
	text := strings.Join(g.Rows, "\n")
	var err error
	switch {
	case g.File != "" && len(g.Rows) > 0:
		check.fail("file", "cannot be given with rows; keep one of them")
		return nil
	case g.File != "":
		key = "file"
		text, err = readMaze(check.files, g.File)
	}
	var maze *mazetext.Maze
	if err == nil {
		maze, err = mazetext.Parse(text)
		if err == nil {
			return maze.Grid
		}
	}
	if fault, ok := errors.AsType[*mazetext.Error](err); ok && key == "rows" && strings.Count(text, "\n") == len(g.Rows)-1 {
		check.fail("rows."+strconv.Itoa(fault.Line-1), "%s", fault.Problem)
	} else if key == "rows" {
		check.fail(key, "%v", err)
	} else {
		check.fail(key, "%q: %v", g.File, err)
	}
	return nil
}

func readMaze(files fs.FS, name string) (string, error) {
	file, err := datafile.Open(files, name, "maze file")
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // it was only read
	return mazetext.Text(file)
}

// withRows returns the grid with its file read in, so that whoever draws or saves the world has no need of it.
func (g Grid) withRows(files fs.FS) Grid {
	if g.File == "" {
		return g
	}
	if text, err := readMaze(files, g.File); err == nil {
		g.File = ""
		g.Rows = strings.Split(strings.TrimRight(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), "\n")
	}
	return g
}

// Cell reports whether a cell of a [Grid] collider is a wall. Columns and rows count from 0, as they are written in its Rows.
func (w *World) Cell(h ColliderHandle, column, row int) (wall bool, err error) {
	tiles, err := w.tilesOf(h)
	if err != nil {
		return false, err
	}
	tileRow, err := w.tileRow(tiles, column, row)
	return err == nil && tiles.At(column, tileRow), err
}

// SetCell makes a cell of a [Grid] collider a wall, or opens it. Particles in a new wall move out of it at the next step.
// The cost does not depend on the size of the grid, and it makes no garbage but for the first edits after a [World.Save] or a [World.Clone].
func (w *World) SetCell(h ColliderHandle, column, row int, wall bool) error {
	if w.sim.Busy() {
		return ErrStepping
	}
	tiles, err := w.tilesOf(h)
	if err != nil {
		return err
	}
	tileRow, err := w.tileRow(tiles, column, row)
	if err == nil {
		w.sim.SetTile(h.id, column, tileRow, wall)
	}
	return err
}

// SetCellsIn is [World.SetCell] for every cell whose centre is in a solid shape, where the grid now stands: it carves a
// crater, or fills a hole. The shape may reach outside the grid. It returns how many cells it changed.
func (w *World) SetCellsIn(h ColliderHandle, in Shape, wall bool) (changed int, err error) {
	if w.sim.Busy() {
		return 0, ErrStepping
	}
	if _, err := w.tilesOf(h); err != nil {
		return 0, err
	}
	check := w.checker()
	shape := check.volume(shapeValue(in))
	if err := check.err(); err != nil {
		return 0, err
	}
	return w.sim.SetTilesIn(h.id, shape, wall), nil
}

// tilesOf returns the tiles of a collider that is a grid of cells.
func (w *World) tilesOf(h ColliderHandle) (*collide.TileMap, error) {
	c, err := find(w, &w.sim.Colliders, h.ref)
	switch {
	case err != nil:
		return nil, err
	case c.Shape.Kind != collide.Grid:
		return nil, &FieldError{Key: "grid", Problem: h.String() + " is not a grid, so it has no cells"}
	case c.Shape.TileMap.Fenced:
		return nil, &FieldError{Key: "grid", Problem: h.String() + " has thin walls between its cells; draw it with a character for each cell"}
	}
	return c.Shape.TileMap, nil
}

// tileRow checks a cell, and returns its row counted from the least y.
func (w *World) tileRow(tiles *collide.TileMap, column, row int) (int, error) {
	columns, rows := tiles.Size()
	if column < 0 || column >= columns || row < 0 || row >= rows {
		check := w.checker()
		check.fail("cell", "column %d, row %d is outside the grid, which has columns 0 to %d and rows 0 to %d", column, row, columns-1, rows-1)
		return 0, check.err()
	}
	if w.config.YAxis == YDown {
		return row, nil
	}
	return rows - 1 - row, nil
}

// currentCollider returns a copy of a collider as it was given, but with the cells that a grid has now.
func (w *World) currentCollider(c *sim.Collider) Collider {
	given := givenCollider(c).clone()
	if !c.Edited() {
		return given
	}
	tiles := c.Shape.TileMap
	columns, rows := tiles.Size()
	grid := given.Shape.(Grid)
	grid.Rows = make([]string, rows)
	text := make([]byte, columns)
	for row := range rows {
		tileRow, _ := w.tileRow(tiles, 0, row)
		for column := range text {
			text[column] = '0'
			if tiles.At(column, tileRow) {
				text[column] = '1'
			}
		}
		grid.Rows[row] = string(text)
	}
	given.Shape = grid
	return given
}
