package sim

import (
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/particles"
)

const (
	maxPrewarmSteps = 100_000
	maxPrewarmWork  = 2e9 // In particles × steps. It takes some seconds.
)

// prewarm runs an emitter up to the present in an empty copy of the world, and takes the particles.
func (w *World) prewarm(e *Emitter) error {
	steps := math.Ceil(e.Prewarm / w.Config.Step)
	if steps > maxPrewarmSteps {
		return problemf("prewarm", "%v seconds is more than %d steps; use about one lifetime", e.Prewarm, maxPrewarmSteps)
	}
	past := w.EmptyCopy()
	defer past.ReleaseWalls()
	past.Config.Capacity -= w.Len()
	past.Progress = Progress{Steps: w.Steps - int64(steps), NextID: w.NextID, dropped: w.dropped, Filtered: w.Filtered}
	past.Effects = nil // The emitter is alone but for its heirs, and no whole instance of its effect.
	past.Emitters.Entries = append(past.heirsOf(e.lineage()), Entry[Emitter]{Ref: Ref{Serial: w.Emitters.Last + 1}, Value: *e})
	warm := &past.Emitters.Entries[len(past.Emitters.Entries)-1].Value
	if e.store != nil {
		warm.store = past.Stores[slices.Index(w.Stores, e.store)]
	}

	w.busy = true // The copy calls the same custom forces.
	defer func() { w.busy = false }()
	const birthWork = 40 // A birth costs as much as so many steps of one spark.
	for work := 0.0; past.Steps < w.Steps; {
		before := past.NextID
		if err := past.Step(); err != nil {
			return err
		}
		work += float64(past.Len()) + float64(birthWork*float64(past.NextID-before))
		ahead := float64(float64(past.Len()) * float64(w.Steps-past.Steps))
		if work+ahead > maxPrewarmWork {
			return problemf("prewarm", "%v seconds of %d particles or more would take too long; shorten it, or lower the rate", e.Prewarm, past.Len())
		}
	}
	e.random = warm.random
	e.Trail = warm.Trail
	w.takeParticles(past)
	return nil
}

// takeParticles adds the particles of a copy of w, but for the balls that would overlap its own.
func (w *World) takeParticles(from *World) {
	occupancy := &w.engine.births.balls
	occupancy.Reset(w.Config.Space, w.Balls.Clone())
	occupancy.IncludeSleeping(w.SleepingBalls, w.anyAsleepIn)
	for i, s := range from.Stores {
		w.Stores[i].Reserve(s.Len())
		for at := range s.Len() {
			row := s.Row(at)
			solid := s == from.Balls && row.Flags&particles.Sensor == 0
			if !solid || occupancy.For(from.tables.rules.Filter, row.Material).Free(row.Pos, row.Radius) {
				w.Stores[i].Append(&row)
			}
		}
	}
	w.NextID = from.NextID
	w.dropped = from.dropped
	w.held += from.held
	w.anyStuck = w.anyStuck || from.anyStuck
	w.version++
}
