package maze_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mote-engine/mote/maze"
)

func run(t *testing.T, m *maze.Maze, method maze.Method) *maze.Search {
	t.Helper()
	s, err := m.Search(method)
	if err != nil {
		t.Fatal(err)
	}
	s.Run()
	return s
}

func neighbours(m *maze.Maze, c maze.Cell) (open []maze.Cell) {
	for side, next := range []maze.Cell{{Row: c.Row + 1, Col: c.Col}, {Row: c.Row - 1, Col: c.Col}, {Row: c.Row, Col: c.Col + 1}, {Row: c.Row, Col: c.Col - 1}} {
		if !m.Wall(next) && !m.Fence(c, maze.Side(side)) {
			open = append(open, next)
		}
	}
	return open
}

// distances relaxes moves until none helps, which shares nothing with the searches.
func distances(m *maze.Maze) map[maze.Cell]int {
	best := map[maze.Cell]int{m.Start(): 0}
	for changed := true; changed; {
		changed = false
		for c, d := range best {
			for _, next := range neighbours(m, c) {
				if old, seen := best[next]; !seen || d+1 < old {
					best[next], changed = d+1, true
				}
			}
		}
	}
	return best
}

// checkSearches reports whether m has a way through, and checks that both searches agree.
func checkSearches(t *testing.T, m *maze.Maze) bool {
	t.Helper()
	best, shortest := distances(m), -1
	for _, goal := range m.Goals() {
		if d, ok := best[goal]; ok && (shortest < 0 || d < shortest) {
			shortest = d
		}
	}
	for _, method := range []maze.Method{maze.DepthFirst, maze.BreadthFirst} {
		s := run(t, m, method)
		path := s.Path()
		switch {
		case s.Found() != (shortest >= 0), s.Steps() > 2*len(best):
			t.Fatalf("%s on %s: found %v in %d steps", method, sketch(m), s.Found(), s.Steps())
		case !s.Found():
			if len(path) > 0 || s.Visited() != len(best) {
				t.Fatalf("%s on %s: path %v, visited %d of %d", method, sketch(m), path, s.Visited(), len(best))
			}
		case path[0] != m.Start(), !slices.Contains(m.Goals(), path[len(path)-1]), method == maze.BreadthFirst && len(path) != shortest+1:
			t.Fatalf("%s on %s: path %v; the shortest has %d moves", method, sketch(m), path, shortest)
		}
		for i, c := range path {
			if depth, _ := s.Depth(c); depth != i || s.Mark(c) != maze.OnPath || i > 0 && !slices.Contains(neighbours(m, path[i-1]), c) {
				t.Fatalf("%s on %s: path %v is wrong at %d", method, sketch(m), path, i)
			}
		}
	}
	return shortest >= 0
}

func TestRandomMazes(t *testing.T) {
	random, solved := rand.New(rand.NewPCG(1, 2)), 0
	const trials = 300
	for range trials {
		rows, cols := 1+random.IntN(12), 1+random.IntN(12)
		m, _ := maze.New(rows, cols)
		pick := func() maze.Cell { return maze.Cell{Row: random.IntN(rows), Col: random.IntN(cols)} }
		_, _ = m.SetStart(pick()), m.SetGoal(pick(), pick())
		for range rows * cols / 2 {
			_ = m.SetWall(pick(), true) // refused at the start and the goals
		}
		if checkSearches(t, m) {
			solved++
		}
	}
	if solved == 0 || solved == trials {
		t.Errorf("%d of %d have a way through; want some of each", solved, trials)
	}
}

func TestDepthFirstOrderAndBackingOut(t *testing.T) {
	s, _ := read(t, "#.#\nGS.\n#.#").Search(maze.DepthFirst)
	for _, want := range []maze.Cell{{Row: 2, Col: 1}, {Row: 1, Col: 1}, {Row: 0, Col: 1}, {Row: 1, Col: 1}, {Row: 1, Col: 2}, {Row: 1, Col: 1}, {Row: 1, Col: 0}} {
		left := s.Current()
		if !s.Step() || s.Current() != want {
			t.Fatalf("at %v, want %v", s.Current(), want)
		}
		if _, numbered := s.Depth(left); numbered != (left == maze.Cell{Row: 1, Col: 1}) {
			t.Errorf("%v: numbered is %v", left, numbered)
		}
	}
	if s.Step() || !s.Found() || s.Visited() != 5 {
		t.Errorf("found %v after visiting %d", s.Found(), s.Visited())
	}
}

func TestFrontier(t *testing.T) {
	s, _ := read(t, "#.#\nGS.\n#.#").Search(maze.BreadthFirst)
	s.Step()
	if want := []maze.Cell{{Row: 0, Col: 1}, {Row: 1, Col: 2}, {Row: 1, Col: 0}}; !slices.Equal(s.Frontier(), want) || s.Mark(want[0]) != maze.Frontier {
		t.Errorf("frontier %v, want %v", s.Frontier(), want)
	}
}

func TestDownOrRightGetsStuck(t *testing.T) {
	if s := run(t, maze.Default(), maze.DownOrRight); s.Found() || s.Current() != (maze.Cell{Row: 6, Col: 4}) {
		t.Errorf("ended at %v", s.Current())
	}
}

func TestEditsAreCheckedAndSpareSearches(t *testing.T) {
	m := maze.Default()
	_, tooLarge := maze.New(5000, 5000)
	_, unknown := m.Search("a*")
	_, empty := new(maze.Maze).Search(maze.DepthFirst)
	for i, err := range []error{
		tooLarge, unknown, empty, m.SetStart(maze.Cell{}), m.SetGoal(maze.Cell{Row: 1, Col: 10}), m.SetWall(m.Start(), true), m.SetWall(maze.Cell{Row: -1, Col: 0}, false),
	} {
		if err == nil {
			t.Errorf("call %d was accepted", i)
		}
	}
	before, _ := m.Search(maze.DepthFirst)
	if err := m.SetWall(maze.Cell{Row: 1, Col: 2}, true); err != nil || !before.Run() || run(t, m, maze.DepthFirst).Found() {
		t.Errorf("a new wall must stop later searches alone: %v", err)
	}
}

func TestLongestCorridorOf2000By2000(t *testing.T) {
	const n = 2000
	open, wall := strings.Repeat("0", n)+"\n", strings.Repeat("1", n-1)
	m := read(t, strings.Repeat(open+wall+"0\n"+open+"0"+wall+"\n", n/4))
	for _, method := range []maze.Method{maze.DepthFirst, maze.BreadthFirst} {
		if got := len(run(t, m, method).Path()); got != n/2*(n+1) {
			t.Errorf("%s: the path has %d cells", method, got)
		}
	}
}

func Example() {
	m, err := maze.Read(strings.NewReader("S.#\n#.#\n..G"))
	if err != nil {
		panic(err)
	}
	search, _ := m.Search(maze.DepthFirst)
	for search.Step() {
		fmt.Println(search.Current())
	}
	// Output:
	// row 0, column 1
	// row 1, column 1
	// row 2, column 1
	// row 2, column 2
}
