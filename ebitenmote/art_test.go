package ebitenmote_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mote-engine/mote"
)

func fill(atlas *ebiten.Image, box image.Rectangle, c color.NRGBA) {
	atlas.SubImage(box).(*ebiten.Image).Fill(c)
}

func TestPartOfAnAtlasPlaysAsAFlipbook(t *testing.T) {
	w, r := inPixels(t)
	atlas := ebiten.NewImage(64, 64)
	atlas.Fill(blue)
	fill(atlas, image.Rect(16, 8, 32, 24), red)
	fill(atlas, image.Rect(32, 8, 48, 24), green)
	look := mote.Look{Size: []mote.Range{mote.Fixed(32)}, Frames: mote.Frames{Columns: 2}}
	coin := must(w.AddMaterial(mote.Material{Kind: mote.Spark, Lifetime: mote.Fixed(0.1), Look: look}))
	must(w.AddParticle(mote.Particle{Material: coin, Position: mote.Vec{X: 50, Y: 50}}))
	check(r.SetTexture(coin, atlas.SubImage(image.Rect(16, 8, 48, 24))))
	for _, want := range []color.NRGBA{red, red, green} {
		picture := particles(r)
		wantColor(t, picture, 36, 36, want)
		wantColor(t, picture, 63, 63, want)
		wantColor(t, picture, 68, 50, black)
		check(w.Step())
		if want == red {
			check(w.Step())
		}
	}

	atlas.Fill(blue)
	check(r.SetTexture(coin, atlas))
	wantColor(t, particles(r), 50, 50, blue)
	check(r.SetTexture(coin, nil))
	wantColor(t, particles(r), 36, 36, black)
	check(r.Err())
	if r.SetTexture("none", atlas) == nil || r.SetShader("none", nil, nil) == nil || r.SetTexture(coin, image.NewGray(image.Rectangle{})) == nil {
		t.Error("an unknown material or an empty picture was accepted")
	}
}

func shaderOf(body string) *ebiten.Shader {
	const head = "//kage:unit pixels\npackage main\nvar Tint vec4\nfunc Fragment(dstPos vec4, srcPos vec2, color, custom vec4) vec4 {\n"
	return must(ebiten.NewShader([]byte(head + body + "\n}")))
}

func TestShadedParticlesKeepTheirPlaceInTheOrder(t *testing.T) {
	w, r := inPixels(t)
	at := mote.Vec{X: 50, Y: 50}
	addSpark(w, sized(80, blue), at, mote.Vec{})
	shaded := addSpark(w, sized(40, red), at, mote.Vec{})
	addSpark(w, sized(10, blue), at, mote.Vec{})
	// Its left half has its own colour, and its lower right quarter the uniform's.
	uniforms := map[string]any{"Tint": []float32{0, 1, 0, 1}}
	check(r.SetShader(shaded, shaderOf("return mix(color*imageSrc0At(srcPos), Tint*step(0, custom.y), step(0, custom.x))"), uniforms))
	picture := particles(r)
	wantColor(t, picture, 31, 31, red)
	wantColor(t, picture, 68, 68, green)
	wantColor(t, picture, 65, 35, blue)
	wantColor(t, picture, 50, 50, blue)

	uniforms["Tint"] = []float32{1, 0, 0, 1}
	wantColor(t, particles(r), 68, 68, red)
	check(r.SetShader(shaded, nil, nil))
	wantColor(t, particles(r), 68, 68, blue)
}

func TestShadedLightAddsUp(t *testing.T) {
	w, r := inPixels(t)
	for i, c := range []color.NRGBA{red, green} {
		look := sized(40, c)
		look.Blend = mote.BlendAdditive
		check(r.SetShader(addSpark(w, look, mote.Vec{X: 50 + 20*float64(i), Y: 50}, mote.Vec{}), shaderOf("return color"), nil))
	}
	picture := particles(r)
	if one, both := picture.RGBAAt(33, 50), picture.RGBAAt(60, 50); one.R < 200 || one.G > 100 || both.R < 200 || both.G < 200 {
		t.Errorf("red light is %v, and with green %v", one, both)
	}
}

func TestAShaderColorsALiquidByItsPlaceInTheWorld(t *testing.T) {
	w, r := inPixels(t)
	for i, name := range []mote.MaterialName{"lava", "water"} {
		must(w.AddMaterial(mote.Material{Name: name, Kind: mote.Liquid, Radius: mote.Fixed(2)}))
		left := 1020 + 100*float64(i)
		check(w.Place(mote.Placement{Material: name, In: mote.Box{Min: mote.Vec{X: left, Y: 30}, Max: mote.Vec{X: left + 60, Y: 70}}}))
	}
	r.Camera = r.Frame(200, 100)
	r.Camera.Center = mote.Vec{X: 1100, Y: 50}
	r.Camera.Scale = 1
	water := particles(r).RGBAAt(150, 50)
	check(r.SetShader("lava", shaderOf("return mix(vec4(1, 0, 0, 1), vec4(0, 1, 0, 1), step(1050, custom.x)) * step(0.5, imageSrc0At(srcPos).a)"), nil))
	picture := particles(r)
	wantColor(t, picture, 45, 50, red)
	wantColor(t, picture, 55, 50, green)
	wantColor(t, picture, 50, 20, black)
	if got := picture.RGBAAt(150, 50); got.B < 150 || water.B < 150 {
		t.Errorf("the water was %v, and is %v", water, got)
	}
}
