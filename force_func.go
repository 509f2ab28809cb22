package mote

import (
	"fmt"

	"github.com/mote-engine/mote/internal/particles"
)

// ForceFunc is a force of your own. It fills in ax, ay and az, which come zeroed, with the acceleration of
// each row of a batch at some time. In 2D az is nil. The batch may hold rows that the [Force] does not act on;
// what it gives those is ignored.
//
// It is called on the goroutine that steps the world, for each batch, before and after each step. Each
// call gives half a step's push, which makes the Verlet method, whatever the integrator. So it does not bend
// paths within a step: to make things rest on a floor, use gravity or an Acceleration.
//
// It may read the world and query it, but calls that would change the world return [ErrStepping]. It must not write
// to the batch, nor keep any column. A value that is NaN or too large is not applied, and the step ends with an error.
// The step is half done when it is called, so a copy saved or cloned then does not continue alike.
// Results stay repeatable if the function's do.
type ForceFunc func(time float64, batch *Batch, ax, ay, az []float32)

// detached stands in for the function of a force that was read from a file.
func detached(float64, *Batch, []float32, []float32, []float32) {}

// A kicker is the scratch for calling ForceFuncs.
type kicker struct {
	batch        Batch
	acceleration particles.Vectors
}

// kick gives half of the push of every ForceFunc in the step of that number, as the world stands now.
func (w *World) kick(step int64) (refused error) {
	for i := range w.forces.entries {
		f := &w.forces.entries[i].value
		if f.Func == nil {
			continue
		}
		seconds := float64(f.compiled.Window.Share(w.timeAt(step), w.config.Step) * w.config.Step / 2)
		for _, s := range w.stores {
			if seconds == 0 || s == w.stuck || !w.mayHave(s, f.compiled.Only.Has) {
				continue
			}
			if row := w.push(f, s, w.call(f.Func, s), seconds); row >= 0 && refused == nil {
				refused = &FieldError{
					Key:     fmt.Sprintf("forces.%d.func", i),
					Problem: fmt.Sprintf("gave particle %d an acceleration of %v in step %d; give finite numbers", s.ID[row], Vec(w.engine.kicker.acceleration.At(row)), step+1),
				}
			}
		}
	}
	return refused
}

func (w *World) call(f ForceFunc, s *particles.Store) *particles.Vectors {
	k := &w.engine.kicker
	k.batch = w.batchOf(s)
	k.acceleration.Resize(s.Dims, s.Len())
	for _, column := range k.acceleration {
		clear(column)
	}
	w.calling = true
	defer func() { w.calling = false }()
	f(w.Time(), &k.batch, k.acceleration[0], k.acceleration[1], k.acceleration[2])
	return &k.acceleration
}

// push accelerates the rows that a force acts on. It returns the first that it could not, or -1.
func (w *World) push(f *force, s *particles.Store, a *particles.Vectors, seconds float64) (bad int) {
	bad = -1
	own, at := &f.compiled, f.compiled.Track.At(w.Time())
	for row := range s.Len() {
		if !own.Only.Has(s.Material[row]) || s.Flags != nil && s.Flags[row]&particles.Stuck != 0 ||
			own.Region != nil && !own.Region.Contains(at.Undo(s.Pos.At(row))) {
			continue
		}
		if v := s.Vel.At(row).AddScaled(a.At(row), seconds); v.InRange() {
			s.Vel.Set(row, v)
		} else if bad < 0 {
			bad = row
		}
	}
	return bad
}
