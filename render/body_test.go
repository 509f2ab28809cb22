package render_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/render"
	"github.com/mote-engine/mote/scene"
)

func worldOf(text string, files fstest.MapFS) *mote.World {
	return must(must(scene.Parse("", []byte(text), files)).Build())
}

// area returns the square units that a world covers in the plain view.
func area(w *mote.World, dims int) float64 {
	options := plain(dims)
	options.Transparent = true
	if dims == 3 {
		options.View.FOV = 1
	}
	p, sum := picture(w, options), 0.0
	for i := 3; i < len(p.Pix); i += 4 {
		sum += float64(p.Pix[i]) / 0xff
	}
	return sum / 100
}

func TestABodyCoversItsAreaInAnyPose(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		dims  int
		shape string
		want  float64
	}{
		{2, "box: {min: [-2, -1], max: [1, 1]}", 6},
		{2, "circle: {radius: 2}", 4 * math.Pi},
		{2, "capsule: {from: [-1, 0], to: [2, 0], radius: 1}", 6 + math.Pi},
		{2, "polygon: [[-2, -1], [-2, 2], [0, 0], [2, 2], [2, -1], [0, -1]]", 8},
		{2, "polygon: [[2, -1], [2, 2], [0, 0], [-2, 2], [-2, -1]]", 8},
		{2, "shapes: [box: {min: [-2, -0.5], max: [2, 0.5]}, box: {min: [-0.5, -2], max: [0.5, 2]}]", 7},
		{3, "box: {min: [-2, -1, -0.1], max: [1, 1, 0.1]}", 6},
		{3, "sphere: {radius: 2}", 4 * math.Pi},
		{3, "capsule: {from: [-1, 0, 0], to: [2, 0, 0], radius: 1}", 6 + math.Pi},
	} {
		w := worldOf("dimensions: "+string(rune('0'+c.dims))+"\nbodies: [{name: a, "+c.shape+"}]", nil)
		for range 10 {
			to := mote.Pose{Offset: mote.Vec{X: random.Float64(), Y: random.Float64() - 0.5}, Rotate: mote.Vec{Z: 360 * random.Float64()}}
			if err := w.MoveBody(must(w.FindBody("a")), to); err != nil {
				t.Fatal(err)
			}
			if got := area(w, c.dims); math.Abs(got/c.want-1) > 0.015 {
				t.Errorf("%s, at %v, covers %.3f; want %.3f", c.shape, to, got, c.want)
			}
		}
	}
}

func TestBondsAreDrawnAsLinesAndSurfacesUnlessParticlesAreShown(t *testing.T) {
	const beads = "materials: {a: {radius: 0.2, color: white}}\nparticles: [{material: a, bond: {}, in: "
	for _, c := range []struct {
		dims int
		text string
	}{
		{2, beads + "{segment: {from: [-4, 0], to: [4, 0]}}}]"},
		{2, beads + "{box: {min: [-4, -2], max: [4, 2]}}}]"},
		{3, "dimensions: 3\n" + beads + "{segment: {from: [-4, 0, 0], to: [4, 0, 0]}}}]"},
	} {
		w := worldOf(c.text, nil)
		// Balls that touch cover π/4 of the strip or the box that they lie in.
		if got, want := area(w, c.dims), 0.16*float64(w.Len()); math.Abs(got/want-1) > 0.06 {
			t.Errorf("%s\ncovers %.3f; want %.3f", c.text, got, want)
		}
		options := plain(c.dims)
		meshed := cloned(picture(w, options))
		options.View.ShowParticles = true
		loose := worldOf(strings.Replace(c.text, "bond: {}, ", "", 1), nil)
		if balls := picture(w, options); difference(balls, picture(loose, options)) != 0 || difference(balls, meshed) == 0 {
			t.Errorf("%s\nshow_particles does not show its balls alone", c.text)
		}
	}
}

func TestATextureIsUprightAndTurnsWithItsBody(t *testing.T) {
	quarters := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	for i := range 256 {
		quarters.SetNRGBA(i%16, i/16, []color.NRGBA{red, green, blue, white}[i%16/8+i/128*2])
	}
	var file bytes.Buffer
	if err := png.Encode(&file, quarters); err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{"a.png": {Data: file.Bytes()}}
	for axis, turned := range map[string]color.NRGBA{"up": green, "down": blue} {
		w := worldOf("y_axis: "+axis+"\nbodies: [{name: a, box: {min: [-3, -3], max: [3, 3]}, texture: a.png}]", files)
		p := picture(w, plain(2))
		expectPixel(t, p, 35, 25, red)
		expectPixel(t, p, 65, 25, green)
		expectPixel(t, p, 35, 55, blue)
		if err := w.MoveBody(must(w.FindBody("a")), mote.Pose{Rotate: mote.Vec{Z: 90}}); err != nil {
			t.Fatal(err)
		}
		expectPixel(t, picture(w, plain(2)), 35, 25, turned)

		jelly := "y_axis: " + axis + "\nmaterials: {a: {radius: 0.2, texture: a.png}}\nparticles: [{material: a, bond: {}, in: {box: {min: [-3, -3], max: [3, 3]}}}]"
		p = picture(worldOf(jelly, files), plain(2))
		expectPixel(t, p, 35, 25, red)
		expectPixel(t, p, 65, 55, white)
	}
	w := must(mote.NewWorld(mote.Config{Files: files}))
	must(w.AddBody(mote.Body{Shape: mote.Circle{Radius: 1}, Texture: "b.png"}))
	if _, err := render.New(w, plain(2)); err == nil || !strings.Contains(err.Error(), "bodies.0.texture") {
		t.Errorf("a texture that is missing gives %v", err)
	}
}

func TestBodiesHideAndAreHiddenByDepth(t *testing.T) {
	w := worldOf(`dimensions: 3
materials: {a: {radius: 0.5, color: red}}
particles: [{material: a, at: [-2, 0, 2]}, {material: a, at: [0, 0, -2]}, {material: a, at: [0, 2.5, -2]}]
colliders: [{sphere: {center: [2, 0, 2], radius: 0.5}, color: blue}, {sphere: {center: [0, -1, -2], radius: 0.5}, color: blue}]
bodies:
  - {box: {min: [-3, -1.5, -0.5], max: [3, 1.5, 0.5]}, color: lime}
  - {box: {min: [-3, 1.6, -0.5], max: [3, 3, 0.5]}, color: "#00ff0030"}`, nil)
	r := must(render.New(w, plain(3)))
	p := must(r.Draw())
	for at, channel := range map[mote.Vec]int{{X: -2, Z: 2}: 0, {Z: -2}: 1, {X: 2, Z: 2}: 2, {Y: -1, Z: -2}: 1, {Y: 2.5, Z: -2}: 0} {
		x, y, _ := r.Project(at)
		c := p.Pix[p.PixOffset(int(x), int(y)):][:3]
		if c[channel] <= max(c[(channel+1)%3], c[(channel+2)%3]) {
			t.Errorf("the pixel of %v is %v; want most of channel %d", at, c, channel)
		}
	}
}

func TestABodyThatReachesBehindTheEyeIsClipped(t *testing.T) {
	w := worldOf("dimensions: 3\nbodies: [{box: {min: [-500, -3, -500], max: [500, -2, 500]}, color: white}]", nil)
	p := picture(w, plain(3))
	if expectPixel(t, p, 50, 30, black); p.NRGBAAt(2, 78) == black || p.NRGBAAt(97, 45) == black {
		t.Error("the slab does not fill the picture below its horizon")
	}
}

func TestFramingHoldsBodiesAndJoints(t *testing.T) {
	w := worldOf("bodies: [{name: a, circle: {center: [40, 7], radius: 1}}]\njoints: [{link: {from: [30, 20], to: [40, 7]}, bodies: [a]}]", nil)
	r := must(render.New(w, render.Options{Width: 100, Height: 100}))
	_, top, _ := r.Project(mote.Vec{X: 30, Y: 20})
	_, bottom, _ := r.Project(mote.Vec{X: 40, Y: 6})
	if math.Abs(top-4) > 0.01 || math.Abs(bottom-96) > 0.01 {
		t.Errorf("they reach from row %.2f to %.2f; want 4 to 96", top, bottom)
	}
}

func TestPicturesOfBodiesDoNotDependOnThreads(t *testing.T) {
	for _, name := range []string{"bodies-2d", "bodies-3d"} {
		var first *image.NRGBA
		for _, threads := range []int{1, 3} {
			s := must(scene.Load("../internal/draw/testdata/" + name + ".yaml"))
			s.Threads = threads
			p := picture(must(s.Build()), render.Options{Width: 320, Height: 180})
			if first == nil {
				first = p
			} else if !bytes.Equal(first.Pix, p.Pix) {
				t.Errorf("%s differs on %d threads", name, threads)
			}
		}
	}
}
