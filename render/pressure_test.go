package render_test

import (
	"fmt"
	"testing"

	"github.com/mote-engine/mote/render"
)

// In a stack, each ball bears more than the one above. The range follows the weight, whatever the units.
func TestPressureGrowsDownAStack(t *testing.T) {
	for _, mass := range []float64{1e-3, 1e4} {
		w := built(fmt.Sprintf(`
gravity: [0, -10]
materials: {m: {radius: 0.5, mass: %v, color_by: pressure, color: [black, white]}}
colliders: [{plane: {point: [0, -3], normal: [0, 1]}}]
particles:
  - {material: m, at: [0, -2.5]}
  - {material: m, at: [0, -1.5]}
  - {material: m, at: [0, -0.5]}
`, mass))
		expectPixel(t, picture(w, plain(2)), 50, 65, black) // nothing has touched yet
		frame := readPNG(record(t, w, "a.png", plain(2), render.Clip{Steps: 60}))
		for row, want := range map[int]int{45: 51, 55: 153, 65: 255} { // 1, 3 and 5 weights
			if got := int(frame.NRGBAAt(50, row).G); got < want-8 || got > want+8 {
				t.Errorf("mass %v: the ball at row %d has the shade %d; want %d", mass, row, got, want)
			}
		}
	}
}
