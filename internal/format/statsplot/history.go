package statsplot

import "github.com/mote-engine/mote/internal/chart"

// mostSpans bounds a history. It is about the pixels across a panel.
const mostSpans = 400

// A history is one quantity over time, in bounded memory: when it is full, its spans merge in pairs.
type history struct {
	spans []span
	width int // samples in a whole span
}

// A span is consecutive samples.
type span struct {
	count          int
	sum, low, high chart.Point
}

func (s span) join(next span) span {
	s.count, s.sum = s.count+next.count, chart.Point{X: s.sum.X + next.sum.X, Y: s.sum.Y + next.sum.Y}
	if next.low.Y < s.low.Y {
		s.low = next.low
	}
	if next.high.Y >= s.high.Y {
		s.high = next.high
	}
	return s
}

func (h *history) add(time, value float64) {
	p := chart.Point{X: time, Y: value}
	sample, last := span{1, p, p, p}, len(h.spans)-1
	if last >= 0 && h.spans[last].count < h.width {
		h.spans[last] = h.spans[last].join(sample)
		return
	}
	if len(h.spans) == mostSpans {
		for i := range mostSpans / 2 {
			h.spans[i] = h.spans[2*i].join(h.spans[2*i+1])
		}
		h.spans, h.width = h.spans[:mostSpans/2], h.spans[0].count
	}
	h.spans = append(h.spans, sample)
}

// extremes returns the least and greatest of each span in order of time, so that no peak is lost.
func (h *history) extremes() (points []chart.Point) {
	for _, s := range h.spans {
		switch {
		case s.low.X < s.high.X:
			points = append(points, s.low, s.high)
		case s.low.X > s.high.X:
			points = append(points, s.high, s.low)
		default:
			points = append(points, s.low)
		}
	}
	return points
}

// means returns the mean of each span, which suits rates that come in bursts.
func (h *history) means() (points []chart.Point) {
	for _, s := range h.spans {
		points = append(points, chart.Point{X: s.sum.X / float64(s.count), Y: s.sum.Y / float64(s.count)})
	}
	return points
}

// isZero reports whether every sample was 0.
func (h *history) isZero() bool {
	for _, s := range h.spans {
		if s.low.Y != 0 || s.high.Y != 0 {
			return false
		}
	}
	return true
}
