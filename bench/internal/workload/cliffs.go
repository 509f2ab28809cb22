package workload

import (
	"math"
	"sync"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/bench/internal/contender"
	"github.com/mote-engine/mote/bench/internal/state"
)

const cliffCount = 20_000

// cliffs is scenes that could make an engine tuned for the plain gas fall off its pace.
func cliffs() Workload {
	const plain = "plain gas"
	gas, defaults := gasOf(cliffCount), contender.Mote{}
	bounded := []Row{
		{"four balls 100 × larger", defaults, sync.OnceValue(boulders)},
		{"half the balls 100 × smaller", defaults, sync.OnceValue(dust)},
		{"one light ball 1,000 × faster", defaults, sync.OnceValue(func() *state.State { return bullet(1e-6) })},
		{"one equal ball 1,000 × faster", defaults, sync.OnceValue(func() *state.State { return bullet(1) })},
	}
	w := Workload{
		Name: "cliffs", Title: "awkward scenes, for mote alone, of 20,000 balls unless stated",
		Span:    contender.Span{WarmUp: 5, Timed: 60},
		Rows:    append([]Row{{plain, defaults, gas}}, bounded...),
		Columns: []Measure{perParticle, perImpact, allocations},
	}
	w.Rows = append(w.Rows,
		Row{"open space, one ball far away", defaults, sync.OnceValue(stray)},
		Row{"in a corner of a box 1,000 × wider", defaults, sync.OnceValue(corner)},
		Row{"25 distant clusters in open space", defaults, sync.OnceValue(clusters)},
		Row{"hash broad phase", contender.Mote{Broadphase: mote.BroadphaseHash}, gas},
		Row{"dense: area fraction 0.5", defaults, gasAt(2, 0.5)},
		Row{"3D: volume fraction 0.05", defaults, gasAt(3, 0.05)},
		Row{"100 balls", defaults, gasOf(100)},
	)
	for _, row := range bounded {
		w.Targets = append(w.Targets, Target{
			Name: "cost a particle or impact, " + row.Label, Measure: perParticleOrImpact,
			Row: row.Label, Base: plain, AtMost: true, Required: 3, Tuned: 3,
		})
	}
	return w
}

func gasAt(dimensions int, fraction float64) func() *state.State {
	return sync.OnceValue(func() *state.State {
		return state.Mixture(state.Box(dimensions, cliffCount, fraction), state.Standard(cliffCount))
	})
}

// boulders adds room for the large balls, so that the gas between them is the plain one.
func boulders() *state.State {
	const count, scale = 4, 100
	displaced := int(math.Round(count * scale * scale * state.GasFraction))
	large := state.Species{Count: count, Radius: scale * state.GasRadius, Mass: scale * scale}
	return state.Mixture(state.Box(2, cliffCount+displaced, state.GasFraction), large, state.Standard(cliffCount-count))
}

func dust() *state.State {
	small := state.Species{Count: cliffCount / 2, Radius: state.GasRadius / 100, Mass: 1}
	return state.Mixture(state.Box(2, cliffCount, state.GasFraction), state.Standard(cliffCount/2), small)
}

// bullet gives one ball 1,000 times the gas's rms speed of 2. With a millionth of
// the others' mass it stays that fast; with the same, it soon heats the gas round it.
func bullet(mass float64) *state.State {
	s := state.Gas(cliffCount)
	s.Balls[0].Vel, s.Balls[0].Mass = state.Vec{1600, 1200}, float64(float32(mass))
	return s
}

func corner() *state.State {
	s := state.Gas(cliffCount)
	s.Size[0], s.Size[1] = 1024*s.Size[0], 1024*s.Size[1]
	return s
}

// clusters cuts the gas into 5 × 5 patches, and moves each hundreds of its widths away.
func clusters() *state.State {
	const across, apart = 5, 256
	s := state.Gas(cliffCount)
	s.Open = true
	for i := range s.Balls {
		p := &s.Balls[i].Pos
		column, row := math.Floor(across*p[0]/s.Size[0]), math.Floor(across*p[1]/s.Size[1])
		p[0], p[1] = float64(float32(p[0]+apart*(column+row/3))), float64(float32(p[1]+apart*(row+column/3)))
	}
	return s
}

func stray() *state.State {
	s := state.Gas(cliffCount)
	s.Open, s.Balls[0].Pos = true, state.Vec{1e6, 1e6}
	return s
}
