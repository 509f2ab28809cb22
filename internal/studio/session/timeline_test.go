package session

import (
	"cmp"
	"slices"
	"testing"

	"github.com/mote-engine/mote/scene"
)

func simulationOf(t *testing.T, text string) (sim *simulation, take func(steps int)) {
	s, err := scene.Parse("", []byte(text), nil)
	if err == nil {
		sim, err = newSimulation(t.Context(), s, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return sim, func(steps int) {
		for range steps {
			if err := sim.stepOnce(); err != nil {
				t.Fatal(err)
			}
		}
	}
}

const drifting = "bounds: {min: [-1, -1], max: [1, 1]}\nmaterials: {a: {kind: spark}}\nparticles:\n- {material: a, at: [0, 0], speed: 0.01, count: "

func TestSeekingGivesThePastWithoutItsBrush(t *testing.T) {
	sim, take := simulationOf(t, drifting+"10}")
	_ = sim.hold(brush{Kind: "pull", Radius: 1}, nil)
	take(12)
	past := sim.world.Hash()
	take(8)
	present := sim.world.Hash()
	for _, c := range []struct {
		moment int
		want   uint64
	}{{2, past}, {99, present}, {2, past}} {
		if err := sim.seek(c.moment); err != nil || sim.world.Hash() != c.want {
			t.Fatalf("moment %d is step %d: %v", c.moment, sim.world.Steps(), err)
		}
		for range sim.world.Forces() {
			t.Error("the brush is still pulling")
		}
	}
	if take(1); sim.position() != (timelinePosition{3, 3}) {
		t.Errorf("after stepping from the past, it is at %v", sim.position())
	}
}

func TestTheTimelineIsBounded(t *testing.T) {
	for count, steps := range map[string]int{"10": 700, "100000": 40} {
		sim, take := simulationOf(t, "step: 1\n"+drifting+count+"}")
		take(steps)
		marks := sim.timeline.keyframes
		if n := len(marks); n > maxKeyframes || n < 10 || marks[0].steps == 0 || marks[n-1].steps != int64(steps-1) || sim.timeline.size() > timelineBytes {
			t.Errorf("%s particles: %d marks from step %d, in %d bytes", count, n, marks[0].steps, sim.timeline.size())
		}
		if !slices.IsSortedFunc(marks, func(a, b *keyframe) int { return cmp.Compare(a.steps, b.steps) }) {
			t.Errorf("%s particles: the marks are out of order, from step %d", count, marks[0].steps)
		}
	}
}
