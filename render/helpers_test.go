package render_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/render"
)

var (
	black = color.NRGBA{A: 255}
	white = color.NRGBA{255, 255, 255, 255}
	red   = color.NRGBA{R: 255, A: 255}
	green = color.NRGBA{G: 255, A: 255}
	blue  = color.NRGBA{B: 255, A: 255}
)

// must returns a value that only a broken test can fail to get.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// plain shows x from -5 to 5 and y from -4 to 4 on black, at ten pixels a unit. In 3D it looks along -z.
func plain(dims int) render.Options {
	view := render.View{Background: []color.NRGBA{black}, Center: &mote.Vec{}, Width: 10, Bloom: new(0.0)}
	if dims == 3 {
		view.Yaw, view.Pitch = new(0.0), new(0.0)
	}
	return render.Options{View: view, Width: 100, Height: 80}
}

func sized(diameter float64, c color.NRGBA) mote.Look {
	return mote.Look{Size: []mote.Range{mote.Fixed(diameter)}, Color: mote.Solid(c)}
}

// addSpark adds a spark of a material of its own.
func addSpark(w *mote.World, look mote.Look, at, velocity mote.Vec) mote.ParticleHandle {
	material := must(w.AddMaterial(mote.Material{Kind: mote.Spark, Look: look}))
	return must(w.AddParticle(mote.Particle{Material: material, Position: at, Velocity: velocity}))
}

func picture(w *mote.World, options render.Options) *image.NRGBA {
	return must(must(render.New(w, options)).Draw())
}

func cloned(p *image.NRGBA) *image.NRGBA {
	return &image.NRGBA{Pix: slices.Clone(p.Pix), Stride: p.Stride, Rect: p.Rect}
}

// expectCentre checks the middle of the light in a picture with a black background.
func expectCentre(t *testing.T, p image.Image, wantX, wantY, within float64) {
	t.Helper()
	var sum, x, y float64
	box := p.Bounds()
	for row := box.Min.Y; row < box.Max.Y; row++ {
		for column := box.Min.X; column < box.Max.X; column++ {
			_, g, _, _ := p.At(column, row).RGBA()
			light := math.Pow(float64(g)/0xffff, 2.2)
			sum, x, y = sum+light, x+light*(float64(column-box.Min.X)+0.5), y+light*(float64(row-box.Min.Y)+0.5)
		}
	}
	if !(math.Hypot(x/sum-wantX, y/sum-wantY) <= within) {
		t.Errorf("the light is centred at %.2f, %.2f; want %.2f, %.2f", x/sum, y/sum, wantX, wantY)
	}
}

func expectPixel(t *testing.T, p *image.NRGBA, x, y int, want color.NRGBA) {
	t.Helper()
	if got := p.NRGBAAt(x, y); got != want {
		t.Errorf("pixel %d, %d is %v; want %v", x, y, got, want)
	}
}

// difference returns the mean difference of two pictures' bytes.
func difference(a, b *image.NRGBA) float64 {
	sum := 0.0
	for i := range a.Pix {
		sum += math.Abs(float64(a.Pix[i]) - float64(b.Pix[i]))
	}
	return sum / float64(len(a.Pix))
}
