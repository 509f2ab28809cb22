package mote

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/mote-engine/mote/internal/particles"
)

// placeWorld returns a world with the materials ball, big, mixed, sensor and spark.
func placeWorld(t testing.TB, config Config) *World {
	t.Helper()
	w, err := NewWorld(config)
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range []Material{
		{Name: "ball", Radius: Fixed(0.05)},
		{Name: "big", Radius: Fixed(5)},
		{Name: "mixed", Radius: Range{0.001, 0.1}},
		{Name: "sensor", Radius: Fixed(0.05), Sensor: true},
		{Name: "spark", Kind: Spark},
	} {
		if _, err := w.AddMaterial(m); err != nil {
			t.Fatal(err)
		}
	}
	return w
}

// placeCube returns a world's configuration, and the box that fills its bounds.
func placeCube(dims int, side float64, edge Edge) (Config, Box) {
	box := Box{Max: Vec{side, side, side * float64(dims-2)}}
	return Config{Dimensions: dims, Bounds: &Bounds{Max: box.Max, Edge: []Edge{edge}}}, box
}

// placeRows carries out placements, and returns all of the world's particles in id order.
func placeRows(t testing.TB, w *World, placements ...Placement) []particles.Row {
	t.Helper()
	for _, p := range placements {
		if err := w.Place(p); err != nil {
			t.Fatal(err)
		}
	}
	var rows []particles.Row
	for _, s := range w.sim.Stores {
		for i := range s.Len() {
			rows = append(rows, s.Row(i))
		}
	}
	slices.SortFunc(rows, func(a, b particles.Row) int { return cmp.Compare(a.ID, b.ID) })
	return rows
}

// checkPlacedApart fails if a ball overlaps another or a wall by more than slack.
func checkPlacedApart(t *testing.T, w *World, rows []particles.Row, slack float64) {
	t.Helper()
	for i, a := range rows {
		if room := w.sim.Config.Space.CenterBounds(a.Radius - slack); !room.Contains(a.Pos) {
			t.Fatalf("ball %d at %v is not within the bounds", i, a.Pos)
		}
		for j := range rows[:i] {
			b := &rows[j]
			if gap := w.sim.Config.Space.Nearest(a.Pos.Sub(b.Pos)).Len() - a.Radius - b.Radius; gap < -slack {
				t.Fatalf("balls %d and %d overlap by %g", j, i, -gap)
			}
		}
	}
}

func TestPlaceAtPoint(t *testing.T) {
	config, _ := placeCube(2, 1, EdgeWall)
	rows := placeRows(t, placeWorld(t, config),
		Placement{Material: "ball", At: Vec{X: 0.5, Y: 0.01}, Launch: Launch{Velocity: FixedVec(Vec{X: 3})}},
		Placement{Material: "ball", At: Vec{X: 0.5, Y: 0.01}},
		Placement{Material: "spark", Count: new(2), Launch: Launch{Speed: Fixed(1)}},
		Placement{Material: "spark", Count: new(0)})
	if len(rows) != 4 || rows[0].Pos != rows[1].Pos || rows[0].Pos.Y != rows[0].Radius || rows[0].Vel.X != 3 || rows[2].Vel == rows[3].Vel {
		t.Errorf("placed %+v", rows)
	}
}

func TestPlaceRefusals(t *testing.T) {
	config, box := placeCube(2, 1, EdgeWall)
	ball := func(l Launch) Placement { return Placement{Material: "ball", Launch: l} }
	for _, c := range []struct {
		key, cause string
		placement  Placement
	}{
		{"material", "is missing", Placement{}},
		{"material", `"sand"`, Placement{Material: "sand"}},
		{"material", "does not fit", Placement{Material: "big"}},
		{"at", "outside the bounds", Placement{Material: "ball", At: Vec{X: 2}}},
		{"at", "finite", Placement{Material: "ball", At: Vec{X: math.NaN()}}},
		{"in", "together with at", Placement{Material: "ball", At: Vec{X: 1}, In: box}},
		{"in", "within the bounds", Placement{Material: "ball", In: Segment{To: Vec{X: 1}}, Count: new(1)}},
		{"in", "more sites", Placement{Material: "spark", In: box, Spacing: 1e-9}},
		{"in.circle.radius", "not positive", Placement{Material: "ball", In: Circle{}}},
		{"file", "together", Placement{File: "a.csv", In: box}},
		{"count", "together with file", Placement{File: "a.csv", Count: new(1)}},
		{"count", "negative", Placement{Material: "ball", In: box, Count: new(-1)}},
		{"count", "capacity", Placement{Material: "ball", In: box, Count: new(math.MaxInt)}},
		{"count", "share one point", Placement{Material: "ball", Count: new(2)}},
		{"count", "layout: lattice", Placement{Material: "ball", In: box, Count: new(99)}},
		{"count", "only 100 of 101", Placement{Material: "ball", In: box, Count: new(101), Layout: LayoutLattice}},
		{"layout", "unknown", Placement{Material: "ball", In: box, Layout: "hex"}},
		{"layout", "needs a count", Placement{Material: "ball", In: box, Layout: LayoutRandom}},
		{"layout", "shape only", Placement{Material: "ball", Layout: LayoutLattice}},
		{"spacing", "lattice only", Placement{Material: "ball", In: box, Count: new(1), Spacing: 1}},
		{"spacing", "diameter", Placement{Material: "ball", In: box, Spacing: 0.099}},
		{"spacing", "points", Placement{Material: "spark", In: box}},
		{"jitter", "negative", Placement{Material: "ball", In: box, Jitter: -1}},
		{"speed", "together", ball(Launch{Speed: Fixed(1), Velocity: FixedVec(Vec{X: 1})})},
		{"speed", "negative", ball(Launch{Speed: Fixed(-1)})},
		{"direction", "needs a speed", ball(Launch{Direction: Vec{X: 1}})},
		{"spread", "needs a direction", ball(Launch{Speed: Fixed(1), Spread: 5})},
		{"spread", "0 to 180", ball(Launch{Speed: Fixed(1), Direction: Vec{X: 1}, Spread: 181})},
		{"ring", "needs a direction", ball(Launch{Speed: Fixed(1), Ring: true})},
		{"velocity", "2 dimensions", ball(Launch{Velocity: FixedVec(Vec{Z: 1})})},
		{"spin", "z alone", ball(Launch{Spin: FixedVec(Vec{X: 1})})},
	} {
		w := placeWorld(t, config)
		err := w.Place(c.placement)
		if problem, ok := errors.AsType[*FieldError](err); !ok || problem.Key != c.key || !strings.Contains(problem.Problem, c.cause) {
			t.Errorf("error = %v, want %s: ...%s...", err, c.key, c.cause)
		}
		if w.Len() != 0 || w.sim.NextID != 0 || w.sim.Placements != 0 {
			t.Errorf("%v changed the world", err)
		}
	}
}
