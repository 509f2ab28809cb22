package mote_test

import (
	"math"
	"slices"
	"testing"

	"github.com/mote-engine/mote"
)

const dropRadius = 0.025

// wetRig adds the liquid "water" to a rig, after change has had its way with it.
func wetRig(t *testing.T, config mote.Config, change func(*mote.Material)) rig {
	t.Helper()
	r, water := newRig(t, config), mote.Material{Name: "water", Kind: mote.Liquid, Radius: mote.Fixed(dropRadius)}
	if change != nil {
		change(&water)
	}
	_, err := r.AddMaterial(water)
	r.must(err)
	return r
}

func block(x0, y0, x1, y1 float64) mote.Box {
	return mote.Box{Min: vec{X: x0, Y: y0}, Max: vec{X: x1, Y: y1}}
}

// centresOf returns where the particles of a material are.
func (r rig) centresOf(name mote.MaterialName) (all []vec) {
	materials := r.Materials()
	for b := range r.Particles() {
		for i, id := range b.ID {
			if materials[b.Material[i]].Name == name {
				all = append(all, r.get(r.ParticleHandle(id)).Position)
			}
		}
	}
	return all
}

func (r rig) expectCount(name mote.MaterialName, least, most int) {
	r.t.Helper()
	if n := len(r.centresOf(name)); n < least || n > most {
		r.t.Errorf("there are %d of %s; want %d to %d", n, name, least, most)
	}
}

func (r rig) tap(e mote.Emitter) {
	r.t.Helper()
	e.Material = "water"
	_, err := r.AddEmitter(e)
	r.must(err)
}

func moving(v vec) mote.Launch { return mote.Launch{Velocity: mote.VecRange{Min: v, Max: v}} }

func TestLiquidIsPlacedRoundBallsAndSolidsButOverLiquid(t *testing.T) {
	r := wetRig(t, mote.Config{Bounds: square(0.5)}, nil)
	r.add("clay", vec{X: 0.2}, vec{})
	r.wall(mote.Circle{Center: vec{X: -0.2}, Radius: 0.1})
	r.must(r.Place(mote.Placement{Material: "water", In: block(-0.5, -0.5, 0.5, 0.5)}))
	r.expectCount("water", 360, 380) // of 400 sites
	once := len(r.centresOf("water"))
	r.must(r.Place(mote.Placement{Material: "water", In: block(-0.5, -0.5, 0.5, 0.5)}))
	r.must(r.Place(mote.Placement{Material: "water", In: block(-0.5, -0.5, 0.5, 0.5), Count: new(400)}))
	r.expectCount("water", 2*once+400, 2*once+400)
	for _, p := range r.centresOf("water") {
		if math.Hypot(math.Abs(p.X)-0.2, p.Y) < 0.1+0.99*dropRadius {
			t.Fatalf("a drop at %v overlaps the ball or the solid", p)
		}
	}
}

func TestATapGivesAFullEvenJet(t *testing.T) {
	const spacing, speed = 2 * dropRadius, 3
	for name, c := range map[string]struct {
		dims    int
		in      mote.Shape
		abreast float64
	}{
		"slot":        {2, mote.Segment{From: vec{Y: -0.2}, To: vec{Y: 0.2}}, 8},
		"point":       {2, nil, 8},
		"duct":        {3, mote.Box{Min: vec{Y: -0.15, Z: -0.15}, Max: vec{Y: 0.15, Z: 0.15}}, 36},
		"point in 3D": {3, nil, 36},
	} {
		t.Run(name, func(t *testing.T) {
			r := wetRig(t, mote.Config{Dimensions: c.dims}, nil)
			r.tap(mote.Emitter{In: c.in, Rate: c.abreast * speed / spacing, Launch: moving(vec{X: speed})})
			r.step(30)
			due := int(c.abreast * speed / spacing * r.Time())
			r.expectCount("water", due*97/100, due+1)
			for _, p := range r.centresOf("water") {
				if math.Hypot(p.Y, p.Z) > 0.33 {
					t.Fatalf("a drop has strayed to %v", p)
				}
			}
		})
	}
}

func TestATapAtAPointNeedsNoLaunchSpeed(t *testing.T) {
	for _, dims := range []int{2, 3} {
		for _, rate := range []float64{10, 60, 300, 1000} {
			for _, speed := range []float64{0, 0.01, 0.5, 1.5} {
				r := wetRig(t, mote.Config{Dimensions: dims, Gravity: vec{Y: -10}}, nil)
				r.tap(mote.Emitter{Rate: rate, Launch: moving(vec{Y: -speed})})
				r.step(60)
				if dropped := r.Stats().Dropped; dropped != 0 {
					t.Errorf("in %dD, a tap of rate %g and speed %g dropped %d", dims, rate, speed, dropped)
				}
			}
		}
	}
}

func TestDropsAreNotBornInsideOthersOrInBalls(t *testing.T) {
	for name, in := range map[string]mote.Shape{"box": block(-0.3, -0.3, 0.3, 0.3), "point": nil} {
		t.Run(name, func(t *testing.T) {
			r := wetRig(t, mote.Config{}, nil)
			r.add("clay", vec{X: 0.15}, vec{})
			r.tap(mote.Emitter{In: in, Bursts: []mote.Burst{{Count: 400}}})
			r.step(1)
			drops := r.centresOf("water")
			if dropped := int(r.Stats().Dropped); len(drops) < 100 || len(drops)+dropped != 400 {
				t.Errorf("of 400, %d were born and %d dropped", len(drops), dropped)
			}
			for i, p := range drops {
				if p.Sub(vec{X: 0.15}).Len() < 0.1+0.99*dropRadius {
					t.Fatalf("a drop at %v overlaps the ball", p)
				}
				for _, q := range drops[:i] {
					if p.Sub(q).Len() < dropRadius {
						t.Fatalf("a drop at %v is inside one at %v", p, q)
					}
				}
			}
		})
	}
}

func TestATapIntoASealedBoxStopsWhenItIsFull(t *testing.T) {
	for name, at := range map[string]vec{"middle": {}, "corner": {X: -0.37, Y: 0.37}} {
		t.Run(name, func(t *testing.T) {
			r := wetRig(t, mote.Config{Bounds: square(0.4), Gravity: vec{Y: -10}}, nil)
			r.tap(mote.Emitter{At: at, Rate: 300, Launch: moving(vec{X: 1, Y: -2})})
			r.step(600)
			r.expectCount("water", 230, 320) // it holds 256 at rest
			if s := r.Stats(); s.Dropped < 2000 {
				t.Errorf("only %d were dropped", s.Dropped)
			}
		})
	}
}

func TestACloneOfATapGoesOnAlike(t *testing.T) {
	r := wetRig(t, mote.Config{Bounds: square(0.4), Gravity: vec{Y: -10}}, nil)
	r.tap(mote.Emitter{Rate: 600, Launch: moving(vec{Y: -2})})
	r.step(40)
	twin := rig{r.Clone(), t}
	r.step(40)
	twin.step(40)
	if a, b := r.centresOf("water"), twin.centresOf("water"); !slices.Equal(a, b) {
		t.Errorf("the %d drops and the clone's %d differ", len(a), len(b))
	}
}

func TestZonesDrainFreezeAndMeltLiquid(t *testing.T) {
	r := wetRig(t, mote.Config{}, nil)
	r.must(r.Place(mote.Placement{Material: "water", In: block(0, 0, 0.6, 0.2)}))
	r.add("clay", vec{X: 5}, vec{})
	for _, z := range []mote.Zone{
		{In: block(0, 0, 0.2, 1), Remove: true}, {In: block(0.2, 0, 0.4, 1), Become: "spark"}, {In: block(4, -1, 6, 1), Become: "water"},
	} {
		_, err := r.AddZone(z)
		r.must(err)
	}
	r.step(3)
	r.expectCount("spark", 16, 16)
	r.expectCount("water", 17, 17)
	if melted := r.get(r.ParticleHandle(48)); melted.Material != "water" || math.Abs(melted.Mass-2.5) > 1e-5 {
		t.Errorf("the ball has become %+v; want water of mass 2.5", melted)
	}
}

func TestLiquidAgesAndSpawnsAsItDies(t *testing.T) {
	r := wetRig(t, mote.Config{Step: 0.01}, func(m *mote.Material) {
		m.Lifetime, m.OnDeath = mote.Fixed(0.105), []mote.Action{{Material: "spark", Count: new(2)}}
	})
	r.must(r.Place(mote.Placement{Material: "water", In: block(0, 0, 0.2, 0.2)}))
	r.step(10)
	r.expectCount("water", 16, 16)
	r.step(1)
	r.expectCount("water", 0, 0)
	r.expectCount("spark", 32, 32)
}

func TestLiquidReactsToWalls(t *testing.T) {
	for name, c := range map[string]struct {
		own, floor   []mote.Action
		water, spark int
	}{
		"remove":     {own: []mote.Action{{Remove: true}, {Material: "spark"}}, spark: 16},
		"become":     {own: []mote.Action{{Become: "spark"}}, spark: 16},
		"stick":      {own: []mote.Action{{Stick: true}}, water: 16},
		"too slow":   {own: []mote.Action{{Remove: true, MinSpeed: 50}}, water: 16},
		"by a floor": {floor: []mote.Action{{Remove: true}}},
	} {
		t.Run(name, func(t *testing.T) {
			r := wetRig(t, mote.Config{Gravity: vec{Y: -10}}, func(m *mote.Material) { m.OnHit = c.own })
			_, err := r.AddCollider(mote.Collider{Shape: mote.Plane{Normal: vec{Y: 1}}, OnHit: c.floor})
			r.must(err)
			bystander := r.add("clay", vec{X: 50, Y: 100}, vec{})
			r.must(r.Place(mote.Placement{Material: "water", In: block(0, 0.5, 0.2, 0.7), Launch: moving(vec{X: 1})}))
			r.step(90)
			r.get(bystander)
			r.expectCount("water", c.water, c.water)
			r.expectCount("spark", c.spark, c.spark)
			for _, p := range r.centresOf("water") {
				if name == "stick" && (p.X > 1 || p.Y > 0.1) {
					t.Errorf("a drop at %v has not stuck where it landed", p)
				}
			}
		})
	}
}

func TestRainBecomesAPuddle(t *testing.T) {
	r := wetRig(t, mote.Config{Bounds: square(0.25), Gravity: vec{Y: -10}}, nil)
	rain, err := r.AddMaterial(mote.Material{Kind: mote.Spark, OnHit: []mote.Action{{Become: "water"}}})
	r.must(err)
	r.must(r.Place(mote.Placement{Material: rain, In: block(-0.2, -0.2, 0.2, 0.2), Count: new(40)}))
	r.step(180)
	r.expectCount("water", 40, 40)
	height := 0.0
	for _, p := range r.centresOf("water") {
		height += (p.Y + 0.25) / 40
	}
	if height < 0.08 || height > 0.125 {
		t.Errorf("the puddle's centre is %.3f above the floor; want 0.1", height)
	}
}
