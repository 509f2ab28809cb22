package mote

import (
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/particles"
)

const (
	maxPrewarmSteps = 100_000
	maxPrewarmWork  = 2e9 // particles × steps: some seconds
)

// prewarm runs an emitter up to the present in an empty copy of the world, and takes the particles.
func (w *World) prewarm(e *emitter) error {
	check, steps := w.checker(), math.Ceil(e.Prewarm/w.config.Step)
	if steps > maxPrewarmSteps {
		check.fail("prewarm", "%v seconds is more than %d steps; use about one lifetime", e.Prewarm, maxPrewarmSteps)
		return check.err()
	}
	past := w.emptyCopy()
	past.config.Capacity -= w.Len()
	past.progress = progress{steps: w.steps - int64(steps), emitted: w.emitted, dropped: w.dropped, filtered: w.filtered}
	past.orders, past.occupants = nil, nil
	w.calling = true // the copy calls the same ForceFuncs
	defer func() { w.calling = false }()
	past.emitters.entries = []entry[emitter]{{value: *e}}
	warm := &past.emitters.entries[0].value
	if e.own != nil {
		warm.own = past.stores[slices.Index(w.stores, e.own)]
	}
	const birthWork = 40 // steps of one spark
	for work := 0.0; past.steps < w.steps; {
		before := past.emitted
		if err := past.Step(); err != nil {
			return err
		}
		work += float64(past.Len()) + float64(birthWork*float64(past.emitted-before))
		if ahead := float64(float64(past.Len()) * float64(w.steps-past.steps)); work+ahead > maxPrewarmWork {
			check.fail("prewarm", "%v seconds of %d particles or more would take too long; shorten it, or lower the rate", e.Prewarm, past.Len())
			return check.err()
		}
	}
	w.emitted, w.dropped = past.emitted, past.dropped
	e.random, e.trail = warm.random, warm.trail
	w.adopt(past)
	return nil
}

// adopt takes the particles of a copy of w, but for the balls that would overlap its own.
func (w *World) adopt(past *World) {
	room := &w.engine.births.room
	room.Reset(w.space(), w.balls.Clone())
	for i, s := range past.stores {
		w.stores[i].Reserve(s.Len())
		for at := range s.Len() {
			row := s.Row(at)
			if s != past.balls || row.Flags&particles.Sensor != 0 || room.For(past.tables.rules.Filter, row.Material).Free(row.Pos, row.Radius) {
				w.list(w.stores[i], &row)
			}
		}
	}
	w.held += past.held
	w.pinned = w.pinned || past.pinned
}
