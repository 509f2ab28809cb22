package validate

import (
	"testing"

	"github.com/mote-engine/mote"
)

func TestBonds(t *testing.T) { testAll(t, Bonds()) }

func TestAThreadThroughAClothIsACrossing(t *testing.T) {
	for height, want := range map[float64]int{-0.3: 1, 0.3: 0} {
		mesh := mote.BondMesh{
			Points: []vec{{X: 1}, {}, {Z: 1}, {X: 0.2, Y: height, Z: 0.2}, {X: 0.2, Y: 1, Z: 0.2}, {X: 0.3, Y: 1, Z: 0.2}},
			Radii:  []float32{0.5}, Triangles: [][3]int32{{0, 1, 2}, {3, 4, 5}},
		}
		if got := selfCrossings(&mesh); got != want {
			t.Errorf("a thread that ends at a height of %v makes %d crossings", height, got)
		}
	}
}
