package rigid

import "slices"

// A contact keeps its normal and its arms until it is found again. But where a body rolls or rocks, the force depends on where
// the point has moved to. If that lagged by a time τ, a swing of frequency ω would gain energy at the rate ω² τ, and a ball in a bowl
// would roll ever higher. So a small island finds such contacts in every substep. A large one finds all of its
// contacts where the bodies will be halfway to the next time, so that they lead by as much as they lag.

// makePivotsStale has the contacts that a body rolls or rocks on found again, as soon as it has moved. It reports whether there are any.
func (w *island) makePivotsStale(contacts []contact) (found bool) {
	const stillShare = 1e-6 // Of its size. Such a move is far slower than sleep.
	for i := range contacts {
		c := &contacts[i]
		if loaded := c.loadedPoints(); loaded == 0 || loaded >= w.dims {
			continue
		}
		for _, b := range [...]*SolverBody{c.a, c.b} {
			if b.Body != nil && b.travel > stillShare*c.size {
				w.makeStale(b)
				found = true
			}
		}
	}
	return found
}

func (c *contact) loadedPoints() (count int) {
	for k := range c.count {
		if c.points[k].impulse > 0 {
			count++
		}
	}
	return count
}

// A placing is where a body is within a step.
type placing struct {
	Motion
	moved, turned Vec
}

// lead moves the bodies on to the middle of the time that their contacts are expected to last.
func (w *island) lead() {
	// No body goes further than this share of its thinnest part, lest a normal be found on the wrong side.
	const mostShare = refreshShare / 2
	// A substep takes its forces from where it starts, so the last of them counts for nothing.
	seconds := max(w.in.Step-w.now()-w.h, 0) / 2
	for _, b := range w.bodies {
		if speed, most := b.outlineSpeed(), mostShare*slices.Min(b.Body.Shape.widths); speed*seconds > most {
			seconds = most / speed
		}
	}
	w.leadSeconds = seconds
	saved := w.scratch.placings[:0]
	for _, b := range w.bodies {
		saved = append(saved, placing{b.Motion, b.moved, b.turned})
		b.advance(seconds)
		b.P = b.P.AddScaled(b.V, seconds)
		b.Q = cayley(b.Spin, seconds).Times(b.Q).Normalized()
		b.placed = false
	}
	w.scratch.placings = saved
}

func (w *island) undoLead() {
	w.leadSeconds = 0
	for i, b := range w.bodies {
		saved := &w.scratch.placings[i]
		b.Motion, b.moved, b.turned = saved.Motion, saved.moved, saved.turned
		b.placed = false
		if w.coupled {
			b.Frame = b.Motion.Frame()
		}
	}
}
