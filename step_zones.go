package mote

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// applyZones lets each zone in turn remove or change the particles in it.
func (w *World) applyZones() {
	for i := range w.zones.entries {
		z := &w.zones.entries[i].value
		if !z.Remove && z.Become == "" {
			continue
		}
		for _, s := range w.stores {
			w.engine.inside = z.rowsIn(s, w.timeAt(w.steps+1), w.engine.inside[:0])
			if z.Remove {
				z.removed += int64(len(w.engine.inside))
				for _, row := range w.engine.inside {
					w.noteRemoval(s, int(row), CauseZone, ZoneHandle{w.zones.refTo(w, w.zones.entries[i].serial)})
				}
				w.vacate(s, w.engine.inside)
			} else {
				w.convert(s, w.engine.inside, w.material(z.Become))
			}
			s.Pack()
		}
	}
}

// convert changes the material of some rows, at the end of the step.
func (w *World) convert(s *particles.Store, rows []int32, to *material) {
	for _, row := range rows {
		if s.Material[row] == to.index {
			continue
		}
		p := ballistic.Particle{Row: s.Row(int(row)), Time: w.config.Step, Become: to.index}
		stuck := s == w.stuck || p.Flags&particles.Stuck != 0
		if w.become(&p); stuck {
			p.Flags, w.pinned = p.Flags|particles.Stuck, w.pinned || to.store == w.balls
		}
		if home := w.home(&p.Row); home == s {
			s.SetRow(int(row), &p.Row)
		} else {
			s.Vacate(int(row))
			home.Append(&p.Row)
			w.locator.forget()
		}
	}
}

// rowsIn appends the rows of s that the zone holds at a time.
func (z *zone) rowsIn(s *particles.Store, time float64, rows []int32) []int32 {
	if !z.window.Holds(time) || s.Len() == 0 {
		return rows
	}
	at := z.track.At(time)
	for row := range s.Pos.Within(at.Around(z.shape.Bounds())) {
		if z.only.Has(s.Material[row]) && z.shape.Contains(at.Undo(s.Pos.At(row))) {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// ZoneStats is what a zone measures at one instant.
type ZoneStats struct {
	_ struct{}

	// Count is the number of particles in it.
	Count int
	// Temperature is that of the balls in it, as in [Stats].
	Temperature float64
	// Removed is the number of particles that it has removed so far.
	Removed int64
}

// ZoneStats measures a zone, or returns [ErrGone]. It takes one pass over the particles.
func (w *World) ZoneStats(h ZoneHandle) (ZoneStats, error) {
	i, err := w.zones.find(w, h.ref)
	if err != nil {
		return ZoneStats{}, err
	}
	z := &w.zones.entries[i].value
	stats := ZoneStats{Removed: z.removed}
	var rows []int32
	for _, s := range w.stores {
		rows = z.rowsIn(s, w.Time(), rows[:0])
		if stats.Count += len(rows); s != w.balls || len(rows) == 0 {
			continue
		}
		var momentum fmath.Vec
		mass, moving := 0.0, 0.0
		for _, row := range rows {
			m, v := float64(s.Mass[row]), s.Vel.At(int(row))
			mass, momentum, moving = mass+m, momentum.AddScaled(v, m), moving+float64(m*v.Dot(v))
		}
		stats.Temperature = max(0, moving-momentum.Dot(momentum)/mass) / float64(s.Dims*len(rows))
	}
	return stats, nil
}
