package mote

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/mote-engine/mote/internal/fmath"
)

func TestScatterReachesPromisedDensity(t *testing.T) {
	for _, c := range []struct {
		dims     int
		side     float64
		material MaterialName
		bulk     float64 // a ball's mean area or volume, over the promised fraction
	}{
		{2, 0.5, "ball", math.Pi * 0.05 * 0.05 / 0.5},
		{2, 1, "ball", math.Pi * 0.05 * 0.05 / 0.5},
		{2, 4, "ball", math.Pi * 0.05 * 0.05 / 0.5},
		{2, 4, "mixed", math.Pi * 0.1 * 0.1 / 3 / 0.5},
		{3, 0.5, "ball", math.Pi * 4 / 3 * 0.05 * 0.05 * 0.05 / 0.3},
		{3, 1, "ball", math.Pi * 4 / 3 * 0.05 * 0.05 * 0.05 / 0.3},
		{3, 1.2, "mixed", math.Pi / 3 * 0.1 * 0.1 * 0.1 / 0.3},
	} {
		for _, edge := range []Edge{EdgeWall, EdgeWrap} {
			t.Run(fmt.Sprint(c.dims, "D ", c.side, " ", c.material, " ", edge), func(t *testing.T) {
				for seed := range int64(3) {
					config, box := placeCube(c.dims, c.side, edge)
					config.Seed = &seed
					w, count := placeWorld(t, config), int(math.Ceil(math.Pow(c.side, float64(c.dims))/c.bulk))
					rows := placeRows(t, w, Placement{Material: c.material, In: box, Count: &count})
					if len(rows) != count {
						t.Fatalf("placed %d of %d", len(rows), count)
					}
					checkPlacedApart(t, w, rows, 0)
				}
			})
		}
	}
}

func TestScatterAvoidsEarlierBallsOfAnySize(t *testing.T) {
	config, box := placeCube(2, 30, EdgeWrap)
	w := placeWorld(t, config)
	checkPlacedApart(t, w, placeRows(t, w,
		Placement{Material: "ball", In: box, Count: new(10)},
		Placement{Material: "big", In: box, Count: new(2)},
		Placement{Material: "mixed", In: box, Count: new(1000)},
		Placement{Material: "ball", In: Plane{Point: Vec{X: 0.3}, Normal: Vec{X: 1}}, Count: new(100)},
		Placement{Material: "ball", In: Plane{Point: Vec{X: 29.7}, Normal: Vec{X: -1}}, Count: new(100)}), 0)
}

func TestScatterIsCheapInVastSpaceAndExactFarOut(t *testing.T) {
	w := placeWorld(t, Config{})
	checkPlacedApart(t, w, placeRows(t, w,
		Placement{Material: "mixed", In: Circle{Radius: 1e14}, Count: new(500)},
		Placement{Material: "ball", In: Circle{Center: Vec{X: 1e5}, Radius: 2}, Count: new(600)}), 0)
}

func TestSensorsAndSparksIgnoreBalls(t *testing.T) {
	config, box := placeCube(2, 1, EdgeWall)
	rows := placeRows(t, placeWorld(t, config),
		Placement{Material: "sensor", In: box, Count: new(500)}, Placement{Material: "ball", In: box},
		Placement{Material: "sensor", In: box}, Placement{Material: "spark", In: box, Count: new(300)})
	if len(rows) != 1000 {
		t.Errorf("placed %d, want 1000", len(rows))
	}
}

func TestScatterFollowsTheSeed(t *testing.T) {
	place := func(seed int64) []fmath.Vec {
		p := Placement{Material: "spark", In: Circle{Radius: 1}, Count: new(1)}
		rows := placeRows(t, placeWorld(t, Config{Seed: &seed}), p, p)
		return []fmath.Vec{rows[0].Pos, rows[1].Pos}
	}
	if a := place(1); !slices.Equal(a, place(1)) || slices.Equal(a, place(2)) || a[0] == a[1] {
		t.Errorf("seed 1 gave %v and %v; seed 2 gave %v", a, place(1), place(2))
	}
}

func TestLatticeSitesAndOrder(t *testing.T) {
	rows := placeRows(t, placeWorld(t, Config{Dimensions: 3}),
		Placement{Material: "ball", In: Box{Max: Vec{2, 1e9, 2}}, Layout: LayoutLattice, Spacing: 1, Count: new(5)})
	for i, want := range []Vec{{0.5, 0.5, 0.5}, {1.5, 0.5, 0.5}, {0.5, 0.5, 1.5}, {1.5, 0.5, 1.5}, {0.5, 1.5, 0.5}} {
		if len(rows) != 5 || Vec(rows[i].Pos) != want {
			t.Fatalf("site %d of %d is %v, want %v", i, len(rows), rows[i].Pos, want)
		}
	}
}

func TestLatticeFillsWholeSpacings(t *testing.T) {
	random := fmath.NewRand(5, 0)
	for trial := range 120 {
		n, radius, lo := 2+trial%9, random.Between(0.001, 3), Vec{X: random.Between(-50, 50), Y: random.Between(-50, 50)}
		box := Box{Min: lo, Max: lo.Add(Vec{X: 2, Y: 2}.Scale(radius * float64(n+1)))}
		w := placeWorld(t, Config{Bounds: &Bounds{Min: box.Min, Max: box.Max, Edge: []Edge{EdgeWall, []Edge{EdgeWall, EdgeWrap}[trial%2]}}})
		m, _ := w.AddMaterial(Material{Radius: Fixed(radius)})
		// The second placement touches the first, and skips its sites.
		rows := placeRows(t, w, Placement{Material: m, In: box, Layout: LayoutLattice, Count: &n}, Placement{Material: m, In: box})
		if len(rows) != (n+1)*(n+1) {
			t.Fatalf("%v holds %d of radius %v, want %d²", box, len(rows), radius, n+1)
		}
	}
}

func TestLatticeInEveryShape(t *testing.T) {
	for _, c := range []struct {
		dims        int
		shape       Shape
		least, most int
	}{
		{2, Segment{To: Vec{X: 0.6, Y: 0.8}}, 10, 10},
		{3, Segment{To: Vec{X: 0.6, Z: 0.8}}, 10, 10},
		{2, Polyline{{}, {X: 1}, {X: 1}, {X: 1, Y: 1}}, 20, 20},
		{2, Polygon{{}, {X: 2}, {X: 2, Y: 2}, {X: 1, Y: 2}, {X: 1, Y: 1}, {Y: 1}}, 300, 300},
		{2, Box{Max: Vec{X: 1, Y: 2}, Rotate: Vec{Z: 30}}, 200, 200},
		{2, Box{Max: Vec{X: 1, Y: 2}, Hollow: true}, 60, 60},
		{3, Box{Max: Vec{X: 1, Z: 2}}, 200, 200},
		{3, Box{Max: Vec{1, 1, 1}, Rotate: Vec{10, 20, 30}, Hollow: true}, 602, 602},
		{2, Box{Min: Vec{X: -1e6, Y: -1e6}, Max: Vec{X: 1e6, Y: -2.8}}, 120, 120},
		{2, Circle{Radius: 1}, 316, 316},
		{2, Circle{Radius: 1, Hollow: true}, 62, 62},
		{3, Sphere{Radius: 0.5}, 552, 552},
		{3, Sphere{Radius: 0.5, Hollow: true}, 280, 315},
		{3, Cylinder{To: Vec{X: 0.6, Y: 0.8}, Radius: 0.5}, 750, 820},
		{3, Cylinder{To: Vec{X: 0.6, Y: 0.8}, Radius: 0.5, Hollow: true}, 450, 480},
		{2, Plane{Point: Vec{Y: -2.5}, Normal: Vec{Y: 1}}, 300, 300},
	} {
		corner := Vec{3, 3, 3 * float64(c.dims-2)}
		w := placeWorld(t, Config{Dimensions: c.dims, Bounds: &Bounds{Min: corner.Scale(-1), Max: corner}})
		rows := placeRows(t, w, Placement{Material: "ball", In: c.shape})
		if len(rows) < c.least || len(rows) > c.most {
			t.Errorf("%#v holds %d, want %d to %d", c.shape, len(rows), c.least, c.most)
		}
		checkPlacedApart(t, w, rows, 1e-6)
	}
}

func TestJitterNeverOverlaps(t *testing.T) {
	for _, jitter := range []float64{0.01, 0.08, 0.5} {
		config, box := placeCube(2, 2.5, EdgeWall)
		p := Placement{Material: "ball", In: box, Spacing: 0.125}
		sites := placeRows(t, placeWorld(t, config), p)
		p.Jitter = jitter
		w := placeWorld(t, config)
		rows, moved := placeRows(t, w, p), 0
		checkPlacedApart(t, w, rows, 0)
		for i, site := range sites {
			if d := rows[i].Pos.Sub(site.Pos).Abs(); max(d.X, d.Y) > jitter+1e-6 {
				t.Fatalf("a jitter of %v moved ball %d by %v", jitter, i, d)
			} else if d.X > 0 {
				moved++
			}
		}
		if moved < len(sites)*9/10 {
			t.Errorf("a jitter of %v moved %d of %d", jitter, moved, len(sites))
		}
	}
}

func BenchmarkPlaceMillion(b *testing.B) {
	config, box := placeCube(2, 300, EdgeWall)
	for _, layout := range []Layout{LayoutRandom, LayoutLattice} {
		b.Run(string(layout), func(b *testing.B) {
			for b.Loop() {
				if err := placeWorld(b, config).Place(Placement{Material: "ball", In: box, Count: new(1_000_000), Layout: layout}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// A crowd this large outlasts the tries that are spent without a forecast.
func TestScatterReachesPromisedDensityInLargeCrowds(t *testing.T) {
	if testing.Short() {
		t.Skip("takes millions of tries")
	}
	config, box := placeCube(2, 35, EdgeWall)
	if err := placeWorld(t, config).Place(Placement{Material: "ball", In: box, Count: new(77_986)}); err != nil {
		t.Error(err)
	}
}
