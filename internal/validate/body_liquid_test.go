package validate

import (
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

func TestBodiesInLiquid(t *testing.T) {
	experiments := BodiesInLiquid()
	for i, e := range experiments {
		if e.Name == loadedRaft.Name {
			experiments[i].Dims = flat // In 3D it rolls for too long. The validation page has it.
		}
	}
	testLiquids(t, experiments)
}

// A crate tips as it leaves a corner, and shuts some water in behind it. That must not hold it.
func TestLightCratesLeaveACorner(t *testing.T) {
	testLiquids(t, []Experiment{{Name: "corner", Dims: flat, run: func(t *trial) {
		const patience = 8
		slowest := 0.0
		for _, side := range []float64{4, 6, 8, 12, 20} {
			for _, density := range []float64{0.1, 0.5} {
				size := vec{X: side, Y: 0.6 * side}
				p := t.pond(vec{X: 2 * (side + 2), Y: math.Round(1.5*side + 4)}, side+4)
				crate := p.body(mote.Body{Shape: t.block(size.Scale(0.5), size, 0), Density: density * waterDensity, Friction: 0.5})
				p.pour()
				for p.Time() < patience && p.state(crate).Position.Y/pitch+size.Y/2 < p.surface(density*volumeOf(size)) {
					p.step()
				}
				slowest = max(slowest, p.Time())
			}
		}
		t.atMost("Seconds to reach the surface", slowest, patience-1)
	}}})
}
