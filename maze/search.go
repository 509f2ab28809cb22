package maze

import (
	"errors"
	"fmt"

	"github.com/mote-engine/mote/internal/mazegrid"
)

// Method is a way to search.
type Method string

// The methods.
const (
	// DepthFirst goes on while it can, trying down, up, right and left, and backs out of dead ends.
	// A step is one move, on or back.
	DepthFirst Method = "dfs"
	// BreadthFirst spreads evenly from the start, and so finds a shortest path.
	// A step explores the oldest cell of the frontier.
	BreadthFirst Method = "bfs"
	// DownOrRight goes down if it can, or else right, and gives up where it can do neither.
	// It shows why a search must be able to back out.
	DownOrRight Method = "down-right"
)

// Mark is what a search knows of a cell.
type Mark uint8

// The marks.
const (
	// Unseen has not been reached. Walls never are.
	Unseen = Mark(mazegrid.Unseen)
	// Frontier is waiting its turn in a breadth-first search.
	Frontier = Mark(mazegrid.Frontier)
	// Explored is finished with: backed out of, or spread from.
	Explored = Mark(mazegrid.Explored)
	// OnPath is part of the path so far. A breadth-first search marks its path when it finds the goal.
	OnPath = Mark(mazegrid.OnPath)
)

// Search is a search under way. Time and memory are linear in the number of cells.
type Search struct{ state *mazegrid.Search }

// Search begins a search, standing at the start. Later changes to the maze do not affect it.
func (m *Maze) Search(method Method) (*Search, error) {
	inner, known := map[Method]mazegrid.Method{DepthFirst: mazegrid.DepthFirst, BreadthFirst: mazegrid.BreadthFirst, DownOrRight: mazegrid.DownOrRight}[method]
	if !known {
		return nil, fmt.Errorf("%q is not a method; use %s, %s or %s", method, DepthFirst, BreadthFirst, DownOrRight)
	}
	if len(m.grid.Cells) == 0 {
		return nil, errors.New("the maze has no cells; get one from New, Default or Read")
	}
	return &Search{mazegrid.NewSearch(m.grid.Clone(), inner)}, nil
}

// Step takes one step and returns true, or returns false if the search was done already.
func (s *Search) Step() bool { return s.state.Step() }

// Run takes the remaining steps, and reports whether they reached a goal.
func (s *Search) Run() bool {
	for !s.state.Done {
		s.state.Step()
	}
	return s.state.Found
}

// Done reports whether the search has reached a goal or given up.
func (s *Search) Done() bool { return s.state.Done }

// Found reports whether the search has reached a goal.
func (s *Search) Found() bool { return s.state.Found }

// Steps returns how many steps have been taken.
func (s *Search) Steps() int { return s.state.Steps }

// Visited returns how many different cells the search has stood in, the start included.
func (s *Search) Visited() int { return s.state.Visited }

// Current returns the cell that the search stands in.
func (s *Search) Current() Cell { return cellAt(s.state.Grid, s.state.Current) }

// Path returns the way from the start to the current cell, both included.
// It is empty once a search has tried everything in vain.
func (s *Search) Path() []Cell { return cellsAt(s.state.Grid, s.state.Path()) }

// Frontier returns the cells that a breadth-first search will explore next, in that order.
func (s *Search) Frontier() []Cell { return cellsAt(s.state.Grid, s.state.Waiting()) }

// Mark returns what the search knows of c.
func (s *Search) Mark(c Cell) Mark {
	if i, inside := index(s.state.Grid, c); inside {
		return Mark(s.state.Marks[i])
	}
	return Unseen
}

// Depth returns the number to show in c, if it has one: the moves by which it was reached
// from the start. A depth-first search clears the number as it backs out.
func (s *Search) Depth(c Cell) (depth int, numbered bool) {
	i, inside := index(s.state.Grid, c)
	if !inside || !s.state.Numbered(i) {
		return 0, false
	}
	return int(s.state.Depth[i]), true
}
