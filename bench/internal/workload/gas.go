package workload

import (
	"sync"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/bench/internal/contender"
	"github.com/mote-engine/mote/bench/internal/state"
)

// The peers' best settings for the gas.
var (
	// A contact lasts about nine substeps, and the fastest discs overlap by under a tenth.
	gasLAMMPS = contender.LAMMPS{Stiffness: 7.2e5, Substeps: 60, Skin: 0.1, Every: 4}
	// Fewer iterations lose energy; cells of one diameter are slower than these of several.
	gasChipmunk = contender.Chipmunk{Iterations: 10, Cell: 0.3, BucketsPerDisc: 2}
)

func gasOf(count int) func() *state.State {
	return sync.OnceValue(func() *state.State { return state.Gas(count) })
}

func gasAgainstPeers(name, title string, count int, span contender.Span) Workload {
	start := gasOf(count)
	return Workload{
		Name: name, Title: title, Span: span,
		Rows: []Row{
			{"mote", contender.Mote{}, start},
			{"LAMMPS", gasLAMMPS, start},
			{"Chipmunk", gasChipmunk, start},
			{"mote, pure Go", contender.Mote{Kernel: mote.KernelGo}, start},
		},
		Columns: []Measure{timeRatio, allocations},
		Targets: []Target{faster("mote", "LAMMPS", 12, 35), faster("mote", "Chipmunk", 4, 12), noAllocations("mote"), evenSteps("mote")},
		Ratios:  []Target{faster("mote, pure Go", "LAMMPS", 0, 0), faster("mote, pure Go", "Chipmunk", 0, 0)},
	}
}

func gas5k() Workload {
	return gasAgainstPeers("gas-5k", "5,000 elastic discs", 5000, contender.Span{WarmUp: 10, Timed: 300})
}

// The larger gases are timed for 32 steps, so as to include one that sorts the balls.
func gas100k() Workload {
	const threaded = "mote, 2 threads"
	w := gasAgainstPeers("gas-100k", "100,000 elastic discs", 100_000, contender.Span{WarmUp: 5, Timed: 32})
	w.Rows = append(w.Rows, Row{threaded, contender.Mote{Threads: 2}, w.Rows[0].Start})
	w.Targets = append(w.Targets, faster(threaded, "mote", 1.3, 1.7), noAllocations(threaded))
	return w
}

func gas1m() Workload {
	const small, large = "mote at 100,000", "mote at 1,000,000"
	million := gasOf(1_000_000)
	return Workload{
		Name: "gas-1m", Title: "a million elastic discs", Span: contender.Span{WarmUp: 5, Timed: 32},
		Rows: []Row{
			{small, contender.Mote{Weigh: true}, gasOf(100_000)},
			{large, contender.Mote{Weigh: true}, million},
			{large + ", 2 threads", contender.Mote{Threads: 2}, million},
		},
		Columns: []Measure{timeRatio, allocations, peakBytes},
		Targets: []Target{
			{Name: "time against 100,000", Measure: timeRatio, Row: large, Base: small, AtMost: true, Required: 20, Tuned: 11},
			{Name: "peak bytes a ball", Measure: peakBytes, Row: large, AtMost: true, Required: 300, Tuned: 200},
			tenfoldMemory(large, small),
			noAllocations(large),
			evenSteps(large),
		},
	}.againstRelease(large+", 2 threads", 1.7)
}
