package paint

import (
	"image/color"
	"math"
	"testing"
)

func TestVariedColorsSpanTheirRangesAndRunStraight(t *testing.T) {
	v := Varied{
		Stops: []color.NRGBA{{100, 100, 255, 255}, {0, 200, 0, 255}}, Opacity: []float64{0.5, 0},
		Variance: [][4]float64{{0.2, 0, 1, 0.25}, {}},
	}
	least, most := uint8(255), uint8(0)
	for id := range uint64(500) {
		start, opacity := v.Color(1, id, 0)
		middle, half := v.Color(1, id, 0.5)
		end, _ := v.Color(1, id, 1)
		least, most = min(least, start.R), max(most, start.R)
		if start.G != 100 || end != v.Stops[1] || math.Abs(opacity-0.5) > 0.25 ||
			math.Abs(2*half-opacity) > 1e-9 || math.Abs(2*float64(middle.B)-float64(start.B)) > 3 {
			t.Fatalf("particle %d: %v, %v, %v with opacities %v, %v", id, start, middle, end, opacity, half)
		}
	}
	if least < 49 || least > 52 || most < 148 || most > 151 {
		t.Errorf("red runs from %d to %d; want 100 ± 51", least, most)
	}
}
