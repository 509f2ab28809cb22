package render_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/render"
)

// medley returns a world with every kind of look, overlapping.
func medley(dims, threads, count int) *mote.World {
	w := must(mote.NewWorld(mote.Config{Dimensions: dims, Threads: threads}))
	var materials []mote.MaterialName
	for i, sprite := range []mote.Sprite{mote.SpriteDisc, mote.SpriteGlow, mote.SpritePuff, mote.SpriteSquare, mote.SpriteDart} {
		look := mote.Look{
			Sprite: sprite, Size: []mote.Range{{Min: 0.01, Max: 0.7}}, Opacity: []float64{0.8}, Trail: float64(i % 2),
			Color: mote.Paint{OneOf: []color.NRGBA{red, green, blue}},
		}
		if sprite == mote.SpriteGlow {
			look.Blend = mote.BlendAdditive
		}
		materials = append(materials, must(w.AddMaterial(mote.Material{Kind: mote.Spark, Look: look})))
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range count {
		at := mote.Vec{X: 2 * random.NormFloat64(), Y: 2 * random.NormFloat64(), Z: float64((dims - 2) * random.IntN(3))}
		must(w.AddParticle(mote.Particle{Material: materials[i%len(materials)], Position: at, Velocity: mote.Vec{X: at.Y}}))
	}
	must(w.AddCollider(mote.Collider{Shape: mote.Box{Min: mote.Vec{X: 20}, Max: mote.Vec{X: 21, Y: 1}, Hollow: true}}))
	return w
}

func TestPixelsDoNotDependOnThreads(t *testing.T) {
	for _, dims := range []int{2, 3} {
		var first *image.NRGBA
		for _, threads := range []int{1, 2, 7} {
			w := medley(dims, threads, 12_000)
			r := must(render.New(w, render.Options{Width: 161, Height: 123, Transparent: dims == 2, View: render.View{Bloom: new(1.0)}}))
			for range 3 {
				r.Track()
				must(0, w.Step())
			}
			if got := must(r.Draw()); first == nil {
				first = got
			} else if !bytes.Equal(got.Pix, first.Pix) {
				t.Errorf("%dD: %d threads draw other pixels than one", dims, threads)
			}
		}
	}
}

func TestOrderDoesNotFollowRows(t *testing.T) {
	for _, dims := range []int{2, 3} {
		w := medley(dims, 1, 500)
		r := must(render.New(w, plain(dims)))
		before := cloned(must(r.Draw()))
		// Changing a particle's material and back moves it to the last row.
		other := must(w.AddMaterial(mote.Material{Kind: mote.Spark}))
		for id := range uint64(200) {
			p := must(w.Particle(w.ParticleHandle(id)))
			must(0, w.SetParticle(w.ParticleHandle(id), mote.Particle{Material: other}))
			must(0, w.SetParticle(w.ParticleHandle(id), p))
		}
		for batch := range w.Particles() {
			if slices.IsSorted(batch.ID) {
				t.Fatal("the rows did not move, so this test shows nothing")
			}
		}
		if !bytes.Equal(must(r.Draw()).Pix, before.Pix) {
			t.Errorf("%dD: the picture changed with the order of rows", dims)
		}
	}
}

func TestColorsAreExactAndLaterMaterialsLieOnTop(t *testing.T) {
	w, teal := must(mote.NewWorld(mote.Config{})), color.NRGBA{3, 128, 129, 255}
	ringed := sized(6, teal)
	ringed.Outline = &white
	addSpark(w, ringed, mote.Vec{}, mote.Vec{})
	addSpark(w, sized(1, red), mote.Vec{}, mote.Vec{})
	p := picture(w, plain(2))
	expectPixel(t, p, 50, 40, red)
	expectPixel(t, p, 60, 40, teal)
	expectPixel(t, p, 78, 40, white)
	expectPixel(t, p, 81, 40, black)
}

func TestColorBySpeed(t *testing.T) {
	for _, speeds := range []mote.Range{{}, {Min: 1, Max: 7}} {
		w, look := must(mote.NewWorld(mote.Config{})), sized(1, red)
		look.Color.Gradient, look.ColorBy, look.ColorRange = []color.NRGBA{blue, green, red}, mote.ColorBySpeed, speeds
		material := must(w.AddMaterial(mote.Material{Kind: mote.Spark, Look: look}))
		for i := range 3 {
			must(w.AddParticle(mote.Particle{Material: material, Position: mote.Vec{X: 2 * float64(i)}, Velocity: mote.Vec{Y: 4 * float64(i)}}))
		}
		for i, want := range look.Color.Gradient {
			expectPixel(t, picture(w, plain(2)), 50+20*i, 40, want)
		}
	}
}

func TestHitColorShowsOnImpact(t *testing.T) {
	w := must(mote.NewWorld(mote.Config{}))
	material := must(w.AddMaterial(mote.Material{Radius: mote.Fixed(1), Restitution: 1, Look: mote.Look{Color: mote.Solid(green), HitColor: &red}}))
	for _, side := range []float64{-1, 1} {
		must(w.AddParticle(mote.Particle{Material: material, Position: mote.Vec{X: 1.01 * side}, Velocity: mote.Vec{X: -side}}))
	}
	for _, c := range []struct {
		steps int
		want  color.NRGBA
	}{{0, green}, {1, red}, {12, green}} {
		for range c.steps {
			must(0, w.Step())
		}
		expectPixel(t, picture(w, plain(2)), 60, 40, c.want)
	}
}

func TestLightAddsLinearlyAndPaintHidesIt(t *testing.T) {
	w, dim := must(mote.NewWorld(mote.Config{})), sized(6, color.NRGBA{G: 50, A: 255})
	dim.Blend, dim.Sprite = mote.BlendAdditive, mote.SpriteDisc
	addSpark(w, dim, mote.Vec{X: -1}, mote.Vec{})
	addSpark(w, dim, mote.Vec{X: 1}, mote.Vec{})
	addSpark(w, sized(1, blue), mote.Vec{Y: 1}, mote.Vec{})
	options := plain(2)
	p := picture(w, options)
	expectPixel(t, p, 15, 40, color.NRGBA{G: 50, A: 255})
	expectPixel(t, p, 50, 45, color.NRGBA{G: 71, A: 255}) // twice the light of 50, in sRGB
	expectPixel(t, p, 50, 30, blue)
	expectPixel(t, p, 50, 71, black)
	if options.View.Bloom = nil; picture(w, options).NRGBAAt(50, 71).G == 0 {
		t.Error("no light spills round the discs by default")
	}
}

func TestTransparentPicturesHaveNoDarkFringes(t *testing.T) {
	for _, blend := range []mote.Blend{mote.BlendNormal, mote.BlendAdditive} {
		w, look, options := must(mote.NewWorld(mote.Config{})), sized(5, green), plain(2)
		look.Blend = blend
		addSpark(w, look, mote.Vec{}, mote.Vec{})
		onBlack := picture(w, options)
		options.Transparent = true
		p, partial := picture(w, options), 0
		for y := range 80 {
			for x := 1; x < 100; x++ {
				c := p.NRGBAAt(x, y)
				if (c.A > 0 || p.NRGBAAt(x-1, y).A > 0) && c.G != 255 {
					t.Fatalf("%s: pixel %d, %d is %v", blend, x, y, c)
				}
				if c.A > 0 && c.A < 255 {
					partial++
				}
				if want := onBlack.NRGBAAt(x, y).G; blend == mote.BlendAdditive && c.A != want {
					t.Fatalf("over black, pixel %d, %d gives %d; want %d", x, y, c.A, want)
				}
			}
		}
		if expectPixel(t, p, 0, 0, color.NRGBA{}); partial < 100 {
			t.Errorf("%s: only %d pixels are partly transparent", blend, partial)
		}
	}
}

func encoded(p image.Image) []byte {
	var file bytes.Buffer
	must(0, png.Encode(&file, p))
	return file.Bytes()
}

func TestTexturesTurn(t *testing.T) {
	texture := image.NewNRGBA(image.Rect(0, 0, 16, 8))
	for i := range 16 * 8 {
		texture.SetNRGBA(i%16, i/16, []color.NRGBA{blue, red}[i%16/8])
	}
	files := fstest.MapFS{"t.png": {Data: encoded(texture)}}
	for name, c := range map[string]struct {
		look  mote.Look
		yAxis mote.YAxis
		red   image.Point
	}{
		"unturned": {red: image.Pt(15, 0)},
		"y up":     {look: mote.Look{Rotation: []mote.Range{mote.Fixed(90)}}, red: image.Pt(0, -15)},
		"y down":   {look: mote.Look{Rotation: []mote.Range{mote.Fixed(90)}}, yAxis: mote.YDown, red: image.Pt(0, 15)},
		"aligned":  {look: mote.Look{Align: true}, red: image.Pt(0, 15)},
	} {
		t.Run(name, func(t *testing.T) {
			w := must(mote.NewWorld(mote.Config{Files: files, YAxis: c.yAxis}))
			c.look.Texture, c.look.Size = "t.png", []mote.Range{mote.Fixed(6)}
			addSpark(w, c.look, mote.Vec{}, mote.Vec{Y: -1})
			p := picture(w, plain(2))
			expectPixel(t, p, 50+c.red.X, 40+c.red.Y, red)
			expectPixel(t, p, 50-c.red.X, 40-c.red.Y, blue)
			expectPixel(t, p, 50+c.red.Y*4/3, 40+c.red.X*4/3, black) // it is half as high as wide
		})
	}
}

func TestBadTexturesAreNamed(t *testing.T) {
	good := encoded(image.NewGray(image.Rect(0, 0, 64, 64)))
	bomb := slices.Clone(good)
	binary.BigEndian.PutUint64(bomb[16:], 60_000<<32|60_000)
	binary.BigEndian.PutUint32(bomb[29:], crc32.ChecksumIEEE(bomb[12:29]))
	files := fstest.MapFS{"text.png": {Data: []byte("hello")}, "bomb.png": {Data: bomb}, "cut.png": {Data: good[:45]}}
	for name, cause := range map[string]string{
		"text.png": "not an image", "bomb.png": "60000x60000", "cut.png": "cannot read", "none.png": "does not exist",
	} {
		w := must(mote.NewWorld(mote.Config{Files: files}))
		must(w.AddMaterial(mote.Material{Name: "leaf", Kind: mote.Spark, Look: mote.Look{Texture: name}}))
		_, err := render.New(w, plain(2))
		for _, want := range []string{"materials.leaf.texture", name, cause} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: want %q in the error, got %v", name, want, err)
			}
		}
	}
}

func TestTrailsFollowThePath(t *testing.T) {
	run := func(edge mote.Edge, track bool) *image.NRGBA {
		bounds := &mote.Bounds{Min: mote.Vec{X: -4, Y: -3}, Max: mote.Vec{X: 4, Y: 3}, Edge: []mote.Edge{edge}, Restitution: new(1.0)}
		w, look, options := must(mote.NewWorld(mote.Config{Bounds: bounds})), sized(0.6, white), plain(2)
		look.Trail, options.View.HideBounds = 1.5, true
		addSpark(w, look, mote.Vec{X: -3, Y: 3}, mote.Vec{X: 3, Y: -4})
		r := must(render.New(w, options))
		for range 120 { // it meets the floor at x = 1.5, after 1.5 seconds
			if track {
				r.Track()
			}
			must(0, w.Step())
		}
		return must(r.Draw())
	}
	lit := func(p *image.NRGBA, x, y float64) bool { return p.NRGBAAt(int(50+10*x), int(40-10*y)) != black }
	if p := run(mote.EdgeWall, true); !lit(p, 2.25, -2) || !lit(p, 0, -1) || lit(p, 0.9, -3.8) || lit(p, -2.25, 2) {
		t.Error("a tracked trail does not bend at the floor and end after its time")
	}
	if p := run(mote.EdgeWall, false); !lit(p, 2.25, -2) || lit(p, 0, -1) {
		t.Error("an untracked trail is not a straight streak")
	}
	if p := run(mote.EdgeWrap, true); !lit(p, 2.25, 2) || lit(p, 1.5, 0) {
		t.Error("a trail crosses the world where its particle wrapped")
	}
}
