package mote_test

import (
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

func names(all ...mote.MaterialName) []mote.MaterialName { return all }

func TestMaterialsThatPassThroughEachOtherNeverHit(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		w := newRig(t, mote.Config{Dimensions: dims, Bounds: cube(dims, 1.5)})
		w.material(mote.Material{Name: "ghost", Radius: mote.Fixed(0.1), Mass: mote.Fixed(1), Restitution: 1, PassThrough: names("ghost", "later")})
		w.material(mote.Material{Name: "later", Radius: mote.Fixed(0.1), Mass: mote.Fixed(1), Restitution: 1})
		for _, m := range names("steel", "ghost", "later") {
			w.scatter(m, 25)
		}
		met := map[[2]mote.MaterialName]bool{}
		for range 20 {
			w.advance(15)
			for _, h := range w.Hits() {
				met[[2]mote.MaterialName{min(h.Material, h.OtherMaterial), max(h.Material, h.OtherMaterial)}] = true
			}
		}
		for pair, want := range map[[2]mote.MaterialName]bool{
			{"ghost", "ghost"}: false, {"ghost", "later"}: false, {"ghost", "steel"}: true, {"later", "later"}: true, {"later", "steel"}: true, {"", "ghost"}: true,
		} {
			if met[pair] != want {
				t.Errorf("%q met: %v", pair, met[pair])
			}
		}
		if energy := w.Stats().KineticEnergy; math.Abs(energy/150-1) > 1e-4 {
			t.Errorf("the energy is %v, want 150", energy)
		}
	})
}

func TestTwoStacksRestInTheSamePlace(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		w := newRig(t, mote.Config{Dimensions: dims, Bounds: cube(dims, 1), Gravity: vec{Y: -10}})
		w.material(mote.Material{Name: "ghost", Radius: mote.Fixed(0.1), PassThrough: names("clay")})
		var balls []mote.ParticleHandle
		for i := range 6 {
			balls = append(balls, w.add(names("clay", "ghost")[i%2], vec{Y: -0.8 + 0.15*float64(i)}, vec{}))
		}
		w.step(120)
		for i, h := range balls {
			if got, want := w.get(h).Position, (vec{Y: -0.9 + 0.2*float64(i/2)}); got.Sub(want).Len() > 0.01 {
				t.Errorf("ball %d rests at %v, want %v", i, got, want)
			}
		}
	})
}

func TestABallThatPassesThroughALiquidLeavesItAlone(t *testing.T) {
	var water [2]map[uint64]seen
	for i := range water {
		w := newRig(t, mote.Config{Bounds: square(0.5), Gravity: vec{Y: -10}})
		w.material(mote.Material{Name: "cork", Radius: mote.Fixed(0.1), Density: 200})
		w.material(mote.Material{Name: "water", Kind: mote.Liquid, Radius: mote.Fixed(0.025), PassThrough: names("cork")})
		w.must(w.Place(mote.Placement{Material: "water", In: mote.Box{Min: vec{X: -0.5, Y: -0.5}, Max: vec{X: 0.5}}}))
		if i == 0 {
			w.step(40)
		} else {
			cork := w.add("cork", vec{Y: 0.2}, vec{})
			w.step(40)
			w.near("the cork", w.get(cork).Position, vec{Y: -0.4})
		}
		water[i] = see(w.Particles())
	}
	for id, p := range water[0] {
		if water[1][id] != p {
			t.Fatalf("the cork moved drop %d", id)
		}
	}
}

func TestBirthsNeedNoRoomFromWhatTheyPassThrough(t *testing.T) {
	w := newRig(t, mote.Config{})
	debris := w.material(mote.Material{Radius: mote.Fixed(0.1), PassThrough: names("material4", "steel")})
	w.add("steel", vec{}, vec{})
	w.add("clay", vec{X: 5}, vec{})
	spout := sure(w.AddEmitter(mote.Emitter{Material: debris}))
	w.must(w.Burst(spout, 20))
	w.must(w.MoveEmitter(spout, mote.Pose{Offset: vec{X: 5}}))
	w.must(w.Burst(spout, 3))
	if w.step(1); w.Len() != 22 || w.Stats().Dropped != 3 {
		t.Errorf("there are %d, and %d were dropped; want 22 and 3", w.Len(), w.Stats().Dropped)
	}
}

func TestFiltersThatCannotBeHonouredAreRefused(t *testing.T) {
	w, size := newRig(t, mote.Config{}), mote.Fixed(0.1)
	w.material(mote.Material{Name: "water", Kind: mote.Liquid, Radius: size, PassThrough: names("clay")})
	for _, m := range []mote.Material{
		{Kind: mote.Spark, PassThrough: names("clay")},
		{Kind: mote.Liquid, Radius: size, PassThrough: names("clay", "water")},
		{Kind: mote.Liquid, Radius: size},
	} {
		_, err := w.AddMaterial(m)
		blames(t, err, "pass_through")
	}
	w.material(mote.Material{Name: "oil", Kind: mote.Liquid, Radius: size, PassThrough: names("clay")})
	_, err := w.AddMaterial(mote.Material{Radius: size, PassThrough: names("oil")})
	blames(t, err, "pass_through")
	w.material(mote.Material{Name: "slip", Radius: size, PassThrough: names("nothing")})
	blames(t, w.Step(), "materials.slip.pass_through.0")
}

func TestAPlacementCrowdsBallsThatPassThroughEachOther(t *testing.T) {
	w := newRig(t, mote.Config{Bounds: square(0.5)})
	w.add("steel", vec{}, vec{})
	w.scatter(w.material(mote.Material{Name: "ghost", Radius: mote.Fixed(0.1), PassThrough: names("ghost")}), 200)
	for id, p := range see(w.Particles()) {
		if id > 0 && p.at.Len() < 0.2-1e-6 {
			t.Errorf("ghost %d is at %v, in the steel ball", id, p.at)
		}
	}
}
