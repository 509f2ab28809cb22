package workload

import "github.com/mote-engine/mote/bench/internal/contender"

var framesPerSecond = Measure{"Frames a second", "", func(row, _ Outcome) float64 { return 1 / row.Mean }}

// besideRelease adds a row, and the same in the release, which the row must beat by some level.
func (w *Workload) besideRelease(label string, c contender.Contender, level float64) {
	row, old := Row{Label: label, Contender: c}, label+", in "+release
	w.Rows = append(w.Rows, row, row.inBuild(old, contender.Build{Release: true}))
	target := faster(label, old, level, level)
	target.Name = "speed of " + label + " against " + release
	w.Targets = append(w.Targets, target)
}

// rendering is what a frame of mote render costs, without stepping or encoding.
func rendering() Workload {
	w := Workload{
		Name: "render", Title: "frames of glowing sparks in 3D, at 1280 × 720",
		Span: contender.Span{WarmUp: sparksSpan.WarmUp, Timed: 8}, Columns: []Measure{framesPerSecond},
	}
	w.besideRelease("50,000", contender.Sparks{Alive: 50_000, Draw: true}, 2)
	w.besideRelease("a million", contender.Sparks{Alive: million, Draw: true}, 3)
	return w
}

// ebitenmote is what a call of its Draw costs the CPU.
func ebitenmote() Workload {
	w := Workload{
		Name: "ebitenmote", Title: "100,000 particles in ebitenmote, at 1280 × 720",
		Span: contender.Span{WarmUp: 10, Timed: 20}, Columns: []Measure{allocations},
	}
	for _, load := range []string{"balls", "glows", "textures", "trails", "liquid", "everything"} {
		w.besideRelease(load, contender.Ebiten{Load: load, Screens: 1}, 4)
	}
	for _, load := range []string{"balls", "glows"} {
		wide := load + ", with 900,000 off the screen"
		w.Rows = append(w.Rows, Row{Label: wide, Contender: contender.Ebiten{Load: load, Screens: 10}})
		w.Targets = append(w.Targets, Target{Name: "time of " + wide, Measure: timeRatio, Row: wide, Base: load, AtMost: true, Required: 1.2, Tuned: 1.2})
	}
	return w
}
