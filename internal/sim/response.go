package sim

import (
	"cmp"
	"slices"

	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// hitResponse carries out the actions of hits for one store of balls or of liquid, after its solver has run.
// Sparks need none, since their solver carries out actions in flight.
type hitResponse struct {
	found *storeEncounters // Or nil.
	hits  []*event.Hit
	rows  map[uint64]int32 // Of the particles in hits, or notInStore.
	// outcomes has Removed for the rows that became holes, and Changed for those that began a new life.
	outcomes map[int32]ballistic.Status
}

const notInStore = -1

func (r *hitResponse) reset() {
	if r.rows == nil {
		r.rows = map[uint64]int32{}
		r.outcomes = map[int32]ballistic.Status{}
	}
	clear(r.outcomes)
}

// replaced reports whether a hit has ended the life that a row had as the step began.
func (r *hitResponse) replaced(row int32) bool { return r.outcomes[row] != ballistic.Arrived }

// respondToHits carries out the actions of the logged hits of a store's particles, and of their encounters.
func (w *World) respondToHits(s *particles.Store, logs []*event.Log) {
	if s.Len() == 0 {
		return
	}
	r := &w.engine.response
	r.found = w.engine.encounters.takeEncounters(s)
	r.collect(s, logs)
	for _, hit := range r.hits {
		w.passZonesUntil(s, hit.Time)
		w.respondToHit(s, hit)
	}
}

// collect sorts the hits into an order that no broad phase affects, and finds their rows in s.
func (r *hitResponse) collect(s *particles.Store, logs []*event.Log) {
	r.hits = r.hits[:0]
	clear(r.rows)
	var wanted idFilter
	want := func(id uint64) {
		wanted.add(id)
		r.rows[id] = notInStore
	}
	for _, log := range logs {
		for i := range log.Hits {
			hit := &log.Hits[i]
			r.hits = append(r.hits, hit)
			want(hit.A)
			if !hit.Wall {
				want(hit.B)
			}
		}
	}
	for i := 0; r.found != nil && i < len(r.found.hits); i++ {
		r.hits = append(r.hits, &r.found.hits[i])
		want(r.found.hits[i].A)
	}
	if len(r.hits) == 0 {
		return
	}
	slices.SortStableFunc(r.hits, func(a, b *event.Hit) int {
		return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.A, b.A), cmp.Compare(a.B, b.B), cmp.Compare(a.Speed, b.Speed))
	})
	for row, id := range s.ID {
		if !wanted.mayHold(id) {
			continue
		}
		if _, listed := r.rows[id]; listed {
			r.rows[id] = int32(row)
		}
	}
}

// hasEnded reports whether the particle in a row is gone from its store by some seconds into the step.
func (w *World) hasEnded(s *particles.Store, row int32, time float64) bool {
	return row == notInStore || w.engine.response.outcomes[row] == ballistic.Removed ||
		s.Left != nil && float64(s.Left[row]+1)*w.Config.Step < time
}

// respondToHit lets the particles of a hit react, unless one of them had ended by then.
func (w *World) respondToHit(s *particles.Store, hit *event.Hit) {
	r := &w.engine.response
	a := r.rows[hit.A]
	if w.hasEnded(s, a, hit.Time) {
		return
	}
	if hit.Encounter {
		body := w.bodyAt(s, int(a))
		contact := w.reachEncounter(&body, &r.found.encounters[hit.B])
		w.react(s, a, hit, &contact)
		return
	}
	if hit.Wall {
		w.react(s, a, hit, &ballistic.Contact{Normal: hit.Normal, Speed: hit.Speed, Material: ballistic.None, Collider: hit.B})
		return
	}
	b := r.rows[hit.B]
	if w.hasEnded(s, b, hit.Time) {
		return
	}
	// Both contacts are made first, since reacting may change a's material.
	onA := ballistic.Contact{Normal: hit.Normal, Speed: hit.Speed, Material: int32(s.Material[b])}
	onB := ballistic.Contact{Normal: hit.Normal.Neg(), Speed: hit.Speed, Material: int32(s.Material[a])}
	if s.Carrier != nil {
		onA.Carrier = s.Carrier[b]
		onB.Carrier = s.Carrier[a]
	}
	w.react(s, a, hit, &onA)
	w.react(s, b, hit, &onB)
}

// react carries out the actions of one particle of a hit.
func (w *World) react(s *particles.Store, row int32, hit *event.Hit, contact *ballistic.Contact) {
	p := w.rewind(s, row, hit, contact.Normal)
	if status := w.tables.environment.Hit(&p, contact, &w.engine.births.record); status != ballistic.Arrived {
		w.applyStatus(s, row, &p, status)
	}
}

// applyStatus removes, changes or sticks the particle in a row, which was as p is when that came about.
func (w *World) applyStatus(s *particles.Store, row int32, p *ballistic.Particle, status ballistic.Status) {
	e, env := w.engine, &w.tables.environment
	end := s.Row(int(row))
	if w.isStuck(Location{s, int(row)}) && status != ballistic.Removed {
		p.Pos = end.Pos
		p.StuckTo = 0
		status |= ballistic.Stuck
		if status == ballistic.Stuck {
			return
		}
	}
	if status == ballistic.Changed && w.Materials[p.Become].Store == s {
		// The same solver would have moved it, so the rest of its step among the others stands.
		p.Pos = end.Pos
		p.Vel = end.Vel
		w.changeMaterial(p)
		alive := env.Age(p, &e.births.record)
		if alive {
			s.SetRow(int(row), &p.Row)
			e.response.outcomes[row] = ballistic.Changed
			return
		}
		status = ballistic.Removed
	}
	e.response.outcomes[row] = ballistic.Removed
	s.Vacate(int(row))
	if status != ballistic.Removed {
		p.Flags &^= particles.Held
		e.lifeCycle.transitions = append(e.lifeCycle.transitions, ballistic.Transition{Particle: *p, Status: status})
	}
}

// rewind estimates a particle's state just after a hit, from its state at the end of the step.
func (w *World) rewind(s *particles.Store, row int32, hit *event.Hit, normal fmath.Vec) ballistic.Particle {
	step := w.Config.Step
	end := motion.ParticleAt(s, int(row))
	p := ballistic.Particle{Row: s.Row(int(row)), Time: hit.Time}
	p.Left = p.Left + 1 - hit.Time/step
	if p.Flags&particles.Held == 0 && !w.isStuck(Location{s, int(row)}) {
		p.Vel = p.Vel.AddScaled(w.tables.field.Acceleration(&end, end.P), hit.Time-step)
	}
	p.Pos = w.wallCache.walls.Of(p.Material).RoundPosition(hit.Point.AddScaled(normal, p.Radius), end.P, p.Radius)
	return p
}

// An idFilter is a Bloom filter of ids with one hash, so that a pass over a column need look up few of its rows.
type idFilter [1 << 10]uint64

func (f *idFilter) add(id uint64) { f[id>>6%uint64(len(f))] |= 1 << (id & 63) }

func (f *idFilter) mayHold(id uint64) bool { return f[id>>6%uint64(len(f))]>>(id&63)&1 != 0 }
