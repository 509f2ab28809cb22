package statsplot

import (
	"math"

	"github.com/mote-engine/mote/internal/chart"
)

// mostSpans bounds a history. It is about the pixels across a panel.
const mostSpans = 400

// A history is one quantity over time, in bounded memory: when it is full, its spans merge in pairs.
// Snapshots hold it under its keys.
type history struct {
	Spans []span `key:"spans"`
	Width int    `key:"width"` // samples in a whole span
}

// A span is consecutive samples.
type span struct {
	Count int         `key:"count"`
	Sum   chart.Point `key:"sum"`
	Low   chart.Point `key:"low"`
	High  chart.Point `key:"high"`
}

func (s span) join(next span) span {
	s.Count, s.Sum = s.Count+next.Count, chart.Point{X: s.Sum.X + next.Sum.X, Y: s.Sum.Y + next.Sum.Y}
	if next.Low.Y < s.Low.Y {
		s.Low = next.Low
	}
	if next.High.Y >= s.High.Y {
		s.High = next.High
	}
	return s
}

func (h *history) add(time, value float64) {
	p := chart.Point{X: time, Y: value}
	sample, last := span{1, p, p, p}, len(h.Spans)-1
	if last >= 0 && h.Spans[last].Count < h.Width {
		h.Spans[last] = h.Spans[last].join(sample)
		return
	}
	if len(h.Spans) == mostSpans {
		for i := range mostSpans / 2 {
			h.Spans[i] = h.Spans[2*i].join(h.Spans[2*i+1])
		}
		h.Spans, h.Width = h.Spans[:mostSpans/2], h.Spans[0].Count
	}
	h.Spans = append(h.Spans, sample)
}

// extremes returns the least and greatest of each span in order of time, so that no peak is lost.
func (h *history) extremes() (points []chart.Point) {
	for _, s := range h.Spans {
		switch {
		case s.Low.X < s.High.X:
			points = append(points, s.Low, s.High)
		case s.Low.X > s.High.X:
			points = append(points, s.High, s.Low)
		default:
			points = append(points, s.Low)
		}
	}
	return points
}

// means returns the mean of each span, which suits rates that come in bursts.
func (h *history) means() (points []chart.Point) {
	for _, s := range h.Spans {
		points = append(points, chart.Point{X: s.Sum.X / float64(s.Count), Y: s.Sum.Y / float64(s.Count)})
	}
	return points
}

// isZero reports whether every sample was 0.
func (h *history) isZero() bool {
	for _, s := range h.Spans {
		if s.Low.Y != 0 || s.High.Y != 0 {
			return false
		}
	}
	return true
}

// isValid reports whether a history from a file could have been recorded.
func (h *history) isValid() bool {
	const largest = 1e300 // so that the span of an axis is finite
	for _, s := range h.Spans {
		size := math.Abs(s.Sum.X) + math.Abs(s.Sum.Y) + math.Abs(s.Low.X) + math.Abs(s.Low.Y) + math.Abs(s.High.X) + math.Abs(s.High.Y)
		if s.Count < 1 || math.IsNaN(size) || size > largest {
			return false
		}
	}
	return len(h.Spans) <= mostSpans
}
