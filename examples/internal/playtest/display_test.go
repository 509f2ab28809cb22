package playtest

import (
	"bytes"
	"image"
	"os"
	"strconv"
	"testing"

	"github.com/mote-engine/mote/internal/xvfb"
)

// A window is an example that fills a display of its own.
type window struct {
	t       *testing.T
	display *xvfb.Display
}

func open(t *testing.T, example string, width, height int) window {
	need(t, "Xvfb", "xdotool")
	display, err := xvfb.Start(width, height)
	check(t, err)
	t.Cleanup(display.Stop)
	game := display.Command(build(t, example))
	game.Stderr = t.Output()
	check(t, game.Start())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		if err := game.Wait(); t.Context().Err() == nil {
			t.Errorf("it ended by itself: %v", err)
		}
	}()
	t.Cleanup(func() {
		_ = game.Process.Kill()
		<-ended
	})
	return window{t, display}
}

func (w window) send(args ...string) { check(w.t, w.display.Command("xdotool", args...).Run()) }

func (w window) point(at image.Point) { w.send("mousemove", strconv.Itoa(at.X), strconv.Itoa(at.Y)) }
func (w window) click()               { w.send("click", "1") }
func (w window) press(key string)     { w.send("key", key) }

func (w window) look() image.Image {
	screen, err := w.display.Screenshot()
	check(w.t, err)
	return screen
}

func TestSmallest(t *testing.T) {
	source, err := os.ReadFile("../../smallest/main.go")
	if check(t, err); bytes.Count(source, []byte("\n")) >= 40 {
		t.Error("it has 40 lines or more")
	}
	ball := func(r, g, b int) bool { return b > 0x40 && b < 0x70 && r < b && g < b }
	until(t, open(t, "smallest", 640, 480), "sparks round the ball", func(s image.Image) bool {
		return share(s, around(image.Pt(320, 70), 10), dark) < 0.1 && share(s, around(image.Pt(320, 330), 40), ball) == 1 &&
			share(s, around(image.Pt(160, 350), 40), water) > 0.01 && share(s, around(image.Pt(480, 350), 40), water) > 0.01
	})
}

func TestPointer(t *testing.T) {
	w, from := open(t, "pointer", 800, 450), image.Pt(400, 225)
	until(t, w, "a comet", func(s image.Image) bool { return share(s, around(from, 5), white) > 0.5 })
	for _, to := range []image.Point{{130, 110}, {660, 300}} {
		w.point(to)
		until(t, w, "it at the pointer", func(s image.Image) bool {
			return share(s, around(to, 5), white) > 0.5 && share(s, around(from, 20), dark) == 1
		})
		from = to
	}
}

func TestRollback(t *testing.T) {
	w := open(t, "rollback", 800, 450)
	until(t, w, "marbles", func(s image.Image) bool { return share(s, image.Rect(420, 360, 780, 395), dark) < 0.5 })
	for _, to := range []image.Point{{100, 130}, {300, 330}} {
		w.point(to)
		until(t, w, "both paddles at the pointer", func(s image.Image) bool {
			return share(s, around(to, 18), white) == 1 && share(s, around(to.Add(image.Pt(400, 0)), 18), white) == 1
		})
	}
}
