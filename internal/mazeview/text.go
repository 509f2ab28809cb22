package mazeview

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/mote-engine/mote/maze"
)

// Text draws a search in characters: the path numbered by depth, and a dot in the other
// cells that it has seen. If the numbers make it wider than width, the path is stars;
// if it is still too wide, the text is empty.
func Text(m *maze.Maze, s *maze.Search, width int) string {
	rows, cols := m.Size()
	t := sketch{maze: m, search: s, goals: map[maze.Cell]bool{}}
	for _, t.width = range [...]int{max(len(strconv.Itoa(len(s.Path())-1))+1, 3), 2, 1} {
		if !m.Fenced() && cols*t.width <= width || m.Fenced() && t.width != 2 && cols*(t.width+1) < width {
			for _, goal := range m.Goals() {
				t.goals[goal] = true
			}
			for row := range rows {
				t.row(row, cols)
			}
			t.posts(rows-1, cols, maze.Down)
			return t.String()
		}
	}
	return ""
}

type sketch struct {
	strings.Builder
	maze   *maze.Maze
	search *maze.Search
	goals  map[maze.Cell]bool
	width  int // of a cell
}

func (t *sketch) row(row, cols int) {
	t.posts(row, cols, maze.Up)
	var line strings.Builder
	for col := range cols {
		c := maze.Cell{Row: row, Col: col}
		line.WriteString(t.fence(c, maze.Left, "|") + t.cell(c))
	}
	line.WriteString(t.fence(maze.Cell{Row: row, Col: cols - 1}, maze.Right, "|"))
	fmt.Fprintln(t, strings.TrimRight(line.String(), " "))
}

func (t *sketch) posts(row, cols int, side maze.Side) {
	if !t.maze.Fenced() {
		return
	}
	for col := range cols {
		fmt.Fprint(t, "+", strings.Repeat(t.fence(maze.Cell{Row: row, Col: col}, side, "-"), t.width))
	}
	fmt.Fprintln(t, "+")
}

func (t *sketch) fence(c maze.Cell, side maze.Side, symbol string) string {
	switch {
	case !t.maze.Fenced():
		return ""
	case t.maze.Fence(c, side):
		return symbol
	}
	return " "
}

func (t *sketch) cell(c maze.Cell) string {
	label := ""
	switch mark := t.search.Mark(c); {
	case t.maze.Wall(c):
		return strings.Repeat("█", t.width)
	case c == t.maze.Start():
		label = "S"
	case t.goals[c]:
		label = "G"
	case mark == maze.OnPath && t.width < 3:
		label = "*"
	case mark == maze.OnPath:
		depth, _ := t.search.Depth(c)
		label = strconv.Itoa(depth)
	case mark != maze.Unseen:
		label = "."
	}
	return fmt.Sprintf("%*s", t.width, label+strings.Repeat(" ", min(t.width-len(label), 1)))
}
