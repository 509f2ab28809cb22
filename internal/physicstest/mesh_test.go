package physicstest

import (
	"fmt"
	"math"
	"testing"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/meshtest"
)

var (
	space   = []int{3}
	falling = mote.Config{Gravity: vec{Y: -9.81}}
)

// mesh adds a mesh as written.
func (l *lab) mesh(m mote.Mesh, c mote.Collider) mote.ColliderHandle {
	l.t.Helper()
	m.Scale = l.scale
	m.Offset = m.Offset.Scale(l.scale)
	c.Shape = m
	h, err := l.AddCollider(c)
	l.must(err)
	return h
}

// grainsInMeshes is a scene for the recorded hashes.
func grainsInMeshes(l *lab) {
	l.mesh(meshtest.Globe(90, 0.5), mote.Collider{Name: "bowl"})
	paddle := meshtest.Box(2, vec{X: 0.2, Y: 0.02, Z: 0.1})
	paddle.Offset = vec{Y: -0.25}
	l.mesh(paddle, mote.Collider{Motion: mote.Motion{Spin: vec{Z: 3}}})
	l.scatter(l.material(mote.Material{Radius: mote.Fixed(0.03), Friction: 0.4, Restitution: 0.3}), 100, meshtest.Globe(6, 0.4), 1)
	l.scatter(l.body(mote.Spark, 0, 0.5), 30, mote.Sphere{Radius: 0.1}, 3)
}

func TestAMeshedSlopeIsAPlane(t *testing.T) {
	atEveryScale(t, space, func(t *testing.T, s setting) {
		const degrees = 20
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		for _, n := range []int{1, 13, 150} {
			slope := meshtest.Surface(n, func(u, v float64) vec { return vec{X: (3*u - 0.5) * cos, Y: -(3*u - 0.5) * sin, Z: v - 0.5} })
			// A ball rolls at 5/7 g sin θ, and anything slides without friction at g sin θ.
			for _, c := range []struct {
				material mote.Material
				share    float64
			}{
				{mote.Material{Radius: mote.Fixed(0.05), Friction: 0.6}, 5.0 / 7},
				{mote.Material{Radius: mote.Fixed(0.004), Friction: 0.6}, 5.0 / 7},
				{mote.Material{Radius: mote.Fixed(0.05)}, 1},
				{mote.Material{Kind: mote.Spark}, 1},
			} {
				l := s.lab(t, falling)
				l.mesh(slope, mote.Collider{})
				h := l.add(l.material(c.material), vec{X: sin, Y: cos, Z: 0.01}.Scale(c.material.Radius.Max+2e-5), vec{})
				l.run(1)
				want := vec{X: cos, Y: -sin}.Scale(c.share * 9.81 * sin)
				if got := l.get(h).Velocity; got.Sub(want).Len() > 0.005*want.Len() {
					t.Errorf("%d triangles, %s of radius %v: the velocity is %v; want %v", 2*n*n, c.material.Kind, c.material.Radius.Max, got, want)
				}
			}
		}
	})
}

func TestAMeshedBowlHasNoSnags(t *testing.T) {
	atUnitScale(t, space, func(t *testing.T, s setting) {
		bowl := meshtest.Globe(200, 1)
		bowl.Rotate = vec{X: 70, Y: 10}
		for _, m := range []mote.Material{{Radius: mote.Fixed(0.05), Friction: 0.6}, {Radius: mote.Fixed(0.3)}, {Kind: mote.Spark}} {
			// The bottom is at a height of 0 for the centre.
			room := 0.9995 - m.Radius.Max
			bowl.Offset = vec{Y: 1 - m.Radius.Max}
			l := s.lab(t, falling)
			l.mesh(bowl, mote.Collider{})
			h := l.add(l.material(m), bowl.Offset.Add(vec{X: 0.6, Y: -0.8}.Scale(room)), vec{Z: 0.3})
			l.step(1)
			before := l.energy()
			l.run(2)
			if kept := l.energy() / before; kept < 0.93 || kept > 1.01 {
				t.Errorf("%+v keeps %.3f of its energy through a swing", l.get(h), kept)
			}
		}
	})
}

func TestAClosedMeshKeepsWhatItHolds(t *testing.T) {
	atUnitScale(t, space, func(t *testing.T, s setting) {
		for name, m := range map[string]mote.Material{
			"sparks": {Kind: mote.Spark, Restitution: 0.8},
			"grains": {Radius: mote.Fixed(0.04), Friction: 0.5, Restitution: 0.3},
			"water":  {Kind: mote.Liquid, Radius: mote.Fixed(0.03)},
		} {
			for _, n := range []int{5, 60} {
				for _, motion := range []mote.Motion{{}, {Spin: vec{X: 1, Z: 2}}} {
					if m.Kind == mote.Liquid && n > 5 && motion.Spin != (vec{}) {
						continue // it takes seconds, and the audit has such scenes
					}
					l := s.lab(t, falling)
					vessel := meshtest.Globe(n, 0.5)
					l.mesh(vessel, mote.Collider{Motion: motion})
					vessel.Scale = 0.7
					l.place(mote.Placement{Material: l.material(m), In: vessel, Count: new(60), Launch: mote.Launch{Speed: mote.Fixed(20)}})
					l.run(0.5)
					for _, p := range l.all() {
						if p.Position.Len() > 0.55 {
							t.Fatalf("%s left a mesh of %d triangles that spins at %v: %+v", name, 2*n*n, motion.Spin, p)
						}
					}
				}
			}
		}
	})
}

func TestAMeshBearsTheWeightOnIt(t *testing.T) {
	atUnitScale(t, space, func(t *testing.T, s setting) {
		for _, n := range []int{6, 100} {
			l := s.lab(t, falling)
			h := l.mesh(meshtest.Globe(n, 0.5), mote.Collider{Name: "bowl"})
			l.scatter(l.material(mote.Material{Radius: mote.Fixed(0.04), Mass: mote.Fixed(1), Friction: 0.5, RollingFriction: 0.1}), 80, mote.Sphere{Radius: 0.3}, 0)
			l.run(5)
			measured, err := l.ColliderStats(h)
			l.must(err)
			if weight := (vec{Y: -80 * 9.81}); measured.Force.Sub(weight).Len() > 0.01*weight.Len() || l.stats().KineticEnergy > 1e-4 {
				t.Errorf("%d triangles bear %v, and the grains still have an energy of %v", 2*n*n, measured.Force, l.stats().KineticEnergy)
			}
		}
	})
}

func TestSparksRunDownTheValleyOfAMesh(t *testing.T) {
	atUnitScale(t, space, func(t *testing.T, s setting) {
		for _, steepness := range []float64{0.02, 0.3, 2} {
			for _, radius := range []float64{0, 0.03} {
				l := s.lab(t, falling)
				l.mesh(meshtest.Surface(20, func(u, v float64) vec {
					return vec{X: 2*u - 0.2, Y: 0.04 - 0.4*u + steepness*math.Abs(v-0.5), Z: v - 0.5}
				}), mote.Collider{})
				kind := map[bool]mote.Kind{true: mote.Spark, false: mote.Ball}[radius == 0]
				h := l.add(l.material(mote.Material{Kind: kind, Radius: mote.Fixed(radius)}), vec{Y: 3*radius + 0.01, Z: 0.001}, vec{})
				l.run(1)
				// Nothing pushes along the valley, so the speed that way is g t sin θ.
				along := vec{X: 5, Y: -1}.Scale(1 / math.Sqrt(26))
				if got, want := l.get(h).Velocity.Dot(along), 9.81/math.Sqrt(26); math.Abs(got-want) > 0.005*want {
					t.Errorf("a %s between slopes of %v has the speed %v; want %v", kind, steepness, got, want)
				}
			}
		}
	})
}

func BenchmarkGrainsInAMesh(b *testing.B) {
	for _, n := range []int{22, 224} {
		b.Run(fmt.Sprint(2*n*n, "_triangles"), func(b *testing.B) {
			bowl := meshtest.Globe(n, 1)
			for b.Loop() {
				b.StopTimer()
				l := setting{3, 1}.lab(b, falling)
				l.mesh(bowl, mote.Collider{})
				l.scatter(l.material(mote.Material{Radius: mote.Fixed(0.025), Friction: 0.5, Restitution: 0.2}), 3000, mote.Sphere{Radius: 0.7}, 0)
				b.StartTimer()
				l.run(2)
			}
		})
	}
}
