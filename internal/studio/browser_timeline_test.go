package studio

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/mote-engine/mote/scene"
)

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
	s := &site{address: "127.0.0.1:0", path: filepath.Join(t.TempDir(), "galton.mote")}
	check(t, os.WriteFile(s.path, file.Bytes(), 0o644))
	s.start(t)

	b := visit(t, s, "")
	b.until("document.querySelector(%q)?.max > 8", timeline)
	left, right := b.point(timeline, 0.01, 0.5), b.point(timeline, 0.99, 0.5)
	b.drag(right, left)
	b.untilText(clock, "3.00 s")
	first := b.picture(stage)
	for range 5 {
		b.keys(".")
	}
	b.untilText(clock, "3.08 s")
	b.until("document.querySelector(%q).max == 1", timeline) // the old future is gone
	if reflect.DeepEqual(b.picture(stage), first) {
		t.Error("stepping changed nothing")
	}
	b.keys(",")
	b.untilText(clock, "3.00 s")
	if !reflect.DeepEqual(b.picture(stage), first) {
		t.Error("the same moment looks different")
	}
	b.clickAt(right)
	b.untilText(clock, "3.08 s")
	b.keys(" ")
	b.until("document.querySelector(%q).max > 12", timeline)
	b.clickAt(b.point(timeline, 0.6, 0.5))
	b.until("(t => +t.value < +t.max)(document.querySelector(%q))", timeline)
	b.save("timeline")
}
