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
