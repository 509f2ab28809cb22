package mote

import (
	"slices"

	"github.com/mote-engine/mote/internal/particles"
)

// A location is where a particle is stored.
type location struct {
	store *particles.Store
	row   int
}

// A locator finds particles by id. Steps move rows about, so it keeps no index
// until enough lookups in a row make one worth building.
type locator struct {
	index   map[uint64]location
	indexed bool
	scans   int
	// hints are where a query found particles, which are likely to be asked for next.
	hints  map[uint64]location
	hinted bool
}

// scansPerIndex is about how many scans of the id columns cost as much as indexing them.
const scansPerIndex = 64

// forget is called when rows have moved.
func (l *locator) forget() { l.indexed, l.scans, l.hinted = false, 0, false }

func (l *locator) hint(at location) {
	if l.hints == nil {
		l.hints = map[uint64]location{}
	} else if !l.hinted {
		clear(l.hints)
	}
	l.hints[at.store.ID[at.row]], l.hinted = at, true
}

func (w *World) locate(h ParticleHandle) (location, error) {
	if h.world != w || h.serial >= w.emitted || h.era != w.lineage.eraOf(h.serial) {
		return location{}, ErrGone
	}
	l := &w.locator
	if at, found := l.hints[h.serial]; found && l.hinted && at.row < at.store.Len() && at.store.ID[at.row] == h.serial {
		return at, nil
	}
	if !l.indexed && l.scans < scansPerIndex {
		l.scans++
		for _, s := range w.stores {
			if row := slices.Index(s.ID, h.serial); row >= 0 {
				return location{s, row}, nil
			}
		}
		return location{}, ErrGone
	}
	if !l.indexed {
		l.build(w.stores)
	}
	if at, ok := l.index[h.serial]; ok {
		return at, nil
	}
	return location{}, ErrGone
}

func (l *locator) build(stores []*particles.Store) {
	if l.index == nil {
		l.index = map[uint64]location{}
	}
	clear(l.index)
	for _, s := range stores {
		for row, id := range s.ID {
			l.index[id] = location{s, row}
		}
	}
	l.indexed = true
}

// list appends a particle to a store, keeping the index current.
func (w *World) list(s *particles.Store, row *particles.Row) {
	w.edition++
	if w.locator.indexed {
		w.locator.index[row.ID] = location{s, s.Len()}
	}
	s.Append(row)
}

// unlist removes a particle from its store, keeping the index current.
func (w *World) unlist(at location) {
	w.edition++
	if w.locator.indexed {
		ids := at.store.ID
		w.locator.index[ids[len(ids)-1]] = at
		delete(w.locator.index, ids[at.row])
	}
	at.store.Remove(at.row)
}
