package draw

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/raster"
	"github.com/mote-engine/mote/scene"
)

func builderOf(t testing.TB, text string) (*Builder, *mote.World) {
	t.Helper()
	s, err := scene.Parse("", []byte("step: 0.1\nview: {center: [0, 0], width: 10}\n"+text), nil)
	if err != nil {
		t.Fatal(err)
	}
	world, err := s.Build()
	if err != nil {
		t.Fatal(err)
	}
	b, err := New(world, Options{View: s.View, Width: 1000, Height: 1000})
	if err != nil || b.FrameAsItStands() != nil {
		t.Fatal(err)
	}
	return b, world
}

// middleOf returns the x in the world that lies midway across a mesh.
func middleOf(m *raster.Mesh) float64 {
	left, right := float32(math.MaxFloat32), float32(0)
	for _, v := range m.Vertices {
		left, right = min(left, v.X), max(right, v.X)
	}
	return float64(left+right)/200 - 5
}

func TestBodiesAndBondsAreDrawnBetweenSteps(t *testing.T) {
	for _, text := range []string{
		"bodies: [{box: {min: [-1, -1], max: [1, 1]}, velocity: [10, 0]}]",
		"materials: {a: {radius: 0.25}}\nparticles: [{material: a, bond: {}, in: {segment: {from: [0, -1], to: [0, 1]}}, velocity: [10, 0]}]",
	} {
		file, world := builderOf(t, text)
		file.SavePositions()
		if err := world.Step(); err != nil {
			t.Fatal(err)
		}
		if x := middleOf(file.Mesh(file.Camera(), 0.025, AllLayers, false)); math.Abs(x-0.75) > 1e-3 {
			t.Errorf("%s\nis at %v in a file; want 0.75", text, x)
		}
		game, world := builderOf(t, text)
		if _, err := world.Advance(0.23); err != nil || game.Follow(nil, nil) != nil {
			t.Fatal(err)
		}
		if x, want := middleOf(game.Mesh(game.Camera(), 0, AllLayers, false)), 10*world.InterpolatedTime(); math.Abs(x-want) > 1e-3 || want == 10*world.Time() {
			t.Errorf("%s\nis at %v in a game; want %v", text, x, want)
		}
	}
}

func TestMovingBodiesLeaveTheSceneryAlone(t *testing.T) {
	b, world := builderOf(t, "colliders: [circle: {center: [0, -4], radius: 1}]\nbodies: [{circle: {radius: 1}, velocity: [1, 0], spin: 1}]")
	if err := world.Step(); err != nil { // The collider joins the walls.
		t.Fatal(err)
	}
	_, before := b.VisibleScenery(b.Camera())
	for range 5 {
		added, err := world.AddBody(mote.Body{Shape: mote.Circle{Center: mote.Vec{Y: 3}, Radius: 1}})
		if err := errors.Join(err, world.Step(), world.RemoveBody(added), b.Follow(nil, nil)); err != nil {
			t.Fatal(err)
		}
		if _, version := b.VisibleScenery(b.Camera()); version != before {
			t.Fatalf("the scenery was made again at step %d", world.Steps())
		}
	}
}

func TestWhatCrossesAnEdgeThatWrapsShowsOnBothSides(t *testing.T) {
	const moving = "materials: {a: {radius: 0.1}}\nparticles: [{material: a, bond: {}, velocity: [10, 0], in: %s}]"
	for _, text := range []string{
		"bodies: [{box: {min: [2.5, -1], max: [3.5, 1]}, velocity: [10, 0]}]",
		fmt.Sprintf(moving, "{segment: {from: [2.5, 0], to: [3.5, 0]}}"),
		fmt.Sprintf(moving, "{box: {min: [2.5, -1], max: [3.5, 1]}}"),
	} {
		b, world := builderOf(t, "bounds: {min: [-4, -4], max: [4, 4], edge: wrap}\n"+text)
		if err := world.Step(); err != nil {
			t.Fatal(err)
		}
		mesh := b.Mesh(b.Camera(), 0, AllLayers, false)
		for _, corners := range mesh.Triangles {
			if a, b, c := mesh.Vertices[corners[0]].X, mesh.Vertices[corners[1]].X, mesh.Vertices[corners[2]].X; max(a, b, c)-min(a, b, c) > 110 {
				t.Fatalf("%s\nhas a triangle from %v to %v", text, min(a, b, c), max(a, b, c))
			}
		}
		if x := middleOf(mesh); math.Abs(x) > 0.2 {
			t.Errorf("%s\nis drawn round %v, and so not on both sides", text, x)
		}
	}
}
