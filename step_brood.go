package mote

import (
	"cmp"

	"github.com/mote-engine/mote/internal/emit"
	"github.com/mote-engine/mote/internal/flight"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/store"
)

// broodRows is how many newborn sparks fly at once: they are still in the cache.
const broodRows = 256

// broods reports whether newborns of m need no room, and outlive the step. They can wait to fly together.
func (m *material) broods() bool {
	return m.Kind != Ball && m.Kind != Liquid && (m.Lifetime.Max == 0 || m.Lifetime.Min > m.step)
}

// broodIn returns the brood for newborns of m that go to a store, under a sky.
func (w *World) broodIn(s *store.Store, m *material, sky *flight.Sky) *flight.Brood {
	brood := &w.engine.births.broods[m.index]
	if brood.Store != s || brood.Sky != sky || len(brood.Rows) == broodRows {
		w.fledge(brood)
		brood.Store, brood.Material, brood.Sky = s, m.index, sky
	}
	return brood
}

// hatch stores a newborn spark as it is, to fly with its brood, unless it is at a wall. It reports whether it did.
func (w *World) hatch(p *flight.Particle, m *material, s *store.Store, sky *flight.Sky) bool {
	if !m.broods() || !w.tables.walls.Of(m.index).Misses(p.Pos, p.Pos, fmath.Splat(p.Radius), nil) {
		return false
	}
	brood := w.broodIn(s, m, sky)
	brood.Rows, brood.Times = append(brood.Rows, int32(w.enrol(&p.Row, s))), append(brood.Times, p.Time)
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
	} else if e.drive.on {
		center = e.base.Apply(center)
	}
	return walls.QuietWithin(center, reach.Scale(1+0x1p-20).AddScaled(center.Abs(), 0x1p-20)) ||
		e.region == nil && w.space().Holds(center) && walls.Misses(center, center, reach, nil) && !walls.Blocked(center, 0)
}

// emitBroods is emitOne for count sparks, one for every stride of a volley, a column at a time.
func (w *World) emitBroods(e *emitter, m *material, volley *emit.Volley, count int, stride float64) {
	b, s := &w.engine.births, cmp.Or(e.own, m.store)
	var like store.Row
	for done := 0; done < count; {
		brood := w.broodIn(s, m, w.skyOf(e))
		n := min(count-done, broodRows-len(brood.Rows))
		like.ID, like.Tag, like.Pos = w.emitted, e.Tag, e.center
		m.draw(&like, &e.random)
		rows := s.PutAlike(&like, n)
		m.vary(s, rows[1:], &e.random)
		e.launcher.launch(s, rows, &e.random)
		if e.region != nil || e.drive.on {
			e.position(s, rows)
		}
		brood.Rows = append(brood.Rows, rows...)
		for range n {
			brood.Times = append(brood.Times, volley.Time(float64(float64(done)*stride), w.config.Step))
			done++
		}
		w.emitted, b.budget, b.vacancies = w.emitted+uint64(n), b.budget-n, b.vacancies-n
	}
	w.locator.forget()
}

// position spreads some newborn rows over the emitter's box, and gives them its pose.
func (e *emitter) position(s *store.Store, rows []int32) {
	for _, row := range rows {
		i, home := int(row), e.center
		if e.region != nil {
			home, _ = e.region.Try(&e.random)
		}
		if e.drive.on {
			home = e.base.Apply(home)
			if s.Vel.Set(i, e.base.Turn(s.Vel.At(i))); e.launcher.spins {
				s.Spin.Set(i, e.base.Turn(s.Spin.At(i)))
			}
		}
		s.Pos.Set(i, home)
	}
}

// vary draws afresh, for some rows of a store, whatever differs between its particles.
func (m *material) vary(s *store.Store, rows []int32, random *fmath.Rand) {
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

func (w *World) fledge(brood *flight.Brood) {
	if len(brood.Rows) == 0 {
		return
	}
	b, s := &w.engine.births, brood.Store
	others := b.fledger.Fly(brood)
	for i, row := range others.Rows {
		p, hits := flight.Particle{Row: s.Row(int(row)), Time: others.Times[i]}, len(b.record.Log.Hits)
		alive := w.finish(&p, brood.Sky.Travel(&p, &b.record))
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
