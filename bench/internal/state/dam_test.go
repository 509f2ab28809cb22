package state

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestVolumeOfWaterIsReadFromPositions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	dam := Dam{Columns: 2, Across: 100}
	for name, c := range map[string]struct {
		move func(p Vec) Vec
		want float64
	}{
		"at the start": {func(p Vec) Vec { return p }, 1},
		"squeezed":     {func(p Vec) Vec { return Vec{p[0], 0.62 * p[1]} }, 0.62},
		"swollen":      {func(p Vec) Vec { return Vec{1.1 * p[0], p[1]} }, 1.1},
		"over air":     {func(p Vec) Vec { return Vec{p[0], p[1] + math.Floor(p[1])} }, 1},
		"half lost":    {func(p Vec) Vec { return Vec{p[0], p[1] - 2.5} }, 0.5},
		"not a number": {func(Vec) Vec { return Vec{math.NaN()} }, 0},
		"slumped and shaken": {func(p Vec) Vec {
			return Vec{p[0] + 0.2*p[1] + 0.02*random.Float64(), p[1] + 0.02*random.Float64()}
		}, 1},
	} {
		drops := dam.Start()
		for i := range drops {
			drops[i].Pos = c.move(drops[i].Pos)
		}
		if got := dam.Volume(drops); !(math.Abs(got-c.want) <= 0.015) {
			t.Errorf("%s: got %g, want %g", name, got, c.want)
		}
	}
}
