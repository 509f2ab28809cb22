package render_test

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/render"
)

// pool fills a box with liquid of radius 0.1, each particle up to stray from its site on a lattice.
func pool(w *mote.World, look mote.Look, box mote.Box, stray float64, velocity mote.Vec) {
	material := must(w.AddMaterial(mote.Material{Kind: mote.Liquid, Radius: mote.Fixed(0.1), Look: look}))
	random := rand.New(rand.NewPCG(1, 2))
	near := func(v, lo, hi float64) float64 { return min(max(v+stray*(2*random.Float64()-1), lo+0.1), hi-0.1) }
	for x := box.Min.X + 0.1; x < box.Max.X; x += 0.2 {
		for y := box.Min.Y + 0.1; y < box.Max.Y; y += 0.2 {
			for z := box.Min.Z; z <= box.Max.Z; z += 0.2 {
				at := mote.Vec{X: near(x, box.Min.X, box.Max.X), Y: near(y, box.Min.Y, box.Max.Y), Z: z}
				must(w.AddParticle(mote.Particle{Material: material, Position: at, Velocity: velocity}))
			}
		}
	}
}

func slab(x0, y0, x1, y1 float64) mote.Box {
	return mote.Box{Min: mote.Vec{X: x0, Y: y0}, Max: mote.Vec{X: x1, Y: y1}}
}

// closeUp is plain at forty pixels a unit, with the origin at 200, 160.
func closeUp(dims int) render.Options {
	options := plain(dims)
	options.Width, options.Height = 400, 320
	return options
}

func expectAll(t *testing.T, p *image.NRGBA, area image.Rectangle, what string, holds func(color.NRGBA) bool) {
	t.Helper()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if c := p.NRGBAAt(x, y); !holds(c) {
				t.Fatalf("pixel %d, %d is %v; want %s", x, y, c, what)
			}
		}
	}
}

func isBlue(c color.NRGBA) bool  { return c.B > 120 && c.R < c.B-60 }
func isRed(c color.NRGBA) bool   { return c.R > 120 && c.B < c.R-60 }
func isBlack(c color.NRGBA) bool { return c == black }

func TestLiquidHasNoHolesUnlessItsParticlesAreShown(t *testing.T) {
	for dims := 2; dims <= 3; dims++ {
		w, box, options := must(mote.NewWorld(mote.Config{Dimensions: dims})), slab(-3, -2, 3, 2), closeUp(dims)
		box.Min.Z = -0.6 * float64(dims-2)
		pool(w, mote.Look{}, box, 0.2, mote.Vec{})
		p := picture(w, options)
		expectAll(t, p, image.Rect(95, 95, 305, 225), "water", func(c color.NRGBA) bool { return c.B > 120 && c.B >= c.R })
		expectAll(t, p, image.Rect(0, 0, 400, 68), "air", isBlack)
		options.View.ShowParticles = true
		if difference(p, picture(w, options)) < 3 {
			t.Errorf("%dD: show_particles changes next to nothing", dims)
		}
	}
}

func TestLiquidMeetsAThinWallAndStaysBehindIt(t *testing.T) {
	w := must(mote.NewWorld(mote.Config{}))
	must(w.AddCollider(mote.Collider{Shape: mote.Polyline{{Y: 4}, {}, {X: 5}}, Color: &color.NRGBA{}}))
	pool(w, mote.Look{}, slab(0, 0, 3, 3), 0.15, mote.Vec{})
	p := picture(w, closeUp(2))
	expectAll(t, p, image.Rect(201, 60, 300, 159), "water", isBlue)
	expectAll(t, p, image.Rect(0, 0, 200, 320), "air", isBlack)
	expectAll(t, p, image.Rect(0, 160, 400, 320), "air", isBlack)
}

func TestLiquidsMeetAtALine(t *testing.T) {
	w := must(mote.NewWorld(mote.Config{}))
	pool(w, mote.Look{Color: mote.Solid(red)}, slab(-3, -2, 0, 2), 0, mote.Vec{})
	pool(w, mote.Look{Color: mote.Solid(blue)}, slab(0, -2, 3, 2), 0, mote.Vec{})
	p := picture(w, closeUp(2))
	expectAll(t, p, image.Rect(120, 120, 198, 200), "red", func(c color.NRGBA) bool { return isRed(c) && c.B < 50 })
	expectAll(t, p, image.Rect(202, 120, 280, 200), "blue", func(c color.NRGBA) bool { return isBlue(c) && c.R < 50 })
}

func TestSprayIsADropOfAboutItsOwnSize(t *testing.T) {
	for dims := 2; dims <= 3; dims++ {
		w := must(mote.NewWorld(mote.Config{Dimensions: dims}))
		pool(w, mote.Look{}, slab(-0.1, -0.1, 0.1, 0.1), 0, mote.Vec{})
		p := picture(w, closeUp(dims))
		expectAll(t, p, image.Rect(198, 158, 202, 162), "a drop", func(c color.NRGBA) bool { return c.B > 100 })
		expectAll(t, p, image.Rect(206, 0, 400, 320), "air", isBlack)
	}
}

func TestASurfaceIsColouredBySpeed(t *testing.T) {
	look := mote.Look{Color: mote.Paint{Gradient: []color.NRGBA{blue, red}}, ColorBy: mote.ColorBySpeed, ColorRange: mote.Range{Max: 2}}
	for dims := 2; dims <= 3; dims++ {
		w := must(mote.NewWorld(mote.Config{Dimensions: dims}))
		pool(w, look, slab(-4, -2, -1, 2), 0, mote.Vec{X: 2})
		pool(w, look, slab(1, -2, 4, 2), 0, mote.Vec{})
		p := picture(w, closeUp(dims))
		expectAll(t, p, image.Rect(80, 140, 120, 180), "red", isRed)
		expectAll(t, p, image.Rect(280, 140, 320, 180), "blue", isBlue)
	}
}

func TestDeepLiquidVeilsWhatIsBehindAndNotWhatIsInFront(t *testing.T) {
	w := must(mote.NewWorld(mote.Config{Dimensions: 3}))
	for _, z := range []float64{-2, 2} {
		addSpark(w, sized(1, red), mote.Vec{X: z / 2, Y: 1, Z: z}, mote.Vec{})
		must(w.AddCollider(mote.Collider{Shape: mote.Sphere{Center: mote.Vec{X: z / 2, Y: -1, Z: z}, Radius: 0.5}, Color: &red}))
	}
	dry, box := cloned(picture(w, closeUp(3))), slab(-3, -2, 3, 2)
	box.Min.Z = -1
	pool(w, mote.Look{}, box, 0, mote.Vec{})
	wet := picture(w, closeUp(3))
	for _, y := range []int{120, 200} {
		expectPixel(t, wet, 245, y, dry.NRGBAAt(245, y))
		if behind, beside := wet.NRGBAAt(165, y), wet.NRGBAAt(115, y); behind.R > dry.NRGBAAt(165, y).R-30 || behind.R < beside.R+15 {
			t.Errorf("a red ball behind water is %v, and the water beside it %v; want it dimly seen", behind, beside)
		}
	}
}

func TestLiquidLooksTheSameOnAnyThreadsAndInAnyFrame(t *testing.T) {
	for dims := 2; dims <= 3; dims++ {
		var first []byte
		for _, threads := range []int{1, 3, 8} {
			w := must(mote.NewWorld(mote.Config{Dimensions: dims, Threads: threads}))
			pool(w, mote.Look{}, slab(-6, -5, 6, 2), 0.3, mote.Vec{})
			options := closeUp(dims)
			options.Width, options.Height = 301, 203
			r := must(render.New(w, options))
			for range 2 {
				if pix := must(r.Draw()).Pix; first == nil {
					first = bytes.Clone(pix)
				} else if !bytes.Equal(pix, first) {
					t.Fatalf("%dD: the picture differs on %d threads", dims, threads)
				}
			}
		}
	}
}

func TestLiquidIsDrawnAtAnyZoom(t *testing.T) {
	for dims := 2; dims <= 3; dims++ {
		w := must(mote.NewWorld(mote.Config{Dimensions: dims}))
		pool(w, mote.Look{}, slab(-1, -1, 1, 1), 0.1, mote.Vec{})
		for _, zoom := range []float64{1e-6, 0.1, 30, 1e6} {
			for _, side := range []int{1, 33} {
				options := plain(dims)
				options.View.Zoom, options.Width, options.Height = zoom, side, side
				if p := picture(w, options); zoom == 30 && dims == 2 && !isBlue(p.NRGBAAt(side/2, side/2)) {
					t.Errorf("close up, the water is %v", p.NRGBAAt(side/2, side/2))
				}
			}
		}
	}
}

func BenchmarkLiquid(b *testing.B) {
	for name, c := range map[string]struct {
		dims int
		box  mote.Box
	}{"2D": {2, slab(0, 0, 40, 20)}, "3D": {3, mote.Box{Max: mote.Vec{X: 10, Y: 3.2, Z: 4.9}}}} {
		b.Run(name, func(b *testing.B) {
			w := must(mote.NewWorld(mote.Config{Dimensions: c.dims, Threads: 1}))
			pool(w, mote.Look{}, c.box, 0.1, mote.Vec{}) // 20,000 particles
			r := must(render.New(w, render.Options{}))
			for b.Loop() {
				must(r.Draw())
			}
		})
	}
}
