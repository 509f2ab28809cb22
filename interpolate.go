package mote

import (
	"iter"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// showing is what drawing between two steps needs, beside each store's Before. No step reads it.
type showing struct {
	lag     float64             // how far behind the world the picture is, in steps; 0 unless Advance took the last
	newborn uint64              // the first id of the last step
	columns []particles.Vectors // scratch for each store
}

// catchUp moves the picture on within the same step.
func (s *showing) catchUp(remainder float64) {
	if s.lag > 0 {
		s.lag = 1 - remainder
	}
}

// InterpolatedTime returns the instant to draw. After [World.Advance] it runs steadily with the frames' time,
// one step behind it, and so lies within the last step. After [World.Step] or [World.Restore] it is [World.Time].
func (w *World) InterpolatedTime() float64 { return w.timeLess(w.showing.lag) }

// timeLess returns the time a part of a step ago.
func (w *World) timeLess(lag float64) float64 { return w.Time() - float64(lag*w.config.Step) }

// InterpolatedTransforms is [World.ColliderTransforms] at [World.InterpolatedTime].
func (w *World) InterpolatedTransforms(h ColliderHandle) iter.Seq[Transform] {
	return w.transforms(h, w.showing.lag)
}

// InterpolatedParticles is [World.Particles] with the positions, lives and ages of [World.InterpolatedTime].
//
// Each particle is on the straight line from where the last step found it to where it left it, the short way round
// an edge that wraps. One born in that step comes from its birthplace if it has a lifetime, which tells its age.
// One that was added, set or stuck since is where it is now. Those that died in the step are not shown.
func (w *World) InterpolatedParticles() iter.Seq[Batch] {
	return func(yield func(Batch) bool) {
		for i := 0; i < len(w.stores); i++ { //nolint:intrange // yield may remove a store, with its emitter
			s := w.stores[i]
			if s.Len() == 0 {
				continue
			}
			batch := w.batchOf(s)
			if batch.lag = float32(w.showing.lag); batch.lag > 0 && s.Before[0] != nil {
				at := w.interpolate(i)
				batch.X, batch.Y, batch.Z = at[0], at[1], at[2]
			}
			if !yield(batch) {
				return
			}
		}
	}
}

// interpolate returns the positions to show for one of the stores.
func (w *World) interpolate(index int) *particles.Vectors {
	for len(w.showing.columns) <= index {
		w.showing.columns = append(w.showing.columns, particles.Vectors{})
	}
	s, shown, lag := w.stores[index], &w.showing.columns[index], float32(w.showing.lag)
	if s.Dims == 2 {
		shown[2] = nil
	}
	shown.Resize(s.Dims, s.Len())
	for axis := range s.Dims {
		out, now, before := shown[axis], s.Pos[axis], s.Before[axis]
		period := float32(w.bounds.Period.Axis(axis))
		if period == 0 {
			w.engine.kernels.AddScaled(out, before, now, -1)
			w.engine.kernels.AddScaled(out, now, out, lag)
			continue
		}
		lo, hi := float32(w.bounds.Box.Min.Axis(axis)), float32(w.bounds.Box.Max.Axis(axis))
		for row, x := range now {
			back := wrap(before[row]-x, -period/2, period/2, period)
			out[row] = wrap(x+float32(back*lag), lo, hi, period)
		}
	}
	return shown
}

// wrap brings x between lo and hi, from at most one period away.
func wrap(x, lo, hi, period float32) float32 {
	if x < lo {
		return x + period
	} else if x > hi {
		return x - period
	}
	return x
}

// notePositions keeps where the particles are, before the last step of an Advance.
func (w *World) notePositions() {
	w.showing.newborn = w.emitted
	for _, s := range w.stores {
		s.Before.Resize(s.Dims, s.Len())
		for axis := range s.Dims {
			copy(s.Before[axis], s.Pos[axis])
		}
	}
}

// beginShowing traces the last step's newborns back to their birthplaces.
func (w *World) beginShowing() {
	w.showing.lag = 1 - w.remainder
	if w.emitted == w.showing.newborn {
		return
	}
	first, step := w.showing.newborn, w.config.Step
	for _, s := range w.stores {
		for row, id := range s.ID {
			if id < first {
				continue
			}
			p := s.Pos.At(row)
			if s.Left != nil && s.Span[row] < maxMagnitude {
				back := s.Vel.At(row).Scale(-fmath.Clamp(float64(s.Span[row]-s.Left[row]), 0, 1) * step)
				// It may have bounced since, and must not come out of the wall.
				if walls := w.tables.walls.At(s.Material[row], step); walls.IsClearWithin(p, back.Abs()) {
					p = p.Add(back)
				} else {
					p = walls.MoveBy(p, back)
				}
			}
			s.Before.Set(row, p)
		}
	}
}
