package physicstest

import (
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

// A Taylor-Green vortex keeps its shape, and viscosity takes its speed at the rate 2νk². Space wraps
// both ways and holds no air, and its side is no whole number of tiles.
func TestLiquidVortexDecaysInWrappedSpace(t *testing.T) {
	t.Parallel()
	const across, spacing, viscosity, seconds = 60, 0.025, 0.04, 0.5
	const side, k = across * spacing, 2 * math.Pi / (across * spacing)
	world, err := mote.NewWorld(mote.Config{Bounds: &mote.Bounds{Max: vec{X: side, Y: side}, Edge: []mote.Edge{mote.EdgeWrap, mote.EdgeWrap}}})
	if err != nil {
		t.Fatal(err)
	}
	water, _ := world.AddMaterial(mote.Material{Kind: mote.Liquid, Radius: mote.Fixed(spacing / 2), Viscosity: viscosity})
	for i := range across * across {
		x, y := (float64(i%across)+0.5)*spacing, (float64(i/across)+0.5)*spacing
		v := vec{X: math.Sin(k*x+1) * math.Cos(k*y+1), Y: -math.Cos(k*x+1) * math.Sin(k*y+1)}
		if _, err := world.AddParticle(mote.Particle{Material: water, Position: vec{X: x, Y: y}, Velocity: v.Scale(0.1)}); err != nil {
			t.Fatal(err)
		}
	}
	start := world.Stats().KineticEnergy
	for range int(60 * seconds) {
		if err := world.Step(); err != nil {
			t.Fatal(err)
		}
	}
	within(t, "the speed left", math.Sqrt(world.Stats().KineticEnergy/start), math.Exp(-2*viscosity*k*k*seconds), 0.05)
}

func TestLiquidStaysInAThinBoxThatTurns(t *testing.T) {
	t.Parallel()
	world, water := tank(t)
	middle, half := vec{X: 1, Y: 1.25}, vec{X: 0.6, Y: 0.6}
	box := mote.Box{Min: middle.Sub(half), Max: middle.Add(half), Hollow: true}
	if _, err := world.AddCollider(mote.Collider{Shape: box, Motion: mote.Motion{Spin: vec{Z: math.Pi / 6}}}); err != nil {
		t.Fatal(err)
	}
	fillAndRun(t, world, water, mote.Box{Min: box.Min, Max: middle.Add(vec{X: half.X})}, 180)
	// It has turned by a right angle, so the liquid again fills its lower half.
	height := 0.0
	for batch := range world.Particles() {
		for i, y := range batch.Y {
			if at := (vec{X: float64(batch.X[i]), Y: float64(y)}).Sub(middle); max(math.Abs(at.X), math.Abs(at.Y)) > half.X {
				t.Fatalf("a drop is outside, at %v from the middle", at)
			}
			height += (float64(y) - box.Min.Y) / float64(world.Len())
		}
	}
	within(t, "the height of its centre of mass", height, half.Y/2, 0.05)
}
