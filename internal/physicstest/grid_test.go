package physicstest

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mote-engine/mote"
)

// gridOf lays rows out from the origin, with cells 1 wide as written.
func (l *lab) gridOf(rows ...string) mote.Grid { return mote.Grid{Rows: rows, Cell: l.scale} }

func (l *lab) gridWall(g mote.Grid) {
	l.t.Helper()
	_, err := l.AddCollider(mote.Collider{Shape: g})
	l.must(err)
}

// cellUnder returns the symbol at p in rows laid out with y up, and a space outside them.
func cellUnder(rows []string, p vec) byte {
	row, col := len(rows)-1-int(math.Floor(p.Y)), int(math.Floor(p.X))
	if row < 0 || row >= len(rows) || col < 0 || col >= len(rows[0]) {
		return ' '
	}
	return rows[row][col]
}

func TestGridCornersLeakNothing(t *testing.T) {
	rows := []string{"11111", "10101", "11011", "10101", "11111"}
	atEveryScale(t, flat, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{})
		l.gridWall(l.gridOf(rows...))
		point, center := l.body(mote.Spark, 0, 1), vec{X: 2.5, Y: 2.5}
		for _, speed := range []float64{1, 30, 777} {
			for _, corner := range []vec{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}} {
				l.add(point, center, corner.Scale(speed))
			}
			l.place(mote.Placement{Material: point, At: center, Count: new(50), Launch: mote.Launch{Speed: mote.Fixed(speed)}})
		}
		l.run(2)
		for _, p := range l.all() {
			if d := p.Position.Sub(center); max(math.Abs(d.X), math.Abs(d.Y)) > 0.5 {
				t.Fatalf("a point escaped to %v", p.Position)
			}
		}
	})
}

func TestGridFloorHasNoSeams(t *testing.T) {
	atEveryScale(t, flat, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{Gravity: vec{Y: -10}})
		l.gridWall(l.gridOf("111111111111", "101101001101"))
		ball := l.add(l.body(mote.Ball, 0.1, 0), vec{X: 0.5, Y: 2.1}, vec{X: 5})
		l.run(2)
		if p := l.get(ball); math.Abs(p.Velocity.X-5) > 1e-3 || math.Abs(p.Position.Y-2.1) > 0.01 {
			t.Errorf("the ball is at %v, moving at %v", p.Position, p.Velocity)
		}
	})
}

func TestGridWallsAreSolid(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for trial := range 20 {
		rows := make([]string, 2+random.IntN(6))
		for range 7 {
			for i := range rows {
				rows[i] += string("011"[random.IntN(3)])
			}
		}
		l := setting{2, 1}.lab(t, mote.Config{Seed: new(int64(trial))})
		point, everywhere := l.body(mote.Spark, 0, 0), mote.Box{Max: vec{X: 8, Y: 8}}
		l.scatter(point, 100, everywhere, 0) // to be pushed out
		l.gridWall(l.gridOf(rows...))
		l.scatter(point, 100, everywhere, 0) // to be kept out
		before := l.all()
		l.step(1)
		for i, p := range l.all() {
			was := before[i].Position
			if cellUnder(rows, p.Position) == '1' || (i >= 100 || cellUnder(rows, was) != '1') && p.Position.Sub(was).Len() > 1e-4 {
				t.Fatalf("%v: point %d went from %v to %v", rows, i, was, p.Position)
			}
		}
	}
}

func TestGridAsRegionIsItsWalls(t *testing.T) {
	for axis, want := range map[mote.YAxis][]string{mote.YUp: {"110", "001"}, mote.YDown: {"001", "110"}} {
		files := fstest.MapFS{"m.txt": {Data: []byte("##.\r\n..#\r\n")}}
		l := setting{2, 1}.lab(t, mote.Config{YAxis: axis, Files: files})
		point := l.body(mote.Spark, 0, 0)
		l.place(mote.Placement{Material: point, In: mote.Grid{File: "m.txt"}, Spacing: 0.25})
		if l.Len() != 3*16 {
			t.Errorf("y %s: the lattice has %d sites", axis, l.Len())
		}
		l.scatter(point, 200, mote.Grid{File: "m.txt"}, 0)
		for _, p := range l.all() {
			if cellUnder(want, p.Position) != '1' {
				t.Fatalf("y %s: a point is at %v", axis, p.Position)
			}
		}
	}
}

func TestGridFaults(t *testing.T) {
	for want, g := range map[string]mote.Grid{
		"grid.rows.1: row 1 has a length of 2": {Rows: []string{"111", "10", "111"}},
		"grid.rows: holds no maze":             {},
		"no such file":                         {File: "missing.txt"},
		"cannot be given with rows":            {File: "m.txt", Rows: []string{"1"}},
		"grid.cell: -1 is not positive":        {Rows: []string{"1"}, Cell: -1},
		"too small to tell cells apart":        {Rows: []string{"1"}, Origin: vec{X: 1e9}},
	} {
		l := setting{2, 1}.lab(t, mote.Config{})
		_, asWall := l.AddCollider(mote.Collider{Shape: g})
		_, asWay := l.AddForce(mote.Force{Follow: &mote.Follow{Grid: g}})
		for _, err := range []error{asWall, asWay} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}

func TestFollowLeadsACrowdToTheGoal(t *testing.T) {
	mazes := map[string][]string{
		"solid": {"#######", "#...#G#", "#.#.#.#", "#.#...#", "#######"},
		"open":  {"......G", "....#..", "...#...", ".......", "......."},
		"fenced": {
			"+---+---+---+---+---+---+",
			"|       |               |",
			"+   +   +   +---+---+---+",
			"|   |   |       |     G |",
			"+   +   +---+   +   +---+",
			"|   |           |       |",
			"+   +---+---+   +---+   +",
			"|       |       |       |",
			"+---+   +---+   +   +---+",
			"|           |           |",
			"+---+---+---+---+---+---+",
		},
	}
	atEveryScale(t, flat, func(t *testing.T, s setting) {
		for name, rows := range mazes {
			for _, axis := range []mote.YAxis{mote.YUp, mote.YDown} {
				l := s.lab(t, mote.Config{YAxis: axis, Bounds: &mote.Bounds{Max: vec{X: 7, Y: 5}}})
				g, goal := l.gridOf(rows...), vec{X: 5.5, Y: 3.5}
				if name == "open" {
					goal = vec{X: 6.5, Y: 4.5}
				}
				if axis == mote.YDown {
					goal.Y = 5 - goal.Y
				}
				l.gridWall(g)
				l.force(mote.Force{Follow: &mote.Follow{Grid: g}})
				l.scatter(l.body(mote.Ball, 0.06, 0.3), 12, mote.Box{Min: vec{X: 1, Y: 1}, Max: vec{X: 2, Y: 4}}, 0)
				l.run(10)
				for _, p := range l.all() {
					if p.Position.Sub(goal).Len() > 0.5 {
						t.Errorf("%s, y %s: a ball is at %v, away from the goal", name, axis, p.Position)
					}
				}
			}
		}
	})
}

func TestFollowSparesWhatHasNoWay(t *testing.T) {
	l := setting{2, 1}.lab(t, mote.Config{})
	l.force(mote.Force{Follow: &mote.Follow{Grid: l.gridOf("0100")}})
	point, slow := l.body(mote.Spark, 0, 0), vec{Y: 0.125}
	for _, x := range []float64{-1, 0.5, 1.5} {
		h := l.add(point, vec{X: x, Y: 0.5}, slow)
		if l.step(5); l.get(h).Velocity != slow {
			t.Errorf("at x = %v, the velocity became %v", x, l.get(h).Velocity)
		}
	}
}

func crowdInAMaze(l *lab) {
	g := l.gridOf("#######", "#...#.G", "#.#...#", "#######")
	l.gridWall(g)
	l.force(mote.Force{Follow: &mote.Follow{Grid: g}})
	l.scatter(l.body(mote.Ball, 0.07, 0.3), 80, mote.Box{Max: vec{X: 7, Y: 4}}, 1)
}
