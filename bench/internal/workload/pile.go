package workload

import (
	"math"
	"sync"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/bench/internal/contender"
	"github.com/mote-engine/mote/bench/internal/state"
)

// The peers' best settings for the pile: about the cheapest that hold it as firmly as mote must.
var (
	pileLAMMPS = contender.LAMMPSSand{Stiffness: 4.05e5, Damping: 540, Substeps: 22, Skin: 0.01}
	// The 3D pile is less deep and has more contacts, so softer and fewer steps do.
	pile3DLAMMPS = contender.LAMMPSSand{Stiffness: 1.6e5, Damping: 340, Substeps: 14, Skin: 0.01}
	pileBox2D    = contender.Box2D{Scale: 10, Substeps: 20, Hertz: 150}
	// At its default prediction distance of 0.002, falling grains end up inside each other.
	pileRapier = contender.Rapier{Box2D: pileBox2D, Prediction: 0.1}
)

var pileFalling, pileSettling = contender.Span{Timed: 180}, contender.Span{WarmUp: 600, Timed: 15}

// ofRest is a measure of the settled pile.
func ofRest(name, unit string, of func(Settled) float64) Measure {
	return Measure{name, unit, func(row, _ Outcome) float64 {
		if row.Settled == nil {
			return math.NaN()
		}
		return of(*row.Settled)
	}}
}

var (
	settledTime  = ofRest("Settled, ms a step", "", func(s Settled) float64 { return 1000 * s.Seconds })
	settledRatio = Measure{"Settled ÷ first row", "×", func(row, base Outcome) float64 {
		return settledTime.Of(row, row) / settledTime.Of(base, base)
	}}
	settledAllocations = Measure{"Allocations a settled step", "", func(row, _ Outcome) float64 {
		if row.Settled == nil || !row.IsMote() {
			return math.NaN()
		}
		return row.Settled.Allocations
	}}
	pileColumns = []Measure{
		timeRatio, settledTime, settledRatio, settledAllocations,
		ofRest("Mean overlap", "%", func(s Settled) float64 { return 100 * s.Mean }),
		ofRest("Worst overlap", "%", func(s Settled) float64 { return 100 * s.Worst }),
		ofRest("rms speed", "", func(s Settled) float64 { return s.Speed }),
		ofRest("Lost", "", func(s Settled) float64 { return float64(s.Lost) }),
	}
)

func settledFaster(fast, slow string) Target {
	return Target{Name: "speed of " + fast + " against " + slow + ", settled", Measure: settledRatio, Row: slow, Base: fast}
}

func noSettledAllocations(row string) Target {
	return Target{Name: "allocations in a settled step of " + row, Measure: settledAllocations, Row: row, AtMost: true}
}

// pileAgainstLAMMPS times the first 3 s, judges the pile at 10 s, and times it again from there.
func pileAgainstLAMMPS(name, title string, dimensions, count int, width float64, peer contender.LAMMPSSand) Workload {
	start := sync.OnceValue(func() *state.State { return state.Pile(dimensions, count, width) })
	return Workload{
		Name: name, Title: title, Span: pileFalling, Settle: pileSettling,
		Rows:    []Row{{"mote", contender.Mote{}, start}, {"LAMMPS", peer, start}},
		Columns: pileColumns,
		Targets: []Target{noSettledAllocations("mote")},
		Ratios:  []Target{settledFaster("mote", "LAMMPS")},
	}
}

func pile(count int, width float64) Workload {
	const threaded, pure = "mote, 2 threads", "mote, pure Go"
	w := pileAgainstLAMMPS("pile", "20,000 discs of sand fall into a pile", 2, count, width, pileLAMMPS)
	start := w.Rows[0].Start
	w.Rows = append(w.Rows, Row{box2D, pileBox2D, start}, Row{threaded, contender.Mote{Threads: 2}, start}, Row{pure, contender.Mote{Kernel: mote.KernelGo}, start})
	w.Targets = append(w.Targets, faster("mote", "LAMMPS", 3, 8), faster(threaded, "mote", 1.3, 1.7), noSettledAllocations(threaded))
	w.Ratios = append(w.Ratios, faster("mote", box2D, 0, 0), settledFaster("mote", box2D), settledFaster(threaded, "mote"), faster(pure, "LAMMPS", 0, 0))
	return w
}

func pile3D(count int, width float64) Workload {
	w := pileAgainstLAMMPS("pile-3d", "6,000 spheres of sand fall into a pile", 3, count, width, pile3DLAMMPS)
	w.Ratios = append(w.Ratios, faster("mote", "LAMMPS", 0, 0))
	return w
}

// widePile times the pile's busiest half second, as its last grains land, in a box ten times as wide.
func widePile(count int, width float64) Workload {
	const small, large = "mote", "mote, ten times as wide"
	row := func(label string, times int) Row {
		return Row{label, contender.Mote{Weigh: true}, sync.OnceValue(func() *state.State { return state.Pile(2, times*count, float64(times)*width) })}
	}
	return Workload{
		Name: "pile-wide", Title: "200,000 discs of sand land, against 20,000", Span: contender.Span{WarmUp: 45, Timed: 30},
		Rows:    []Row{row(small, 1), row(large, 10)},
		Columns: []Measure{timeRatio, peakBytes},
		Targets: []Target{tenfoldTime(large, small), tenfoldMemory(large, small)},
	}
}
