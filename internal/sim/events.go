package sim

import (
	"cmp"
	"iter"
	"slices"

	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// Events is what happened in the last Step or Advance.
type Events struct {
	Deaths    []Death    // In order of time, and then of id.
	Crossings []Crossing // In order of time.
	Breaks    []Break    // Likewise.
	BodyHits  []BodyHit

	// Hits stay in the solvers' logs until someone asks, since most worlds have many and no reader.
	logs       []*event.Log // Of the last step.
	start      float64      // The time at which that step began.
	archived   []event.Hit  // Of the steps before it, timed from the world's beginning.
	tags       []taggedID   // Of the particles in hits.
	tagsSorted bool

	sortedDeaths   int // How many are from earlier steps.
	swept          []sweptCrossing
	spareOccupants []occupant
	exits          []int // The places of this step's exits among the crossings.
}

// An Observation is what an event tells of a particle.
type Observation struct {
	ID, Tag  uint64
	Pos, Vel [3]float32
	Material uint16
	Body     bool // It is a body instead, and ID is its serial.
}

func observe(s *particles.Store, row int) Observation {
	o := Observation{ID: s.ID[row], Pos: s.Pos.At(row).Floats(), Vel: s.Vel.At(row).Floats(), Material: s.Material[row]}
	if s.Tag != nil {
		o.Tag = s.Tag[row]
	}
	return o
}

// A Death is the end of a particle whose material reports.
type Death struct {
	Observation
	Time  float64
	Cause Cause
	Zone  Ref // Zero unless the cause is ByZone.
}

// Cause is why a particle ended.
type Cause uint8

// The causes of a Death.
const (
	ByLifetime Cause = iota
	ByHit
	ByZone
	ByEdge
	ByBurial
)

type taggedID struct{ id, tag uint64 }

// maxArchived bounds the hits that an Advance keeps from before its last step to about 100 MB.
const maxArchived = 1 << 20

func (v *Events) reset() {
	v.Deaths = v.Deaths[:0]
	v.Crossings = v.Crossings[:0]
	v.Breaks = v.Breaks[:0]
	v.BodyHits = v.BodyHits[:0]
	v.logs = nil
	v.archived = v.archived[:0]
	v.tags = v.tags[:0]
	v.sortedDeaths = 0
}

// archiveHits keeps the hits of the last step, whose logs are about to be used again.
func (v *Events) archiveHits() {
	first := len(v.archived)
	for _, log := range v.logs {
		v.archived = append(v.archived, log.Hits[:min(len(log.Hits), maxArchived-len(v.archived))]...)
		for i := range min(len(log.Landings), maxArchived-len(v.archived)) {
			v.archived = append(v.archived, log.Landing(i))
		}
	}
	for i := first; i < len(v.archived); i++ {
		v.archived[i].Time += v.start
	}
	v.logs = nil
}

// Hits yields every hit, timed from the world's beginning. Only those of each particle are in order.
func (v *Events) Hits() iter.Seq[event.Hit] {
	return func(yield func(event.Hit) bool) {
		for _, hit := range v.archived {
			if !yield(hit) {
				return
			}
		}
		for _, log := range v.logs {
			for i := range len(log.Hits) + len(log.Landings) {
				var hit event.Hit
				if i < len(log.Hits) {
					hit = log.Hits[i]
				} else {
					hit = log.Landing(i - len(log.Hits))
				}
				hit.Time += v.start
				if !yield(hit) {
					return
				}
			}
		}
	}
}

// finishEvents completes the events of the step under way.
func (w *World) finishEvents() {
	v, e := &w.Events, w.engine
	v.logs = e.logs
	v.start = w.Time()
	for i := range e.chunks {
		w.recordDeaths(e.chunks[i].Deaths)
	}
	w.recordDeaths(e.births.record.Deaths)
	slices.SortFunc(v.Deaths[v.sortedDeaths:], func(a, b Death) int {
		return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.ID, b.ID))
	})
	v.sortedDeaths = len(v.Deaths)
}

func (w *World) recordDeaths(deaths []ballistic.Death) {
	for i := range deaths {
		d := &deaths[i]
		death := Death{Observation: Observation{ID: d.ID, Tag: d.Tag, Pos: d.Pos, Vel: d.Vel, Material: d.Material}, Time: w.Time() + d.Time, Cause: ByLifetime}
		if d.ByHit {
			death.Cause = ByHit
		}
		w.Events.Deaths = append(w.Events.Deaths, death)
	}
}

// recordRemoval records the death of a particle that is about to be removed, at the end of the step.
func (w *World) recordRemoval(s *particles.Store, row int, cause Cause, zone Ref) {
	if w.Materials[s.Material[row]].Report {
		w.Events.Deaths = append(w.Events.Deaths, Death{observe(s, row), w.endOfStep(), cause, zone})
	}
}

// recordTags keeps the tags of the particles in the step's hits, while those that ended still have their rows.
func (w *World) recordTags() {
	if !slices.ContainsFunc(w.Stores, func(s *particles.Store) bool { return s.Tag != nil }) {
		return
	}
	var hit idFilter
	for _, log := range w.engine.logs {
		for i := range log.Hits {
			hit.add(log.Hits[i].A)
			if !log.Hits[i].Wall {
				hit.add(log.Hits[i].B)
			}
		}
		for i := range log.Landings {
			hit.add(log.Landings[i].A)
		}
	}
	for _, s := range w.Stores {
		for row, tag := range s.Tag {
			if hit.mayHold(s.ID[row]) {
				w.Events.recordTag(s.ID[row], tag)
			}
		}
	}
}

func (v *Events) recordTag(id, tag uint64) {
	if tag != 0 {
		v.tags = append(v.tags, taggedID{id, tag})
		v.tagsSorted = false
	}
}

// TagOf returns the tag that a particle of a hit had, even if the hit removed it.
func (v *Events) TagOf(id uint64) uint64 {
	if !v.tagsSorted {
		slices.SortFunc(v.tags, func(a, b taggedID) int { return cmp.Compare(a.id, b.id) })
		v.tagsSorted = true
	}
	if i, found := slices.BinarySearchFunc(v.tags, id, func(t taggedID, id uint64) int { return cmp.Compare(t.id, id) }); found {
		return v.tags[i].tag
	}
	return 0
}
