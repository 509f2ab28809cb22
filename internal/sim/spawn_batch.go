package sim

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// canBatch reports whether newborns of m need no room, outlive the step and seek no partner, so that kernels can move many together.
func (w *World) canBatch(m *Material) bool {
	return m.isBallistic() && (m.Lifetime.Max == 0 || m.Lifetime.Min > m.step) && !w.mayEncounter(m.Index)
}

// canEnqueue reports whether a newborn may wait in a batch: it is clear of the walls, and no emitter carries it along.
func (w *World) canEnqueue(p *ballistic.Particle, m *Material) bool {
	return p.FrameVelocity == fmath.Vec{} && w.canBatch(m) &&
		w.wallCache.walls.Of(m.Index).Misses(p.Pos, p.Pos, fmath.Splat(p.Radius), nil)
}

// batchFor returns the batch of m, with room for at least one more newborn of that store and environment.
func (w *World) batchFor(m *Material, s *particles.Store, env *ballistic.Environment) *ballistic.SpawnBatch {
	batch := &w.engine.births.batches[m.Index]
	if batch.Store != s || batch.Env != env || len(batch.Rows) == ballistic.SpawnBatchRows {
		w.flush(batch)
		batch.Begin(s, m.Index, env)
	}
	return batch
}

// enqueue stores a newborn as it is. It takes the rest of its step when its batch is flushed.
func (w *World) enqueue(p *ballistic.Particle, m *Material, s *particles.Store, env *ballistic.Environment) {
	batch := w.batchFor(m, s, env)
	p.ID = w.NextID
	w.countBirths(1)
	i := len(batch.Rows)
	batch.Rows = append(batch.Rows, int32(s.Put(&p.Row)))
	batch.Pos.Set(i, p.Pos)
	batch.Vel.Set(i, p.Vel)
	batch.Seconds[i] = float32(w.Config.Step - p.Time)
}

func (w *World) flushBatches() {
	for i := range w.engine.births.batches {
		w.flush(&w.engine.births.batches[i])
	}
}

// flush takes a batch to the end of the step, and empties it. Kernels move most of it, and the rest go one by one.
func (w *World) flush(batch *ballistic.SpawnBatch) {
	if len(batch.Rows) == 0 {
		return
	}
	b, s := &w.engine.births, batch.Store
	nearWalls := b.solver.Step(batch, &b.record)
	for _, i := range nearWalls {
		row := int(batch.Rows[i])
		hits := len(b.record.Log.Hits)
		p := ballistic.Particle{Row: s.Row(row), Time: max(w.Config.Step-float64(batch.Seconds[i]), 0)}
		alive := w.completeStep(&p, batch.Env.Advance(&p, &b.record))
		if len(b.record.Log.Hits) > hits {
			w.Events.recordTag(p.ID, p.Tag)
		}
		switch home := w.storeFor(&p.Row); {
		case !alive:
			s.Vacate(row)
			b.vacancies++
		case isAsBorn(&p.Row, batch.Material):
			s.SetRow(row, &p.Row)
		default:
			s.Vacate(row)
			w.claimRoom(&p, home) // It changed in flight, so it stays whether there is room or not.
			home.Put(&p.Row)
		}
	}
	batch.Rows = batch.Rows[:0]
}
