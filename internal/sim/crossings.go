package sim

import (
	"cmp"
	"slices"

	"github.com/mote-engine/mote/internal/particles"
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

// recordCrossings merges the sorted lists of who is in the zones and who was. It runs before any zone acts.
func (w *World) recordCrossings() {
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
			w.recordCrossing(&was[0], false)
			was = was[1:]
		case len(was) == 0 || compareOccupants(was[0], now[0]) > 0:
			w.recordCrossing(&now[0], true)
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

func (w *World) recordCrossing(o *occupant, entered bool) {
	zone := w.Zones.refTo(o.zone, w.generation())
	w.Events.Crossings = append(w.Events.Crossings, Crossing{o.Observation, w.endOfStep(), zone, entered})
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
