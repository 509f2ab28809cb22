package playtest

import (
	"errors"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// patience is how long a busy machine may take to draw a few seconds in software.
const patience = 2 * time.Minute

// A player has the pointer, the keyboard and the screen of a running example.
type player interface {
	point(at image.Point)
	click()
	press(key string)
	look() image.Image
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// need skips the test if a program is not installed, or under CI, fails it.
func need(t testing.TB, programs ...string) {
	for _, name := range programs {
		if _, err := exec.LookPath(name); err != nil && os.Getenv("CI") == "true" {
			t.Fatal(err)
		} else if err != nil {
			t.Skip(name, "is not installed")
		}
	}
}

// build compiles an example, and returns the program.
func build(t testing.TB, example string) string {
	program := filepath.Join(t.TempDir(), example)
	if out, err := exec.Command("go", "build", "-o", program, "../../"+example).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return program
}

// until waits for the screen to show something, and keeps a picture of it in the folder that MOTE_SCREENSHOTS names, if that is set.
func until(t testing.TB, p player, what string, shows func(screen image.Image) bool) {
	t.Helper()
	deadline, screen := time.Now().Add(patience), p.look()
	for ; !shows(screen) && time.Now().Before(deadline) && !t.Failed(); screen = p.look() {
		time.Sleep(200 * time.Millisecond)
	}
	if folder := os.Getenv("MOTE_SCREENSHOTS"); folder != "" {
		file, err := os.Create(filepath.Join(folder, t.Name()+"-"+strings.ReplaceAll(what, " ", "-")+".png"))
		check(t, err)
		check(t, errors.Join(png.Encode(file, screen), file.Close()))
	}
	if !shows(screen) {
		t.Fatalf("the screen never showed %s", what)
	}
}

// share returns the part of a box whose pixels are of some kind.
func share(screen image.Image, box image.Rectangle, is func(r, g, b int) bool) float64 {
	count := 0
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if c := color.RGBAModel.Convert(screen.At(x, y)).(color.RGBA); is(int(c.R), int(c.G), int(c.B)) {
				count++
			}
		}
	}
	return float64(count) / float64(box.Dx()*box.Dy())
}

func around(at image.Point, reach int) image.Rectangle {
	return image.Rectangle{Min: at, Max: at}.Inset(-reach)
}

func water(r, g, b int) bool { return b > 150 && b > r+60 && g > r }
func sand(r, g, b int) bool  { return r > 190 && r < 245 && g > 145 && b > 70 && b < 140 }
func lava(r, g, b int) bool  { return r > 200 && g < 200 && b < 90 }
func flame(r, g, b int) bool { return r > 248 && g > 200 && b < 215 }
func white(r, g, b int) bool { return min(r, g, b) > 200 }
func dark(r, g, b int) bool  { return max(r, g, b) < 80 }
func wood(r, g, b int) bool  { return r > 110 && r > g+25 && g > b+25 }
