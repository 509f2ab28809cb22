package mote

import (
	"cmp"

	"github.com/mote-engine/mote/internal/emit"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// broods reports whether newborns of m need no room, and outlive the step. They can wait to fly together.
func (m *material) broods() bool {
	return m.Kind != Ball && m.Kind != Liquid && (m.Lifetime.Max == 0 || m.Lifetime.Min > m.step)
}

// broodIn returns the brood for newborns of m that go to a store, under a sky.
func (w *World) broodIn(s *particles.Store, m *material, sky *ballistic.Environment) *ballistic.SpawnBatch {
	brood := &w.engine.births.broods[m.index]
	if brood.Store != s || brood.Env != sky || len(brood.Rows) == ballistic.SpawnBatchRows {
		w.fledge(brood)
		brood.Begin(s, m.index, sky)
	}
	return brood
}

// hatch stores a newborn spark as it is, to fly with its brood, unless it is at a wall. It reports whether it did.
func (w *World) hatch(p *ballistic.Particle, m *material, s *particles.Store, sky *ballistic.Environment) bool {
	if !m.broods() || !w.tables.walls.Of(m.index).Misses(p.Pos, p.Pos, fmath.Splat(p.Radius), nil) {
		return false
	}
	brood := w.broodIn(s, m, sky)
	i := len(brood.Rows)
	brood.Pos.Set(i, p.Pos)
	brood.Vel.Set(i, p.Vel)
	brood.Rows, brood.Seconds[i] = append(brood.Rows, int32(w.enrol(&p.Row, s))), float32(w.config.Step-p.Time)
	return true
}

// emitsBroods reports whether all of an emitter's sparks hatch at the first attempt, from a point or a box that stays still.
func (w *World) emitsBroods(e *emitter, m *material) bool {
	if !m.broods() || e.moves() || e.region != nil && !e.region.FillsBounds() {
		return false
	}
	center, reach, walls := e.center, fmath.Splat(m.Radius.Max), w.tables.walls.At(m.index, 0)
	if e.region != nil {
		box := e.base.Around(e.region.Bounds())
		center, reach = box.Center(), reach.AddScaled(box.Size(), 0.5)
	} else {
		center = e.base.Apply(center)
	}
	return walls.IsClearWithin(center, reach.Scale(1+0x1p-20).AddScaled(center.Abs(), 0x1p-20)) ||
		e.region == nil && w.space().Holds(center) && walls.Misses(center, center, reach, nil) && !walls.Blocked(center, 0)
}

// emitBroods is emitOne for count sparks, one for every stride of a volley, a column at a time.
func (w *World) emitBroods(e *emitter, m *material, volley *emit.Births, count int, stride float64) {
	b, s := &w.engine.births, cmp.Or(e.own, m.store)
	var like particles.Row
	for done := 0; done < count; {
		brood := w.broodIn(s, m, w.skyOf(e))
		first := len(brood.Rows)
		n := min(count-done, ballistic.SpawnBatchRows-first)
		like.ID, like.Tag = w.emitted, e.Tag
		m.draw(&like, &e.random)
		rows := s.PutAlike(&like, n)
		m.vary(s, rows[1:], &e.random)
		brood.Rows = append(brood.Rows, rows...)
		e.position(brood, first)
		b.sprayer.launch(e, brood, first)
		volley.Remaining(brood.Seconds[first:first+n], done, stride, w.config.Step)
		done, w.emitted, b.budget, b.vacancies = done+n, w.emitted+uint64(n), b.budget-n, b.vacancies-n
	}
	w.locator.forget()
}

// position puts a brood, from one of its sparks on, at the emitter's point or in its box.
func (e *emitter) position(brood *ballistic.SpawnBatch, first int) {
	if e.region != nil {
		for i := first; i < len(brood.Rows); i++ {
			home, _ := e.region.Try(&e.random)
			brood.Pos.Set(i, e.base.Apply(home))
		}
		return
	}
	for axis, at := range e.base.Apply(e.center).Floats() {
		if brood.Pos[axis] != nil {
			column := brood.Pos[axis][first:len(brood.Rows)]
			for i := range column {
				column[i] = at
			}
		}
	}
}

// A sprayer launches broods. It keeps only scratch space.
type sprayer struct {
	kernels kernel.Set
	job     kernel.ConeJob
	words   [3*ballistic.SpawnBatchRows + kernel.Lanes]uint32
}

// launch gives a brood, from one of its sparks on, the emitter's velocities and spins.
func (s *sprayer) launch(e *emitter, brood *ballistic.SpawnBatch, first int) {
	l, job, end := &e.launcher, &s.job, len(brood.Rows)
	if l.nozzle != nil {
		if job.Nozzle = *l.nozzle; e.base.Turns() {
			for _, v := range [...]*[3]float32{&job.Axis, &job.Across[0], &job.Across[1]} {
				*v = e.base.Turn(fmath.FromFloats(*v)).Floats()
			}
		}
		n := end - first
		e.random.Fill(s.words[:3*n])
		job.Random[0], job.Random[1], job.Random[2] = s.words[:], s.words[n:], s.words[2*n:]
		for axis := range brood.Store.Dims {
			job.Vel[axis] = brood.Vel[axis][first:end]
		}
		s.kernels.SampleCone(job)
		return
	}
	for i := first; i < end; i++ {
		velocity, spin := l.draw(&e.random)
		if brood.Vel.Set(i, e.base.Turn(velocity)); l.spins {
			brood.Store.AddSpin()
			brood.Store.Spin.Set(int(brood.Rows[i]), e.base.Turn(spin))
		}
	}
}

// vary draws afresh, for some rows of a store, whatever differs between its particles.
func (m *material) vary(s *particles.Store, rows []int32, random *fmath.Rand) {
	if m.Radius.Min != m.Radius.Max || m.Mass.Min != m.Mass.Max {
		for _, row := range rows {
			radius := float32(m.Radius.draw(random))
			s.SetRadius(int(row), radius)
			s.Mass[row] = float32(m.massFor(float64(radius), random))
		}
	}
	if m.Lifetime.Min != m.Lifetime.Max {
		for _, row := range rows {
			s.Span[row] = m.drawSpan(random)
			s.Left[row] = s.Span[row]
		}
	}
}

// fledgeAll takes every brood to the end of the step.
func (w *World) fledgeAll() {
	for i := range w.engine.births.broods {
		w.fledge(&w.engine.births.broods[i])
	}
}

func (w *World) fledge(brood *ballistic.SpawnBatch) {
	if len(brood.Rows) == 0 {
		return
	}
	b, s := &w.engine.births, brood.Store
	others, rows := b.fledger.Step(brood), brood.Rows
	brood.Rows = rows[:0]
	for _, i := range others {
		row, hits := rows[i], len(b.record.Log.Hits)
		p := ballistic.Particle{Row: s.Row(int(row)), Time: max(w.config.Step-float64(brood.Seconds[i]), 0)}
		alive := w.finish(&p, brood.Env.Advance(&p, &b.record))
		if len(b.record.Log.Hits) > hits {
			w.events.noteTag(p.ID, p.Tag)
		}
		home := w.home(&p.Row)
		if alive && home == w.materials[brood.Material].store {
			s.SetRow(int(row), &p.Row)
			continue
		}
		if s.Vacate(int(row)); alive {
			w.claim(&p, home) // it changed in flight, so it stays whether there is room or not
			home.Put(&p.Row)
		} else {
			b.vacancies++
		}
	}
}
