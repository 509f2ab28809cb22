package mote

import (
	"cmp"
	"slices"

	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// ballFates applies lifetimes and actions to balls, after they have moved. Liquids share its scratch.
type ballFates struct {
	dying   []notedBall
	hits    []*event.Hit
	rows    map[uint64]int32           // of the balls in hits
	settled map[int32]ballistic.Status // Gone for the rows that were left, and Changed for those with new lives
	turned  []ballistic.Transition
}

// elsewhere is the row of a particle that is in another store.
const elsewhere = -1

// A notedBall is a ball as the step found it.
type notedBall struct {
	row int32
	particles.Row
}

// noteBalls notes the balls that will die in this step, and whether any is stuck.
func (w *World) noteBalls() {
	f, s := &w.engine.fates, w.balls
	f.dying = f.dying[:0]
	for row, left := range s.Left {
		if left <= 1 {
			f.dying = append(f.dying, notedBall{int32(row), s.Row(row)})
		}
		s.Left[row]--
	}
	if !w.pinned {
		return
	}
	w.pinned = slices.ContainsFunc(s.Flags, func(f particles.Flags) bool { return f&particles.Stuck != 0 })
	if w.pinned && w.tables.plainBalls != nil {
		w.tables.plainBalls, w.tables.staleSteady = nil, true
	}
}

// settleBalls carries out what the balls' hits and deaths set off.
func (w *World) settleBalls() {
	f, s, sky := &w.engine.fates, w.balls, &w.tables.sky
	f.turned = f.turned[:0]
	clear(f.settled)
	if w.tables.ballsReact {
		w.reactToHits(s, w.engine.logs)
	}
	for i := range f.dying {
		ball := &f.dying[i]
		if f.settled[ball.row] != ballistic.Arrived {
			continue
		}
		if p := (ballistic.Particle{Row: ball.Row}); sky.Materials[ball.Material].TracksDeaths() {
			if ball.Flags&(particles.Held|particles.Stuck) == 0 {
				sky.Coast(&p, float64(p.Left*w.config.Step))
			}
			p.Time, p.Left = float64(max(ball.Left, 0)*w.config.Step), 0
			sky.Die(&p, &w.engine.births.record)
		}
		w.vacate(s, []int32{ball.row})
	}
}

// reactToHits carries out what the logged hits of a store's particles set off.
func (w *World) reactToHits(s *particles.Store, logs []*event.Log) {
	if s.Len() > 0 && w.listHits(s, logs) {
		for _, hit := range w.engine.fates.hits {
			w.reactTo(s, hit)
		}
	}
}

// listHits sorts hits into an order that no broad phase affects, and finds their rows in s.
func (w *World) listHits(s *particles.Store, logs []*event.Log) bool {
	f := &w.engine.fates
	if f.hits = f.hits[:0]; f.rows == nil {
		f.rows, f.settled = map[uint64]int32{}, map[int32]ballistic.Status{}
	}
	clear(f.rows)
	var wanted sieve
	want := func(id uint64) {
		wanted.add(id)
		f.rows[id] = elsewhere
	}
	for _, log := range logs {
		for i := range log.Hits {
			hit := &log.Hits[i]
			f.hits = append(f.hits, hit)
			if want(hit.A); !hit.Wall {
				want(hit.B)
			}
		}
	}
	if len(f.hits) == 0 {
		return false
	}
	slices.SortStableFunc(f.hits, func(a, b *event.Hit) int {
		return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.A, b.A), cmp.Compare(a.B, b.B), cmp.Compare(a.Speed, b.Speed))
	})
	for row, id := range s.ID {
		if wanted.mayHold(id) {
			if _, listed := f.rows[id]; listed {
				f.rows[id] = int32(row)
			}
		}
	}
	return true
}

// reactTo lets the balls of a hit react, unless one of them had ended by then.
func (w *World) reactTo(s *particles.Store, hit *event.Hit) {
	f := &w.engine.fates
	ended := func(row int32) bool {
		return row == elsewhere || f.settled[row] == ballistic.Removed || s.Left != nil && float64(s.Left[row]+1)*w.config.Step < hit.Time
	}
	a := f.rows[hit.A]
	contact := ballistic.Contact{Normal: hit.Normal, Speed: hit.Speed, Material: ballistic.None, Collider: hit.B}
	if hit.Wall {
		if !ended(a) {
			w.react(s, a, hit, &contact)
		}
		return
	}
	if b := f.rows[hit.B]; !ended(a) && !ended(b) {
		first := int32(s.Material[a]) // before it can change
		contact.Material, contact.Collider = int32(s.Material[b]), 0
		w.react(s, a, hit, &contact)
		contact.Material, contact.Normal = first, hit.Normal.Neg()
		w.react(s, b, hit, &contact)
	}
}

func (w *World) react(s *particles.Store, row int32, hit *event.Hit, contact *ballistic.Contact) {
	f, t, step := &w.engine.fates, &w.tables, w.config.Step
	end, body := s.Row(int(row)), motion.ParticleAt(s, int(row))
	p := ballistic.Particle{Row: end, Time: hit.Time}
	p.Pos, p.Left = hit.Point.AddScaled(contact.Normal, p.Radius), p.Left+1-hit.Time/step
	if end.Flags&(particles.Held|particles.Stuck) == 0 {
		p.Vel = p.Vel.AddScaled(t.field.Acceleration(&body, body.P), hit.Time-step)
	}
	p.Pos = t.walls.Of(p.Material).RoundPosition(p.Pos, end.Pos, p.Radius)
	fate := t.sky.Hit(&p, contact, &w.engine.births.record)
	if end.Flags&particles.Stuck != 0 && fate != ballistic.Removed {
		if p.Pos, fate = end.Pos, fate|ballistic.Stuck; fate == ballistic.Stuck {
			return
		}
	}
	if fate == ballistic.Arrived {
		return
	}
	if fate == ballistic.Changed && w.materials[p.Become].store == s {
		// It is still a ball, so the rest of its step among the others stands.
		p.Pos, p.Vel = end.Pos, end.Vel
		if w.become(&p); t.sky.Age(&p, &w.engine.births.record) {
			s.SetRow(int(row), &p.Row)
			f.settled[row] = ballistic.Changed
			return
		}
		fate = ballistic.Removed
	}
	f.settled[row] = ballistic.Removed
	if w.vacate(s, []int32{row}); fate != ballistic.Removed {
		p.Flags &^= particles.Held
		f.turned = append(f.turned, ballistic.Transition{Particle: p, Status: fate})
	}
}
