package studio

import (
	"bytes"
	"image"
	"path/filepath"
	"testing"

	"github.com/mote-engine/mote/scene"
)

func pixelsChanged(a, b image.Image) (count int) {
	for y := a.Bounds().Min.Y; y < a.Bounds().Max.Y; y++ {
		for x := a.Bounds().Min.X; x < a.Bounds().Max.X; x++ {
			if a.At(x, y) != b.At(x, y) {
				count++
			}
		}
	}
	return count
}

func TestTimelineScrubsBackToASnapshot(t *testing.T) {
	const timeline = ".timeline"
	saved, err := scene.Load("galton", "seed=3")
	check(t, err)
	world, err := saved.Build()
	check(t, err)
	for range 180 {
		check(t, world.Step())
	}
	var file bytes.Buffer
	check(t, saved.Save(&file, world))

	b := watch(t, serve(t), "#/new/blank")
	b.drop(writeFile(t, filepath.Join(t.TempDir(), "galton.mote"), file.Bytes()))
	b.untilText("#bar h1", "Galton")
	b.until("document.querySelector(%q)?.max > 3", timeline)
	left, right := b.point(timeline, 0.01, 0.5), b.point(timeline, 0.99, 0.5)
	b.drag(right, left)
	b.untilText(clock, "3.00 s")
	drawn := func() image.Image {
		eval[bool](b, "(window.framesSeen = 0, (function count() { if (++framesSeen < 4) requestAnimationFrame(count) })(), true)")
		b.until("framesSeen >= 4")
		return b.picture(stage)
	}
	first := drawn()
	for range 5 {
		b.keys(".")
	}
	b.untilText(clock, "3.08 s")
	b.until("document.querySelector(%q).max == 1", timeline) // the old future is gone
	moved := pixelsChanged(first, drawn())
	if moved == 0 {
		t.Error("stepping changed nothing")
	}
	b.keys(",")
	b.untilText(clock, "3.00 s")
	if again := pixelsChanged(first, drawn()); again > moved/10 {
		t.Errorf("the same moment differs in %d pixels, and a later one in %d", again, moved)
	}
	b.clickAt(right)
	b.untilText(clock, "3.08 s")
	b.keys(" ")
	b.until("document.querySelector(%q).max > 6", timeline)
	b.clickAt(b.point(timeline, 0.6, 0.5))
	b.until("(t => +t.value < +t.max)(document.querySelector(%q))", timeline)
	b.save("timeline")
}

func TestThoroughATrailKeepsItsCurveAfterARewind(t *testing.T) {
	needThorough(t)
	b := watchScene(t, `view: {center: [0, 0], height: 3}
materials: {planet: {radius: 0.1, trail: 4, color: lime}}
forces: [attractor: {strength: 1}]
particles: [{material: planet, at: [1, 0], velocity: [0, 1]}]`)
	b.reach(240)
	first := b.picture(stage)
	b.reach(252)
	b.keys(",")
	b.untilStep(246)
	eventually(t, "the planet to be further on", func() bool { return pixelsChanged(first, b.picture(stage)) > 200 })
	b.keys(",")
	b.untilStep(240)
	eventually(t, "the same trail", func() bool { return difference(first, b.picture(stage)) < 0.01 })
}
