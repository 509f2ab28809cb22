package render_test

import (
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/render"
)

func TestFlatShapesCoverWhatTheyShould(t *testing.T) {
	lo, hi := mote.Vec{X: -2, Y: -1}, mote.Vec{X: 2, Y: 1}
	notched := []mote.Vec{{X: -3, Y: -2}, {X: 3, Y: -2}, {X: 3, Y: 2}, {}, {X: -3, Y: 2}}
	for name, c := range map[string]struct {
		shape   mote.Shape
		on, off mote.Vec
	}{
		"segment":       {mote.Segment{From: lo.Scale(1e9), To: hi.Scale(1e9)}, hi, mote.Vec{Y: 0.4}},
		"polyline":      {mote.Polyline(notched), mote.Vec{Y: -2}, mote.Vec{X: -3}},
		"polygon":       {mote.Polygon(notched), mote.Vec{X: -2.5, Y: 1}, mote.Vec{Y: 1}},
		"turned box":    {mote.Box{Min: lo, Max: hi, Rotate: mote.Vec{Z: 45}}, mote.Vec{X: 1.2, Y: 1.2}, mote.Vec{X: 1.2, Y: -1.2}},
		"hollow box":    {mote.Box{Min: lo, Max: hi, Hollow: true}, mote.Vec{X: 2}, mote.Vec{}},
		"circle":        {mote.Circle{Center: hi, Radius: 1}, hi, mote.Vec{X: 2.9, Y: 1.9}},
		"hollow circle": {mote.Circle{Radius: 2, Hollow: true}, mote.Vec{X: 2}, mote.Vec{}},
		"plane":         {mote.Plane{Normal: mote.Vec{X: 1, Y: 1}}, mote.Vec{X: 1, Y: -3}, mote.Vec{X: -1, Y: 3}},
	} {
		w := must(mote.NewWorld(mote.Config{}))
		must(w.AddCollider(mote.Collider{Shape: c.shape, Color: &red}))
		p := picture(w, plain(2))
		at := func(v mote.Vec) color.NRGBA { return p.NRGBAAt(int(50+10*v.X), int(40-10*v.Y)) }
		if at(c.on).R < 128 || at(c.off) != black {
			t.Errorf("%s: %v on it, and %v off it", name, at(c.on), at(c.off))
		}
	}
}

func TestSolidsHideWhatIsBehindAndHollowsDoNot(t *testing.T) {
	one := mote.Vec{X: 1, Y: 1, Z: 1}
	for name, c := range map[string]struct {
		shape mote.Shape
		hides bool
	}{
		"box":             {mote.Box{Min: one.Scale(-1), Max: one, Rotate: one.Scale(20)}, true},
		"sphere":          {mote.Sphere{Radius: 1}, true},
		"cylinder":        {mote.Cylinder{From: mote.Vec{Y: -1}, To: mote.Vec{Y: 1}, Radius: 1}, true},
		"cylinder's end":  {mote.Cylinder{From: mote.Vec{Z: -1}, To: mote.Vec{Z: 1}, Radius: 1}, true},
		"plane":           {mote.Plane{Normal: mote.Vec{Z: 1}}, true},
		"hollow box":      {mote.Box{Min: one.Scale(-1), Max: one, Hollow: true}, false},
		"hollow sphere":   {mote.Sphere{Radius: 1, Hollow: true}, false},
		"hollow cylinder": {mote.Cylinder{From: mote.Vec{Y: -1}, To: mote.Vec{Y: 1}, Radius: 1, Hollow: true}, false},
	} {
		for _, z := range []float64{-3, 3} {
			w := must(mote.NewWorld(mote.Config{Dimensions: 3}))
			addSpark(w, sized(0.5, green), mote.Vec{Z: z}, mote.Vec{})
			must(w.AddCollider(mote.Collider{Shape: c.shape, Color: &red}))
			p := picture(w, plain(3))
			if shows := p.NRGBAAt(50, 40).G > 60; shows == (c.hides && z < 0) || p.NRGBAAt(55, 40).R == 0 {
				t.Errorf("%s, particle at z = %v: %v in the middle, %v beside it", name, z, p.NRGBAAt(50, 40), p.NRGBAAt(55, 40))
			}
		}
	}
}

func TestNearerSpheresCoverFartherOnesAndAreShaded(t *testing.T) {
	w := must(mote.NewWorld(mote.Config{Dimensions: 3}))
	addSpark(w, sized(2, green), mote.Vec{Z: 2}, mote.Vec{})
	addSpark(w, sized(5, red), mote.Vec{Z: -2}, mote.Vec{})
	p := picture(w, plain(3))
	if lit, dark := p.NRGBAAt(44, 34), p.NRGBAAt(56, 46); dark.R > 0 || dark.G == 0 || lit.G < dark.G+60 {
		t.Errorf("the lit side is %v and the dark side %v", lit, dark)
	}
}

func TestSceneryFollowsChanges(t *testing.T) {
	w := must(mote.NewWorld(mote.Config{}))
	r := must(render.New(w, plain(2)))
	h := must(w.AddCollider(mote.Collider{Shape: mote.Circle{Radius: 1}, Color: &red}))
	expectPixel(t, must(r.Draw()), 50, 40, red)
	must(0, w.SetCollider(h, mote.Collider{Shape: mote.Circle{Radius: 1}, Color: &blue}))
	expectPixel(t, must(r.Draw()), 50, 40, blue)
	must(0, w.RemoveCollider(h))
	expectPixel(t, must(r.Draw()), 50, 40, black)
}

func TestOnlyWallsOfBoundsAreDrawn(t *testing.T) {
	bounds := &mote.Bounds{Min: mote.Vec{X: -4, Y: -3}, Max: mote.Vec{X: 4, Y: 3}, Edge: []mote.Edge{mote.EdgeWrap, mote.EdgeWall}}
	w, options := must(mote.NewWorld(mote.Config{Bounds: bounds})), plain(2)
	if p := picture(w, options); p.NRGBAAt(50, 70) == black || p.NRGBAAt(90, 40) != black {
		t.Errorf("the wall is %v, and the edge that wraps %v", p.NRGBAAt(50, 70), p.NRGBAAt(90, 40))
	}
	options.View.HideBounds = true
	expectPixel(t, picture(w, options), 50, 70, black)
}

func TestExtremeScenesStillDraw(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	length := func() float64 { return []float64{1e-14, 1e-3, 1, 7, 1e14}[random.IntN(5)] }
	for trial := range 400 {
		dims := 2 + trial%2
		vec := func() mote.Vec {
			signed := func() float64 { return length() * float64(random.IntN(3)-1) }
			return mote.Vec{X: signed(), Y: signed(), Z: signed() * float64(dims-2)}
		}
		w, hollow := must(mote.NewWorld(mote.Config{Dimensions: dims})), trial%3 == 0
		for _, shape := range []mote.Shape{
			mote.Box{Max: vec(), Hollow: hollow}, mote.Plane{Point: vec(), Normal: vec()}, mote.Polygon{vec(), vec(), vec()},
			mote.Sphere{Center: vec(), Radius: length(), Hollow: hollow}, mote.Circle{Center: vec(), Radius: length()},
			mote.Cylinder{From: vec(), To: vec(), Radius: length(), Hollow: hollow},
		} {
			if random.IntN(2) == 0 {
				_, _ = w.AddCollider(mote.Collider{Shape: shape}) // the world refuses those that make no sense
			}
		}
		for range random.IntN(3) {
			look := sized(length(), white)
			look.Sprite, look.Trail = []mote.Sprite{mote.SpriteDisc, mote.SpriteGlow, mote.SpriteDart}[random.IntN(3)], length()
			addSpark(w, look, vec(), vec())
		}
		options := render.Options{Width: 1 + random.IntN(40), Height: 1 + random.IntN(40)}
		if trial%4 > 1 {
			options.View = render.View{Center: new(vec()), Height: length()}
		}
		r := must(render.New(w, options))
		if x, y, _ := r.Project(mote.Vec{}); !must(r.Draw()).Opaque() || math.IsNaN(x+y) {
			t.Fatalf("trial %d: the origin is at %v, %v", trial, x, y)
		}
	}
}

func TestCollidersAreDrawnWhereAndWhenTheyAre(t *testing.T) {
	for _, shape := range []mote.Shape{
		mote.Box{Min: mote.Vec{X: -1.5, Y: -0.25}, Max: mote.Vec{X: 1.5, Y: 0.25}},
		mote.Polygon{{X: -1.5, Y: -0.25}, {X: 1.5, Y: -0.25}, {X: 1.5, Y: 0.25}, {X: -1.5, Y: 0.25}},
		mote.Grid{Rows: []string{"111111", "000000"}, Cell: 0.5, Origin: mote.Vec{X: -1.5, Y: -0.75}},
	} {
		w := must(mote.NewWorld(mote.Config{Step: 1}))
		must(w.AddCollider(mote.Collider{
			Shape: shape, Color: &red, Stop: new(2.0), Repeat: []mote.Repeat{{Count: 2, Offset: mote.Vec{X: -4}}},
			Motion: mote.Motion{Velocity: mote.Vec{X: 2}, Spin: mote.Vec{Z: math.Pi / 2}, Pivot: &mote.Vec{}},
		}))
		for step, want := range [][3]bool{{true, false, false}, {false, true, true}, {}} {
			p := picture(w, plain(2))
			if got := [3]bool{p.NRGBAAt(60, 40).R > 128, p.NRGBAAt(70, 30).R > 128, p.NRGBAAt(30, 30).R > 128}; got != want {
				t.Errorf("a %T at step %d covers %v, want %v", shape, step, got, want)
			}
			if err := w.Step(); err != nil {
				t.Fatal(err)
			}
		}
	}
}
