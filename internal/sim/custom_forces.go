package sim

import (
	"cmp"
	"fmt"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/pose"
)

// The forces that users write are sampled as a step begins, into each store's Push. The solvers take that as they
// take gravity, so it bends paths and lets things rest. Once the step is done they are sampled again, and half the
// change corrects the velocities, which makes it the velocity Verlet method.

// beginCustomForces fills in each store's Push. It returns a Problem for the first acceleration that it could not apply.
func (w *World) beginCustomForces() (err error) {
	for _, s := range w.Stores {
		if !w.feelsCustomForces(s, w.Steps) {
			s.Push = particles.Vectors{}
			continue
		}
		err = cmp.Or(err, w.sumCustomForces(s, w.Steps, &s.Push))
		for row, material := range s.Material {
			if s.Push.Largest(row) != 0 {
				w.setPushed(material, true)
			}
		}
	}
	if !w.tables.plansCurrent {
		w.updateTables()
	}
	return err
}

// setPushed tells the field whether any particle of a material has a Push. Those of the others keep their quick paths.
func (w *World) setPushed(material uint16, pushed bool) {
	if m := &w.tables.field.Materials[material]; m.Pushed != pushed {
		m.Pushed = pushed
		w.tables.plansCurrent = false
	}
}

// endCustomForces is its counterpart, once the step has been counted. It leaves every Push at zero.
func (w *World) endCustomForces() (err error) {
	now := &w.engine.customSum
	for _, s := range w.Stores {
		if w.feelsCustomForces(s, w.Steps-1) {
			err = cmp.Or(err, w.sumCustomForces(s, w.Steps-1, now))
			for row := range s.Len() {
				change := now.At(row).Sub(fmath.FromFloats(s.PushAt(row)))
				if v := s.Vel.At(row).AddScaled(change, w.Config.Step/2); v.InRange() && !w.isStuck(Location{s, row}) {
					s.Vel.Set(row, v)
				}
			}
		}
		for _, column := range s.Push {
			clear(column)
		}
	}
	for i := range w.Materials {
		w.setPushed(uint16(i), false)
	}
	return err
}

// actsOn reports whether a force is a custom one that may act on a store in the step of that number.
func (w *World) actsOn(f *Force, s *particles.Store, step int64) bool {
	return f.Custom && s != w.Stuck && !w.Sleeps(s) && f.Window.Share(w.timeAt(step), w.Config.Step) > 0 && w.mayHold(s, f.Only.Has)
}

func (w *World) feelsCustomForces(s *particles.Store, step int64) bool {
	for i := range w.Forces.Entries {
		if w.actsOn(&w.Forces.Entries[i].Value, s, step) {
			return true
		}
	}
	return false
}

// sumCustomForces sets sum to the accelerations that they give to a store as it stands, at either end of the step of that number.
func (w *World) sumCustomForces(s *particles.Store, step int64, sum *particles.Vectors) (err error) {
	sum.Zero(s.Dims, s.Len())
	for i := range w.Forces.Entries {
		f := &w.Forces.Entries[i].Value
		if !w.actsOn(f, s, step) {
			continue
		}
		accelerations := w.callForce(f, s)
		if bad := w.addCustomForce(f, s, step, accelerations, sum); bad >= 0 && err == nil {
			err = problemf(fmt.Sprintf("forces.%d.func", i),
				"gave particle %d an acceleration of %v in step %d; give finite numbers", s.ID[bad], accelerations.At(bad), step+1)
		}
	}
	return err
}

// callForce returns the accelerations that a custom force gives to a store, until the next call.
func (w *World) callForce(f *Force, s *particles.Store) *particles.Vectors {
	accelerations := &w.engine.accelerations
	accelerations.Zero(s.Dims, s.Len())
	w.busy = true
	defer func() { w.busy = false }()
	w.options.CallForce(w, f, s, accelerations)
	return accelerations
}

// addCustomForce adds accelerations to a sum, for the part of the step in which the force acts on each row.
// It returns the first row that would leave the range of the arithmetic, or -1.
func (w *World) addCustomForce(f *Force, s *particles.Store, step int64, a, sum *particles.Vectors) (bad int) {
	bad = -1
	start, seconds := w.timeAt(step), w.Config.Step
	share := f.Window.Share(start, seconds)
	elapsed := w.Time() - start
	var region collide.Region
	if f.Region != nil {
		region = collide.NewRegion(f.Region, &f.Track, &pose.Pose{}, pose.Always(), start, seconds)
	}
	for row := range s.Len() {
		if !f.Only.Has(s.Material[row]) || w.isStuck(Location{s, row}) {
			continue
		}
		weight, v := share, s.Vel.At(row)
		if f.Region != nil {
			weight = float64(weight * region.Share(s.Pos.At(row).AddScaled(v, -elapsed), v, 0, seconds))
		}
		switch total := sum.At(row).AddScaled(a.At(row), weight); {
		case weight == 0:
		case total.InRange() && v.AddScaled(total, seconds).InRange():
			sum.Set(row, total)
		case bad < 0:
			bad = row
		}
	}
	return bad
}
