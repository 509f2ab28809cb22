package convert

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"strconv"

	"github.com/mote-engine/mote"
)

type writer struct {
	Options
	result Result
	text   bytes.Buffer
	// mirror is -1 if the scene's y runs against the file's, and otherwise 1.
	mirror float64
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(&w.text, format+"\n", args...) }

func (w *writer) warn(format string, args ...any) {
	w.result.Warnings = append(w.result.Warnings, fmt.Sprintf(format, args...))
}

// axis writes the scene's y axis, given the way that the file's points.
func (w *writer) axis(up bool) {
	own := mote.YDown
	if up != w.FlipY {
		own = mote.YUp
	}
	w.YAxis, w.mirror = cmp.Or(w.YAxis, own), 1
	if w.YAxis != own {
		w.mirror = -1
	}
	w.line("y_axis: %s", w.YAxis)
}

// notes repeats the warnings in the scene, for whoever reads it later.
func (w *writer) notes() {
	for i, warning := range w.result.Warnings {
		if i == 0 {
			w.line("\n# Not as in the original:")
		}
		w.line("# - %s", bytes.Map(printable, []byte(warning)))
	}
}

func printable(c rune) rune {
	if strconv.IsPrint(c) {
		return c
	}
	return '?'
}

// rounded drops the digits that only show a number was once a float32.
func rounded(x float64) float64 { return math.Round(x*1e5)/1e5 + 0 }

func number(x float64) string {
	x = rounded(x)
	if x == 0 {
		return "0"
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

func point(x, y float64) string { return "[" + number(x) + ", " + number(y) + "]" }

// suggest shows how to bring a level to life.
func (w *writer) suggest(cell float64, at string) {
	down := 30 * cell
	if w.YAxis == mote.YUp {
		down = -down
	}
	w.line("# To pour sparks in, uncomment these:\n# gravity: %s", point(0, down))
	w.line("# materials: {spark: {kind: spark, radius: %s, restitution: 0.5, lifetime: 5}}", number(cell/10))
	w.line("# emitters: [{material: spark, at: %s, rate: 200, speed: %s}]", at, number(5*cell))
}
