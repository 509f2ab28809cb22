package mote_test

import (
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/meshtest"
)

const roofOBJ = "v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nf 1 2 3 4\n"

func worldWithMeshFile(t testing.TB, content string) *mote.World {
	world, err := mote.NewWorld(mote.Config{Dimensions: 3, Gravity: mote.Vec{Y: -10}, Threads: 1, Files: fstest.MapFS{"m.obj": {Data: []byte(content)}}})
	if err == nil {
		_, err = world.AddMaterial(mote.Material{Name: "a", Radius: mote.Fixed(0.05), Friction: 0.4})
	}
	if err != nil {
		t.Fatal(err)
	}
	return world
}

func TestAMeshFileIsPlacedRepeatedAndSaved(t *testing.T) {
	world := worldWithMeshFile(t, roofOBJ)
	roof := mote.Mesh{File: "m.obj", Scale: 2, Rotate: mote.Vec{Z: 45}, Offset: mote.Vec{Y: 1}}
	_, err := world.AddCollider(mote.Collider{Shape: roof, Repeat: []mote.Repeat{{Count: 2, Offset: mote.Vec{Z: 10}}}})
	if err == nil {
		err = world.Place(mote.Placement{Material: "a", In: mote.Box{Min: mote.Vec{Y: 2.2, Z: 9.5}, Max: mote.Vec{X: 1, Y: 2.4, Z: 10.5}}})
	}
	if err != nil {
		t.Fatal(err)
	}
	for from, want := range map[mote.Vec]float64{{X: 1, Y: 5}: 2, {X: -1.4, Y: 5, Z: 11}: -0.4, {X: 1.5, Y: 5}: math.NaN()} {
		hit, found, _ := world.CastRay(mote.Ray{From: from, To: mote.Vec{X: from.X, Y: -5, Z: from.Z}})
		if found == math.IsNaN(want) || math.Abs(hit.Point.Y-want) > 1e-3 {
			t.Errorf("a ray from %v finds %+v; want a height of %v", from, hit, want)
		}
	}
	var snapshot mote.Snapshot
	resumed := worldWithMeshFile(t, "")
	for step := range 50 {
		if step == 35 {
			world.Save(&snapshot)
			data, _ := snapshot.MarshalBinary()
			if err := snapshot.UnmarshalBinary(data); err != nil || resumed.Restore(&snapshot) != nil {
				t.Fatal(err)
			}
		}
		_, _ = world.Step(), resumed.Step()
	}
	if world.Hash() != resumed.Hash() || world.Stats().Momentum.X >= 0 {
		t.Errorf("the hashes are %x and %x, and the momentum %v", world.Hash(), resumed.Hash(), world.Stats().Momentum)
	}
}

func TestAMeshAsARegion(t *testing.T) {
	world := worldWithMeshFile(t, roofOBJ)
	cube := meshtest.Box(3, mote.Vec{X: 0.3, Y: 0.3, Z: 0.3})
	cube.Offset = mote.Vec{Y: 5}
	zone, err := world.AddZone(mote.Zone{Name: "cube", In: cube})
	if err == nil {
		err = world.Place(mote.Placement{Material: "a", In: cube})
	}
	if inside, _ := world.ZoneStats(zone); err != nil || world.Len() != 216 || inside.Count != 216 {
		t.Fatalf("%d sites in the cube, and %d in its zone: %v", world.Len(), inside.Count, err)
	}
	for _, p := range []mote.Placement{{Material: "a", In: mote.Mesh{File: "m.obj"}}, {Material: "a", In: mote.Mesh{File: "m.obj"}, Count: new(100)}} {
		world := worldWithMeshFile(t, roofOBJ)
		if err := world.Place(p); err != nil || p.Count == nil && (world.Len() < 300 || world.Len() > 510) {
			t.Fatalf("%d on the surface: %v", world.Len(), err)
		}
		for b := range world.Particles() {
			for i := range b.Len() {
				if b.Y[i] != 0 || max(b.X[i], -b.X[i], b.Z[i], -b.Z[i]) > 1 {
					t.Fatalf("a ball is at %v, %v, %v", b.X[i], b.Y[i], b.Z[i])
				}
			}
		}
	}
	if _, err := world.AddZone(mote.Zone{In: mote.Mesh{File: "m.obj"}}); err == nil || !strings.Contains(err.Error(), "has no inside") {
		t.Errorf("an open mesh as a zone: %v", err)
	}
}

func TestBadMeshes(t *testing.T) {
	corners := []mote.Vec{{}, {X: 1}, {Y: 1}}
	for want, m := range map[string]mote.Mesh{
		"mesh.vertices: has 0 entries":       {},
		"mesh.indices: has 2 entries":        {Vertices: corners, Indices: []int{0, 1}},
		"mesh.indices.2: 3 names none":       {Vertices: corners, Indices: []int{0, 1, 3}},
		"mesh.vertices.1":                    {Vertices: []mote.Vec{{}, {X: math.NaN()}, {Y: 1}}},
		"mesh: has no triangle":              {Vertices: []mote.Vec{{}, {X: 1}, {X: 2}}},
		"mesh.scale":                         {Vertices: corners, Scale: -1},
		"makes the mesh reach past":          {Vertices: []mote.Vec{{}, {X: 1e9}, {Y: 1e9}}, Scale: 1e9},
		`mesh.file: "none.stl": there is no`: {File: "none.stl"},
		"keep one":                           {File: "m.obj", Vertices: corners},
	} {
		if _, err := worldWithMeshFile(t, roofOBJ).AddCollider(mote.Collider{Shape: m}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %q", err, want)
		}
	}
}

// FuzzMesh checks that whatever reads can be collided with.
func FuzzMesh(f *testing.F) {
	f.Add(roofOBJ + "v 0 -1 0\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n")
	f.Fuzz(func(t *testing.T, content string) {
		world := worldWithMeshFile(t, content)
		if _, err := world.AddCollider(mote.Collider{Shape: mote.Mesh{File: "m.obj"}}); err != nil {
			return
		}
		_ = world.Place(mote.Placement{Material: "a", In: mote.Sphere{Radius: 0.3}, Count: new(5), Launch: mote.Launch{Speed: mote.Fixed(5)}})
		for range 10 {
			if err := world.Step(); err != nil {
				t.Fatal(err)
			}
		}
	})
}
