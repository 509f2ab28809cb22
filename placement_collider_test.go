package mote

import (
	"math"
	"strings"
	"testing"
)

func TestPlacementAvoidsColliders(t *testing.T) {
	config, box := placeCube(2, 4, EdgeWall)
	peg := Circle{Center: Vec{X: 2, Y: 2}, Radius: 1}
	for _, p := range []Placement{
		{Material: "ball", In: box, Count: new(750)},
		{Material: "ball", In: box, Spacing: 0.15, Jitter: 0.1},
		{Material: "sensor", In: box, Count: new(500)},
		{Material: "spark", In: box, Count: new(500)},
		{Material: "spark", In: box, Spacing: 0.1},
	} {
		w := placeWorld(t, config)
		for _, shape := range []Shape{peg, Segment{From: Vec{Y: 0.5}, To: Vec{X: 4, Y: 0.5}}} {
			if _, err := w.AddCollider(Collider{Shape: shape}); err != nil {
				t.Fatal(err)
			}
		}
		for _, row := range placeRows(t, w, p) {
			if gap := min(Vec(row.Pos).Sub(peg.Center).Len()-peg.Radius, math.Abs(row.Pos.Y-0.5)) - row.Radius; gap < -1e-6 {
				t.Fatalf("a %s at %v is %g into a collider", p.Material, row.Pos, -gap)
			}
		}
		if err := w.Place(Placement{Material: p.Material, At: peg.Center}); err == nil || !strings.HasPrefix(err.Error(), "at: is inside a solid") {
			t.Errorf("a %s in the peg gave %v", p.Material, err)
		}
	}
}

func TestLatticeMayTouchColliders(t *testing.T) {
	w := placeWorld(t, Config{})
	box := Box{Min: Vec{X: 0.3, Y: 0.7}, Max: Vec{X: 1.3, Y: 1.7}}
	if _, err := w.AddCollider(Collider{Shape: Box{Min: box.Min, Max: box.Max, Hollow: true}}); err != nil {
		t.Fatal(err)
	}
	if n := len(placeRows(t, w, Placement{Material: "ball", In: box})); n != 100 {
		t.Errorf("the container holds %d, want 100", n)
	}
}
