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
	surveys []*storeSurvey     // Of each store.
	roles   []role             // Of each material, when those were made.
	stores  []*particles.Store // Those with seekers, but for sparks in flight.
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

// A storeSurvey is where a store's partners and seekers went in a step. That of sleeping particles serves from step to step.
type storeSurvey struct {
	partners []*encounter.Index // One for each material. Those past its length are spare.
	seekers  []seekerBlock
	of       storeVersion
}

type storeVersion struct {
	store *particles.Store
	edits uint64
	rows  int
}

// A seekerBlock is some rows whose seekers are of one material, and a box round all that their straight paths can touch.
// Neighbours in a store are mostly neighbours in space, so one test clears a whole block that is far from every partner.
type seekerBlock struct {
	from, to int
	material uint16
	box      fmath.Box
}

// A role is the part that a material takes in encounters.
type role struct{ seeks, isPartner bool }

// partnerTable says which materials seek which.
type partnerTable struct {
	of    [][]uint16 // Each material's partners.
	roles []role
	any   bool
}

func (t *partnerTable) seeks(material uint16) bool { return t.any && len(t.of[material]) > 0 }

func (t *partnerTable) involves(material uint16) bool {
	return t.roles[material] != role{}
}

// needsFinder reports whether particles of a kind meet those of another material without any solver's telling.
func needsFinder(kind, partner Kind) bool {
	return partner == Liquid || partner == Ball && kind != Ball
}

// linkPartners fills in the table of partners from the materials' reactions.
func (w *World) linkPartners() {
	t := &w.tables.partners
	t.of = particles.Resize(t.of, len(w.Materials))
	t.roles = particles.Resize(t.roles, len(w.Materials))
	clear(t.roles)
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
			t.roles[i].seeks = true
			t.roles[other.Index].isPartner = true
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
		if !w.Sleeps(s) && w.takesPart(s) {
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
	if roles := w.tables.partners.roles; !slices.Equal(c.roles, roles) {
		c.roles = append(c.roles[:0], roles...)
		c.surveys = nil
	}
	c.finder.Begin(w.touching)
	c.finder.Walls = w.wallCache.walls
	c.bends.list(w.engine.logs, func(_ uint64, material uint16) bool { return w.tables.partners.involves(material) })
	for i, s := range w.Stores {
		if i == len(c.surveys) {
			c.surveys = append(c.surveys, new(storeSurvey))
		}
		survey := c.surveys[i]
		if version := (storeVersion{s, s.Edits(), s.Len()}); !w.Sleeps(s) || survey.of != version {
			survey.of = version
			w.surveyStore(survey, s)
		}
		c.finder.Indexes = append(c.finder.Indexes, survey.partners...)
	}
	for i, s := range w.Stores {
		if blocks := c.surveys[i].seekers; len(blocks) > 0 && len(c.finder.Indexes) > 0 {
			w.findInStore(s, blocks)
		}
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

// surveyStore indexes a store's partners, and lists the blocks of its seekers.
func (w *World) surveyStore(survey *storeSurvey, s *particles.Store) {
	partners := &w.tables.partners
	survey.partners = survey.partners[:0]
	survey.seekers = survey.seekers[:0]
	if !w.takesPart(s) {
		return
	}
	for row, material := range s.Material {
		if partners.roles[material].isPartner {
			body := w.bodyAt(s, row)
			survey.indexOf(s.Dims, material).Add(&body, w.pathOf(s, row))
		}
	}
	for _, index := range survey.partners {
		index.End()
	}
	const blockRows = 64
	for row, material := range s.Material {
		if !partners.seeks(material) {
			continue
		}
		if n := len(survey.seekers) - 1; n >= 0 && survey.seekers[n].material == material && row < survey.seekers[n].from+blockRows {
			survey.seekers[n].to = row + 1
			continue
		}
		survey.seekers = append(survey.seekers, seekerBlock{from: row, to: row + 1, material: material})
	}
	for i := range survey.seekers {
		block := &survey.seekers[i]
		block.box = w.boxRound(s, block.from, block.to)
	}
}

// indexOf returns the index of a material's partners, which it begins if it must.
func (s *storeSurvey) indexOf(dims int, material uint16) *encounter.Index {
	for _, index := range s.partners {
		if index.Material == material {
			return index
		}
	}
	added := particles.Grow(&s.partners)
	if *added == nil {
		*added = new(encounter.Index)
	}
	(*added).Begin(dims, material)
	return *added
}

// boxRound returns a box round all that the straight paths of some rows can touch.
func (w *World) boxRound(s *particles.Store, from, to int) fmath.Box {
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
	return fmath.Box{Min: fmath.FromFloats(lo), Max: fmath.FromFloats(hi)}.Grow(farthest.Reach())
}

// findInStore lists the encounters of a store's seekers.
func (w *World) findInStore(s *particles.Store, blocks []seekerBlock) {
	c, partners := &w.engine.encounters, &w.tables.partners
	if len(c.found) == len(c.stores) {
		c.found = append(c.found, storeEncounters{})
	}
	found := &c.found[len(c.stores)]
	found.hits = found.hits[:0]
	found.encounters = found.encounters[:0]
	c.stores = append(c.stores, s)
	for _, block := range blocks {
		near := c.finder.IsNear(block.box, partners.of[block.material]) || w.Config.Space.Wraps() && !w.Sleeps(s)
		if !near && w.Sleeps(s) {
			continue
		}
		for row := block.from; row < block.to; row++ {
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
