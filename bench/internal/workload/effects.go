package workload

import (
	"fmt"

	"github.com/mote-engine/mote/bench/internal/contender"
)

// effects is many small effects against one with as many sparks.
func effects() Workload {
	const count, lifetime = 200, 60 * contender.EffectLifetime
	w := Workload{
		Name: "effects", Title: "200 spawned effects against one with as many sparks", Span: contender.Span{WarmUp: 2 * lifetime, Timed: 5 * lifetime},
		Columns: []Measure{allocations},
	}
	compare := func(kind contender.EffectKind, each int) Target {
		one, many := fmt.Sprintf("one %s of %d", kind, count*each), fmt.Sprintf("%d × %s of %d", count, kind, each)
		w.Rows = append(w.Rows,
			Row{Label: one, Contender: contender.Effects{Kind: kind, Count: 1, Alive: count * each}},
			Row{Label: many, Contender: contender.Effects{Kind: kind, Count: count, Alive: count * each}},
		)
		return Target{Name: "time of " + many + " against one", Measure: timeRatio, Row: many, Base: one, AtMost: true, Required: 2, Tuned: 2}
	}
	const small, tiny = 250, 50 // sparks in each
	w.Targets = []Target{compare(contender.Torch, small), compare(contender.Explosion, small), compare(contender.Swirl, small)}
	w.Ratios = []Target{compare(contender.Torch, tiny)}
	return w
}
