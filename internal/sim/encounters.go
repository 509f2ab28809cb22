package sim

import (
	"slices"

	"github.com/mote-engine/mote/internal/encounter"
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// encounters is the scratch memory for the reactions between particles that no solver brings together.
// A material whose actions name another in this way seeks it, and the other is its partner.
type encounters struct {
	finder  encounter.Finder
	indexes []*encounter.Index // Of each store.
	indexed []bool             // The materials that those hold.
	stores  []*particles.Store // Those with seekers or partners, but for sparks in flight.
	found   []storeEncounters  // Of each of those.

	bends bendList // Of the seekers and the partners.
	path  []encounter.Leg
	trial ballistic.Record
}

// storeEncounters is the encounters of one store's particles that are still to be acted on.
type storeEncounters struct {
	hits       []event.Hit // The B of each is a place in the list below.
	encounters []encounter.Encounter
}

// partnerTable says which materials seek which.
type partnerTable struct {
	of        [][]uint16 // Each material's partners.
	isPartner []bool
	any       bool
}

func (t *partnerTable) seeks(material uint16) bool { return t.any && len(t.of[material]) > 0 }

func (t *partnerTable) involves(material uint16) bool {
	return t.isPartner[material] || len(t.of[material]) > 0
}

// needsFinder reports whether particles of a kind meet those of another material without any solver's telling.
func needsFinder(kind, partner Kind) bool {
	return partner == Liquid || partner == Ball && kind != Ball
}

// linkPartners fills in the table of partners from the materials' reactions.
func (w *World) linkPartners() {
	t := &w.tables.partners
	t.of = particles.Resize(t.of, len(w.Materials))
	t.isPartner = particles.Resize(t.isPartner, len(w.Materials))
	clear(t.isPartner)
	t.any = false
	for i := range w.Materials {
		m := &w.Materials[i]
		t.of[i] = t.of[i][:0]
		for _, action := range m.OnHit {
			other := w.Material(action.With)
			if other == nil || other == m || !needsFinder(m.Kind, other.Kind) || !w.tables.rules.Filter.Collides(m.Index, other.Index) {
				continue
			}
			t.of[i] = append(t.of[i], other.Index)
			t.isPartner[other.Index] = true
			t.any = true
		}
	}
}

// beginEncounters keeps where the seekers and the partners begin the step.
func (w *World) beginEncounters() {
	c := &w.engine.encounters
	c.stores = c.stores[:0]
	c.finder.Indexes = c.finder.Indexes[:0]
	if !w.tables.partners.any {
		return
	}
	for _, s := range w.Stores {
		if w.takesPart(s) {
			s.Before.Resize(s.Dims, s.Len())
			for axis := range s.Dims {
				copy(s.Before[axis], s.Pos[axis])
			}
		}
	}
}

// takesPart reports whether a store has seekers or partners, other than sparks in flight.
func (w *World) takesPart(s *particles.Store) bool {
	if s.Len() == 0 || s != w.Stuck && w.Materials[s.Material[0]].isBallistic() {
		return false
	}
	return slices.ContainsFunc(s.Material, w.tables.partners.involves)
}

// findEncounters indexes the paths of the partners, and lists the encounters of all but the sparks in flight.
func (w *World) findEncounters() {
	c := &w.engine.encounters
	if !w.tables.partners.any {
		return
	}
	if isPartner := w.tables.partners.isPartner; !slices.Equal(c.indexed, isPartner) {
		c.indexed = append(c.indexed[:0], isPartner...)
		c.indexes = nil
	}
	c.finder.Begin(w.touching)
	c.finder.Walls = w.wallCache.walls
	c.bends.list(w.engine.logs, func(_ uint64, material uint16) bool { return w.tables.partners.involves(material) })
	for i, s := range w.Stores {
		if i == len(c.indexes) {
			c.indexes = append(c.indexes, new(encounter.Index))
		}
		if w.takesPart(s) {
			c.stores = append(c.stores, s)
			w.indexPartners(c.indexes[i], s)
		}
	}
	for len(c.found) < len(c.stores) {
		c.found = append(c.found, storeEncounters{})
	}
	for i, s := range c.stores {
		w.findInStore(&c.found[i], s)
	}
}

// endEncounters keeps the contacts that go on.
func (w *World) endEncounters() {
	w.touching = w.touching[:0]
	if w.tables.partners.any {
		w.touching = w.engine.encounters.finder.End(w.touching)
	}
}

// pathOf returns the path that a row took through the step, until the next call.
func (w *World) pathOf(s *particles.Store, row int) []encounter.Leg {
	c, space := &w.engine.encounters, w.Config.Space
	c.path = c.path[:0]
	end := s.Pos.At(row)
	from, start := end, 0.0
	if s.Before[0] != nil {
		from = s.Before.At(row)
	}
	for _, b := range c.bends.of(s.ID[row]) {
		to := b.point.AddScaled(b.normal, float64(s.Radius[row]))
		time := fmath.Clamp(b.time, start, w.Config.Step)
		c.path = append(c.path, encounter.NewLeg(space, from, to, fmath.Vec{}, start, time))
		from = to
		start = time
	}
	c.path = append(c.path, encounter.NewLeg(space, from, end, s.Vel.At(row), start, w.Config.Step))
	return c.path
}

var forms = [...]encounter.Form{Ball: encounter.Ball, Spark: encounter.Spark, Boid: encounter.Spark, Liquid: encounter.Drop}

func (w *World) bodyAt(s *particles.Store, row int) encounter.Body {
	material := s.Material[row]
	body := encounter.Body{ID: s.ID[row], Radius: float64(s.Radius[row]), Material: material, Form: forms[w.Materials[material].Kind]}
	if s.Tag != nil {
		body.Tag = s.Tag[row]
	}
	return body
}

// indexPartners gives the finder a store's partners. The index of a store at rest serves from step to step.
func (w *World) indexPartners(index *encounter.Index, s *particles.Store) {
	c := &w.engine.encounters
	resting := encounter.AtRest(s) && (len(c.bends.all) == 0 || !slices.ContainsFunc(s.ID, c.bends.has))
	if !resting || !index.Describes(s) {
		index.Begin(s, resting)
		for row, material := range s.Material {
			if w.tables.partners.isPartner[material] {
				body := w.bodyAt(s, row)
				index.Add(&body, w.pathOf(s, row))
			}
		}
		index.End()
	}
	if !index.IsEmpty() {
		c.finder.Indexes = append(c.finder.Indexes, index)
	}
}

// findInStore lists the encounters of a store's seekers. Neighbours in a store are mostly
// neighbours in space, so one test clears a whole block of those that are far from every partner.
func (w *World) findInStore(found *storeEncounters, s *particles.Store) {
	const block = 64
	c, partners := &w.engine.encounters, &w.tables.partners
	found.hits = found.hits[:0]
	found.encounters = found.encounters[:0]
	for from := 0; from < s.Len() && len(c.finder.Indexes) > 0; from += block {
		to := min(from+block, s.Len())
		if !slices.ContainsFunc(s.Material[from:to], partners.seeks) {
			continue
		}
		near := w.Config.Space.Wraps() || w.isBlockNear(s, from, to)
		for row := from; row < to; row++ {
			if !near && !c.bends.has(s.ID[row]) || !partners.seeks(s.Material[row]) {
				continue
			}
			body := w.bodyAt(s, row)
			for _, e := range c.finder.Find(&body, w.pathOf(s, row), partners.of[body.Material]) {
				hit := hitOf(&body, &e)
				hit.B = uint64(len(found.encounters))
				found.hits = append(found.hits, hit)
				found.encounters = append(found.encounters, e)
			}
		}
	}
}

// isBlockNear reports whether a partner may come near the straight paths of some rows.
func (w *World) isBlockNear(s *particles.Store, from, to int) bool {
	var lo, hi [3]float32
	for axis := range s.Dims {
		lo[axis], hi[axis] = w.engine.kernels.Extent(s.Pos[axis][from:to])
		if s.Before[0] != nil {
			least, most := w.engine.kernels.Extent(s.Before[axis][from:to])
			lo[axis] = min(lo[axis], least)
			hi[axis] = max(hi[axis], most)
		}
	}
	_, widest := w.engine.kernels.Extent(s.Radius[from:to])
	farthest := encounter.Body{Radius: float64(widest), Form: encounter.Drop}
	return w.engine.encounters.finder.IsNear(fmath.Box{Min: fmath.FromFloats(lo), Max: fmath.FromFloats(hi)}.Grow(farthest.Reach()))
}
