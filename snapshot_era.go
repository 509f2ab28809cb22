package mote

import (
	"cmp"
	"slices"
)

// Restoring a snapshot gives ids and serials out again. To tell the new from the old, each
// restore begins an era, and a handle holds the era in which its object was made.

// A lineage tells the era in which each particle was made. Ids before its first run are of era 0.
type lineage struct {
	runs   []idRun
	pruned int // its length when it was last pruned
}

// An idRun is the ids from first up to the next run's.
type idRun struct{ first, era uint64 }

// runOf returns the run that holds an id, or -1.
func (l *lineage) runOf(id uint64) int {
	i, found := slices.BinarySearchFunc(l.runs, id, func(r idRun, id uint64) int { return cmp.Compare(r.first, id) })
	if found {
		return i
	}
	return i - 1
}

func (l *lineage) eraOf(id uint64) uint64 {
	if i := l.runOf(id); i >= 0 {
		return l.runs[i].era
	}
	return 0
}

// branch begins an era with the next id.
func (w *World) branch() {
	const worthPruning = 64
	l := &w.lineage
	if n := len(l.runs); n > 0 && l.runs[n-1].first == w.emitted {
		l.runs = l.runs[:n-1]
	}
	if len(l.runs) > 2*l.pruned+worthPruning {
		w.pruneLineage()
	}
	*w.era++
	l.runs = append(l.runs, idRun{w.emitted, *w.era})
}

// pruneLineage drops the runs whose particles are all dead, so that endless rollback takes bounded memory.
func (w *World) pruneLineage() {
	l := &w.lineage
	alive := make([]bool, len(l.runs)+1)
	for _, s := range w.stores {
		for _, id := range s.ID {
			alive[l.runOf(id)+1] = true
		}
	}
	for i := range w.occupants { // one that has ended is yet to leave its zone
		alive[l.runOf(w.occupants[i].id)+1] = true
	}
	kept := l.runs[:0]
	for i, run := range l.runs {
		if alive[i+1] {
			kept = append(kept, run)
		}
	}
	l.runs, l.pruned = kept, len(kept)
}

// disown begins an era, and puts everything in it, so that no earlier handle is valid.
func (w *World) disown() {
	*w.era++
	w.lineage = lineage{runs: []idRun{{0, *w.era}}}
	w.colliders.setEra(*w.era)
	w.forces.setEra(*w.era)
	w.emitters.setEra(*w.era)
	w.zones.setEra(*w.era)
}

func (r *registry[T]) setEra(era uint64) {
	r.removed = r.removed[:0]
	for i := range r.entries {
		r.entries[i].era = era
	}
}
