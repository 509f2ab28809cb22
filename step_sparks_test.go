package mote_test

import (
	"testing"

	"github.com/mote-engine/mote"
)

// BenchmarkSparks steps a steady fountain of a million, under each kind of force.
func BenchmarkSparks(b *testing.B) {
	for _, c := range []struct {
		name  string
		force *mote.Force
	}{
		{"plain", nil},
		{"turbulence", &mote.Force{Turbulence: &mote.Turbulence{Strength: 3}}},
		{"vortex", &mote.Force{Vortex: &mote.Vortex{Strength: 3, Pull: 1}}},
		{"attractor", &mote.Force{Attractor: &mote.Attractor{Strength: 3, Softening: 1}}},
		{"quadratic", &mote.Force{Drag: &mote.Drag{Quadratic: 0.1}}},
	} {
		b.Run(c.name, func(b *testing.B) {
			check := func(_ any, err error) {
				if err != nil {
					b.Fatal(err)
				}
			}
			w, err := mote.NewWorld(mote.Config{Dimensions: 3, Threads: 1, Gravity: mote.Vec{Y: -9.81}})
			check(w, err)
			check(w.AddMaterial(mote.Material{Name: "spark", Kind: mote.Spark, Lifetime: mote.Fixed(2), Drag: 0.2, Restitution: 0.5}))
			check(w.AddCollider(mote.Collider{Shape: mote.Plane{Normal: mote.Vec{Y: 1}}}))
			if c.force != nil {
				check(w.AddForce(*c.force))
			}
			launch := mote.Launch{Speed: mote.Range{Min: 5, Max: 9}, Direction: mote.Vec{Y: 1}, Spread: 30}
			check(w.AddEmitter(mote.Emitter{Material: "spark", At: mote.Vec{Y: 1}, Rate: 500_000, Prewarm: 2.1, Launch: launch}))
			b.ReportAllocs()
			for b.Loop() {
				check(nil, w.Step())
			}
		})
	}
}

// BenchmarkCopy is the yardstick for BenchmarkSparks: seven columns of a million.
func BenchmarkCopy(b *testing.B) {
	from, to := make([]float32, 7_000_000), make([]float32, 7_000_000)
	for i := range from {
		from[i] = 1
	}
	for b.Loop() {
		copy(to, from)
	}
}
