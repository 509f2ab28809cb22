package sim

import (
	"cmp"
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/place"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// births is what the births of one step share.
type births struct {
	record    ballistic.Record    // The hits, deaths and triggers of all but the spark solver's chunks.
	triggers  []ballistic.Trigger // Those being carried out.
	vacancies int                 // What is left of the capacity.
	budget    int                 // The births left in this step, counting those that die within it.

	balls  place.BallOccupancy
	liquid place.LiquidOccupancy
	// effort is how far through its attempts a birth is, from 0 to 1. A drop settles for ever less room.
	effort float64
	frame  ballistic.Frame // Of the emitter at work.
	wayOut fmath.Vec       // It takes that emitter out of a wall.
	byUser bool            // The burst at work is one that the user has put in its place.

	batches []ballistic.SpawnBatch // Of each material.
	solver  ballistic.SpawnSolver
	cone    coneSampler
}

// birthBudget returns the most births in a step. Its floor lets a world of small capacity have many short lives.
func (w *World) birthBudget() int { return max(w.Config.Capacity, 1<<16) }

// spawn makes the step's new particles. Children come first, since their parents have made room for them.
func (w *World) spawn() {
	e, b := w.engine, &w.engine.births
	w.Balls.Pack()
	b.balls.Reset(w.Config.Space, w.Balls)
	b.balls.IncludeSleeping(w.SleepingBalls, w.engine.sleep.anyIn)
	w.prepareLiquidOccupancy()
	for len(b.batches) < len(w.Materials) {
		b.batches = append(b.batches, ballistic.SpawnBatch{})
	}
	b.vacancies = w.Config.Capacity - w.Len()
	b.budget = w.birthBudget()

	for i := range e.chunks {
		w.spawnChildren(e.chunks[i].Triggers)
		w.countDropped(e.chunks[i].Dropped)
	}
	w.spawnChains()
	w.emit()
	w.spawnChains()

	w.countDropped(b.record.Dropped)
	e.logs = append(e.logs, &b.record.Log)
	for _, s := range w.Stores {
		s.Pack()
	}
}

// countDropped counts particles that were refused. The count stops short of overflowing.
func (w *World) countDropped(count float64) {
	const most = math.MaxInt64 / 2
	w.dropped = min(w.dropped+int64(min(count, most/2)), most)
}

// allowance returns how many more particles of m may be born in this step.
func (w *World) allowance(m *Material) int {
	b := &w.engine.births
	diesWithinStep := m.Lifetime.Max > 0 && m.Lifetime.Max < w.Config.Step
	if diesWithinStep && b.vacancies > 0 {
		return b.budget
	}
	return min(b.vacancies, b.budget)
}

// A backoff skips ever more of a run of births while none finds room, so that a hopeless run ends quickly.
type backoff struct{ failures int }

// next returns how far on the next birth to try is.
func (b *backoff) next(succeeded bool) int {
	const patience = 16
	b.failures++
	if succeeded {
		b.failures = 0
	}
	return 1 << min(b.failures/patience, 30)
}

// insert gives a newborn the next id, takes it through the rest of the step and stores it. It goes in own, if that is not
// nil and its material has not changed. If it would end up inside another ball or drop, insert does nothing and returns false.
func (w *World) insert(p *ballistic.Particle, m *Material, own *particles.Store, env *ballistic.Environment) bool {
	if w.canEnqueue(p, m) {
		w.enqueue(p, m, cmp.Or(own, m.Store), env)
		return true
	}
	b := &w.engine.births
	before := b.record
	p.ID = w.NextID
	alive := w.completeStep(p, w.advance(p, env))
	home := w.storeFor(&p.Row)
	if alive && !w.claimRoom(p, home) {
		b.record = before
		w.engine.encounters.finder.Forget(p.ID)
		return false
	}
	if len(b.record.Log.Hits) > len(before.Log.Hits) {
		w.Events.recordTag(p.ID, p.Tag)
	}
	w.countBirths(1)
	switch {
	case !alive:
		b.vacancies++
	case own != nil && isAsBorn(&p.Row, m.Index):
		own.Put(&p.Row)
	default:
		home.Put(&p.Row)
	}
	return true
}

// isAsBorn reports whether a newborn of a material has neither changed nor stuck.
func isAsBorn(row *particles.Row, material uint16) bool {
	return row.Material == material && row.Flags&particles.Stuck == 0
}

// countBirths gives out the next n ids, and charges them to the budget and the capacity.
func (w *World) countBirths(n int) {
	w.NextID += uint64(n)
	w.engine.births.budget -= n
	w.engine.births.vacancies -= n
}

// claimRoom takes the room that a newborn needs among its kind, and reports whether there was any.
func (w *World) claimRoom(p *ballistic.Particle, home *particles.Store) bool {
	if home == w.Balls {
		return p.Flags&particles.Sensor != 0 || w.engine.births.balls.For(w.tables.rules.Filter, p.Material).Claim(p.Pos, p.Radius)
	}
	return home == w.Stuck || w.Materials[p.Material].Kind != Liquid || w.claimDrop(p)
}
