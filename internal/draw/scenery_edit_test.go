package draw

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/raster"
)

// level returns rough ground of some columns with a crate over each, and a camera on the first 40.
func level(t testing.TB, columns int) (*Builder, mote.ColliderHandle, *camera.Camera) {
	t.Helper()
	w, err := mote.NewWorld(mote.Config{})
	if err != nil {
		t.Fatal(err)
	}
	rows := slices.Repeat([]string{strings.Repeat("##.#", columns/4), strings.Repeat("#", columns)}, 10)
	grid, _ := w.AddCollider(mote.Collider{Shape: mote.Grid{Rows: rows}})
	for x := range columns {
		_, _ = w.AddCollider(mote.Collider{Shape: mote.Circle{Center: mote.Vec{X: float64(x), Y: 21}, Radius: 0.4}})
	}
	r, err := New(w, Options{})
	if err != nil || w.Step() != nil {
		t.Fatal(err)
	}
	return r, grid, &camera.Camera{Width: 640, Height: 360, Center: fmath.Vec{X: 20, Y: 11}, Right: fmath.Vec{X: 1}, Up: fmath.Vec{Y: 1}, Scale: 16}
}

func TestVisibleSceneryLooksLikeTheWholeAfterEdits(t *testing.T) {
	r, grid, cam := level(t, 200)
	cam.Center.X = 100
	for turn, wall := range []bool{false, true} {
		_, before := r.VisibleScenery(cam)
		if _, err := r.main.world.SetCellsIn(grid, mote.Circle{Center: mote.Vec{X: 90, Y: 10}, Radius: 5}, wall); err != nil {
			t.Fatal(err)
		}
		visible, version := r.VisibleScenery(cam)
		whole := r.Scenery()
		if version == before || len(visible.Colliders) > len(whole.Colliders)/3 {
			t.Errorf("version %d follows %d, with %d colliders of %d", version, before, len(visible.Colliders), len(whole.Colliders))
		}
		var got, want raster.Backdrop
		visible.Draw(&got, cam, 1)
		whole.Draw(&want, cam, 1)
		for i, c := range got.Color {
			if fmath.Abs32(c.G-want.Color[i].G) > 1e-4 {
				t.Fatalf("turn %d: pixel %d is %v, not %v", turn, i, c, want.Color[i])
			}
		}
		if err := r.main.world.MoveCollider(grid, mote.Pose{Rotate: mote.Vec{Z: 20}, Jump: true}); err != nil {
			t.Fatal(err)
		}
	}
}

type countingPen int

func (p *countingPen) Triangle([3]fmath.Vec, [3]raster.Color) { *p++ }
func (p *countingPen) Line([]raster.Point, raster.Color)      { *p++ }

// BenchmarkEditedScenery times an edit, and tracing the scenery for a graphics card, in a level one screen wide and in one of 50.
func BenchmarkEditedScenery(b *testing.B) {
	for _, columns := range []int{40, 2000} {
		b.Run(fmt.Sprint(columns), func(b *testing.B) {
			r, grid, cam := level(b, columns)
			var pen countingPen
			for n := 0; b.Loop(); n++ {
				_ = r.main.world.SetCell(grid, n%40, 5, n/40%2 == 1)
				stage, _ := r.VisibleScenery(cam)
				stage.Trace2D(cam, &pen)
			}
		})
	}
}
