package mote

import (
	"cmp"
	"slices"

	"github.com/mote-engine/mote/internal/particles"
)

// Crossing is a particle entering or leaving a zone. Zones test centres at the end of each
// step, so a particle that passes right through one within a step makes none.
//
// Every entry is followed by one leaving. A particle that ends inside, or whose zone is removed,
// leaves by the end of the next step; one that has ended leaves from where it was last seen.
type Crossing struct {
	_ struct{}

	// Time is the end of the step, in seconds since the world began.
	Time float64
	// Zone is the zone.
	Zone ZoneHandle
	// Entered is true if the particle came in, and false if it left.
	Entered bool
	// Particle is the one that crossed.
	Particle ParticleHandle
	// Material is what it was made of.
	Material MaterialName
	// Tag is its tag.
	Tag uint64
	// Position is where its centre was.
	Position Vec
	// Velocity is how it moved.
	Velocity Vec
}

// Crossings returns the crossings of every step of the last [World.Step] or [World.Advance], in order of time.
// It lists only the materials that have Report set. The slice is valid until the next Step or Advance.
func (w *World) Crossings() []Crossing { return w.events.crossings }

// An occupant is a particle that ended the last step in a zone.
type occupant struct {
	zone uint64
	sighting
}

func compareOccupants(a, b occupant) int {
	return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(a.zone, b.zone))
}

// noteCrossings compares who is in the zones with who was, before any zone acts.
func (w *World) noteCrossings() {
	v := &w.events
	was, now := w.occupants, w.listOccupants(v.inside[:0])
	w.occupants, v.inside, v.leavers = now, was, v.leavers[:0]
	for len(was)+len(now) > 0 {
		switch {
		case len(now) == 0 || len(was) > 0 && compareOccupants(was[0], now[0]) < 0:
			v.leavers = append(v.leavers, len(v.crossings))
			w.noteCrossing(&was[0], false)
			was = was[1:]
		case len(was) == 0 || compareOccupants(was[0], now[0]) > 0:
			w.noteCrossing(&now[0], true)
			now = now[1:]
		default:
			was, now = was[1:], now[1:]
		}
	}
	if len(v.leavers) > 0 {
		w.followLeavers()
	}
}

func (w *World) listOccupants(all []occupant) []occupant {
	if len(w.zones.entries) == 0 {
		return all
	}
	for _, s := range w.stores {
		if !w.mayReport(s) {
			continue
		}
		for i := range w.zones.entries {
			z := &w.zones.entries[i]
			w.engine.inside = z.value.rowsIn(s, w.timeAt(w.steps+1), w.engine.inside[:0])
			for _, row := range w.engine.inside {
				if w.materials[s.Material[row]].Report {
					all = append(all, occupant{z.serial, sight(s, int(row))})
				}
			}
		}
	}
	slices.SortFunc(all, compareOccupants)
	return all
}

func (w *World) mayReport(s *particles.Store) bool {
	return w.mayHave(s, func(material uint16) bool { return w.materials[material].Report })
}

// mayHave reports whether a store may have particles of the materials that are wanted. It reads one row at most.
func (w *World) mayHave(s *particles.Store, wanted func(material uint16) bool) bool {
	if s.Len() == 0 {
		return false
	}
	if s != w.balls && s != w.stuck {
		return wanted(s.Material[0])
	}
	for i := range w.materials {
		if (w.materials[i].Kind == Ball) == (s == w.balls) && wanted(uint16(i)) {
			return true
		}
	}
	return false
}

func (w *World) noteCrossing(o *occupant, entered bool) {
	w.events.crossings = append(w.events.crossings, Crossing{
		Time: w.timeAt(w.steps + 1), Zone: ZoneHandle{w.zones.refTo(w, o.zone)}, Entered: entered,
		Particle: w.ParticleHandle(o.id), Material: w.materials[o.material].Name, Tag: o.tag, Position: vecOf(o.pos), Velocity: vecOf(o.vel),
	})
}

// followLeavers gives the step's leavers that are alive their present positions and velocities.
func (w *World) followLeavers() {
	v := &w.events
	var left sieve
	for _, k := range v.leavers {
		left.add(v.crossings[k].Particle.serial)
	}
	compare := func(k int, id uint64) int { return cmp.Compare(v.crossings[k].Particle.serial, id) }
	for _, s := range w.stores {
		if !w.mayReport(s) {
			continue
		}
		for row, id := range s.ID {
			if !left.mayHold(id) {
				continue
			}
			for i, _ := slices.BinarySearchFunc(v.leavers, id, compare); i < len(v.leavers) && compare(v.leavers[i], id) == 0; i++ {
				c := &v.crossings[v.leavers[i]]
				c.Position, c.Velocity = Vec(s.Pos.At(row)), Vec(s.Vel.At(row))
			}
		}
	}
}
