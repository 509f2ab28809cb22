// Package workload defines the comparisons, one to a file, and runs them.
package workload

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mote-engine/mote/bench/internal/contender"
	"github.com/mote-engine/mote/bench/internal/state"
)

// All returns every workload, in the order of the report.
func All() []Workload {
	return []Workload{
		gas5k().againstRelease("mote", 0), gas100k().againstRelease("mote", 0), gas1m(), denseGas(),
		pile(20_000, 10).againstRelease("mote", 1.3), widePile(20_000, 10), pile3D(6000, 0.72).againstRelease("mote", 0),
		cloth(), pyramid(100), crates(state.Pond{Across: 400, Crates: 12}),
		dam(plainDam).againstRelease("mote", 0.8), wideDam(), fineDam(),
		sparks().againstRelease("mote", 0), sparksScale(), effects(), clutter(), boids().againstRelease("100,000", 0), chain(), chores(), level(), smallWorlds(), rest(), edits(), lookUps(), cliffs(),
		rendering(), ebitenmote(), stream(),
		wasmGas(100_000), wasmPile(20_000, 10), wasmDam(plainDam), wasmSparks(), wasmBoids(),
	}
}

// Workload is one comparison: its rows take turns, over the same span.
type Workload struct {
	Name, Title string
	Span        contender.Span
	// Settle, if set, takes each row's first run on to Settle.WarmUp steps in all. It is judged there, and timed again.
	Settle contender.Span
	// Rows begins with the one that the others are compared with.
	Rows []Row
	// Columns is what the report shows of each row, besides time and accuracy.
	Columns []Measure
	Targets []Target
	// Ratios are reported with the targets, but have no levels to reach.
	Ratios []Target
}

// Row is a contender on a scene.
type Row struct {
	Label     string
	Contender contender.Contender
	// Start returns the initial state. Rows that share it share one sync.OnceValue.
	// It is nil for a contender that makes and checks its own scene.
	Start func() *state.State
}

// IsMote reports whether the row is that of today's mote, in any build, and not a peer's or the release's.
func (r Row) IsMote() bool {
	switch c := r.Contender.(type) {
	case contender.Built:
		return !c.Release
	case contender.Mote:
		return true
	case contender.LiquidFun, contender.LiquidFunCrates, contender.Box2DPyramid:
		return false
	}
	return r.Start == nil
}

// IsRelease reports whether the row is the release's.
func (r Row) IsRelease() bool {
	built, _ := r.Contender.(contender.Built)
	return built.Release
}

// InProcess reports whether the row is mote's, in this very build.
func (r Row) InProcess() bool {
	_, elsewhere := r.Contender.(contender.Built)
	return r.IsMote() && !elsewhere
}

// scene returns the row's contender, whichever build runs it.
func (r Row) scene() contender.Contender {
	if built, ok := r.Contender.(contender.Built); ok {
		return built.Contender
	}
	return r.Contender
}

// Choose returns the named workloads, with the rows that keep accepts. Those left empty are dropped.
func Choose(names []string, keep func(Row) bool) ([]Workload, error) {
	all := All()
	var chosen []Workload
	for _, name := range names {
		at := slices.IndexFunc(all, func(w Workload) bool { return w.Name == name })
		if at < 0 {
			return nil, fmt.Errorf("there is no workload %q; choose from %s", name, strings.Join(Names(), ", "))
		}
		w := all[at]
		w.Rows = slices.DeleteFunc(slices.Clone(w.Rows), func(r Row) bool { return !keep(r) })
		if len(w.Rows) > 0 {
			chosen = append(chosen, w)
		}
	}
	return chosen, nil
}

// Names returns the name of every workload.
func Names() []string {
	var names []string
	for _, w := range All() {
		names = append(names, w.Name)
	}
	return names
}
