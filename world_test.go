package mote_test

import (
	"errors"
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

func TestBadConfigsNameTheirKeys(t *testing.T) {
	for key, config := range map[string]mote.Config{
		"dimensions":         {Dimensions: 4},
		"step":               {Step: math.NaN()},
		"integrator":         {Integrator: "rk5"},
		"broadphase":         {Broadphase: "tree"},
		"kernel":             {Kernel: "sse"},
		"gravity":            {Gravity: vec{Z: 1}},
		"capacity":           {Capacity: 50_000_001},
		"threads":            {Threads: -1},
		"bounds.max":         {Bounds: &mote.Bounds{Max: vec{X: 1}}},
		"bounds.edge":        {Dimensions: 3, Bounds: &mote.Bounds{Max: vec{X: 1, Y: 1, Z: 1}, Edge: []mote.Edge{"wall", "wrap"}}},
		"bounds.restitution": {Bounds: &mote.Bounds{Max: vec{X: 1, Y: 1}, Restitution: new(1.5)}},
	} {
		_, err := mote.NewWorld(config)
		blames(t, err, key)
	}
	_, err := mote.NewWorld(mote.Config{Step: -1, Capacity: -1})
	blames(t, err, "step", "capacity")
}

func TestWorldKeepsItsOwnCopies(t *testing.T) {
	bounds, line, push := square(1), mote.Polyline{{X: 0.5, Y: -1}, {X: 0.5, Y: 1}}, vec{}
	r := newRig(t, mote.Config{Bounds: bounds})
	r.wall(line)
	_, err := r.AddForce(mote.Force{Force: &push})
	r.must(err)
	bounds.Max.X, r.Config().Bounds.Max.X, line[0].X, line[1].X, push.Y = 9, 9, 0.9, 0.9, 5
	h := r.add("spark", vec{}, vec{X: 1})
	r.step(60)
	r.near("the position", r.get(h).Position, vec{})
	r.near("the bounds' corner", r.Config().Bounds.Max, vec{X: 1, Y: 1})
}

func TestEmptyWorldSteps(t *testing.T) {
	r := newRig(t, mote.Config{Step: 0.25})
	if len(r.Hits()) != 0 {
		t.Error("there are hits before the first step")
	}
	r.step(3)
	if r.Steps() != 3 || r.Time() != 0.75 || r.Stats() != (mote.Stats{}) {
		t.Errorf("after 3 steps: %d steps, %g s, %+v", r.Steps(), r.Time(), r.Stats())
	}
}

func TestCloneIsIndependent(t *testing.T) {
	r := newRig(t, mote.Config{Bounds: square(3), Gravity: vec{Y: -9}})
	wall := r.wall(mote.Circle{Radius: 1})
	r.scatter("clay", 50)
	r.scatter("spark", 50)
	r.step(40)
	changed, witness := rig{r.Clone(), t}, rig{r.Clone(), t}
	changed.gone("the original's collider", changed.RemoveCollider(wall))
	changed.gone("the original's particle", changed.RemoveParticle(r.ParticleHandle(3)))
	for h := range changed.Colliders() {
		changed.must(changed.RemoveCollider(h))
	}
	changed.must(changed.RemoveParticle(changed.ParticleHandle(3)))
	changed.add("steel", vec{}, vec{})
	for _, each := range []rig{changed, r, witness} {
		each.step(20)
	}
	if r.Hash() != witness.Hash() || r.Hash() == changed.Hash() {
		t.Errorf("the hashes are %x, %x for a copy and %x for a changed one", r.Hash(), witness.Hash(), changed.Hash())
	}
}

func TestHashSeesEveryField(t *testing.T) {
	seen := map[uint64]bool{}
	for _, p := range []mote.Particle{
		{Material: "steel"}, {Material: "clay"}, {Material: "steel", Position: vec{X: 1}}, {Material: "steel", Position: vec{Y: 1}},
		{Material: "steel", Velocity: vec{X: 1}}, {Material: "steel", Spin: vec{Z: 1}}, {Material: "steel", Radius: 1}, {Material: "steel", Mass: 2},
	} {
		r := newRig(t, mote.Config{})
		_, err := r.AddParticle(p)
		r.must(err)
		if seen[r.Hash()] {
			t.Errorf("%+v repeats a hash", p)
		}
		seen[r.Hash()] = true
	}
}

func TestStatsMatchTheirDefinitions(t *testing.T) {
	r := newRig(t, mote.Config{Bounds: square(2), Gravity: vec{Y: -10}})
	_, err := r.AddParticle(mote.Particle{Material: "steel", Position: vec{Y: 1}, Velocity: vec{X: 3}, Spin: vec{Z: 4}, Radius: 0.5})
	r.must(err)
	r.add("steel", vec{X: 1}, vec{X: 1})
	r.add("spark", vec{Y: -0.5}, vec{Y: 2})
	want := mote.Stats{
		Particles: 3, Emitted: 3, KineticEnergy: 4.5 + 1 + 0.5 + 2, PotentialEnergy: 5, Momentum: vec{X: 4, Y: 2}, Temperature: 0.5, Pressure: 1.0 / 16,
	}
	if got := r.Stats(); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestDivergenceNamesTheParticleAndCanBeMended(t *testing.T) {
	for _, material := range []mote.MaterialName{"steel", "spark"} {
		r := newRig(t, mote.Config{Integrator: mote.Euler})
		_, err := r.AddForce(mote.Force{Spring: &mote.Spring{Stiffness: 1e6}})
		r.must(err)
		_, err = r.AddParticle(mote.Particle{Material: material, Position: vec{Y: 5}, Mass: 1e9})
		r.must(err)
		wild := r.add(material, vec{X: 1}, vec{})
		for err == nil && r.Steps() < 100 {
			err = r.Step()
		}
		steps := r.Steps()
		if diverged, ok := errors.AsType[*mote.DivergedError](err); !ok || diverged.ID != wild.ID() || diverged.Step != steps {
			t.Fatalf("%s: step %d gives %v", material, steps, err)
		}
		if r.Step() == nil || r.Steps() != steps {
			t.Errorf("%s: a diverged world stepped", material)
		}
		if p := r.get(wild); !(p.Position.Len()+p.Velocity.Len() < 1e16) {
			t.Errorf("%s: it is left as %+v", material, p)
		}
		r.must(r.RemoveParticle(wild))
		r.step(5)
	}
}

func TestForcesChangeBetweenSteps(t *testing.T) {
	r := newRig(t, mote.Config{})
	ball, spark := r.add("steel", vec{}, vec{}), r.add("spark", vec{}, vec{})
	second := func(want vec) {
		t.Helper()
		r.step(60)
		r.near("the ball's velocity", r.get(ball).Velocity, want)
		r.near("the spark's velocity", r.get(spark).Velocity, want)
	}
	second(vec{})
	h, err := r.AddForce(mote.Force{Force: &vec{X: 1}})
	r.must(err)
	second(vec{X: 1})
	r.must(r.SetForce(h, mote.Force{Acceleration: &vec{Y: 2}}))
	blames(t, r.SetForce(h, mote.Force{Drag: &mote.Drag{Rate: -1}}), "drag.rate")
	blames(t, r.SetForce(h, mote.Force{}), "")
	second(vec{X: 1, Y: 2})
	r.must(r.RemoveForce(h))
	second(vec{X: 1, Y: 2})
	r.gone("removing twice", r.RemoveForce(h))
	r.gone("the zero handle", r.SetForce(mote.ForceHandle{}, mote.Force{Force: &vec{}}))
}

func TestCollidersChangeBetweenSteps(t *testing.T) {
	shelf := func(top float64) mote.Shape { return mote.Box{Min: vec{X: -1, Y: top - 1}, Max: vec{X: 1, Y: top}} }
	r := newRig(t, mote.Config{Gravity: vec{Y: -10}, Bounds: &mote.Bounds{Min: vec{X: -3, Y: -3}, Max: vec{X: 3, Y: 3}, Restitution: new(0.0)}})
	ball, spark := r.add("clay", vec{Y: 1}, vec{}), r.add("spark", vec{Y: 1}, vec{})
	restsOn := func(top float64) {
		t.Helper()
		r.step(120)
		r.near("the ball's position", r.get(ball).Position, vec{Y: top + 0.1})
		r.near("the spark's position", r.get(spark).Position, vec{Y: top})
	}
	h, err := r.AddCollider(mote.Collider{Shape: shelf(0), Restitution: new(0.0)})
	r.must(err)
	restsOn(0)
	for _, top := range []float64{-1, -0.7} { // away from under them, then over them
		r.must(r.SetCollider(h, mote.Collider{Shape: shelf(top), Restitution: new(0.0)}))
		restsOn(top)
	}
	blames(t, r.SetCollider(h, mote.Collider{Shape: mote.Circle{Radius: -1}}), "circle.radius")
	restsOn(-0.7)
	r.must(r.RemoveCollider(h))
	restsOn(-3)
	r.gone("removing twice", r.RemoveCollider(h))
}
