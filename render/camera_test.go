package render_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/render"
)

func TestParticleLandsWhereGeometrySays(t *testing.T) {
	// With a field of view of 90°, the eye is as far away as half the height: 4.
	for name, c := range map[string]struct {
		config     mote.Config
		yaw, pitch float64
		at         mote.Vec
		x, y       float64
	}{
		"y up":       {config: mote.Config{Dimensions: 2}, at: mote.Vec{X: 2.03, Y: 1.57}, x: 70.3, y: 24.3},
		"y down":     {config: mote.Config{Dimensions: 2, YAxis: mote.YDown}, at: mote.Vec{X: 2, Y: 1.5}, x: 70, y: 55},
		"near":       {config: mote.Config{Dimensions: 3}, at: mote.Vec{X: 1, Y: 1, Z: 2}, x: 70, y: 20},
		"far":        {config: mote.Config{Dimensions: 3}, at: mote.Vec{X: 1, Y: 1, Z: -4}, x: 55, y: 35},
		"3D, y down": {config: mote.Config{Dimensions: 3, YAxis: mote.YDown}, at: mote.Vec{X: 1, Y: 1}, x: 60, y: 50},
		"from +x":    {config: mote.Config{Dimensions: 3}, yaw: 90, at: mote.Vec{X: 2, Z: -1}, x: 70, y: 40},
		"from above": {config: mote.Config{Dimensions: 3}, pitch: 90, at: mote.Vec{Y: 2, Z: -1}, x: 50, y: 20},
	} {
		t.Run(name, func(t *testing.T) {
			w, options := must(mote.NewWorld(c.config)), plain(2)
			if c.config.Dimensions == 3 {
				options.View.FOV, options.View.Yaw, options.View.Pitch = 90, &c.yaw, &c.pitch
			}
			addSpark(w, mote.Look{Color: mote.Solid(white)}, c.at, mote.Vec{})
			r := must(render.New(w, options))
			expectCentre(t, must(r.Draw()), c.x, c.y, 0.1)
			if x, y, ok := r.Project(c.at); !ok || math.Hypot(x-c.x, y-c.y) > 1e-6 {
				t.Errorf("Project gives %v, %v, %v", x, y, ok)
			}
		})
	}
}

func TestOrbitFollowsTime(t *testing.T) {
	w, options := must(mote.NewWorld(mote.Config{Dimensions: 3, Step: 1})), plain(3)
	options.View.Orbit = 90
	addSpark(w, mote.Look{Color: mote.Solid(white)}, mote.Vec{Z: -3}, mote.Vec{})
	r := must(render.New(w, options))
	must(0, w.Step())
	expectCentre(t, must(r.Draw()), 80, 40, 0.1)
	if _, _, ok := r.Project(mote.Vec{X: 100}); ok {
		t.Error("a point behind the camera was projected")
	}
}

func TestAutomaticFramingShowsTheWholeRun(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for trial := range 24 {
		dims, unit := 2+trial%2, math.Pow(10, float64(random.IntN(9)-4))
		vec := func() mote.Vec {
			return mote.Vec{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64() * float64(dims-2)}.Scale(unit)
		}
		w := must(mote.NewWorld(mote.Config{Dimensions: dims, Gravity: vec()}))
		var sparks []mote.ParticleHandle
		for range 1 + trial%5 {
			sparks = append(sparks, addSpark(w, mote.Look{}, vec(), vec()))
		}
		r, hash := must(render.New(w, render.Options{Width: 120, Height: 90})), w.Hash()
		must(0, r.LookAhead(t.Context(), 60))
		if w.Steps() != 0 || w.Hash() != hash {
			t.Fatal("looking ahead changed the world")
		}
		farthest := 0.0
		for range 61 {
			for _, spark := range sparks {
				x, y, _ := r.Project(must(w.Particle(spark)).Position)
				farthest = max(farthest, math.Abs(x-60)/60, math.Abs(y-45)/45)
			}
			must(0, w.Step())
		}
		if farthest > 1 || farthest < 0.85 {
			t.Errorf("trial %d: the particles reach %.2f of the way to the edge", trial, farthest)
		}
	}
}

func TestAStrayDoesNotShrinkTheCrowd(t *testing.T) {
	w := must(mote.NewWorld(mote.Config{}))
	for i := range 400 {
		addSpark(w, mote.Look{}, mote.Vec{X: float64(i % 20), Y: float64(i / 20)}, mote.Vec{})
	}
	addSpark(w, mote.Look{}, mote.Vec{Y: 1e9}, mote.Vec{})
	if _, y, _ := must(render.New(w, render.Options{Width: 100, Height: 100})).Project(mote.Vec{Y: 19}); y < 0 || y > 20 {
		t.Errorf("the top of the crowd is at row %v", y)
	}
}

func TestBadOptionsNameTheirKey(t *testing.T) {
	for key, options := range map[string]render.Options{
		"size":   {Width: 100_000, Height: 100_000},
		"center": {View: render.View{Center: &mote.Vec{X: math.NaN()}}},
		"width":  {View: render.View{Width: -1}},
		"zoom":   {View: render.View{Zoom: math.Inf(1)}},
		"orbit":  {View: render.View{Orbit: 5}},
		"bloom":  {View: render.View{Bloom: new(11.0)}},
	} {
		_, err := render.New(must(mote.NewWorld(mote.Config{})), options)
		if field, ok := errors.AsType[*mote.FieldError](err); !ok || field.Key != key {
			t.Errorf("want an error at %s, got %v", key, err)
		}
	}
}
