package mazegrid

import "slices"

// Method is a way to search.
type Method uint8

// The methods.
const (
	DepthFirst Method = iota
	BreadthFirst
	DownOrRight
)

// Mark is what a search knows of a cell.
type Mark uint8

// The marks.
const (
	Unseen Mark = iota
	Frontier
	Explored
	OnPath
)

// Search is a walk from a grid's start to any of its goals. Each step takes
// constant time, and no cell is entered twice.
type Search struct {
	Grid  *Grid
	Marks []Mark
	// Depth is the moves from the start by the way that reached a cell, and -1 until then.
	Depth          []int32
	Current        int
	Visited, Steps int
	Done, Found    bool

	method Method
	back   []Side // toward the cell from which each was reached
	queue  []int32
	head   int
}

// NewSearch returns a search that stands at the start, which must be open.
func NewSearch(g *Grid, method Method) *Search {
	s := newSearch(g, method, g.Start)
	if method == BreadthFirst {
		s.spread()
	} else {
		s.Marks[g.Start], s.Current, s.Visited, s.queue = OnPath, g.Start, 1, nil
	}
	s.conclude()
	return s
}

func newSearch(g *Grid, method Method, sources ...int) *Search {
	n := len(g.Cells)
	s := &Search{Grid: g, method: method, Marks: make([]Mark, n), Depth: slices.Repeat([]int32{-1}, n), back: make([]Side, n)}
	for _, i := range sources {
		s.Marks[i], s.Depth[i], s.queue = Frontier, 0, append(s.queue, int32(i))
	}
	return s
}

// Step takes one step, unless the search is done, and reports whether it did.
func (s *Search) Step() bool {
	if s.Done {
		return false
	}
	s.Steps++
	switch {
	case s.method == BreadthFirst:
		s.spread()
	case s.advance():
	case s.method == DownOrRight:
		s.Done = true
	case s.Current == s.Grid.Start:
		s.Marks[s.Current], s.Done = Explored, true
	default:
		// The cell stays marked: a search that forgot it would take exponential time.
		s.Marks[s.Current], s.Current = Explored, s.parent(s.Current)
	}
	s.conclude()
	return true
}

// advance moves to the first neighbour not yet seen, if there is one.
func (s *Search) advance() bool {
	for side := range Sides {
		if s.method == DownOrRight && side != Down && side != Right {
			continue
		}
		if next, ok := s.reach(side, OnPath); ok {
			s.Current = next
			s.Visited++
			return true
		}
	}
	return false
}

// spread explores the oldest cell of the frontier.
func (s *Search) spread() {
	s.Current = int(s.queue[s.head])
	s.Marks[s.Current] = Explored
	s.head++
	s.Visited++
	for side := range Sides {
		if next, ok := s.reach(side, Frontier); ok {
			s.queue = append(s.queue, int32(next))
		}
	}
}

// reach marks the current cell's neighbour on that side, if it is open and unseen.
func (s *Search) reach(side Side, mark Mark) (int, bool) {
	next, ok := s.Grid.Move(s.Current, side)
	if !ok || s.Marks[next] != Unseen {
		return 0, false
	}
	s.Marks[next], s.Depth[next], s.back[next] = mark, s.Depth[s.Current]+1, side.Opposite()
	return next, true
}

func (s *Search) conclude() {
	if s.Grid.IsGoal(s.Current) {
		s.Done, s.Found = true, true
		for _, i := range s.Path() {
			s.Marks[i] = OnPath
		}
	} else if s.method == BreadthFirst && s.head == len(s.queue) {
		s.Done = true
	}
}

func (s *Search) parent(i int) int { return s.Grid.Beside(i, s.back[i]) }

// Path returns the way from the start to the current cell. A search that has tried everything has none.
func (s *Search) Path() []int32 {
	if s.Done && !s.Found && s.method != DownOrRight {
		return nil
	}
	path := make([]int32, s.Depth[s.Current]+1)
	for i, at := len(path)-1, s.Current; i >= 0; i, at = i-1, s.parent(at) {
		path[i] = int32(at)
	}
	return path
}

// Waiting returns the frontier, oldest first. It is valid until the next step.
func (s *Search) Waiting() []int32 { return s.queue[s.head:] }

// Numbered reports whether the depth of cell i still means something.
func (s *Search) Numbered(i int) bool {
	return s.Marks[i] == OnPath || s.method == BreadthFirst && s.Marks[i] != Unseen
}
