package workload

import "github.com/mote-engine/mote/bench/internal/contender"

// level is a game's level of 78 screens, mostly at rest, against its first screen alone.
func level() Workload {
	const wide = 50_000
	const stepNarrow, stepWide, drawNarrow, drawWide = "step, one screen", "step, 50,000 px", "drawing, one screen", "drawing, 50,000 px"
	against := func(row, base string, tuned float64) Target {
		return Target{Name: "time of " + row + " against one screen", Measure: timeRatio, Row: row, Base: base, AtMost: true, Required: 2, Tuned: tuned}
	}
	return Workload{
		Name: "level", Title: "a level of 50,000 px and 36,000 particles mostly at rest, with a tile dug every frame, against one screen of it",
		Span: contender.Span{WarmUp: 900, Timed: 720},
		Rows: []Row{
			{Label: stepNarrow, Contender: contender.Level{Width: contender.ScreenWidth}},
			{Label: stepWide, Contender: contender.Level{Width: wide}},
			{Label: drawNarrow, Contender: contender.Level{Width: contender.ScreenWidth, Drawn: true}},
			{Label: drawWide, Contender: contender.Level{Width: wide, Drawn: true}},
		},
		Columns: []Measure{allocations},
		Targets: []Target{against(stepWide, stepNarrow, 2), against(drawWide, drawNarrow, 1.2)},
	}
}
