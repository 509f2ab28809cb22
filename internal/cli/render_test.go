package cli

import (
	"context"
	"image"
	"image/gif"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const renderScene = `
duration: 1
bounds: {min: [-2, -1], max: [2, 1]}
materials:
  dot: {radius: 0.2}
particles:
  - {material: dot, at: [0, 0], velocity: [1, 0]}
view: {background: white}
`

func inRenderFolder(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	saveText(t, "s.yaml", renderScene)
}

func openPicture(t *testing.T, name string) *os.File {
	t.Helper()
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = file.Close() })
	return file
}

func TestRenderWritesWhatTheFlagsSay(t *testing.T) {
	inRenderFolder(t)
	for _, c := range []struct {
		flags, file, says string
		size              image.Point
		clear             bool
	}{
		{"-o a.png", "a.png", "wrote a.png: 1280x720", image.Pt(1280, 720), false},
		{"-o a.png --size 33X21 --transparent", "a.png", "33x21", image.Pt(33, 21), true},
		{"-o a.png --size 20x10 --sheet 4x2", "a.png", "8 frames of 20x10, 8 a second", image.Pt(80, 20), false},
		{"-o a.png --size 20x10 --sheet 4x2 --fps 24", "a.png", "24 a second", image.Pt(80, 20), false},
		{"-o f/%03d.png --size 20x10 --fps 5", "f/004.png", "5 frames", image.Pt(20, 10), false},
		{"-o a.gif --size 20x10 --fps 60 --loop", "a.gif", "at most 50", image.Pt(20, 10), false},
	} {
		result := invoke(t.Context(), "render s.yaml "+c.flags)
		if result.status != statusDone || !strings.Contains(result.stderr, c.says) {
			t.Fatalf("%s: %+v", c.flags, result)
		}
		picture, _, err := image.Decode(openPicture(t, c.file))
		if err != nil {
			t.Fatal(err)
		}
		if red, _, _, _ := picture.At(10, 0).RGBA(); picture.Bounds().Size() != c.size || (red < 0x4000) != c.clear {
			t.Errorf("%s: %v, with %v at the top", c.flags, picture.Bounds(), picture.At(10, 0))
		}
	}
}

func TestRenderRefusesBadInput(t *testing.T) {
	inRenderFolder(t)
	for flags, want := range map[string]string{
		"":                                       "add -o",
		"-o a.jpg":                               ".png, .gif or .mp4",
		"-o none/a.png":                          "does not exist",
		"-o a.png --size 640":                    "--size",
		"-o a.png --size 0x0":                    "--size",
		"-o a.png --size 100000x100000":          "--size: 100000x100000 is too large",
		"-o a.png --size 99999999999999999999x1": "too large",
		"-o a.png --sheet 1000x1000":             "--sheet",
		"-o a.gif --fps 0":                       "--fps",
		"-o a.gif --fps NaN":                     "--fps",
		"-o a.png --loop":                        "--loop",
		"-o a.mp4 --transparent":                 "--transparent",
		"-o a.png --set view.pitch=10":           "view.pitch",
		"-o a.png --set materials.dot.texture=s.yaml": `materials.dot.texture: "s.yaml" is not an image`,
	} {
		result := invoke(t.Context(), "render s.yaml "+flags)
		if files, _ := os.ReadDir("."); result.status != statusBadInput || !strings.Contains(result.stderr, want) || len(files) != 1 {
			t.Errorf("%s: want %q and no file, got %+v and %v", flags, want, result, files)
		}
	}
}

func TestRenderWithoutFFmpegFailsBeforeSimulating(t *testing.T) {
	inRenderFolder(t)
	t.Setenv("PATH", t.TempDir())
	// Were it to simulate first, this would take days.
	result := invoke(t.Context(), "render s.yaml -o a.mp4 --loop --steps 1000000000000 --set step=1e-12")
	if files, _ := os.ReadDir("."); result.status != statusFailed || !strings.Contains(result.stderr, "ffmpeg") || len(files) != 1 {
		t.Errorf("%+v, and %v", result, files)
	}
}

// A tripwire is a context that is cancelled once an unfinished output file exists and it has been asked some more times.
type tripwire struct {
	context.Context
	left int
}

func (c *tripwire) Err() error {
	if unfinished, _ := filepath.Glob("*.part"); len(unfinished) > 0 {
		c.left--
	}
	if c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestInterruptedRenderLeavesValidOutput(t *testing.T) {
	interrupt := func(t *testing.T, name string) string {
		inRenderFolder(t)
		result := invoke(&tripwire{t.Context(), 30}, "render s.yaml --duration 100 --size 33x21 -o "+name)
		if files, _ := os.ReadDir("."); result.status != statusInterrupted || len(files) != 2 {
			t.Fatalf("%+v, and %v", result, files)
		}
		return result.stderr
	}
	t.Run("png", func(t *testing.T) {
		interrupt(t, "a.png")
		if _, _, err := image.Decode(openPicture(t, "a.png")); err != nil {
			t.Error(err)
		}
	})
	t.Run("gif", func(t *testing.T) {
		interrupt(t, "a.gif")
		if all, err := gif.DecodeAll(openPicture(t, "a.gif")); err != nil || len(all.Image) != 10 {
			t.Errorf("want 10 frames; %v", err)
		}
	})
	t.Run("mp4", func(t *testing.T) {
		if _, err := exec.LookPath("ffprobe"); err != nil && os.Getenv("CI") != "true" {
			t.Skip(err)
		}
		said := interrupt(t, "a.mp4")
		probe, err := exec.Command("ffprobe", "-v", "error", "-count_frames", "-of", "csv=p=0", "-show_entries", "stream=width,height,nb_read_frames", "a.mp4").Output()
		if err != nil || strings.TrimSpace(string(probe)) != "34,22,10" || !strings.Contains(said, "using 34x22") {
			t.Errorf("ffprobe says %q, %v; mote says %q", probe, err, said)
		}
	})
}

func TestAStillShowsAOneShotEffect(t *testing.T) {
	t.Chdir(t.TempDir())
	saveText(t, "s.yaml", `{duration: 2, view: {background: black}, materials: {a: {kind: spark, lifetime: 0.64, size: 0.2}}, particles: [{material: a, count: 50, at: [0, 0], speed: 1}]}`)
	pictures := map[string]string{}
	for _, flags := range []string{"", "--duration 0.2", "--duration 2", "--set duration=2"} {
		if result := invoke(t.Context(), "render s.yaml --size 32x32 -o p.png "+flags); result.status != statusDone || strings.Contains(result.stderr, "shows 0.2 s") != (flags == "") {
			t.Errorf("with %q: %+v", flags, result)
		}
		pictures[flags] = filesUnder(t, ".")["p.png"]
	}
	if pictures[""] != pictures["--duration 0.2"] || pictures[""] == pictures["--duration 2"] || pictures["--duration 2"] != pictures["--set duration=2"] {
		t.Error("the picture is not of a third of the sparks' life, or a time that was given was not kept")
	}
}
