package sim

import (
	"cmp"

	"github.com/mote-engine/mote/internal/emit"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// canEmitInBulk reports whether every spark of an emitter could be enqueued at its first attempt.
// That takes a point or a box that stays still, clear of the walls.
func (w *World) canEmitInBulk(e *Emitter, m *Material) bool {
	if !w.canBatch(m) || e.moves() || e.variation != (particles.Variation{}) || e.Region != nil && !e.Region.FillsBounds() {
		return false
	}
	center := e.base.Apply(e.Center)
	reach := fmath.Splat(m.Radius.Max)
	if e.Region != nil {
		box := e.base.Around(e.Region.Bounds())
		center = box.Center()
		reach = reach.AddScaled(box.Size(), 0.5)
	}
	const rounding = 0x1p-20
	walls := w.wallsAt(m.Index, 0)
	if walls.IsClearWithin(center, reach.Scale(1+rounding).AddScaled(center.Abs(), rounding)) {
		return true
	}
	return e.Region == nil && w.Config.Space.Holds(center) && walls.Misses(center, center, reach, nil) && !walls.Blocked(center, 0)
}

// emitInBulk enqueues count sparks, a column at a time. It takes one for every stride of the births that are due.
func (w *World) emitInBulk(e *Emitter, m *Material, due *emit.Births, count int, stride float64) {
	s := cmp.Or(e.store, m.Store)
	template := particles.Row{Tag: e.Tag, Instance: e.lineage()}
	for done := 0; done < count; {
		batch := w.batchFor(m, s, w.environmentOf(e))
		first := len(batch.Rows)
		n := min(count-done, ballistic.SpawnBatchRows-first)
		template.ID = w.NextID
		m.draw(&template, &e.random)
		rows := s.PutAlike(&template, n)
		m.redraw(s, rows[1:], &e.random)
		batch.Rows = append(batch.Rows, rows...)
		e.drawPositions(batch, first)
		if e.Launcher.nozzle != nil {
			w.engine.births.cone.sample(w.engine.kernels, e, batch, first)
		} else {
			e.drawVelocities(batch, first)
		}
		due.Remaining(batch.Seconds[first:first+n], done, stride, w.Config.Step)
		w.countBirths(n)
		done += n
	}
}

// drawPositions puts the sparks of a batch, from first on, at the emitter's point or in its box.
func (e *Emitter) drawPositions(batch *ballistic.SpawnBatch, first int) {
	if e.Region != nil {
		for i := first; i < len(batch.Rows); i++ {
			p, _ := e.Region.Try(&e.random)
			batch.Pos.Set(i, e.base.Apply(p))
		}
		return
	}
	for axis, at := range e.base.Apply(e.Center).Floats() {
		if batch.Pos[axis] == nil {
			continue
		}
		column := batch.Pos[axis][first:len(batch.Rows)]
		for i := range column {
			column[i] = at
		}
	}
}

// drawVelocities gives the sparks of a batch, from first on, the emitter's velocities and spins.
func (e *Emitter) drawVelocities(batch *ballistic.SpawnBatch, first int) {
	for i := first; i < len(batch.Rows); i++ {
		velocity, spin := e.Launcher.Draw(&e.random)
		batch.Vel.Set(i, e.base.Turn(velocity))
		if e.Launcher.spins {
			batch.Store.AddSpin()
			batch.Store.Spin.Set(int(batch.Rows[i]), e.base.Turn(spin))
		}
	}
}

// A coneSampler is the scratch memory of the kernel that draws velocities in a cone.
type coneSampler struct {
	job   kernel.ConeJob
	words [3*ballistic.SpawnBatchRows + kernel.Lanes]uint32
}

// sample is drawVelocities for an emitter whose launcher has a nozzle.
func (c *coneSampler) sample(kernels kernel.Set, e *Emitter, batch *ballistic.SpawnBatch, first int) {
	job := &c.job
	job.Nozzle = *e.Launcher.nozzle
	if e.base.Turns() {
		for _, v := range [...]*[3]float32{&job.Axis, &job.Across[0], &job.Across[1]} {
			*v = e.base.Turn(fmath.FromFloats(*v)).Floats()
		}
	}
	n := len(batch.Rows) - first
	e.random.Fill(c.words[:3*n])
	for i := range 3 {
		job.Random[i] = c.words[i*n:]
	}
	for axis := range batch.Store.Dims {
		job.Vel[axis] = batch.Vel[axis][first : first+n]
	}
	kernels.SampleCone(job)
}
