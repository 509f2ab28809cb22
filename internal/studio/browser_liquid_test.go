package studio

import (
	"image"
	"strings"
	"testing"
)

// wetShare returns the part of a picture that is a strong blue.
func wetShare(p image.Image) float64 {
	wet, box := 0.0, p.Bounds()
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if r, _, b, _ := p.At(x, y).RGBA(); b > 0x8000 && r < b/2 {
				wet++
			}
		}
	}
	return wet / float64(box.Dx()*box.Dy())
}

func TestLiquidInTheBrowser(t *testing.T) {
	for name, scene := range map[string]string{
		"flat": `{bounds: {min: [0, 0], max: [3, 2]}, materials: {water: {kind: liquid, radius: 0.04}, oil: {kind: liquid, radius: 0.04, color: gold}},
			particles: [{material: water, in: {box: {min: [0, 0], max: [3, 1]}}}, {material: oil, in: {box: {min: [0, 1], max: [1.5, 1.4]}}}]`,
		"deep": `{dimensions: 3, bounds: {min: [0, 0, 0], max: [3, 2, 1]}, materials: {water: {kind: liquid, radius: 0.08}, buoy: {radius: 0.35, color: red}},
			colliders: [sphere: {center: [2.2, 0.9, 0.6], radius: 0.35}],
			particles: [{material: buoy, at: [0.8, 0.95, 0.5]}, {material: water, in: {box: {min: [0, 0, 0], max: [3, 1, 1]}}}]`,
	} {
		t.Run(name, func(t *testing.T) {
			scene = strings.ReplaceAll(scene, "\t", " ")
			b := watchScene(t, scene+"}")
			b.keys(" ") // frames are slow without a graphics card
			var surface float64
			eventually(t, "a surface", func() bool { surface = wetShare(b.picture("canvas")); return surface > 0.08 })
			b.save("liquid-" + name)
			b.retype(scene + ", view: {show_particles: true}}")
			eventually(t, "gaps between particles", func() bool { share := wetShare(b.picture("canvas")); return share > 0.02 && share < 0.9*surface })
		})
	}
}

func TestSprayedLiquidReachesThePageAsDrops(t *testing.T) {
	c := dial(t, serveLocally(t, ""))
	c.ask("open", fields{"text": "materials: {water: {kind: liquid, radius: 0.05}}"})
	c.ask("brush", fields{"brush": fields{"kind": "spray", "radius": 1, "material": "water"}})
	c.ask("play", fields{"speed": 1})
	f := c.frame().Body
	eventually(t, "some spray", func() bool { f = c.frame().Body; return f.Particles >= 20 })
	if f.Drops[0] != f.Particles {
		t.Errorf("%d particles were sprayed, and %v drops sent", f.Particles, f.Drops)
	}
}
