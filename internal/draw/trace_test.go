package draw

import (
	"cmp"
	"image/color"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/raster"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A spriteList keeps the sprites that it is given.
type spriteList []raster.Sprite

func (l *spriteList) Sprites(sprites []raster.Sprite)       { *l = append(*l, sprites...) }
func (*spriteList) Drop(*raster.Drop)                       {}
func (*spriteList) Line([]raster.Point, raster.Color, bool) {}

var (
	rainbow = []color.NRGBA{{R: 255, A: 255}, {G: 255, A: 255}, {B: 255, A: 255}}
	bySpeed = mote.Look{Color: mote.Paint{Gradient: rainbow}, ColorBy: mote.ColorBySpeed, ColorRange: mote.Range{Max: 3}}
)

// crowd returns a world in a box of 100 a side, with so many particles of each material, after some steps.
func crowd(config mote.Config, count int, materials ...mote.Material) *mote.World {
	box := mote.Box{Max: mote.Vec{X: 100, Y: 100}}
	if config.Dimensions == 3 {
		box.Max.Z = 100
	}
	config.Bounds = &mote.Bounds{Max: box.Max}
	w := must(mote.NewWorld(config))
	for _, m := range materials {
		must(0, w.Place(mote.Placement{Material: must(w.AddMaterial(m)), Count: &count, In: box, Launch: mote.Launch{Speed: mote.Range{Max: 3}}}))
	}
	for range 20 {
		must(0, w.Step())
	}
	return w
}

// overview returns a camera that sees all of a crowd's box, with a pixel for a unit.
func overview(dims int) *camera.Camera {
	cam := &camera.Camera{Width: 100, Height: 100, Scale: 1, Center: fmath.Vec{X: 50, Y: 50}, Distance: 300 * float64(dims-2)}
	cam.Turn(0, 0, -1)
	return cam
}

func traced(r *Builder, cam *camera.Camera) (all spriteList) {
	r.Trace(cam, 0, &all)
	return all
}

func TestTraceSortsWhereOrderShows(t *testing.T) {
	spark := func(look mote.Look) mote.Material {
		return mote.Material{Kind: mote.Spark, Lifetime: mote.Range{Min: 0.1, Max: 2}, Look: look}
	}
	trailed := bySpeed
	trailed.Trail = 0.1
	materials := []mote.Material{
		spark(mote.Look{Blend: mote.BlendAdditive}), spark(bySpeed), spark(mote.Look{Sprite: mote.SpritePuff, Size: []mote.Range{mote.Fixed(9)}}),
		spark(trailed), {Radius: mote.Fixed(0.1), Look: bySpeed}, {Radius: mote.Fixed(0.1), Look: mote.Look{Outline: &rainbow[0]}},
	}
	byKey := func(a, b raster.Sprite) int { return cmp.Compare(a.Key, b.Key) }
	isLight := func(s raster.Sprite) bool { return s.Style.Additive }
	for dims := 2; dims <= 3; dims++ {
		w := crowd(mote.Config{Dimensions: dims}, 700, materials...)
		mingled := traced(must(New(w, Options{})), overview(dims))
		first := 0
		if dims == 2 { // The light lies under all the rest, in any order.
			first = slices.IndexFunc(mingled, func(s raster.Sprite) bool { return !isLight(s) })
		}
		if len(mingled) != w.Len() || !slices.IsSortedFunc(mingled[first:], byKey) || mingled[first].Key == 0 {
			t.Errorf("%dD: %d of %d particles are listed, or they are out of order", dims, len(mingled), w.Len())
		}
		apart := traced(must(New(w, Options{LightOnTop: true})), overview(dims))
		light := slices.IndexFunc(apart, isLight)
		if len(apart) != w.Len() || !slices.IsSortedFunc(apart[:light], byKey) || len(slices.DeleteFunc(apart[light:], isLight)) > 0 {
			t.Errorf("%dD: the paint is not in order, with the light after it", dims)
		}
	}
}

// Light is summed in the order of its rows, so that order must be the same everywhere.
func TestLightIsListedAlikeOnAnyThreadsAndKernel(t *testing.T) {
	glow := mote.Look{Blend: mote.BlendAdditive}
	var first spriteList
	for _, config := range []mote.Config{{Threads: 1}, {Threads: 7}, {Threads: 2, Kernel: mote.KernelGo}} {
		w := crowd(config, 20_000, mote.Material{Radius: mote.Fixed(0.05), Lifetime: mote.Range{Min: 0.1, Max: 2}, Look: glow},
			mote.Material{Kind: mote.Spark, Lifetime: mote.Range{Min: 0.1, Max: 2}, Look: glow})
		got := traced(must(New(w, Options{})), overview(2))
		if first == nil {
			first = got
		}
		if !slices.EqualFunc(got, first, func(a, b raster.Sprite) bool { return a.X == b.X && a.Y == b.Y }) {
			t.Errorf("%d threads list the particles in another order than one", config.Threads)
		}
	}
}

func TestFlatBallsAreWhatTraceLists(t *testing.T) {
	ball := func(look mote.Look) mote.Material {
		return mote.Material{Radius: mote.Range{Min: 0.2, Max: 0.4}, Look: look}
	}
	plain := ball(mote.Look{HitColor: &rainbow[0], Opacity: []float64{0.5}, Brightness: 2})
	darts := ball(mote.Look{Sprite: mote.SpriteDart, Color: mote.Paint{OneOf: rainbow}})
	puffs := ball(mote.Look{Sprite: mote.SpritePuff, Size: []mote.Range{{Min: 2, Max: 5}}})

	// Some balls sleep, in a batch of their own.
	resting := must(mote.NewWorld(mote.Config{Gravity: mote.Vec{Y: -10}, Bounds: &mote.Bounds{Max: mote.Vec{X: 100, Y: 100}}}))
	material := must(resting.AddMaterial(plain))
	for n := range 9 {
		must(resting.AddParticle(mote.Particle{Material: material, Position: mote.Vec{X: 10 * float64(n+1), Y: 0.3 + 90*float64(n/6)}, Radius: 0.3}))
	}
	for range 120 {
		must(0, resting.Step())
	}
	if asleep := resting.Stats().Asleep; asleep == 0 || asleep == resting.Len() {
		t.Fatalf("%d balls sleep, so this shows nothing", asleep)
	}

	for name, c := range map[string]struct {
		world  *mote.World
		sorted bool
	}{
		"resting":  {resting, false},
		"discs":    {crowd(mote.Config{}, 600, plain, ball(bySpeed)), false},
		"textures": {crowd(mote.Config{}, 600, darts, ball(bySpeed), puffs), true},
	} {
		r := must(New(c.world, Options{}))
		want, flat := traced(r, overview(2)), r.Flatten(overview(2))
		if flat == nil || len(flat.X) != c.world.Len() {
			t.Fatalf("%s: the short form is missing, or lacks balls", name)
		}
		got := make(spriteList, len(flat.X))
		for n := range got {
			s := flat.Swatches[flat.Swatch[n]]
			got[n] = raster.Sprite{Style: s.Style, Color: s.Color, Opacity: s.Opacity, X: flat.X[n], Y: flat.Y[n], Radius: flat.Radius[n], Cos: 1}
			if len(flat.Cos) > 0 {
				got[n].Cos, got[n].Sin = flat.Cos[n], flat.Sin[n]
			}
			want[n].Key = 0
		}
		if !c.sorted {
			byPlace := func(a, b raster.Sprite) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) }
			slices.SortFunc(got, byPlace)
			slices.SortFunc(want, byPlace)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: the short form differs from the list", name)
		}
	}
}

func TestDirectionIsTheCosineAndTheSine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		angle := (random.Float64() - 0.5) * math.Pow(10, 6*random.Float64())
		if off := cmplx.Abs(direction(angle) - cmplx.Rect(1, angle)); !(off < 4e-7) {
			t.Fatalf("at %v it is off by %v", angle, off)
		}
	}
}
