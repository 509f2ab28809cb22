package ebitenmote_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/ebitenmote"
)

func TestWithoutACameraAUnitIsAPixel(t *testing.T) {
	needDisplay(t)
	for axis, row := range map[mote.YAxis]float64{mote.YDown: 20, mote.YUp: 80} {
		w := must(mote.NewWorld(mote.Config{YAxis: axis}))
		addSpark(w, sized(10, red), mote.Vec{X: 30, Y: 20}, mote.Vec{})
		if x, y := centroid(particles(must(ebitenmote.New(w, ebitenmote.Options{})))); math.Hypot(x-30, y-row) > 0.05 {
			t.Errorf("with y %s, it is drawn at %v, %v; want 30, %v", axis, x, y, row)
		}
	}
}

func TestAdvanceMovesParticlesAndCollidersEvenly(t *testing.T) {
	const speed, frame = 600, 1.0 / 144
	for _, collider := range []bool{false, true} {
		w, r := inPixels(t)
		if at, velocity := (mote.Vec{X: 30, Y: 50}), (mote.Vec{X: speed}); collider {
			must(w.AddCollider(mote.Collider{Shape: mote.Circle{Center: at, Radius: 8}, Color: &red, Motion: mote.Motion{Velocity: velocity}}))
		} else {
			addSpark(w, sized(16, red), at, velocity)
		}
		must(w.Advance(1.0 / 60))
		for i := range 12 {
			x, _ := centroid(drawn(func(screen *ebiten.Image) { r.DrawColliders(screen); r.Draw(screen) }))
			if want := 30 + speed*frame*float64(i); math.Abs(x-want) > 0.1 {
				t.Errorf("collider %v, frame %d: x is %v; want %v", collider, i, x, want)
			}
			must(w.Advance(frame))
		}
	}
}

func TestDrawLeavesAllElseAsItWas(t *testing.T) {
	w, r := inPixels(t)
	addSpark(w, sized(20, red), mote.Vec{X: 12, Y: 12}, mote.Vec{})
	addSpark(w, sized(20, red), mote.Vec{X: 250, Y: 250}, mote.Vec{})
	screen, before := ebiten.NewImage(256, 256), image.NewRGBA(image.Rect(0, 0, 256, 256))
	for y := range 256 {
		for x := range 256 {
			before.Set(x, y, color.NRGBA{uint8(x), uint8(255 - x), uint8(7 * x), uint8(y)})
		}
	}
	screen.WritePixels(before.Pix)
	r.Draw(screen)
	after := pixels(screen)
	wantColor(t, after, 12, 12, red)
	if from, to := before.PixOffset(0, 24), before.PixOffset(0, 238); !bytes.Equal(after.Pix[from:to], before.Pix[from:to]) {
		t.Error("pixels between the particles have changed")
	}
}

func TestASubImageIsAScreenOfItsOwn(t *testing.T) {
	w, r := inPixels(t)
	addSpark(w, sized(20, red), mote.Vec{X: 2, Y: 30}, mote.Vec{})
	must(w.AddCollider(mote.Collider{Shape: mote.Circle{Center: mote.Vec{X: 40, Y: 10}, Radius: 6}, Color: &green}))
	picture := drawn(func(screen *ebiten.Image) {
		part := screen.SubImage(image.Rect(100, 20, 200, 100)).(*ebiten.Image)
		r.DrawColliders(part)
		r.Draw(part)
	})
	wantColor(t, picture, 102, 50, red)
	wantColor(t, picture, 98, 50, black)
	wantColor(t, picture, 140, 30, green)
	if x, y, _ := r.Project(mote.Vec{X: 2, Y: 30}); x != 102 || y != 50 {
		t.Errorf("it projects to %v, %v; want 102, 50", x, y)
	}
}

func TestNamedMaterialsAreDrawnAlone(t *testing.T) {
	w, r := inPixels(t)
	under := addSpark(w, sized(20, red), mote.Vec{X: 50, Y: 50}, mote.Vec{})
	addSpark(w, sized(20, green), mote.Vec{X: 50, Y: 50}, mote.Vec{})
	water := must(w.AddMaterial(mote.Material{Kind: mote.Liquid, Radius: mote.Fixed(2)}))
	check(w.Place(mote.Placement{Material: water, In: mote.Box{Min: mote.Vec{X: 120, Y: 20}, Max: mote.Vec{X: 180, Y: 80}}}))
	picture := particles(r, under)
	wantColor(t, picture, 50, 50, red)
	wantColor(t, picture, 150, 50, black)
	picture = particles(r)
	if wantColor(t, picture, 50, 50, green); picture.RGBAAt(150, 50).B < 0x80 {
		t.Error("the water is missing")
	}
	if particles(r, "mist"); r.Err() == nil || !strings.Contains(r.Err().Error(), `"mist"`) {
		t.Errorf("an unknown material gave %v", r.Err())
	}
}

func TestALiquidIsOneSurfaceThatEndsAtItsWalls(t *testing.T) {
	w, r := inPixels(t)
	must(w.AddCollider(mote.Collider{Shape: mote.Box{Min: mote.Vec{X: 100}, Max: mote.Vec{X: 104, Y: 100}}}))
	water := must(w.AddMaterial(mote.Material{Kind: mote.Liquid, Radius: mote.Fixed(2)}))
	check(w.Place(mote.Placement{Material: water, In: mote.Box{Min: mote.Vec{X: 20, Y: 20}, Max: mote.Vec{X: 100, Y: 80}}}))
	picture := particles(r)
	for x := 30; x < 99; x++ {
		if here, next := picture.RGBAAt(x, 48).B, picture.RGBAAt(x+1, 48).B; here < 0x80 || max(here, next)-min(here, next) > 3 {
			t.Fatalf("the blue goes from %d to %d at x = %d", here, next, x)
		}
	}
	wantColor(t, picture, 101, 48, black)
}

// Many faint glows give the light of one bright one: eight bits would round each to nothing.
func TestFaintLightAddsUp(t *testing.T) {
	glow := func(count int) uint8 {
		w, r := inPixels(t)
		look := sized(2000, red)
		look.Blend, look.Brightness = mote.BlendAdditive, 0.1/float64(count)
		m := must(w.AddMaterial(mote.Material{Kind: mote.Spark, Look: look}))
		check(w.Place(mote.Placement{Material: m, Count: &count, In: mote.Circle{Center: mote.Vec{X: 100, Y: 50}, Radius: 20}}))
		return particles(r).RGBAAt(100, 50).R
	}
	if one, many := float64(glow(1)), float64(glow(250)); one < 80 || math.Abs(many/one-1) > 0.1 {
		t.Errorf("one glow gives %v, and many give %v", one, many)
	}
}

func TestATransparentImageStaysPremultiplied(t *testing.T) {
	w, r := inPixels(t)
	light, smoke := sized(80, red), sized(60, color.NRGBA{0xff, 0xff, 0xff, 0x80})
	light.Blend = mote.BlendAdditive
	addSpark(w, light, mote.Vec{X: 50, Y: 50}, mote.Vec{})
	addSpark(w, smoke, mote.Vec{X: 90, Y: 50}, mote.Vec{})
	screen := ebiten.NewImage(200, 100)
	r.Draw(screen)
	picture := pixels(screen)
	for p := range slices.Chunk(picture.Pix, 4) {
		if max(p[0], p[1], p[2]) > p[3] {
			t.Fatalf("a pixel is %v", p)
		}
	}
	if got := picture.RGBAAt(110, 50); got.A < 0x7d || got.A > 0x86 || picture.RGBAAt(50, 50).A < 0xc0 || picture.RGBAAt(199, 0).A != 0 {
		t.Errorf("the smoke is %v, the light %v and the corner %v", got, picture.RGBAAt(50, 50), picture.RGBAAt(199, 0))
	}
}

// halves returns a PNG file whose upper half has one colour, and its lower half another.
func halves(width, height int, upper, lower color.NRGBA) *fstest.MapFile {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			picture.SetNRGBA(x, y, []color.NRGBA{upper, lower}[2*y/height])
		}
	}
	var file bytes.Buffer
	check(png.Encode(&file, picture))
	return &fstest.MapFile{Data: file.Bytes()}
}

// There are enough of them for the atlas to grow while a frame is under way.
func TestTexturesStandUprightAndKeepApart(t *testing.T) {
	needDisplay(t)
	const count = 16
	tint := func(i int) color.NRGBA { return color.NRGBA{uint8(16 * i), 0xff, 0, 0xff} }
	files := fstest.MapFS{}
	for i := range count {
		files[fmt.Sprint(i, ".png")] = halves(120, 60+4*i, tint(i), blue)
	}
	for _, axis := range []mote.YAxis{mote.YUp, mote.YDown} {
		w := must(mote.NewWorld(mote.Config{YAxis: axis, Files: files}))
		r := must(ebitenmote.New(w, ebitenmote.Options{}))
		for i := range count {
			addSpark(w, mote.Look{Texture: fmt.Sprint(i, ".png"), Size: []mote.Range{mote.Fixed(96)}}, mote.Vec{X: float64(50 + 100*i), Y: 50}, mote.Vec{})
		}
		screen := ebiten.NewImage(100*count, 100)
		r.Draw(screen)
		picture := pixels(screen)
		for i := range count {
			wantColor(t, picture, 50+100*i, 40, tint(i))
			wantColor(t, picture, 50+100*i, 60, blue)
		}
	}
}

func TestATrailIsAsLongAtAnyFrameRate(t *testing.T) {
	for _, stepsPerFrame := range []int{1, 2, 3, 5, 10} {
		w, r := inPixels(t)
		look := sized(8, red)
		look.Trail = 0.07
		addSpark(w, look, mote.Vec{X: -420, Y: 50}, mote.Vec{X: 1200})
		var picture *image.RGBA
		for step := 1; step <= 30; step++ {
			if check(w.Step()); step%stepsPerFrame == 0 {
				picture = particles(r)
			}
		}
		// Its head is at 180, and its tail at 96.
		if near, beyond := picture.RGBAAt(108, 50).R, picture.RGBAAt(93, 50).R; near < 0x10 || beyond > 0 {
			t.Errorf("with %d steps a frame, the red is %d near the tail and %d beyond it", stepsPerFrame, near, beyond)
		}
	}
}

func TestRestoringForgetsTrailsAndMaterials(t *testing.T) {
	w, r := inPixels(t)
	look := sized(8, red)
	look.Trail = 1
	addSpark(w, look, mote.Vec{X: 20, Y: 50}, mote.Vec{X: 300})
	start, before := new(mote.Snapshot), particles(r)
	w.Save(start)
	addSpark(w, sized(20, green), mote.Vec{X: 100, Y: 20}, mote.Vec{})
	for range 20 {
		check(w.Step())
		particles(r)
	}
	if particles(r).RGBAAt(90, 50).R < 0x40 {
		t.Error("there is no trail")
	}
	check(w.Restore(start))
	addSpark(w, sized(20, blue), mote.Vec{X: 100, Y: 20}, mote.Vec{})
	wantColor(t, particles(r), 100, 20, blue)
	check(w.Restore(start))
	if !bytes.Equal(particles(r).Pix, before.Pix) {
		t.Error("the restored world does not look as it did")
	}
}

func TestAnOpenColorRangeFollowsTheParticles(t *testing.T) {
	w, r := inPixels(t)
	m := must(w.AddMaterial(mote.Material{Kind: mote.Spark, Look: mote.Look{
		Color: mote.Paint{Gradient: []color.NRGBA{blue, red}}, ColorBy: mote.ColorBySpeed, Size: []mote.Range{mote.Fixed(20)},
	}}))
	must(w.AddParticle(mote.Particle{Material: m, Position: mote.Vec{X: 50, Y: 50}, Velocity: mote.Vec{X: 1}}))
	must(w.AddParticle(mote.Particle{Material: m, Position: mote.Vec{X: 150, Y: 50}, Velocity: mote.Vec{X: 2}}))
	for range 120 {
		check(w.Step())
	}
	picture := particles(r)
	if wantColor(t, picture, 154, 50, red); math.Abs(float64(picture.RGBAAt(52, 50).R)-0x80) > 2 {
		t.Errorf("half the speed gives %v", picture.RGBAAt(52, 50))
	}
}

func TestSolidsHideParticlesInThreeDimensions(t *testing.T) {
	needDisplay(t)
	w := must(mote.NewWorld(mote.Config{Dimensions: 3}))
	must(w.AddCollider(mote.Collider{Shape: mote.Sphere{Radius: 1}, Color: &blue}))
	addSpark(w, sized(1, red), mote.Vec{Z: -2}, mote.Vec{})
	r := must(ebitenmote.New(w, ebitenmote.Options{}))
	for yaw, wantRed := range map[float64]bool{0: false, 180: true} {
		r.Camera = &ebitenmote.Camera{Scale: 20, Yaw: yaw}
		if c := drawn(func(screen *ebiten.Image) { r.DrawScenery(screen); r.Draw(screen) }).RGBAAt(100, 50); c.R > c.B != wantRed {
			t.Errorf("from a yaw of %v, the middle is %v", yaw, c)
		}
	}
}

func TestBadInputIsAnErrorAndNoPanic(t *testing.T) {
	if _, err := ebitenmote.New(nil, ebitenmote.Options{}); err == nil {
		t.Error("a nil world was accepted")
	}
	w, r := inPixels(t)
	lost := sized(20, red)
	lost.Texture = "lost.png"
	addSpark(w, lost, mote.Vec{X: 50, Y: 50}, mote.Vec{})
	wantColor(t, particles(r), 50, 50, red)
	_, err := ebitenmote.New(w, ebitenmote.Options{})
	for _, err := range []error{err, r.Err()} {
		if field, ok := errors.AsType[*mote.FieldError](err); !ok || !strings.HasSuffix(field.Key, ".texture") {
			t.Errorf("a missing texture gave %v", err)
		}
	}

	for _, camera := range []ebitenmote.Camera{{Scale: -1}, {Scale: math.NaN()}, {Center: mote.Vec{Y: math.Inf(1)}}, {Yaw: math.NaN()}, {FOV: 180}} {
		w, r := inPixels(t)
		addSpark(w, sized(1e6, red), mote.Vec{}, mote.Vec{})
		r.Camera = &camera
		if wantColor(t, particles(r), 50, 50, black); r.Err() == nil {
			t.Errorf("%+v was accepted", camera)
		}
	}

	_, r = inPixels(t)
	if r.Draw(ebiten.NewImage(4, 4).SubImage(image.Rectangle{}).(*ebiten.Image)); r.Err() != nil {
		t.Errorf("an empty image gave %v", r.Err())
	}
	if r.Draw(nil); r.Err() == nil {
		t.Error("a nil image was accepted")
	}
}
