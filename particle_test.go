package mote_test

import (
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mote-engine/mote"
)

func TestBadParticlesAreRefused(t *testing.T) {
	r := newRig(t, mote.Config{Bounds: square(1), Capacity: 2})
	h := r.add("steel", vec{}, vec{})
	before := r.Hash()
	for key, p := range map[string]mote.Particle{
		"material": {Material: "gold"},
		"position": {Material: "steel", Position: vec{X: 2}},
		"velocity": {Material: "steel", Velocity: vec{X: math.Inf(1)}},
		"spin":     {Material: "steel", Spin: vec{X: 1}},
		"radius":   {Material: "steel", Radius: 1.5},
		"mass":     {Material: "steel", Mass: -1},
	} {
		_, err := r.AddParticle(p)
		blames(t, err, key)
		blames(t, r.SetParticle(h, p), key)
	}
	if r.Hash() != before || r.add("spark", vec{}, vec{}).ID() != 1 {
		t.Error("a refused particle changed the world")
	}
	_, err := r.AddParticle(mote.Particle{Material: "spark"})
	blames(t, err, "")
}

func TestMassComesFromDensity(t *testing.T) {
	for dims, want := range map[int]float64{2: 1000 * math.Pi * 4, 3: 1000 * math.Pi * 32 / 3} {
		r := newRig(t, mote.Config{Dimensions: dims})
		name, err := r.AddMaterial(mote.Material{Radius: mote.Fixed(2)})
		r.must(err)
		if got := r.get(r.add(name, vec{}, vec{})).Mass; math.Abs(got/want-1) > 1e-6 {
			t.Errorf("in %dD the mass is %g, want %g", dims, got, want)
		}
	}
}

// Each particle's mass is its id + 1, which shows whom a handle reaches.
func TestHandlesFollowParticlesThroughChurn(t *testing.T) {
	r, random := newRig(t, mote.Config{Bounds: square(40)}), rand.New(rand.NewPCG(1, 2))
	materials := []mote.MaterialName{"steel", "steel", "steel", "clay", "sensor", "spark"}
	draw := func(id int) mote.Particle {
		return mote.Particle{
			Material: materials[random.IntN(len(materials))], Mass: float64(id + 1),
			Position: vec{X: 70*random.Float64() - 35, Y: 70*random.Float64() - 35}, Velocity: vec{X: random.NormFloat64()},
		}
	}
	var handles []mote.ParticleHandle
	removed := map[int]bool{}
	add := func() {
		h, err := r.AddParticle(draw(len(handles)))
		r.must(err)
		handles = append(handles, h)
	}
	for range 6000 { // enough to be reordered in memory
		add()
	}
	for range 40 {
		r.step(1)
		for range 20 {
			add()
			switch id := random.IntN(len(handles)); {
			case removed[id]:
				r.gone("setting a removed particle", r.SetParticle(handles[id], draw(id)))
			case id%2 == 0:
				r.must(r.RemoveParticle(handles[id]))
				removed[id] = true
			default:
				r.must(r.SetParticle(handles[id], draw(id)))
			}
		}
	}
	for id, h := range handles {
		if p, err := r.Particle(h); removed[id] {
			r.gone("a removed particle", err)
		} else if p.Mass != float64(id+1) || h != r.ParticleHandle(uint64(id)) {
			t.Fatalf("handle %d reaches %+v, %v", id, p, err)
		}
	}
	listed := 0
	for batch := range r.Particles() {
		for i, id := range batch.ID {
			if listed++; batch.Mass[i] != float32(id+1) {
				t.Fatalf("a batch gives particle %d the mass %g", id, batch.Mass[i])
			}
		}
	}
	if s := r.Stats(); listed != len(handles)-len(removed) || s.Particles != listed || s.Removed != int64(len(removed)) {
		t.Errorf("%d listed of %d added and %d removed; %+v", listed, len(handles), len(removed), s)
	}
	r.gone("the zero handle", r.RemoveParticle(mote.ParticleHandle{}))
	r.gone("an id not yet given", r.RemoveParticle(r.ParticleHandle(math.MaxUint64)))
}

func TestRestingBallsAnswerToChanges(t *testing.T) {
	r := newRig(t, mote.Config{Gravity: vec{Y: -10}, Bounds: square(3)})
	lower, upper := r.add("clay", vec{Y: -2.9}, vec{}), r.add("clay", vec{Y: -2.7}, vec{})
	r.step(60)
	r.must(r.RemoveParticle(lower))
	r.step(60)
	p := r.get(upper)
	r.near("the position without support", p.Position, vec{Y: -2.9})

	p.Velocity = vec{Y: 5}
	r.must(r.SetParticle(upper, p))
	r.step(30)
	if got := r.get(upper).Position.Y; math.Abs(got+2.9-1.25) > 0.02 {
		t.Errorf("thrown up, it reaches %g, want -1.65", got)
	}
}

func TestParticleAddedInsideASolidMovesOut(t *testing.T) {
	r := newRig(t, mote.Config{})
	r.wall(mote.Circle{Radius: 1})
	ball, spark := r.add("steel", vec{X: 0.5}, vec{}), r.add("spark", vec{Y: -0.5}, vec{})
	r.step(10)
	r.near("the ball's position", r.get(ball).Position, vec{X: 1.1})
	r.near("the spark's position", r.get(spark).Position, vec{Y: -1})
}

func TestAParticleKeepsItsOwnColour(t *testing.T) {
	w, red := newRig(t, mote.Config{}), color.NRGBA{R: 255, A: 255}
	h := sure(w.AddParticle(mote.Particle{Material: "spark", Color: red}))
	p := w.get(h)
	p.Material = "steel"
	w.must(w.SetParticle(h, p))
	for b := range w.Particles() {
		if b.Color[0] != red || b.Material[0] != sure(w.FindMaterial("steel")) {
			t.Errorf("it is %v, of material %d", b.Color[0], b.Material[0])
		}
	}
	if got := fmt.Sprint(h, mote.ColliderHandle{}); got != "particle 0 no collider" {
		t.Errorf("handles print as %q", got)
	}
}
