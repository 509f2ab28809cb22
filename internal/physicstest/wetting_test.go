package physicstest

import (
	"testing"

	"github.com/mote-engine/mote"
)

// tank returns a walled world, 2 wide and 2.5 high, and water for it.
func tank(t *testing.T) (*mote.World, mote.MaterialName) {
	world, err := mote.NewWorld(mote.Config{Threads: 1, Gravity: mote.Vec{Y: -9.81}, Bounds: &mote.Bounds{Max: mote.Vec{X: 2, Y: 2.5}}})
	if err != nil {
		t.Fatal(err)
	}
	water, err := world.AddMaterial(mote.Material{Kind: mote.Liquid, Radius: mote.Fixed(0.025)})
	if err != nil {
		t.Fatal(err)
	}
	return world, water
}

func fillAndRun(t *testing.T, world *mote.World, water mote.MaterialName, in mote.Box, steps int) {
	if err := world.Place(mote.Placement{Material: water, In: in}); err != nil {
		t.Fatal(err)
	}
	for range steps {
		if err := world.Step(); err != nil {
			t.Fatal(err)
		}
	}
}

func TestLiquidFallsFromACeiling(t *testing.T) {
	t.Parallel()
	world, water := tank(t)
	fillAndRun(t, world, water, mote.Box{Min: mote.Vec{Y: 2}, Max: mote.Vec{X: 2, Y: 2.5}}, 30)
	for batch := range world.Particles() {
		for _, vy := range batch.VY {
			within(t, "a drop's speed", float64(-vy), 9.81/2, 0.02)
		}
	}
}

func TestLiquidLiftsLightBallsOffTheFloor(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ radius, density, lo, hi float64 }{
		{0.2, 800, 1, 1.5}, {0.05, 800, 1, 1.5}, {0.2, 1500, 0.19, 0.21}, {0.05, 1500, 0.04, 0.06},
	} {
		world, water := tank(t)
		wood, _ := world.AddMaterial(mote.Material{Radius: mote.Fixed(c.radius), Density: c.density})
		ball, _ := world.AddParticle(mote.Particle{Material: wood, Position: mote.Vec{X: 1, Y: c.radius}})
		fillAndRun(t, world, water, mote.Box{Max: mote.Vec{X: 2, Y: 1.3}}, 300)
		if p, err := world.Particle(ball); err != nil || p.Position.Y < c.lo || p.Position.Y > c.hi {
			t.Errorf("%+v: the ball is at %v (%v)", c, p.Position, err)
		}
	}
}

func TestLiquidWeighsOnANamedFloor(t *testing.T) {
	t.Parallel()
	world, water := tank(t)
	floor, _ := world.AddCollider(mote.Collider{Name: "floor", Shape: mote.Plane{Point: mote.Vec{Y: 0.5}, Normal: mote.Vec{Y: 1}}})
	fillAndRun(t, world, water, mote.Box{Min: mote.Vec{Y: 0.5}, Max: mote.Vec{X: 2, Y: 1.5}}, 30)
	measured, err := world.ColliderStats(floor)
	if err != nil {
		t.Fatal(err)
	}
	force := measured.Force
	within(t, "the force", -force.Y, 2*1000*9.81, 0.02)
}

// Nothing feeds grains that fall into water, so their motion must die away.
func TestSandSettlesInWater(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ radius, density float64 }{{0.033, 2000}, {0.06, 2000}, {0.1, 1200}} {
		world, water := tank(t)
		sand, _ := world.AddMaterial(mote.Material{Radius: mote.Range{Min: 0.9 * c.radius, Max: 1.1 * c.radius}, Density: c.density, Friction: 0.6})
		if err := world.Place(mote.Placement{Material: sand, In: mote.Box{Min: mote.Vec{Y: 0.55}, Max: mote.Vec{X: 0.8, Y: 1.25}}, Jitter: 0.5}); err != nil {
			t.Fatal(err)
		}
		fillAndRun(t, world, water, mote.Box{Max: mote.Vec{X: 2, Y: 0.5}}, 0)
		start, latest := world.Stats(), 0.0
		for step := range 600 {
			if err := world.Step(); err != nil {
				t.Fatal(err)
			}
			if step >= 480 {
				latest = max(latest, world.Stats().KineticEnergy)
			}
		}
		if released := start.PotentialEnergy - world.Stats().PotentialEnergy; !(latest < released/20) {
			t.Errorf("%+v: the fall gave %g, and %g of it is still motion after 8 s", c, released, latest)
		}
	}
}
