package render_test

import (
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/render"
)

// BenchmarkDraw reports frames drawn per second at 1280 × 720, without stepping or encoding.
func BenchmarkDraw(b *testing.B) {
	ember := color.NRGBA{255, 110, 30, 255}
	glow, puff := sized(0.12, ember), sized(1, white)
	glow.Blend, puff.Sprite = mote.BlendAdditive, mote.SpritePuff
	for _, c := range []struct {
		name        string
		dims, count int
		look        mote.Look
		orbit       float64
	}{
		{"discs-5k", 2, 5000, sized(0.05, green), 0},
		{"discs-100k", 2, 100_000, sized(0.05, green), 0},
		{"points-1M", 2, 1_000_000, mote.Look{}, 0},
		{"glows-100k", 2, 100_000, glow, 0},
		{"puffs-2k", 2, 2000, puff, 0},
		{"spheres-100k", 3, 100_000, sized(0.1, green), 0},
		{"spheres-100k-orbit", 3, 100_000, sized(0.1, green), 10},
	} {
		b.Run(c.name, func(b *testing.B) {
			half := mote.Vec{X: 9, Y: 5, Z: 5 * float64(c.dims-2)}
			w := must(mote.NewWorld(mote.Config{Dimensions: c.dims, Bounds: &mote.Bounds{Min: half.Scale(-1), Max: half}}))
			material := must(w.AddMaterial(mote.Material{Kind: mote.Spark, Look: c.look}))
			random := rand.New(rand.NewPCG(1, 2))
			within := func(half float64) float64 { return half * (2*random.Float64() - 1) }
			for range c.count {
				must(w.AddParticle(mote.Particle{Material: material, Position: mote.Vec{X: within(half.X), Y: within(half.Y), Z: within(half.Z)}}))
			}
			r := must(render.New(w, render.Options{View: render.View{Orbit: c.orbit}}))
			must(r.Draw())
			for b.Loop() {
				if c.orbit != 0 { // the camera turns only as time passes
					b.StopTimer()
					must(0, w.Step())
					b.StartTimer()
				}
				must(r.Draw())
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "frames/s")
		})
	}
}

// BenchmarkDrawBodies is BenchmarkDraw for boxes that fill the picture.
func BenchmarkDrawBodies(b *testing.B) {
	for name, size := range map[string][3]int{"boxes-5k": {100, 50, 0}, "cubes-1k": {10, 10, 10}} {
		b.Run(name, func(b *testing.B) {
			depth := min(size[2], 1)
			w := must(mote.NewWorld(mote.Config{Dimensions: 2 + depth}))
			for i := range size[0] * size[1] * max(size[2], 1) {
				corner := mote.Vec{X: float64(i % size[0]), Y: float64(i / size[0] % size[1]), Z: float64(i / size[0] / size[1])}
				must(w.AddBody(mote.Body{Shape: mote.Box{Min: corner, Max: corner.Add(mote.Vec{X: 1, Y: 1, Z: float64(depth)}.Scale(0.9))}}))
			}
			r := must(render.New(w, render.Options{}))
			must(r.Draw())
			for b.Loop() {
				must(r.Draw())
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "frames/s")
		})
	}
}
