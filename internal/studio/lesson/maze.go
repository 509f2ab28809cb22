package lesson

import (
	"errors"
	"fmt"

	"github.com/mote-engine/mote/maze"
)

// A layout is a maze. Cells are a row and a column.
type layout struct {
	Walls [][]bool `json:"walls"`
	Start [2]int   `json:"start"`
	Goal  [2]int   `json:"goal"`
}

type mazeInput struct {
	// Layout is nil for the default maze.
	Layout *layout     `json:"layout"`
	Method maze.Method `json:"method"`
	Steps  int         `json:"steps"`
}

type mazeFigure struct {
	Layout layout `json:"layout"`
	// Marks names what the search knows of each cell, and Depths holds its number, or -1.
	Marks   [][]string `json:"marks"`
	Depths  [][]int    `json:"depths"`
	Current [2]int     `json:"current"`
	Path    [][2]int   `json:"path"`
	outcome
	// Ends holds how each method ends.
	Ends map[maze.Method]outcome `json:"ends"`
}

type outcome struct {
	Steps   int  `json:"steps"`
	Visited int  `json:"visited"`
	Moves   int  `json:"moves"` // along the path
	Done    bool `json:"done"`
	Found   bool `json:"found"`
}

const longestSide = 64

var markNames = map[maze.Mark]string{maze.Frontier: "frontier", maze.Explored: "explored", maze.OnPath: "path"}

// searchMaze searches from the start for so many steps, so that the page can also step back.
func searchMaze(in mazeInput) (f mazeFigure, err error) {
	m := maze.Default()
	if in.Layout != nil {
		if m, err = in.Layout.maze(); err != nil {
			return f, err
		}
	}
	search, err := m.Search(in.Method)
	if err != nil {
		return f, err
	}
	for search.Steps() < in.Steps && !search.Done() {
		search.Step()
	}
	f.describe(m, search)
	f.Ends = map[maze.Method]outcome{}
	for _, method := range []maze.Method{maze.DownOrRight, maze.DepthFirst, maze.BreadthFirst} {
		whole, _ := m.Search(method) // they are known
		whole.Run()
		f.Ends[method] = outcomeOf(whole)
	}
	return f, nil
}

func (f *mazeFigure) describe(m *maze.Maze, search *maze.Search) {
	f.Layout.Start = pair(m.Start())
	f.Layout.Goal = pair(m.Goals()[0])
	f.Current = pair(search.Current())
	f.outcome = outcomeOf(search)
	f.Path = [][2]int{}
	for _, cell := range search.Path() {
		f.Path = append(f.Path, pair(cell))
	}
	rows, cols := m.Size()
	for row := range rows {
		walls := make([]bool, cols)
		marks := make([]string, cols)
		depths := make([]int, cols)
		for col := range cols {
			cell := maze.Cell{Row: row, Col: col}
			walls[col] = m.Wall(cell)
			marks[col] = markNames[search.Mark(cell)]
			depths[col] = -1
			if depth, numbered := search.Depth(cell); numbered {
				depths[col] = depth
			}
		}
		f.Layout.Walls = append(f.Layout.Walls, walls)
		f.Marks = append(f.Marks, marks)
		f.Depths = append(f.Depths, depths)
	}
}

func outcomeOf(s *maze.Search) outcome {
	return outcome{s.Steps(), s.Visited(), max(len(s.Path())-1, 0), s.Done(), s.Found()}
}

func pair(c maze.Cell) [2]int { return [2]int{c.Row, c.Col} }

func (l *layout) maze() (*maze.Maze, error) {
	if len(l.Walls) == 0 || max(len(l.Walls), len(l.Walls[0])) > longestSide {
		return nil, fmt.Errorf("the lesson's maze has 1 to %d rows and columns", longestSide)
	}
	m, err := maze.New(len(l.Walls), len(l.Walls[0]))
	if err != nil {
		return nil, err
	}
	err = errors.Join(m.SetStart(maze.Cell{Row: l.Start[0], Col: l.Start[1]}), m.SetGoal(maze.Cell{Row: l.Goal[0], Col: l.Goal[1]}))
	for row, walls := range l.Walls {
		for col, wall := range walls {
			if err == nil && wall {
				err = m.SetWall(maze.Cell{Row: row, Col: col}, true)
			}
		}
	}
	return m, err
}
