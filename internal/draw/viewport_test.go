package draw

import (
	"slices"
	"testing"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/raster"
)

// A tally counts all that it is given, and keeps what touches a picture of 200 × 100.
type tally struct {
	given   int
	sprites [][3]float32
	drops   []raster.Drop
	points  []raster.Point
}

func touches(x, y, reach float32) bool {
	return x+reach > 0 && x-reach < 200 && y+reach > 0 && y-reach < 100
}

func (t *tally) Sprites(sprites []raster.Sprite) {
	t.given += len(sprites)
	for _, s := range sprites {
		if touches(s.X, s.Y, 1.42*s.Radius) {
			t.sprites = append(t.sprites, [3]float32{s.X, s.Y, s.Radius})
		}
	}
}

func (t *tally) Drop(d *raster.Drop) {
	t.given++
	if touches(d.X, d.Y, d.Reach()) {
		t.drops = append(t.drops, *d)
	}
}

func (t *tally) Line(points []raster.Point, _ raster.Color, _ bool) {
	for _, p := range points {
		if touches(p.X, p.Y, p.Radius) {
			t.points = append(t.points, p)
		}
	}
}

func TestCullingDropsOnlyWhatIsOutOfThePicture(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	world, err := mote.NewWorld(mote.Config{YAxis: mote.YDown})
	check(err)
	for i, m := range []mote.Material{
		{Kind: mote.Liquid, Radius: mote.Fixed(3)},
		{Radius: mote.Range{Min: 1, Max: 9}},
		{Kind: mote.Spark, Look: mote.Look{Sprite: mote.SpriteSquare, Size: []mote.Range{{Min: 1, Max: 90}}}},
		{Kind: mote.Spark, Look: mote.Look{Trail: 0.1}},
	} {
		name, err := world.AddMaterial(m)
		check(err)
		top := 25 * float64(i)
		p := mote.Placement{Material: name, In: mote.Box{Min: mote.Vec{X: -5000, Y: top}, Max: mote.Vec{X: 5000, Y: top + 24}}}
		if m.Kind != mote.Liquid {
			p.Count = new(400)
		}
		if m.Trail > 0 {
			p.Velocity = mote.VecRange{Min: mote.Vec{X: -3000}, Max: mote.Vec{X: 3000}}
		}
		check(world.Place(p))
	}
	culled, err := New(world, Options{})
	check(err)
	whole, err := New(world, Options{})
	check(err)
	whole.loop = &loop{ahead: whole.main} // A loop is never culled.
	cam := camera.Camera{Width: 200, Height: 100, Scale: 1}
	cam.Turn(0, 0, -1)
	cam.Center.Y = 50
	for range 12 {
		cam.Center.X += 7
		check(world.Step())
		check(culled.Follow(&cam, nil))
		check(whole.Follow(nil, nil))
		var got, want tally
		culled.Trace(&cam, 0, &got)
		whole.Trace(&cam, 0, &want)
		if !slices.Equal(got.sprites, want.sprites) || !slices.Equal(got.drops, want.drops) || !slices.Equal(got.points, want.points) {
			t.Fatalf("at %v s, culling changed what shows", world.Time())
		}
		if len(want.sprites) == 0 || len(want.drops) == 0 || len(want.points) == 0 || 10*got.given > want.given {
			t.Fatalf("of %d particles, %d were projected; %d sprites and %d drops show", want.given, got.given, len(want.sprites), len(want.drops))
		}
	}
}
