package mote

import (
	"cmp"
	"slices"

	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/particles"
)

// events is what happened in the last Step or Advance. Hits stay in the
// engine's own form until someone asks, since most worlds have many and no reader.
type events struct {
	logs      []*event.Log // of the last step
	start     float64      // of that step
	shelved   []event.Hit  // of the steps before it, timed from the world's beginning
	tags      []tagged     // of the particles in hits
	hits      []Hit
	hitsReady bool

	deaths    []Death
	sorted    int // how many deaths are from earlier steps
	crossings []Crossing
	inside    []occupant // scratch
	leavers   []int      // scratch: places among the crossings
}

type tagged struct{ id, tag uint64 }

// maxShelved bounds the hits that an Advance keeps from before its last step: about 100 MB.
const maxShelved = 1 << 20

func (v *events) reset() {
	v.logs, v.shelved, v.tags, v.hits, v.hitsReady = nil, v.shelved[:0], v.tags[:0], v.hits[:0], false
	v.deaths, v.sorted, v.crossings = v.deaths[:0], 0, v.crossings[:0]
}

// shelve keeps the hits of the last step, whose logs are about to be used again.
func (v *events) shelve() {
	first := len(v.shelved)
	for _, log := range v.logs {
		v.shelved = append(v.shelved, log.Hits[:min(len(log.Hits), maxShelved-len(v.shelved))]...)
		for i := range min(len(log.Landings), maxShelved-len(v.shelved)) {
			v.shelved = append(v.shelved, log.Landing(i))
		}
	}
	for i := first; i < len(v.shelved); i++ {
		v.shelved[i].Time += v.start
	}
	v.logs = nil
}

// noteEvents ends the events of the step under way.
func (w *World) noteEvents() {
	v, e := &w.events, w.engine
	v.logs, v.start = e.logs, w.Time()
	for i := range e.chunks {
		w.noteEnds(e.chunks[i].Deaths)
	}
	w.noteEnds(e.births.record.Deaths)
	slices.SortFunc(v.deaths[v.sorted:], func(a, b Death) int {
		return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Particle.serial, b.Particle.serial))
	})
	v.sorted = len(v.deaths)
}

// noteTags notes the tags of the particles in the step's hits, while those that ended still have their rows.
func (w *World) noteTags() {
	if !slices.ContainsFunc(w.stores, func(s *particles.Store) bool { return s.Tag != nil }) {
		return
	}
	var hit sieve
	for _, log := range w.engine.logs {
		for i := range log.Hits {
			if hit.add(log.Hits[i].A); !log.Hits[i].Wall {
				hit.add(log.Hits[i].B)
			}
		}
		for i := range log.Landings {
			hit.add(log.Landings[i].A)
		}
	}
	for _, s := range w.stores {
		for row, tag := range s.Tag {
			if hit.mayHold(s.ID[row]) {
				w.events.noteTag(s.ID[row], tag)
			}
		}
	}
}

func (v *events) noteTag(id, tag uint64) {
	if tag != 0 {
		v.tags = append(v.tags, tagged{id, tag})
	}
}

// tagOf returns a tag that was noted, once they are sorted.
func (v *events) tagOf(id uint64) uint64 {
	if i, found := slices.BinarySearchFunc(v.tags, id, func(t tagged, id uint64) int { return cmp.Compare(t.id, id) }); found {
		return v.tags[i].tag
	}
	return 0
}

// A sieve is a set of ids that errs toward holding one, so that a pass over a column need look up few of its rows.
type sieve [1 << 10]uint64

func (s *sieve) add(id uint64)          { s[id>>6%uint64(len(s))] |= 1 << (id & 63) }
func (s *sieve) mayHold(id uint64) bool { return s[id>>6%uint64(len(s))]>>(id&63)&1 != 0 }
