package physicstest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mote-engine/mote"
)

// medley returns a random world of every kind of particle in a thin round
// container, some overlapping and some very fast. The same seed gives the same world.
func medley(t *testing.T, seed uint64, config mote.Config) (world *mote.World, container float64) {
	r := rand.New(rand.NewPCG(seed, 1))
	pick := func(values ...float64) float64 { return values[r.IntN(len(values))] }
	scale, dims := pick(1e-3, 1, 1, 1e3), 2+r.IntN(2)
	point := func(reach float64) mote.Vec {
		return mote.Vec{X: 2*r.Float64() - 1, Y: 2*r.Float64() - 1, Z: float64(dims-2) * (2*r.Float64() - 1)}.Scale(reach * scale)
	}
	must := func(_ any, err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	config.Dimensions, config.Gravity, config.Step = dims, point(pick(0, 10, 10, 100)), pick(1.0/60, 1.0/60, 0.1)
	config.Integrator = []mote.Integrator{mote.Verlet, mote.Verlet, mote.RK4, mote.SemiImplicitEuler}[r.IntN(4)]
	world, err := mote.NewWorld(config)
	must(nil, err)
	var shell mote.Shape = mote.Circle{Radius: scale, Hollow: true}
	if dims == 3 {
		shell = mote.Sphere{Radius: scale, Hollow: true}
	}
	must(world.AddCollider(mote.Collider{Shape: shell}))
	for range r.IntN(3) {
		corner := point(0.6)
		size := point(0.3)
		size = mote.Vec{X: math.Abs(size.X), Y: math.Abs(size.Y) * pick(0, 1), Z: math.Abs(size.Z)}
		must(world.AddCollider(mote.Collider{Shape: mote.Box{Min: corner.Scale(0.5), Max: corner.Scale(0.5).Add(size), Rotate: mote.Vec{Z: 90 * r.Float64()}}}))
	}
	for range 1 + r.IntN(3) {
		m := mote.Material{
			Kind: []mote.Kind{mote.Ball, mote.Ball, mote.Liquid, mote.Spark}[r.IntN(4)], Radius: mote.Fixed(scale * pick(0.02, 0.04, 0.08)),
			Density: pick(1, 1000, 1000, 1e5), Restitution: pick(0, 0.5, 0.95, 1), Friction: pick(0, 0.5), RollingFriction: pick(0, 0, 0.3), Drag: pick(0, 0, 3),
		}
		if m.Kind == mote.Liquid {
			m.Viscosity, m.SurfaceTension = pick(0, 0, 0.1)*scale*scale, pick(0, 0, 0.01)*m.Density*scale*scale*scale
		}
		name, err := world.AddMaterial(m)
		must(nil, err)
		spread, speed := pick(0.05, 0.45, 0.45), pick(0, 1, 1, 50)
		for range 5 + r.IntN(120) {
			must(world.AddParticle(mote.Particle{Material: name, Position: point(spread), Velocity: point(speed)}))
		}
	}
	return world, scale
}

func TestMedleysStayInsideAndAgree(t *testing.T) {
	seeds := uint64(20)
	if testing.Short() {
		seeds = 3
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			world, container := medley(t, seed, mote.Config{Threads: 1})
			twin, _ := medley(t, seed, mote.Config{Threads: 3, Kernel: mote.KernelGo, Broadphase: mote.BroadphaseBrute})
			for step := range 30 {
				if step == 15 {
					twin = twin.Clone()
				}
				if err, twinErr := world.Step(), twin.Step(); err != nil || twinErr != nil {
					t.Fatal(err, twinErr)
				}
				if world.Hash() != twin.Hash() {
					t.Fatalf("the settings change step %d", step)
				}
				for batch := range world.Particles() {
					for i, id := range batch.ID {
						p := mote.Vec{X: float64(batch.X[i]), Y: float64(batch.Y[i])}
						if batch.Z != nil {
							p.Z = float64(batch.Z[i])
						}
						if !(p.Len() < container) {
							t.Fatalf("step %d: particle %d, a %s, is at %v", step, id, world.Materials()[batch.Material[i]].Kind, p)
						}
					}
				}
			}
		})
	}
}
