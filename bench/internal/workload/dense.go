package workload

import (
	"fmt"
	"math"
	"sync"

	"github.com/mote-engine/mote/bench/internal/contender"
	"github.com/mote-engine/mote/bench/internal/state"
)

// againstEnskog applies where the box wraps, since walls crowd the spheres and add impacts of their own.
var againstEnskog = Measure{"Impacts ÷ Enskog's", "×", func(row, _ Outcome) float64 {
	if !row.Start().Wraps {
		return math.NaN()
	}
	return row.Impacts / row.Start().EnskogImpacts()
}}

// denseGas warms up for as long as its lattice takes to melt.
func denseGas() Workload {
	w := Workload{
		Name: "gas-dense", Title: "32,000 elastic spheres in a dense gas", Span: contender.Span{WarmUp: 240, Timed: 96},
		Columns: []Measure{timeRatio, againstEnskog, allocations},
	}
	for _, scene := range []struct {
		fraction, level float64
		edges           string
	}{{0.3, 2, "wrapped"}, {0.3, 2, "walled"}, {0.45, 0, "wrapped"}} {
		start := sync.OnceValue(func() *state.State { return state.DenseGas(20, scene.fraction, scene.edges == "wrapped") })
		at := fmt.Sprintf(" at %g, %s", scene.fraction, scene.edges)
		own := Row{"mote" + at, contender.Mote{}, start}
		w.Rows = append(w.Rows, own, own.inBuild(release+at, contender.Build{Release: true}))
		if speed := faster(own.Label, release+at, scene.level, scene.level); scene.level > 0 {
			w.Targets = append(w.Targets, speed)
		} else {
			w.Ratios = append(w.Ratios, speed)
		}
	}
	return w
}
