package session

import (
	"math"
	"testing"

	"github.com/mote-engine/mote/scene"
)

func simulate(t *testing.T, text string) *simulation {
	s, err := scene.Parse("", []byte(text), nil)
	if err != nil {
		t.Fatal(err)
	}
	sim, err := newSimulation(t.Context(), s, nil)
	if err != nil {
		t.Fatal(err)
	}
	return sim
}

func TestShownTimeKeepsPaceBetweenSteps(t *testing.T) {
	sim := simulate(t, "step: 0.1")
	for i := range 100 {
		if err := sim.advance(0.007); err != nil {
			t.Fatal(err)
		}
		if shown := sim.world.Time() - sim.lag; math.Abs(shown-0.007*float64(i+1)) > 1e-6 || sim.lag >= sim.step {
			t.Fatalf("tick %d shows %v, with a lag of %v", i+1, shown, sim.lag)
		}
	}
}

func TestASettledGasFollowsTheMaxwellCurve(t *testing.T) {
	const gas = "\nmaterials: {a: {radius: 0.1, mass: 1, restitution: 1}, b: {radius: 0.1, mass: 4, restitution: 1}}\n" +
		"particles: [{material: a, count: 1000, in: {box: *box}, speed: 3}, {material: b, count: 1000, in: {box: *box}, speed: 3}]"
	for _, space := range []string{"bounds: &box {min: [0, 0], max: [20, 20]}", "dimensions: 3\nbounds: &box {min: [0, 0, 0], max: [5, 5, 5]}"} {
		sim := simulate(t, space+gas)
		misfit := func() (sum float64) {
			m := new(meter).read(sim.world, true)
			for bin, share := range m.Speeds {
				sum += math.Abs(share - m.Maxwell[bin])
			}
			return sum
		}
		first := misfit()
		for range 200 {
			if err := sim.stepOnce(); err != nil {
				t.Fatal(err)
			}
		}
		if last := misfit(); first < 1 || last > 0.16 {
			t.Errorf("%s: the misfit went from %.2f to %.2f", space, first, last)
		}
	}
}
