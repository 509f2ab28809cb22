package mote

import "github.com/mote-engine/mote/internal/liquid"

// moveLiquids moves every liquid, and finds how they push the balls.
func (w *World) moveLiquids() {
	e, t := w.engine, &w.tables
	e.liquids = e.liquids[:0]
	for i := range w.materials {
		if m := &w.materials[i]; m.Kind == Liquid && m.store.Len() > 0 {
			w.order(m.store, i+1, liquidOrderSteps)
			e.liquids = append(e.liquids, liquid.Liquid{
				Store: m.store, Material: m.index, Radius: m.Radius.Max, Viscosity: m.Viscosity, SurfaceTension: m.SurfaceTension,
			})
		}
	}
	w.noteDrops()
	e.floats.Begin(w.balls, &t.field, t.rules.Filter, e.liquids)
	e.flow.Step(&liquid.Input{Liquids: e.liquids, Bodies: &e.floats, Walls: t.walls, Field: &t.field, Step: uint64(w.steps), Seconds: t.rules.Step})
	e.floats.Push()
	e.logs = append(e.logs, e.flow.Logs...)
	for _, id := range e.flow.Diverged {
		w.diverge(id)
	}
}
