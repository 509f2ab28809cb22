package sim

import (
	"cmp"
	"slices"

	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// A Crossing is a particle whose material reports entering or leaving a zone.
type Crossing struct {
	Observation
	Time    float64
	Zone    Ref
	Entered bool
}

// An occupant is a particle that ended the last step in a zone.
type occupant struct {
	Observation
	zone uint64
}

func compareOccupants(a, b occupant) int {
	return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.zone, b.zone))
}

// recordCrossings lists the step's crossings, in order of time. Those that the sweeps found come first. Comparing who is
// in the zones with who was then gives the rest, such as those of particles that ended, and keeps entries and exits paired.
func (w *World) recordCrossings() {
	v := &w.Events
	first := len(v.Crossings)
	v.swept = v.swept[:0]
	for i := range w.engine.chunks {
		w.collectCrossings(w.engine.chunks[i].Crossings)
	}
	w.collectCrossings(w.engine.births.record.Crossings)
	if len(v.swept) > 0 {
		w.replaySweptCrossings()
	}
	w.compareOccupancy()
	slices.SortStableFunc(v.Crossings[first:], func(a, b Crossing) int {
		return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.ID, b.ID))
	})
}

// A sweptCrossing is a crossing that a sweep found. It may repeat what is known already.
type sweptCrossing struct {
	occupant
	time    float64
	entered bool
}

// collectCrossings counts the particles that zones removed, and keeps the crossings of those that report.
func (w *World) collectCrossings(crossings []ballistic.Crossing) {
	v := &w.Events
	for i := range crossings {
		c := &crossings[i]
		if c.Removed {
			w.Zones.bySerial(c.Zone).Removed++
		}
		if !w.Materials[c.Material].Report {
			continue
		}
		seen := Observation{ID: c.ID, Tag: c.Tag, Pos: c.Pos, Vel: c.Vel, Material: c.Material}
		time := min(w.Time()+c.Time, w.endOfStep())
		v.swept = append(v.swept, sweptCrossing{occupant{seen, c.Zone}, time, c.Entered})
		if c.Removed {
			v.Deaths = append(v.Deaths, Death{seen, time, ByZone, w.Zones.refTo(c.Zone, w.generation())})
		}
	}
}

// replaySweptCrossings records the swept crossings that change who is in a zone, and updates the occupants.
func (w *World) replaySweptCrossings() {
	v := &w.Events
	slices.SortStableFunc(v.swept, func(a, b sweptCrossing) int {
		return cmp.Or(compareOccupants(a.occupant, b.occupant), cmp.Compare(a.time, b.time))
	})
	was, now := w.occupants, v.spareOccupants[:0]
	for i := range v.swept {
		c := &v.swept[i]
		for len(was) > 0 && compareOccupants(was[0], c.occupant) <= 0 {
			now = append(now, was[0])
			was = was[1:]
		}
		inside := len(now) > 0 && compareOccupants(now[len(now)-1], c.occupant) == 0
		if inside == c.entered {
			continue
		}
		w.recordCrossing(&c.occupant, c.time, c.entered)
		if c.entered {
			now = append(now, c.occupant)
		} else {
			now = now[:len(now)-1]
		}
	}
	now = append(now, was...)
	w.occupants, v.spareOccupants = now, w.occupants
}

// compareOccupancy merges the sorted lists of who is in the zones at the end of the step and who was.
func (w *World) compareOccupancy() {
	v := &w.Events
	was := w.occupants
	now := w.appendOccupants(v.spareOccupants[:0])
	w.occupants = now
	v.spareOccupants = was
	v.exits = v.exits[:0]
	for len(was)+len(now) > 0 {
		switch {
		case len(now) == 0 || len(was) > 0 && compareOccupants(was[0], now[0]) < 0:
			v.exits = append(v.exits, len(v.Crossings))
			w.recordCrossing(&was[0], w.endOfStep(), false)
			was = was[1:]
		case len(was) == 0 || compareOccupants(was[0], now[0]) > 0:
			w.recordCrossing(&now[0], w.endOfStep(), true)
			now = now[1:]
		default:
			was = was[1:]
			now = now[1:]
		}
	}
	if len(v.exits) > 0 {
		w.updateExits()
	}
}

func (w *World) appendOccupants(all []occupant) []occupant {
	if len(w.Zones.Entries) == 0 {
		return all
	}
	for _, s := range w.Stores {
		if !w.mayReport(s) {
			continue
		}
		for i := range w.Zones.Entries {
			z := &w.Zones.Entries[i]
			for _, row := range w.rowsEndingIn(&z.Value, s) {
				if w.Materials[s.Material[row]].Report {
					all = append(all, occupant{observe(s, int(row)), z.Serial})
				}
			}
		}
	}
	slices.SortFunc(all, compareOccupants)
	return all
}

func (w *World) mayReport(s *particles.Store) bool {
	return w.mayHold(s, func(material uint16) bool { return w.Materials[material].Report })
}

func (w *World) recordCrossing(o *occupant, time float64, entered bool) {
	zone := w.Zones.refTo(o.zone, w.generation())
	w.Events.Crossings = append(w.Events.Crossings, Crossing{o.Observation, time, zone, entered})
}

// updateExits gives the particles that left a zone in this step their present positions and velocities, if they are alive.
func (w *World) updateExits() {
	v := &w.Events
	var left idFilter
	for _, k := range v.exits {
		left.add(v.Crossings[k].ID)
	}
	compare := func(k int, id uint64) int { return cmp.Compare(v.Crossings[k].ID, id) }
	for _, s := range w.Stores {
		if !w.mayReport(s) {
			continue
		}
		for row, id := range s.ID {
			if !left.mayHold(id) {
				continue
			}
			first, _ := slices.BinarySearchFunc(v.exits, id, compare)
			for i := first; i < len(v.exits) && compare(v.exits[i], id) == 0; i++ {
				exit := &v.Crossings[v.exits[i]]
				exit.Pos = s.Pos.At(row).Floats()
				exit.Vel = s.Vel.At(row).Floats()
			}
		}
	}
}
