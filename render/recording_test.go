package render_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/render"
)

func record(t *testing.T, w *mote.World, name string, options render.Options, clip render.Clip) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	rec := must(render.Record(t.Context(), w, path, options, clip))
	for range clip.Steps {
		must(0, rec.Capture(t.Context()))
		must(0, w.Step())
	}
	must(0, rec.Capture(t.Context()))
	must(0, rec.Close())
	return path
}

func readPNG(path string) *image.NRGBA {
	p := must(png.Decode(bytes.NewReader(must(os.ReadFile(path)))))
	if straight, ok := p.(*image.NRGBA); ok {
		return straight
	}
	converted := image.NewNRGBA(p.Bounds())
	draw.Draw(converted, converted.Rect, p, image.Point{}, draw.Src)
	return converted
}

func readSequence(pattern string) (frames []*image.NRGBA) {
	for i := range must(os.ReadDir(filepath.Dir(pattern))) {
		frames = append(frames, readPNG(filepath.Join(filepath.Dir(pattern), fmt.Sprintf(filepath.Base(pattern), i))))
	}
	return frames
}

func needFFmpeg(t *testing.T) {
	t.Helper()
	for _, program := range []string{"ffmpeg", "ffprobe"} {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "true" {
			t.Fatal(err)
		} else if err != nil {
			t.Skip(err)
		}
	}
}

// runner returns a world whose one particle crosses plain's picture from x = 10, at 40 pixels a second.
func runner() *mote.World {
	w := must(mote.NewWorld(mote.Config{Step: 0.1}))
	addSpark(w, sized(0.8, white), mote.Vec{X: -4, Y: 1}, mote.Vec{X: 4})
	return w
}

func TestEveryFormatShowsEachFrameAtItsTime(t *testing.T) {
	const fps, frames = 12, 24 // which fall between steps of 0.1
	clip := render.Clip{Steps: 20, FPS: fps}
	check := func(t *testing.T, got []image.Image, within float64) {
		t.Helper()
		if len(got) != frames {
			t.Fatalf("%d frames; want %d", len(got), frames)
		}
		for i, frame := range got {
			if size := frame.Bounds().Size(); size != image.Pt(100, 80) {
				t.Fatalf("frame %d is %v", i, size)
			}
			expectCentre(t, frame, 10+40*float64(i)/fps, 30, within)
		}
	}
	throughFFmpeg := func(t *testing.T, name string) {
		needFFmpeg(t)
		path := record(t, runner(), name, plain(2), clip)
		probe := must(exec.Command("ffprobe", "-v", "error", "-of", "csv=p=0", "-show_entries", "stream=width,height:format=duration", path).Output())
		if got := strings.Fields(string(probe)); len(got) != 2 || got[0] != "100,80" || got[1] != "2.000000" {
			t.Errorf("ffprobe says %q", got)
		}
		raw := must(exec.Command("ffmpeg", "-v", "error", "-i", path, "-vsync", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgba", "-").Output())
		var got []image.Image
		for ; len(raw) > 0; raw = raw[400*80:] {
			got = append(got, &image.NRGBA{Pix: raw, Stride: 400, Rect: image.Rect(0, 0, 100, 80)})
		}
		check(t, got, 0.3)
	}
	t.Run("mp4", func(t *testing.T) { throughFFmpeg(t, "-a: 100%.MP4") })
	t.Run("gif by ffmpeg", func(t *testing.T) { throughFFmpeg(t, "a.gif") })
	t.Run("gif", func(t *testing.T) {
		decoded := must(gif.DecodeAll(bytes.NewReader(must(os.ReadFile(record(t, runner(), "a.gif", plain(2), clip))))))
		var got []image.Image
		shown := image.NewNRGBA(image.Rect(0, 0, decoded.Config.Width, decoded.Config.Height))
		for _, frame := range decoded.Image {
			draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over)
			got = append(got, cloned(shown))
		}
		if check(t, got, 0.1); decoded.LoopCount != 0 {
			t.Errorf("it plays %d times, not for ever", decoded.LoopCount+1)
		}
	})
	t.Run("sequence", func(t *testing.T) {
		var got []image.Image
		for _, frame := range readSequence(record(t, runner(), "new/f%04d.png", plain(2), clip)) {
			got = append(got, frame)
		}
		check(t, got, 0.1)
	})
	t.Run("sheet", func(t *testing.T) {
		sheet := readPNG(record(t, runner(), "a.png", plain(2), render.Clip{Steps: 20, Columns: 6, Rows: 4}))
		var got []image.Image
		for y := 0; y < sheet.Rect.Dy(); y += 80 {
			for x := 0; x < sheet.Rect.Dx(); x += 100 {
				got = append(got, sheet.SubImage(image.Rect(x, y, x+100, y+80)))
			}
		}
		check(t, got, 0.1)
	})
	t.Run("last frame", func(t *testing.T) {
		expectCentre(t, readPNG(record(t, runner(), "a.png", plain(2), clip)), 90, 30, 0.1)
	})
}

func TestSheetsKeepTheColorOfInvisiblePixels(t *testing.T) {
	options := plain(2)
	options.Transparent = true
	sheet := readPNG(record(t, runner(), "a.png", options, render.Clip{Columns: 1, Rows: 1}))
	if !bytes.Equal(sheet.Pix, picture(runner(), options).Pix) {
		t.Error("the sheet differs from the frame")
	}
}

func TestLoopsHaveNoSeam(t *testing.T) {
	for _, orbit := range []float64{10, 200} {
		build := func() *mote.World {
			w := must(mote.NewWorld(mote.Config{Dimensions: 3}))
			addSpark(w, sized(2, white), mote.Vec{X: -2}, mote.Vec{X: 2})
			addSpark(w, sized(2, red), mote.Vec{X: 3, Y: 2}, mote.Vec{})
			return w
		}
		options := plain(3)
		options.View.Orbit = orbit
		for _, loop := range []bool{true, false} {
			frames := readSequence(record(t, build(), "%d.png", options, render.Clip{Steps: 120, FPS: 25, Loop: loop}))
			largest := 0.0
			for i := range frames[1:] {
				largest = max(largest, difference(frames[i], frames[i+1]))
			}
			if seam := difference(frames[len(frames)-1], frames[0]); len(frames) != 50 || (seam <= 1.1*largest) != loop {
				t.Errorf("orbit %v, loop %v: %d frames; the seam is %.2f, and other frames differ by up to %.2f", orbit, loop, len(frames), seam, largest)
			}
		}
	}
}

func TestBadClipsWriteNothing(t *testing.T) {
	for i, c := range []struct {
		key, name string
		options   render.Options
		clip      render.Clip
	}{
		{key: "output", name: "a.bmp"},
		{key: "output", name: "%d.gif"},
		{key: "output", name: "%d-%d.png"},
		{key: "output", name: "missing/a.gif"},
		{key: "size", name: "a.mp4", options: render.Options{Width: 5000, Height: 5000}},
		{key: "transparent", name: "a.mp4", options: render.Options{Transparent: true}},
		{key: "sheet", name: "a.gif", clip: render.Clip{Columns: 2, Rows: 2}},
		{key: "sheet", name: "a.png", clip: render.Clip{Columns: 2}},
		{key: "sheet", name: "a.png", clip: render.Clip{Columns: 1 << 30, Rows: 1 << 30}},
		{key: "fps", name: "a.png", clip: render.Clip{Columns: 2, Rows: 2, FPS: 30, Steps: 100}},
		{key: "fps", name: "a.gif", clip: render.Clip{FPS: -1}},
		{key: "fps", name: "%d.png", clip: render.Clip{Steps: 1 << 50}},
		{key: "loop", name: "a.png", clip: render.Clip{Loop: true}},
		{key: "steps", name: "a.png", clip: render.Clip{Steps: -1}},
	} {
		folder := t.TempDir()
		_, err := render.Record(t.Context(), runner(), filepath.Join(folder, c.name), c.options, c.clip)
		if field, ok := errors.AsType[*mote.FieldError](err); !ok || field.Key != c.key || len(must(os.ReadDir(folder))) > 0 {
			t.Errorf("case %d: want an error at %s and no file, got %v", i, c.key, err)
		}
	}
}

func TestDiscardLeavesTheOldFile(t *testing.T) {
	for _, name := range []string{"a.png", "a.gif", "a.mp4"} {
		t.Run(name, func(t *testing.T) {
			if name == "a.mp4" {
				needFFmpeg(t)
			}
			path := filepath.Join(t.TempDir(), name)
			must(0, os.WriteFile(path, []byte("old"), 0o600))
			rec := must(render.Record(t.Context(), runner(), path, plain(2), render.Clip{}))
			must(0, rec.Capture(t.Context()))
			rec.Discard()
			if rec.Close() == nil || string(must(os.ReadFile(path))) != "old" || len(must(os.ReadDir(filepath.Dir(path)))) != 1 {
				t.Error("the folder changed")
			}
		})
	}
}
