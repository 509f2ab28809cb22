package workload

import (
	"sync"

	"github.com/mote-engine/mote/bench/internal/contender"
	"github.com/mote-engine/mote/bench/internal/state"
)

// The labels of mote's other builds.
const release, inWasm, releaseInWasm = "the release", "mote (WebAssembly)", "the release (WebAssembly)"

// inBuild returns a row that runs the same contender in another build.
func (r Row) inBuild(label string, build contender.Build) Row {
	return Row{label, contender.Built{Build: build, Contender: r.Contender}, r.Start}
}

// againstRelease adds the release on the scene of one row. A level of 0 asks for no particular speed.
func (w Workload) againstRelease(label string, level float64) Workload {
	for _, row := range w.Rows {
		if row.Label == label {
			w.Rows = append(w.Rows, row.inBuild(release, contender.Build{Release: true}))
		}
	}
	if level == 0 {
		w.Ratios = append(w.Ratios, faster(label, release, 0, 0))
	} else {
		w.Targets = append(w.Targets, faster(label, release, level, level))
	}
	return w
}

// underNode returns a workload for WebAssembly: mote, the release, which it must beat by some level, and peers.
func underNode(name, title string, span contender.Span, scene Row, level float64, peers ...Row) Workload {
	w := Workload{
		Name: "wasm-" + name, Title: title + ", in WebAssembly", Span: span,
		Rows:    append([]Row{scene.inBuild(inWasm, contender.Build{Wasm: true}), scene.inBuild(releaseInWasm, contender.Build{Release: true, Wasm: true})}, peers...),
		Columns: []Measure{timeRatio},
		Targets: []Target{faster(inWasm, releaseInWasm, level, level)},
	}
	for _, peer := range peers {
		w.Ratios = append(w.Ratios, faster(inWasm, peer.Label, 0, 0))
	}
	return w
}

const box2D, rapier, liquidFun = "Box2D v3 (WebAssembly)", "Rapier (WebAssembly)", "LiquidFun (WebAssembly)"

// Node.js compiles hot code a second time, which the warm-up leaves it time for.
func wasmGas(count int) Workload {
	start := gasOf(count)
	// Neither peer finds impacts between steps, so more substeps buy them no accuracy here.
	fewest := contender.Box2D{Scale: 10, Substeps: 1, Hertz: 30}
	return underNode("gas", "100,000 elastic discs", contender.Span{WarmUp: 20, Timed: 32}, Row{Contender: contender.Mote{}, Start: start}, 2,
		Row{box2D, fewest, start}, Row{rapier, contender.Rapier{Box2D: fewest, Prediction: 0.002}, start})
}

func wasmPile(count int, width float64) Workload {
	start := sync.OnceValue(func() *state.State { return state.Pile(2, count, width) })
	w := underNode("pile", "20,000 discs of sand fall into a pile", pileFalling, Row{Contender: contender.Mote{}, Start: start}, 2,
		Row{box2D, pileBox2D, start}, Row{rapier, pileRapier, start})
	w.Settle, w.Columns = pileSettling, pileColumns
	return w
}

func wasmDam(shape state.Dam) Workload {
	w := underNode("dam", "a dam break of 20,000 particles", damSpan, Row{Contender: contender.Water{Dam: shape}}, 1.5, damPeer(shape))
	w.Columns = append(w.Columns, volumeKept)
	return w
}

func wasmSparks() Workload {
	return underNode("sparks", "a million sparks in 3D", sparksSpan, Row{Contender: contender.Sparks{Alive: million}}, 2)
}

func wasmBoids() Workload {
	w := underNode("boids", "a flock of 100,000", contender.Span{WarmUp: 10, Timed: 32}, Row{Contender: contender.Boids{Count: 100_000, Dimensions: 2}}, 0)
	w.Targets, w.Ratios = nil, w.Targets
	return w
}
