package sim

import (
	"cmp"
	"slices"

	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
)

// A bend is where a particle's path was turned by a hit.
type bend struct {
	id            uint64
	time          float64
	point, normal fmath.Vec
}

// A bendList has the bends of some particles in a step, from which their paths can be rebuilt.
type bendList struct {
	all  []bend // Sorted by id, and then by time.
	bent idFilter
}

// list lists the hits that the solvers have logged for the wanted particles.
func (l *bendList) list(logs []*event.Log, wanted func(id uint64, material uint16) bool) {
	if len(l.all) > 0 {
		l.bent = idFilter{}
	}
	l.all = l.all[:0]
	for _, log := range logs {
		for i := range log.Hits {
			hit := &log.Hits[i]
			if hit.Impulse == 0 { // A sensor turns nothing.
				continue
			}
			if wanted(hit.A, hit.MaterialA) {
				l.all = append(l.all, bend{hit.A, hit.Time, hit.Point, hit.Normal})
			}
			if !hit.Wall && wanted(hit.B, hit.MaterialB) {
				l.all = append(l.all, bend{hit.B, hit.Time, hit.Point, hit.Normal.Neg()})
			}
		}
	}
	slices.SortFunc(l.all, func(a, b bend) int {
		return cmp.Or(
			cmp.Compare(a.id, b.id), cmp.Compare(a.time, b.time),
			cmp.Compare(a.normal.X, b.normal.X), cmp.Compare(a.normal.Y, b.normal.Y), cmp.Compare(a.normal.Z, b.normal.Z),
		)
	})
	for i := range l.all {
		l.bent.add(l.all[i].id)
	}
}

// of returns the bends of one particle, in order of time.
func (l *bendList) of(id uint64) []bend {
	if !l.bent.mayHold(id) {
		return nil
	}
	first, _ := slices.BinarySearchFunc(l.all, id, func(b bend, id uint64) int { return cmp.Compare(b.id, id) })
	end := first
	for end < len(l.all) && l.all[end].id == id {
		end++
	}
	return l.all[first:end]
}

func (l *bendList) has(id uint64) bool { return len(l.of(id)) > 0 }
