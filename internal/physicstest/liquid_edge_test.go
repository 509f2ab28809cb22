package physicstest

import (
	"errors"
	"math"
	"math/rand/v2"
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

// randomPool returns a small world of liquids, balls and walls, of any scale, with any edges; and the spacing of its drops.
func randomPool(t *testing.T, seed uint64, threads int, kernel mote.Kernel) (world *mote.World, spacing float64) {
	must := func(_ any, err error) {
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
	r, dims := rand.New(rand.NewPCG(seed, 9)), 2+int(seed%2)
	spacing = math.Pow(10, float64(r.IntN(11)-7))
	point := func(lo, hi vec) vec {
		return lo.Add(vec{X: (hi.X - lo.X) * r.Float64(), Y: (hi.Y - lo.Y) * r.Float64(), Z: (hi.Z - lo.Z) * r.Float64()})
	}
	unit := vec{X: spacing, Y: spacing, Z: spacing * float64(dims-2)}
	bounds := &mote.Bounds{Min: point(unit.Scale(-500), unit.Scale(100))}
	bounds.Max = bounds.Min.Add(point(unit.Scale(2.1), unit.Scale([]float64{110, 26}[dims-2])))
	for range dims {
		bounds.Edge = append(bounds.Edge, []mote.Edge{mote.EdgeWall, mote.EdgeWall, mote.EdgeWrap, mote.EdgeRemove}[r.IntN(4)])
	}
	anywhere := func() vec { return point(bounds.Min.Add(unit), bounds.Max.Sub(unit)) }
	world, err := mote.NewWorld(mote.Config{Dimensions: dims, Threads: threads, Kernel: kernel, Gravity: point(unit.Scale(-400), unit.Scale(400)), Bounds: bounds})
	must(nil, err)
	size := bounds.Max.Sub(bounds.Min).Scale(1 / spacing)
	for range 1 + r.IntN(2) {
		liquid, err := world.AddMaterial(mote.Material{
			Kind: mote.Liquid, Radius: mote.Fixed(spacing / 2), Density: []float64{1000, 700, 1}[r.IntN(3)], Drag: float64(r.IntN(2)),
			Viscosity: float64(r.IntN(2)) * 20 * spacing * spacing, SurfaceTension: float64(r.IntN(3)/2) * 1000 * spacing * spacing * spacing,
		})
		must(nil, err)
		for range 1 + int(size.X*size.Y*max(size.Z, 1)*r.Float64()*0.7) {
			must(world.AddParticle(mote.Particle{Material: liquid, Position: anywhere(), Velocity: point(unit.Scale(-30), unit.Scale(60))}))
		}
	}
	grain, err := world.AddMaterial(mote.Material{Radius: mote.Fixed(spacing * min(0.5+2*r.Float64(), size.X/4.3, size.Y/4.3, 9*float64(3-dims)+size.Z/4.3))})
	must(nil, err)
	for range r.IntN(2) {
		must(world.AddParticle(mote.Particle{Material: grain, Position: bounds.Min.Add(bounds.Max).Scale(0.5)}))
	}
	for range r.IntN(3) {
		var shape mote.Shape = mote.Segment{From: anywhere(), To: anywhere()}
		if dims == 3 {
			shape = mote.Sphere{Center: anywhere(), Radius: 4 * spacing, Hollow: true}
		}
		must(world.AddCollider(mote.Collider{Shape: shape, Motion: mote.Motion{Velocity: unit.Scale(float64(10 * r.IntN(2)))}}))
	}
	return world, spacing
}

func TestRandomPoolsStayCalmAndAgree(t *testing.T) {
	t.Parallel()
	for seed := range uint64(10) {
		one, spacing := randomPool(t, seed, 1, mote.KernelGo)
		other, _ := randomPool(t, seed, 3, mote.KernelAuto)
		limit := 1000 * spacing // several times what their start and their fall can give
		for step := range 12 {
			if err := errors.Join(one.Step(), other.Step()); err != nil || one.Hash() != other.Hash() {
				t.Fatalf("seed %d, step %d: the hashes are %x and %x (%v)", seed, step, one.Hash(), other.Hash(), err)
			}
			if step == 5 {
				other = other.Clone()
			}
		}
		for batch := range one.Particles() {
			for i, vx := range batch.VX {
				if speed := math.Hypot(float64(vx), float64(batch.VY[i])); !(speed < limit) {
					t.Errorf("seed %d: a particle moves at %g spacings a second", seed, speed/spacing)
					break
				}
			}
		}
	}
}
