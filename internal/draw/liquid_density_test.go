package draw

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mote-engine/mote"
)

// The density at a drop is a sum over the others, of the products of their weights on the corners that they share.
func TestCrowdingIsThatOfNeighboursAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, dims := range []int{2, 3} {
		for _, apart := range []float32{0, 256, 1000, 65536} { // cells between two clouds
			var columns [3][]float32
			for n := range 300 {
				for axis := range dims {
					columns[axis] = append(columns[axis], float32(n%2)*apart+float32(16-4*dims)*(random.Float32()-0.5))
				}
			}
			b := &mote.Batch{X: columns[0], Y: columns[1], Z: columns[2]}
			var grid densityGrid
			grid.count([]chunk{{batch: b, rows: appendRange(nil, 0, len(b.X))}}, 1.0/densityCell, dims)
			for i := range b.X {
				others := 0.0
				for j := range b.X {
					shared := 1.0
					for _, column := range columns[:dims] {
						shared *= sharedWeight(float64(column[i]), float64(column[j]))
					}
					if j != i {
						others += shared
					}
				}
				thread := 0.8 * float64(3-dims)
				want := min(max((others-thread)/(1.6-thread), 0), 1)
				if got := grid.at(position(b, i)); math.Abs(float64(got)-want) > 1e-4 {
					t.Fatalf("%dD, %v apart: drop %d has the crowding %v; want %v", dims, apart, i, got, want)
				}
			}
		}
	}
}

func sharedWeight(a, b float64) float64 {
	tent := func(x float64) float64 { return max(1-math.Abs(x), 0) }
	corner := math.Floor(a)
	return tent(a-corner)*tent(b-corner) + tent(a-corner-1)*tent(b-corner-1)
}
