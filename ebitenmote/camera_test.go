package ebitenmote_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/ebitenmote"
)

func TestAParticleShowsAtThePixelThatItWasUnprojectedFrom(t *testing.T) {
	needDisplay(t)
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 24 {
		config := mote.Config{Dimensions: 2 + trial%2, YAxis: []mote.YAxis{mote.YUp, mote.YDown}[trial/2%2]}
		w := must(mote.NewWorld(config))
		r := must(ebitenmote.New(w, ebitenmote.Options{}))
		scale := math.Pow(10, 6*random.Float64()-3)
		r.Camera = &ebitenmote.Camera{
			Center: mote.Vec{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}.Scale(500 / scale),
			Scale:  scale, Yaw: 360 * random.Float64(), Pitch: 160*random.Float64() - 80, FOV: 10 + 80*random.Float64(),
		}
		particles(r)
		wantX, wantY := 20+160*random.Float64(), 20+60*random.Float64()
		at := r.Unproject(wantX, wantY)
		if x, y, ok := r.Project(at); !ok || math.Hypot(x-wantX, y-wantY) > 1e-6 {
			t.Errorf("%+v: %v, %v comes back as %v, %v", *r.Camera, wantX, wantY, x, y)
		}
		look := sized(16/scale, red)
		look.Softness = 0.5 // or it would be shaded
		addSpark(w, look, at, mote.Vec{})
		if x, y := centroid(particles(r)); !(math.Hypot(x-wantX, y-wantY) < 0.1) {
			t.Errorf("%+v: it is drawn at %v, %v; want %v, %v", *r.Camera, x, y, wantX, wantY)
		}
	}
}

func TestFrameFindsAFarParticle(t *testing.T) {
	w, r := inPixels(t)
	addSpark(w, sized(2, red), mote.Vec{X: 1000, Y: -300}, mote.Vec{})
	r.Camera = r.Frame(200, 100)
	if x, y, _ := r.Project(mote.Vec{X: 1000, Y: -300}); x != 100 || y != 50 {
		t.Errorf("before any picture, the particle projects to %v, %v; want the middle", x, y)
	}
	wantColor(t, particles(r), 100, 50, red)
}
