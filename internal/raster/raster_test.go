package raster

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mote-engine/mote/internal/fmath"
)

const side = 48

// painted draws on a transparent canvas, and returns the alpha of every pixel before rounding, plus its red light.
func painted(add func(l *List)) (alphas []float32) {
	c := NewCanvas(side, side, 1, true)
	add(&c.Lists[0])
	c.Lists[0].flat.fill(nil, side, side)
	c.eachBand(func(b *band) {
		b.draw(&Backdrop{Color: make([]Color, side*side)}, c.Lists, &b.own)
		for i, p := range b.paint {
			if b.glow != nil {
				p.A += b.glow[i].r
			}
			alphas = append(alphas, p.A)
		}
	})
	return alphas
}

func TestSpritesKeepTheirLightAtAnySizeAndPlace(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, c := range map[string]struct {
		style     Style
		area, off float64
	}{
		"disc":   {Style{}, math.Pi, 0.04},
		"light":  {Style{Additive: true}, math.Pi, 0.04},
		"glow":   {Style{Form: Glow}, math.Pi * glowMean, 0.08},
		"square": {Style{Form: Textured, Texture: Square()}, 4, 0.08},
	} {
		for range 300 {
			angle := random.Float64() * 7
			s := Sprite{
				Style: &c.style, Color: Color{1, 1, 1, 1}, X: 15 + 3*random.Float32(), Y: 15 + 3*random.Float32(),
				Radius: float32(0.01 * math.Pow(800, random.Float64())), Cos: float32(math.Cos(angle)), Sin: float32(math.Sin(angle)),
			}
			var sum, x float64
			for i, alpha := range painted(func(l *List) { l.AddSprites([]Sprite{s}) }) {
				sum, x = sum+float64(alpha), x+float64(alpha)*(float64(i%side)+0.5)
			}
			if want := c.area * float64(s.Radius*s.Radius); math.Abs(sum/want-1) > c.off || math.Abs(x/sum-float64(s.X)) > 0.1 {
				t.Fatalf("%s of radius %v at x = %v: area %v, want %v; centred at %v", name, s.Radius, s.X, sum, want, x/sum)
			}
		}
	}
}

func TestLinesHaveNoSeamsAtJoints(t *testing.T) {
	var points []Point
	for i := range 13 {
		sin, cos := math.Sincos(float64(i) / 4)
		points = append(points, Point{X: 24 + 17*float32(cos), Y: 20 + 17*float32(sin), Radius: 3, Opacity: 1})
	}
	alphas := painted(func(l *List) { l.AddLine(points, Color{A: 0.5}, false, func(float32) uint64 { return 0 }) })
	for i, alpha := range alphas {
		x, y := float64(i%side)+0.5-24, float64(i/side)+0.5-20
		if inside := math.Abs(math.Hypot(x, y)-17) < 2 && y > 3; alpha > 0.5 || inside && alpha != 0.5 {
			t.Fatalf("pixel %d, %d has alpha %v", i%side, i/side, alpha)
		}
	}
}

func TestEveryByteSurvivesLinearLight(t *testing.T) {
	for v := range 256 {
		if got := encode(Linear(color.NRGBA{R: uint8(v), A: 255}).R); int(got) != v {
			t.Errorf("%d comes back as %d", v, got)
		}
	}
}

func TestWildNumbersDrawNothingWorseThanNothing(t *testing.T) {
	wild := []float32{0, 1e-30, -3, 0.5, 20, 1e8, -1e8, 1e30, float32(math.Inf(1)), float32(math.NaN())}
	random := rand.New(rand.NewPCG(3, 4))
	pick := func() float32 { return wild[random.IntN(len(wild))] }
	styles := []Style{{}, {Form: Sphere}, {Form: Glow, Additive: true}, {Form: Textured, Texture: NewTexture(image.NewGray(image.Rect(0, 0, 1500, 1)), image.Rect(0, 0, 1500, 1))}}
	c := NewCanvas(side-1, side-3, 2, false)
	for range 200 {
		for i := range styles {
			c.Lists[0].AddSprites([]Sprite{{Style: &styles[i], Color: Color{1, 1, 1, 1}, X: pick(), Y: pick(), Radius: fmath.Abs32(pick()), Cos: 1}})
		}
		c.Lists[1].AddLine([]Point{{X: pick(), Y: pick(), Radius: fmath.Abs32(pick())}, {X: pick(), Y: pick()}, {X: pick(), Y: pick()}},
			Color{A: 1}, false, func(float32) uint64 { return 0 })
		if !c.Draw(&Backdrop{Color: make([]Color, side*side)}, 1).Opaque() {
			t.Fatal("the picture has holes")
		}
	}
}
