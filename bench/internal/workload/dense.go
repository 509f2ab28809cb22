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
	if !row.Start().Wraps || row.Impacts == 0 {
		return math.NaN()
	}
	return row.Impacts / row.Start().EnskogImpacts()
}}

// A spring of stiffness k makes a sphere narrower by about 1.25 √(kT / k). This one keeps the pressure within about 3% of that of
// hard spheres, which is as near as mote must come. A contact lasts about nine substeps.
var denseLAMMPS = contender.LAMMPS{Stiffness: 32_000, Substeps: 12, Skin: 0.3, Every: 4}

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
	first := w.Rows[0]
	w.Rows = append(w.Rows, Row{"LAMMPS at 0.3, wrapped", denseLAMMPS, first.Start})
	w.Targets = append(w.Targets, evenSteps(first.Label))
	w.Ratios = append(w.Ratios, faster(first.Label, "LAMMPS at 0.3, wrapped", 0, 0))
	return w
}
