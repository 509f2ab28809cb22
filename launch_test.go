package mote

import (
	"math"
	"testing"

	"github.com/mote-engine/mote/internal/fmath"
)

func TestLaunchDistributions(t *testing.T) {
	axis := Vec{X: 0.6, Y: -0.8}
	angle := func(v fmath.Vec) float64 { return math.Acos(min(1, v.Dot(axis.inner())/v.Len())) * 180 / math.Pi }
	within := func(degrees float64) func(v, _ fmath.Vec) bool {
		return func(v, _ fmath.Vec) bool { return angle(v) <= degrees }
	}
	cone := Launch{Speed: Fixed(2), Direction: axis.Scale(5), Spread: 60}
	ring := Launch{Speed: Fixed(2), Direction: axis, Spread: 60, Ring: true}
	for name, c := range map[string]struct {
		dims   int
		launch Launch
		share  float64
		test   func(velocity, spin fmath.Vec) bool
	}{
		"circle":        {2, Launch{Speed: Fixed(2)}, 1.0 / 3, within(60)},
		"sphere":        {3, Launch{Speed: Fixed(2)}, 1.0 / 4, within(60)},
		"fan":           {2, cone, 1.0 / 2, within(30)},
		"cone":          {3, cone, (1 - math.Sqrt(3)/2) / 0.5, within(30)},
		"edge of cone":  {3, cone, 1, within(60.000001)},
		"side of cone":  {3, cone, 1.0 / 2, func(v, _ fmath.Vec) bool { return v.Z > 0 }},
		"ring":          {3, ring, 1, func(v, _ fmath.Vec) bool { return math.Abs(angle(v)-60) < 1e-9 && math.Abs(v.Len()-2) < 1e-9 }},
		"ring in 2D":    {2, ring, 1.0 / 2, func(v, _ fmath.Vec) bool { return math.Abs(angle(v)-60) < 1e-9 && v.X > 0 && v.Z == 0 }},
		"beam":          {3, Launch{Speed: Fixed(2), Direction: Vec{Z: -7}}, 1, func(v, _ fmath.Vec) bool { return v == fmath.Vec{Z: -2} }},
		"speed range":   {3, Launch{Speed: Range{1, 5}}, 1.0 / 4, func(v, _ fmath.Vec) bool { return v.Len() < 2 }},
		"velocity, box": {2, Launch{Velocity: VecRange{Vec{-1, -1, 0}, Vec{3, 1, 0}}}, 1.0 / 8, func(v, _ fmath.Vec) bool { return v.X < 0 && v.Y < 0 }},
		"spin":          {2, Launch{Spin: VecRange{Vec{Z: -1}, Vec{Z: 3}}}, 1.0 / 4, func(_, spin fmath.Vec) bool { return spin.Z < 0 }},
	} {
		check, random := newChecker(c.dims), fmath.NewRand(1, 0)
		launcher := c.launch.compile(check)
		if err := check.err(); err != nil {
			t.Fatal(name, err)
		}
		const n = 20_000
		passed := 0.0
		for range n {
			if c.test(launcher.Draw(&random)) {
				passed++
			}
		}
		if got := passed / n; math.Abs(got-c.share) > 4*math.Sqrt(c.share*(1-c.share)/n) {
			t.Errorf("%s: share = %.4f, want %.4f", name, got, c.share)
		}
		if allocs := testing.AllocsPerRun(10, func() { launcher.Draw(&random) }); allocs != 0 {
			t.Errorf("%s: draw allocates %v times", name, allocs)
		}
	}
}
