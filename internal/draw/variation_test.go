package draw

import (
	"image/color"
	"testing"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/raster"
)

func TestAVariationTintsAndScalesALook(t *testing.T) {
	w, _ := mote.NewWorld(mote.Config{})
	yellow := mote.Paint{Gradient: []color.NRGBA{{R: 255, G: 255, A: 255}}}
	name, err := w.AddEffect(mote.Effect{
		Materials: []mote.Material{{Name: "a", Kind: mote.Spark, Look: mote.Look{Color: yellow, Size: []mote.Range{mote.Fixed(2)}}}},
		Emitters:  []mote.Emitter{{Material: "a", Bursts: []mote.Burst{{Count: 1}}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	_, _ = w.Spawn(name, mote.Pose{})
	_, _ = w.SpawnVaried(name, mote.Pose{}, mote.Variation{Tint: color.NRGBA{G: 255, B: 255, A: 255}, Scale: 3})
	r, err := New(w, Options{})
	if err != nil || w.Step() != nil || w.Len() != 2 {
		t.Fatal(err, w.Len())
	}
	colors, radii := []raster.Color{{R: 1, G: 1, A: 1}, {G: 1, A: 1}}, []float32{1, 3}
	for b := range w.Particles() {
		for i, id := range b.ID {
			var k block
			k.loadRow(&b, i, &r.looks.all[0])
			if c, radius := k.colors()[0], k.radii()[0]; c != colors[id] || radius != radii[id] {
				t.Errorf("spark %d has the colour %v and the radius %v", id, c, radius)
			}
		}
	}
}
