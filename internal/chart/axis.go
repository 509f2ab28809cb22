package chart

import (
	"math"
	"strconv"

	"gonum.org/v1/plot"
)

// An extent is the least and greatest of some numbers.
type extent struct{ low, high float64 }

var nothing = extent{math.Inf(1), math.Inf(-1)}

func (e extent) with(x float64) extent { return extent{min(e.low, x), max(e.high, x)} }

// leastSpan, as a share of the values, keeps rounding errors from looking like events.
const leastSpan = 1e-3

// setLinear makes an axis cover an extent and a share more, with round numbers on it.
func setLinear(axis *plot.Axis, e extent, room float64) {
	size := max(math.Abs(e.low), math.Abs(e.high))
	switch {
	case e.low > e.high || size < 1e-300:
		e = extent{0, 1}
	case e.high-e.low < leastSpan*size:
		middle := e.low/2 + e.high/2
		e = extent{middle - leastSpan*size/2, middle + leastSpan*size/2}
	}
	span := e.high - e.low
	axis.Min, axis.Max = e.low-room*span, e.high+room*span

	const mostTicks = 7
	step := math.Pow(10, math.Floor(math.Log10(span/mostTicks)))
	for _, factor := range []float64{2, 2.5, 2} {
		if span/step > mostTicks {
			step *= factor
		}
	}
	var ticks plot.ConstantTicks
	for n := math.Ceil(axis.Min / step); n*step <= axis.Max+1e-9*step; n++ {
		ticks = append(ticks, plot.Tick{Value: n * step, Label: label(n*step, step, size)})
	}
	axis.Tick.Marker = ticks
}

// label writes a tick's value with the digits that tell it from the next.
func label(value, step, size float64) string {
	place := int(math.Floor(math.Log10(step) + 1e-9))
	switch {
	case value == 0:
		return "0"
	case size >= 1e7 || size < 1e-4 && size > 0:
		return strconv.FormatFloat(value, 'g', 6, 64)
	}
	return strconv.FormatFloat(value, 'f', max(0, -place), 64)
}

// setLog makes an axis logarithmic over a positive extent.
func setLog(axis *plot.Axis, e extent) {
	if e.low > e.high {
		e = extent{1, 10}
	}
	axis.Scale, axis.Min, axis.Max = plot.LogScale{}, e.low/1.2, e.high*1.2
	multiples := []float64{1}
	if e.high < 100*e.low {
		multiples = []float64{1, 2, 5}
	}
	var ticks plot.ConstantTicks
	for power := math.Floor(math.Log10(axis.Min)); power <= math.Log10(axis.Max); power++ {
		for _, multiple := range multiples {
			if value := multiple * math.Pow(10, power); value >= axis.Min && value <= axis.Max {
				ticks = append(ticks, plot.Tick{Value: value, Label: strconv.FormatFloat(value, 'g', 3, 64)})
			}
		}
	}
	axis.Tick.Marker = ticks
}
