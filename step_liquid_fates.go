package mote

import (
	"github.com/mote-engine/mote/internal/flight"
	"github.com/mote-engine/mote/internal/store"
)

// settleLiquids ages the liquids' particles, and carries out what their hits and deaths set off.
func (w *World) settleLiquids() {
	e, sky := w.engine, &w.tables.sky
	for i := range e.liquids {
		s, material := e.liquids[i].Store, e.liquids[i].Material
		for row := range s.Left {
			s.Left[row]--
		}
		clear(e.fates.settled)
		if len(sky.Materials[material].OnHit) > 0 || sky.Colliders != nil {
			w.reactToHits(s, e.flow.Logs)
		}
		for row, left := range s.Left {
			if left <= 0 && e.fates.settled[int32(row)] == flight.Arrived {
				w.endDrop(s, row)
			}
		}
	}
}

// endDrop ends a particle whose lifetime ran out within the step. It dies where the flow has carried it.
func (w *World) endDrop(s *store.Store, row int) {
	p := flight.Particle{Row: s.Row(row)}
	p.Time, p.Left = float64(max(p.Left+1, 0)*w.config.Step), 0
	w.tables.sky.Die(&p, &w.engine.births.record)
	w.vacate(s, []int32{int32(row)})
}
