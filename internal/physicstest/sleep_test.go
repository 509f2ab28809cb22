package physicstest

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/mote-engine/mote"
	scenefile "github.com/mote-engine/mote/scene"
)

// Three tubs stand on one named floor. They hold sand, water, and water with a stone and a cork.
const tubs = `
gravity: [0, -9.81]
materials:
  sand: {radius: {min: 0.022, max: 0.025}, friction: 0.5, rolling_friction: 0.1}
  water: {kind: liquid, radius: 0.02}
  stone: {radius: 0.08, density: 2500, friction: 0.5}
  cork: {radius: 0.08, density: 500}
colliders:
  - {name: floor, plane: {normal: [0, 1]}}
  - {name: sides, segment: {from: [0, 0], to: [0, 2]}, repeat: {count: 6, offset: [0.8, 0]}, friction: 0}
particles:
  - {material: sand, jitter: 0.002, spacing: 0.055, in: {box: {min: [0, 0], max: [0.8, 0.6]}}}
  - {material: stone, at: [3.4, 0.08]}
  - {material: cork, at: [3.7, 0.4]}
  - {material: water, in: {box: {min: [1.6, 0], max: [2.4, 0.4]}}}
  - {material: water, in: {box: {min: [3.2, 0], max: [4, 0.4]}}}
`

func buildScene(t testing.TB, text string) *mote.World {
	t.Helper()
	s, err := scenefile.Parse("test.yaml", []byte(text), nil)
	if err != nil {
		t.Fatal(err)
	}
	world, err := s.Build()
	if err != nil {
		t.Fatal(err)
	}
	return world
}

func stepFor(t testing.TB, world *mote.World, steps int) {
	t.Helper()
	for range steps {
		if err := world.Step(); err != nil {
			t.Fatal(err)
		}
	}
}

func stepUntilAsleep(t testing.TB, world *mote.World) {
	t.Helper()
	for limit := world.Time() + 60; world.Stats().Asleep < world.Len(); stepFor(t, world, 1) {
		if world.Time() > limit {
			t.Fatalf("only %d of %d sleep after a minute", world.Stats().Asleep, world.Len())
		}
	}
}

func colliderNamed(t *testing.T, world *mote.World, name string) mote.ColliderHandle {
	t.Helper()
	for handle, c := range world.Colliders() {
		if c.Name == name {
			return handle
		}
	}
	t.Fatalf("there is no collider named %s", name)
	return mote.ColliderHandle{}
}

func sumOver(world *mote.World, value func(b *mote.Batch, i int) float64) (sum float64) {
	for b := range world.Particles() {
		for i := range b.Len() {
			sum += value(&b, i)
		}
	}
	return sum
}

func TestSleep(t *testing.T) {
	t.Parallel()
	asleep := buildScene(t, tubs)
	stepUntilAsleep(t, asleep)
	sand := int(sumOver(asleep, func(b *mote.Batch, i int) float64 { return float64(1 - min(b.Material[i], 1)) }))
	const pond = 200
	grain := func(w *mote.World) mote.ParticleHandle { return w.ParticleHandle(3) }
	overSand := mote.Box{Min: vec{X: 0.2, Y: 0.1}, Max: vec{X: 0.4, Y: 0.3}}

	t.Run("keeps its place, its weight and its part in queries", func(t *testing.T) {
		world := asleep.Clone()
		stepFor(t, world, 100)
		if world.Hash() != asleep.Hash() || world.Stats().Asleep != world.Len() {
			t.Error("it moved, or woke")
		}
		floor, _ := world.ColliderStats(colliderNamed(t, world, "floor"))
		weight := sumOver(world, func(b *mote.Batch, i int) float64 { return 9.81 * float64(b.Mass[i]) })
		within(t, "the load on the floor", -floor.Force.Y, weight, 0.01)
		found, err := world.ParticlesIn(mote.Box{Min: vec{X: -1, Y: -1}, Max: vec{X: 1, Y: 2}})
		if err != nil || len(found) != sand {
			t.Errorf("a query finds %d of %d grains (%v)", len(found), sand, err)
		}
	})

	t.Run("wakes without a twitch", func(t *testing.T) {
		world := asleep.Clone()
		if _, err := world.AddForce(mote.Force{Acceleration: &vec{Y: -1e-9}}); err != nil {
			t.Fatal(err)
		}
		for range 20 {
			stepFor(t, world, 1)
			mass := sumOver(world, func(b *mote.Batch, i int) float64 { return float64(b.Mass[i]) })
			if stats := world.Stats(); stats.Asleep != 0 || math.Sqrt(2*stats.KineticEnergy/mass) > 0.004 {
				t.Fatalf("%d sleep, and the rms speed is %g", stats.Asleep, math.Sqrt(2*stats.KineticEnergy/mass))
			}
		}
		stepUntilAsleep(t, world)
	})

	for _, c := range []struct {
		cause string
		woken int
		do    func(w *mote.World) error
	}{
		{"a fast ball", sand, func(w *mote.World) error {
			_, err := w.AddParticle(mote.Particle{Material: "stone", Position: vec{X: 0.4, Y: 0.95}, Velocity: vec{Y: -28}})
			return err
		}},
		{"a drop", pond, func(w *mote.World) error {
			_, err := w.AddParticle(mote.Particle{Material: "water", Position: vec{X: 2, Y: 0.5}})
			return err
		}},
		{"an impulse", sand, func(w *mote.World) error { return w.ApplyImpulse(grain(w), vec{Y: 1}) }},
		{"a removal", sand, func(w *mote.World) error { return w.RemoveParticle(grain(w)) }},
		{"the loss of the floor", asleep.Len(), func(w *mote.World) error { return w.RemoveCollider(colliderNamed(t, w, "floor")) }},
		{"gravity", asleep.Len(), func(w *mote.World) error { return w.SetGravity(vec{X: 1, Y: -9}) }},
		{"a force in a region", sand, func(w *mote.World) error {
			_, err := w.AddForce(mote.Force{Acceleration: &vec{Y: 20}, In: overSand})
			return err
		}},
		{"a new wall", sand, func(w *mote.World) error {
			_, err := w.AddCollider(mote.Collider{Shape: overSand})
			return err
		}},
	} {
		t.Run("is woken by "+c.cause, func(t *testing.T) {
			world := asleep.Clone()
			if err := c.do(world); err != nil {
				t.Fatal(err)
			}
			sameBitsAfterASnapshot(t, world, 10)
			stepFor(t, world, 1)
			if woken := asleep.Len() - world.Stats().Asleep; woken != c.woken {
				t.Errorf("%d woke, want %d", woken, c.woken)
			}
		})
	}
}

// sameBitsAfterASnapshot steps a copy of a world, one from its snapshot file, and the first again after a rollback.
func sameBitsAfterASnapshot(t *testing.T, original *mote.World, steps int) {
	t.Helper()
	world := original.Clone()
	var start, loaded mote.Snapshot
	world.Save(&start)
	file, err := start.MarshalBinary()
	resumed := buildScene(t, "step: 1")
	if err := errors.Join(err, loaded.UnmarshalBinary(file), resumed.Restore(&loaded)); err != nil {
		t.Fatal(err)
	}
	stepFor(t, world, steps)
	stepFor(t, resumed, steps)
	want := fmt.Sprint(world.Hash(), world.Stats())
	if err := world.Restore(&start); err != nil {
		t.Fatal(err)
	}
	stepFor(t, world, steps)
	for _, other := range []*mote.World{resumed, world} {
		if got := fmt.Sprint(other.Hash(), other.Stats()); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// A resting ball is reached at 3 s by something that the scene itself holds.
func TestWhatASceneHoldsWakesIt(t *testing.T) {
	t.Parallel()
	const base = `
gravity: [0, -9.81]
materials: {a: {radius: 0.1, friction: 0.5}, b: {radius: 0.1, lifetime: 3}}
particles: [{material: a, at: [0, 0.3]}, {material: a, at: [0, 0.1]}]
colliders:
  - {plane: {normal: [0, 1]}}
`
	for cause, text := range map[string]string{
		"a wall that vanishes": strings.Replace(base, "[0, 1]}}", "[0, 1]}, stop: 3}", 1),
		"a wall that moves":    base + "  - {box: {min: [-3.2, 0], max: [-3.1, 1]}, motion: {velocity: [1, 0]}}",
		"a wall that sets off": base + "  - {box: {min: [-0.2, 0], max: [-0.1, 1]}, motion: {velocity: [1, 0], start: 3}}",
		"a force that starts":  base + "forces: [{acceleration: [5, 0], start: 3}]",
		"a force that moves":   base + "forces: [{acceleration: [0, 50], in: {box: {min: [-4, 0], max: [-3, 1]}}, motion: {velocity: [1, 0]}}]",
		"a zone":               base + "zones: [{in: {box: {min: [-1, 0], max: [1, 0.2]}}, remove: true, start: 3}]",
		"an emitter":           base + "emitters: [{material: a, at: [0.3, 0.35], velocity: [-3, 0], bursts: {time: 3, count: 1}}]",
		"a death":              strings.Replace(base, "a, at: [0, 0.1]", "b, at: [0, 0.1]", 1),
	} {
		world := buildScene(t, text)
		stepFor(t, world, 150)
		if n := world.Stats().Asleep; n != 2 {
			t.Errorf("%s: %d sleep before it comes", cause, n)
		}
		sameBitsAfterASnapshot(t, world, 200)
		stepFor(t, world, 36)
		if top, err := world.Particle(world.ParticleHandle(0)); err != nil || top.Velocity.Len() < 0.1 {
			t.Errorf("%s: the top ball is %+v (%v)", cause, top, err)
		}
	}
}

func TestSlowThingsNeverFreeze(t *testing.T) {
	t.Parallel()
	const floor = "gravity: [0, -9.81]\nbounds: {min: [0, 0], max: [1, 2]}\n"
	for name, text := range map[string]string{
		"a cold gas": "bounds: {min: [0, 0], max: [1, 1]}\nmaterials: {a: {radius: 0.05, restitution: 1}}\n" +
			"particles: [{material: a, count: 30, in: {box: {min: [0, 0], max: [1, 1]}}, speed: 1e-6}]",
		"a glide": floor + "materials: {a: {radius: 0.05}}\nparticles: [{material: a, at: [0.1, 0.05], velocity: [0.001, 0]}]",
		"a glide in pixels": "gravity: [0, -700]\nbounds: {min: [0, 0], max: [99, 99]}\n" +
			"materials: {a: {radius: 3}}\nparticles: [{material: a, at: [9, 3], velocity: [0.06, 0]}]",
		"a slow stream": "gravity: [0, -9.81]\nbounds: {min: [0, 0], max: [0.8, 2], edge: [wrap, wall]}\nmaterials: {a: {kind: liquid, radius: 0.02}}\n" +
			"particles: [{material: a, in: {box: {min: [0, 0], max: [0.8, 0.4]}}, velocity: [0.002, 0]}]",
		"tar": floor + "materials: {a: {kind: liquid, radius: 0.02, viscosity: 1000}}\n" +
			"particles: [{material: a, in: {box: {min: [0, 0], max: [0.4, 0.4]}}}]",
		"a stone in tar": floor + "materials: {a: {kind: liquid, radius: 0.04, viscosity: 500}, b: {radius: 0.1, density: 1500}}\n" +
			"particles: [{material: b, at: [0.5, 0.4]}, {material: a, in: {box: {min: [0, 0], max: [1, 0.8]}}}]",
		"a pendulum": "gravity: [0, -9.81]\nmaterials: {a: {radius: 0.05}}\ncolliders: [{circle: {radius: 10.05, hollow: true}}]\n" +
			"particles: [{material: a, at: [0.1, -9.9995]}]",
	} {
		world := buildScene(t, text)
		for range 8 {
			stepFor(t, world, 32)
			if world.Stats().Asleep > 0 {
				t.Errorf("%s froze at %.3g s", name, world.Time())
				break
			}
		}
	}
}

func TestBirthsKeepClearOfSleepers(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"ball", "liquid"} {
		world := buildScene(t, `
gravity: [0, -9.81]
bounds: {min: [0, 0], max: [0.4, 2]}
materials: {a: {radius: 0.02, kind: `+kind+`}}
particles: [{material: a, in: {box: {min: [0, 0], max: [0.4, 0.4]}}}]
emitters: [{material: a, in: {box: {min: [0.1, 0.1], max: [0.3, 0.2]}}, bursts: {time: 5, count: 10}}]
`)
		stepFor(t, world, 290)
		asleep := world.Stats().Asleep
		stepFor(t, world, 20)
		if stats := world.Stats(); asleep != 100 || stats.Dropped < 7 {
			t.Errorf("%s: %d slept, and then %+v", kind, asleep, stats)
		}
	}
}

func TestPilesFarFromTheOriginSleep(t *testing.T) {
	t.Parallel()
	text := "gravity: [0, -700]\nmaterials: {sand: {radius: {min: 2.2, max: 2.6}, friction: 0.5, rolling_friction: 0.1}}\n" +
		"colliders: [{box: {min: [40000, 0], max: [42000, 99], hollow: true}}]\n" +
		"particles: [{material: sand, in: {box: {min: [40000, 0], max: [42000, 42]}}}]"
	stepUntilAsleep(t, buildScene(t, text))
}
