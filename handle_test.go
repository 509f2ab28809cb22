package mote_test

import (
	"iter"
	"reflect"
	"testing"

	"github.com/mote-engine/mote"
)

func TestHandlesOfOneKindDoNotConvertToAnother(t *testing.T) {
	kinds := []any{mote.ParticleHandle{}, mote.ColliderHandle{}, mote.EmitterHandle{}, mote.ForceHandle{}, mote.ZoneHandle{}, mote.EffectHandle{}}
	for i, a := range kinds {
		for _, b := range kinds[:i] {
			if reflect.TypeOf(a).ConvertibleTo(reflect.TypeOf(b)) {
				t.Errorf("a %T converts to a %T", a, b)
			}
		}
	}
}

// rewind restores the world as it stands, as a game with rollback does in most frames.
func (r rig) rewind() {
	var s mote.Snapshot
	r.Save(&s)
	r.must(r.Restore(&s))
}

func TestEventsNameRemovedPartsByTheHandlesKeptFromBeforeARestore(t *testing.T) {
	w := newRig(t, mote.Config{Dimensions: 2})
	wall := w.wall(mote.Segment{From: vec{X: 1, Y: -1}, To: vec{X: 1, Y: 1}})
	zone := sure(w.AddZone(mote.Zone{In: mote.Circle{Radius: 5}}))
	w.add(w.material(mote.Material{Name: "shot", Kind: mote.Spark, Report: true}), vec{X: 0.99}, vec{X: 10})
	w.rewind()
	w.step(1)
	w.must(w.RemoveCollider(wall))
	w.must(w.RemoveZone(zone))
	if hits := w.Hits(); len(hits) != 1 || hits[0].Collider != wall {
		t.Errorf("the hits are %#v; want one on %#v", hits, wall)
	}
	w.rewind()
	w.step(1)
	if left := w.Crossings(); len(left) != 1 || left[0].Zone != zone {
		t.Errorf("the crossings are %#v; want one out of %#v", left, zone)
	}
}

func TestAParticleThatEndedInAZoneLeavesByItsOwnHandleAfterManyRestores(t *testing.T) {
	w := newRig(t, mote.Config{Dimensions: 2})
	sure(w.AddZone(mote.Zone{In: mote.Circle{Radius: 5}}))
	shot := w.material(mote.Material{Name: "shot", Kind: mote.Spark, Report: true})
	for round := range 200 {
		h := w.add(shot, vec{}, vec{})
		w.step(1)
		w.must(w.RemoveParticle(h))
		w.rewind()
		w.step(1)
		if left := w.Crossings(); len(left) != 1 || left[0].Particle != h {
			t.Fatalf("round %d: the crossings are %#v; want one of %#v", round, left, h)
		}
	}
}

func TestAnEmitterCanBeRemovedInALoopOverParticles(t *testing.T) {
	for _, batches := range []func(*mote.World) iter.Seq[mote.Batch]{(*mote.World).Particles, (*mote.World).InterpolatedParticles} {
		w := newRig(t, mote.Config{Dimensions: 2})
		w.add("steel", vec{}, vec{})
		h := sure(w.AddEmitter(mote.Emitter{Material: "spark", Space: mote.SpaceLocal, Bursts: []mote.Burst{{Count: 3}}}))
		w.advance(1.5)
		seen := 0
		for batch := range batches(w.World) {
			if seen == 0 {
				w.must(w.RemoveEmitter(h))
			}
			seen += len(batch.ID)
		}
		if seen != 4 {
			t.Errorf("saw %d particles; want 4", seen)
		}
	}
}
