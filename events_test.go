package mote_test

import (
	"math"
	"slices"
	"testing"

	"github.com/mote-engine/mote"
)

// busyRig has every kind of particle, each material's with a tag of its own, and every way to end.
func busyRig(t *testing.T, dims int) (w rig, tags map[mote.MaterialName]uint64) {
	w = newRig(t, mote.Config{Dimensions: dims, Gravity: vec{Y: -20}, Bounds: cube(dims, 1, []mote.Edge{mote.EdgeRemove, mote.EdgeWall, mote.EdgeWall}[:dims]...)})
	tags = map[mote.MaterialName]uint64{}
	small, life := mote.Fixed(0.04), mote.Range{Min: 0.001, Max: 1.5}
	for i, m := range []mote.Material{
		{Name: "ball", Radius: small, Restitution: 0.8, Lifetime: life},
		{Name: "egg", Radius: small, OnHit: []mote.Action{{Remove: true, With: "ball"}}},
		{Name: "ember", Kind: mote.Spark, Restitution: 0.5, Lifetime: life},
		{Name: "rain", Kind: mote.Spark, OnHit: []mote.Action{{Remove: true}}},
		{Name: "snow", Kind: mote.Spark, Lifetime: life, OnHit: []mote.Action{{Stick: true}}},
		{Name: "bird", Kind: mote.Boid, Lifetime: life},
		{Name: "water", Kind: mote.Liquid, Radius: small, Lifetime: life},
	} {
		m.Report, tags[m.Name] = true, uint64(100+i)
		sure(w.AddEmitter(mote.Emitter{
			Material: w.material(m), Tag: tags[m.Name], Rate: 200, Launch: mote.Launch{Speed: mote.Range{Max: 9}},
			In: mote.Box{Min: cube(dims, 0.95).Min, Max: cube(dims, 0.95).Max},
		}))
	}
	sure(w.AddZone(mote.Zone{Name: "gauge", In: round(dims, vec{Y: -0.5}, 0.6), Motion: mote.Motion{Velocity: vec{X: 0.2}}}))
	sure(w.AddZone(mote.Zone{Name: "drain", In: round(dims, vec{X: -0.6}, 0.3), Remove: true}))
	return w, tags
}

func TestAdvanceGivesTheEventsOfAllItsSteps(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		w, _ := busyRig(t, dims)
		w.step(20)
		var start mote.Snapshot
		w.Save(&start)
		var hits []mote.Hit
		var deaths []mote.Death
		var crossings []mote.Crossing
		w.must(w.Restore(&start))
		for range 6 {
			w.step(1)
			hits, deaths, crossings = append(hits, w.Hits()...), append(deaths, w.Deaths()...), append(crossings, w.Crossings()...)
		}
		w.must(w.Restore(&start))
		if len(w.Hits())+len(w.Deaths())+len(w.Crossings()) > 0 {
			t.Error("events outlast a restore")
		}
		w.advance(6)
		if got, want := describe(w.Hits(), w.Deaths(), w.Crossings()), describe(hits, deaths, crossings); !slices.Equal(got, want) || len(hits)*len(deaths)*len(crossings) == 0 {
			t.Errorf("Advance gives %d events and the steps %d, and they differ", len(got), len(want))
		}
		if w.advance(0.1); len(w.Hits())+len(w.Deaths())+len(w.Crossings()) > 0 {
			t.Error("an Advance that takes no step repeats the last one's events")
		}
	})
}

// An event is one of any kind, without the handles that tie it to a world.
type event struct {
	time    float64
	id, tag uint64
	at      vec
	what    string
}

func describe(hits []mote.Hit, deaths []mote.Death, crossings []mote.Crossing) (all []event) {
	for _, h := range hits {
		all = append(all, event{h.Time, h.Particle.ID(), h.Tag, h.Point, string(h.Material + " on " + h.OtherMaterial)})
	}
	for _, d := range deaths {
		all = append(all, event{d.Time, d.Particle.ID(), d.Tag, d.Position, string(d.Cause)})
	}
	for _, c := range crossings {
		all = append(all, event{c.Time, c.Particle.ID(), c.Tag, c.Position, map[bool]string{true: "in", false: "out"}[c.Entered]})
	}
	return all
}

func TestEventsAccountForEveryParticle(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		w, tags := busyRig(t, dims)
		gauge, drain := sure(w.FindZone("gauge")), sure(w.FindZone("drain"))
		dead, inside, causes, hit := map[uint64]bool{}, map[uint64]bool{}, map[mote.Cause]int{}, map[mote.MaterialName]bool{}
		for range 25 {
			w.advance(2)
			for _, h := range w.Hits() {
				if hit[h.Material] = true; h.Tag != tags[h.Material] || h.OtherTag != tags[h.OtherMaterial] || (h.OtherMaterial == "") != (h.Other == mote.ParticleHandle{}) {
					t.Fatalf("the parties of %+v have the wrong tags or materials", h)
				}
			}
			for _, d := range w.Deaths() {
				if _, err := w.Particle(d.Particle); err == nil || dead[d.Particle.ID()] || d.Tag != tags[d.Material] || (d.Zone == drain) != (d.Cause == mote.CauseZone) {
					t.Fatalf("%+v is alive, repeated or misdescribed", d)
				}
				dead[d.Particle.ID()] = true
				causes[d.Cause]++
			}
			for _, c := range w.Crossings() {
				if c.Zone != gauge {
					continue
				}
				if id := c.Particle.ID(); inside[id] == c.Entered || c.Tag != tags[c.Material] {
					t.Fatalf("%+v is out of turn, or misdescribed", c)
				} else if inside[id] = true; !c.Entered {
					delete(inside, id)
				}
			}
			if removed := w.Stats().Removed; int(removed) != len(dead) {
				t.Fatalf("%d were removed, but %d deaths were listed", removed, len(dead))
			}
			living := 0
			for id := range inside {
				if !dead[id] {
					living++
				}
			}
			if count := sure(w.ZoneStats(gauge)).Count; living != count {
				t.Fatalf("the crossings leave %d in the zone, which counts %d", living, count)
			}
		}
		if len(causes) != 4 || len(hit) < 6 {
			t.Errorf("it saw only the causes %v and hits of %v", causes, hit)
		}
	})
}

func TestDeathsAndCrossingsHaveTheirTimesAndPlaces(t *testing.T) {
	for _, kind := range []mote.Kind{mote.Spark, mote.Ball} {
		w := newRig(t, mote.Config{})
		m := w.material(mote.Material{Kind: kind, Radius: mote.Fixed(0.1), Lifetime: mote.Fixed(0.205), Report: true})
		zone := sure(w.AddZone(mote.Zone{In: mote.Box{Min: vec{X: 2.5, Y: -2}, Max: vec{X: 5.5, Y: 2}}}))
		h := w.add(m, vec{}, vec{X: 60})
		w.add("spark", vec{Y: 1}, vec{X: 60}) // of a material that does not report
		w.advance(15)
		deaths, crossings := w.Deaths(), w.Crossings()
		if len(deaths) != 1 || deaths[0].Particle != h || math.Abs(deaths[0].Time-0.205) > 1e-6 || len(crossings) != 2 {
			t.Fatalf("a %s has the deaths %+v and the crossings %+v", kind, deaths, crossings)
		}
		w.near("the place of death", deaths[0].Position, vec{X: 12.3})
		for i, x := range []float64{2.5, 5.5} {
			if c := crossings[i]; c.Zone != zone || c.Particle != h || c.Entered != (i == 0) || math.Abs(c.Time-x/60) > 1e-9 {
				t.Errorf("crossing %d is %+v", i, c)
			}
			w.near("the place of crossing", crossings[i].Position, vec{X: x})
		}
	}
}

func TestReportingChangesNoResult(t *testing.T) {
	var hashes [2]uint64
	for i := range hashes {
		w := newRig(t, mote.Config{Bounds: square(1), Gravity: vec{Y: -10}})
		for _, kind := range []mote.Kind{mote.Spark, mote.Ball} {
			m := w.material(mote.Material{Kind: kind, Radius: mote.Fixed(0.02), Restitution: 0.5, Lifetime: mote.Range{Max: 1}, Report: i == 1})
			sure(w.AddEmitter(mote.Emitter{Material: m, Rate: 300, In: mote.Circle{Radius: 0.5}, Launch: mote.Launch{Speed: mote.Fixed(3)}}))
		}
		sure(w.AddZone(mote.Zone{In: mote.Box{Min: vec{X: -0.3, Y: -1}, Max: vec{X: 0.4, Y: 0.1}}}))
		w.step(90)
		hashes[i] = w.Hash()
	}
	if hashes[0] != hashes[1] {
		t.Errorf("the hashes are %x", hashes)
	}
}

func TestATagLastsAndIsHandedDown(t *testing.T) {
	w := newRig(t, mote.Config{Bounds: square(1)})
	shell := w.material(mote.Material{Kind: mote.Spark, OnHit: []mote.Action{{Become: "clay"}, {Material: "spark", Count: new(3)}}})
	w.add("spark", vec{}, vec{})
	for b := range w.Particles() {
		if b.Tag != nil {
			t.Error("there is a column of tags before any is set")
		}
	}
	h := sure(w.AddParticle(mote.Particle{Material: shell, Velocity: vec{X: 30}, Tag: math.MaxUint64}))
	w.advance(5)
	if hits := w.Hits(); len(hits) == 0 || hits[0].Material != shell || hits[0].Tag != math.MaxUint64 {
		t.Errorf("the hits are %+v", hits)
	}
	for id, p := range see(w.Particles()) {
		if (p.tag == math.MaxUint64) != (id > 0) || w.Len() != 5 {
			t.Errorf("particle %d of %d has the tag %d", id, w.Len(), p.tag)
		}
	}
	p, hash := w.get(h), w.Hash()
	p.Tag = 1
	if w.must(w.SetParticle(h, p)); w.get(h) != p || w.Hash() == hash {
		t.Error("a new tag is not stored, or not hashed")
	}
	w.must(w.Place(mote.Placement{Material: "steel", At: vec{Y: 0.5}, Tag: 9}))
	if tag := w.get(w.ParticleHandle(5)).Tag; tag != 9 {
		t.Errorf("a placed particle has the tag %d", tag)
	}
}

func TestAHitCanBeSeenFromEitherSide(t *testing.T) {
	w := newRig(t, mote.Config{})
	w.add("steel", vec{}, vec{X: 6})
	clay := sure(w.AddParticle(mote.Particle{Material: "clay", Position: vec{X: 0.25}, Tag: 5}))
	w.step(1)
	hit := w.Hits()[0]
	turned, found := hit.For("clay")
	if !found || turned.Particle != clay || turned.Tag != 5 || turned.Normal != (vec{X: 1}) || turned.OtherMaterial != "steel" {
		t.Errorf("for the clay it is %+v", turned)
	}
	if back, found := turned.For("steel"); !found || back != hit {
		t.Errorf("for the steel it is %+v, want %+v", back, hit)
	}
	if _, found := hit.For("spark"); found {
		t.Error("it has a spark in it")
	}
}
