package sim

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// interpolation is what drawing between two steps needs, beside each store's Before. No step reads it.
type interpolation struct {
	lag       float64
	firstID   uint64              // Of the particles born in the last step.
	positions []particles.Vectors // Scratch for each store.
}

// Lag returns how far behind the world the picture is, in steps. It is 0 unless Advance took the last step.
func (w *World) Lag() float64 { return w.interpolation.lag }

// InterpolatedTime returns the instant to draw.
func (w *World) InterpolatedTime() float64 { return w.timeBefore(w.interpolation.lag) }

// InterpolatedPositions returns the positions to draw for one of the stores.
func (w *World) InterpolatedPositions(index int) *particles.Vectors {
	s, v := w.Stores[index], &w.interpolation
	lag := float32(v.lag)
	if lag <= 0 || s.Before[0] == nil {
		return &s.Pos
	}
	for len(v.positions) <= index {
		v.positions = append(v.positions, particles.Vectors{})
	}
	shown := &v.positions[index]
	if s.Dims == 2 { // The world may have had three before a Restore.
		shown[2] = nil
	}
	shown.Resize(s.Dims, s.Len())
	space := w.Config.Space
	for axis := range s.Dims {
		out, now, before := shown[axis], s.Pos[axis], s.Before[axis]
		period := float32(space.Period.Axis(axis))
		if period == 0 {
			w.engine.kernels.AddScaled(out, before, now, -1)
			w.engine.kernels.AddScaled(out, now, out, lag)
			continue
		}
		lo, hi := float32(space.Box.Min.Axis(axis)), float32(space.Box.Max.Axis(axis))
		for row, x := range now {
			back := wrap(before[row]-x, -period/2, period/2, period)
			out[row] = wrap(x+float32(back*lag), lo, hi, period)
		}
	}
	return shown
}

// InterpolatedPosition is InterpolatedPositions for one particle.
func (w *World) InterpolatedPosition(at Location) fmath.Vec {
	p, space := at.Store.Pos.At(at.Row), w.Config.Space
	if w.interpolation.lag <= 0 || at.Store.Before[0] == nil {
		return p
	}
	return space.Wrapped(p.AddScaled(space.Nearest(at.Store.Before.At(at.Row).Sub(p)), w.interpolation.lag))
}

// wrap brings x between lo and hi, from at most one period away.
func wrap(x, lo, hi, period float32) float32 {
	switch {
	case x < lo:
		return x + period
	case x > hi:
		return x - period
	}
	return x
}

// recordPositions keeps where the particles are, before the last step of an Advance.
func (w *World) recordPositions() {
	w.interpolation.firstID = w.NextID
	for _, s := range w.Stores {
		if w.Sleeps(s) {
			continue
		}
		s.Before.Resize(s.Dims, s.Len())
		for axis := range s.Dims {
			copy(s.Before[axis], s.Pos[axis])
		}
	}
}

// beginInterpolation sets the lag, and traces the last step's newborns back to their birthplaces.
func (w *World) beginInterpolation() {
	w.interpolation.lag = 1 - w.remainder
	first, step := w.interpolation.firstID, w.Config.Step
	if w.NextID == first {
		return
	}
	for _, s := range w.Stores {
		if s.Before[0] == nil {
			continue
		}
		for row, id := range s.ID {
			if id < first {
				continue
			}
			p := s.Pos.At(row)
			if s.Left != nil && s.Span[row] < fmath.Limit {
				back := s.Vel.At(row).Scale(-fmath.Clamp(float64(s.Span[row]-s.Left[row]), 0, 1) * step)
				// It may have bounced since, and must not seem to come out of the wall.
				if walls := w.wallsAt(s.Material[row], step); walls.IsClearWithin(p, back.Abs()) {
					p = p.Add(back)
				} else {
					p = walls.MoveBy(p, back)
				}
			}
			s.Before.Set(row, p)
		}
	}
}
