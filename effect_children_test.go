package mote_test

import (
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

// tethered returns an effect whose shells make stars after 0.11 s, at rest a unit from its origin. A spring with ω = 2 pulls those back.
func tethered(shell mote.Kind, prewarm float64) mote.Effect {
	emitter := mote.Emitter{Material: "shell", At: vec{X: 1}, Bursts: []mote.Burst{{Count: 1}}}
	if prewarm > 0 {
		emitter = mote.Emitter{Material: "shell", At: vec{X: 1}, Rate: 20, Prewarm: prewarm, Stop: new(0.0)}
	}
	return mote.Effect{
		Materials: []mote.Material{
			{Name: "shell", Kind: shell, Radius: mote.Fixed(0.01), Lifetime: mote.Fixed(0.11), OnDeath: []mote.Action{{Material: "star"}}},
			{Name: "star", Kind: mote.Spark, Mass: mote.Fixed(1), Lifetime: mote.Fixed(1)},
		},
		Emitters: []mote.Emitter{emitter},
		Forces:   []mote.Force{{Spring: &mote.Spring{Stiffness: 4}, Materials: names("star")}},
	}
}

func TestAnEffectsForcesActOnTheChildrenOfEachSpawning(t *testing.T) {
	for _, shell := range []mote.Kind{mote.Spark, mote.Ball} {
		for _, prewarm := range []float64{0, 0.3} {
			w := newRig(t, mote.Config{})
			name := sure(w.AddEffect(tethered(shell, prewarm)))
			for _, y := range []float64{-5, 5} {
				sure(w.Spawn(name, mote.Pose{Offset: vec{X: y, Y: y}}))
			}
			w.step(3)
			w = throughAFile(w)
			w.step(30)
			if w.Len() < 2 {
				t.Fatalf("there are %d stars", w.Len())
			}
			for _, p := range see(w.Particles()) {
				y := math.Copysign(5, p.at.Y)
				w.near("a star", p.at, vec{X: y + math.Cos(2*p.age), Y: y})
			}
			w.step(60)
			for range w.Effects() {
				t.Error("a spawning outlasts its particles")
			}
		}
	}
}

func TestAnEffectsForcesActOnWhatItsSparksBecome(t *testing.T) {
	w := newRig(t, mote.Config{})
	w.wall(mote.Segment{From: vec{X: 6, Y: -1}, To: vec{X: 6, Y: 1}})
	e := tethered(mote.Spark, 0)
	e.Materials[0] = mote.Material{Name: "shell", Kind: mote.Spark, OnHit: []mote.Action{{Become: "star"}}}
	e.Emitters[0].At, e.Emitters[0].Velocity = vec{}, mote.FixedVec(vec{X: 9})
	sure(w.Spawn(sure(w.AddEffect(e)), mote.Pose{Offset: vec{X: 5}}))
	w.step(30)
	w.near("the star", w.get(w.ParticleHandle(0)).Position, vec{X: 5 + math.Cos(2*(0.5-1.0/9))})
}
