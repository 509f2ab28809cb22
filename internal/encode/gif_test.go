package encode

import (
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
)

func roundTrip(t *testing.T, frames []*image.NRGBA, fps float64, transparent bool) *gif.GIF {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.gif")
	encoder, err := NewGIF(path, frames[0].Rect.Size(), fps, transparent)
	for i := 0; err == nil && i < len(frames); i++ {
		err = encoder.Add(frames[i])
	}
	if err != nil {
		t.Fatal(err)
	}
	if err := encoder.Close(); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	decoded, err := gif.DecodeAll(file)
	if err != nil || len(decoded.Image) != len(frames) {
		t.Fatalf("decoding %d frames: %v", len(frames), err)
	}
	return decoded
}

func TestGIFKeepsTimeAtAnyRate(t *testing.T) {
	frames := make([]*image.NRGBA, 60)
	for i := range frames {
		frames[i] = image.NewNRGBA(image.Rect(0, 0, 3, 2))
	}
	for _, fps := range []float64{0.01, 7, 23.976, 30, 49.9, FastestGIF} {
		elapsed := 0
		for i, delay := range roundTrip(t, frames, fps, false).Delay {
			if elapsed += delay; delay < 2 || math.Abs(float64(elapsed)-float64(i+1)*100/fps) > 0.5001 {
				t.Fatalf("at %v a second, frame %d lasts %d and ends at %d hundredths", fps, i, delay, elapsed)
			}
		}
	}
}

func TestGIFIsFaithfulAndDoesNotFlicker(t *testing.T) {
	const size = 96
	flat := color.NRGBA{10, 13, 22, 255}
	random := rand.New(rand.NewPCG(1, 1))
	frames := make([]*image.NRGBA, 6)
	for n := range frames {
		frames[n] = image.NewNRGBA(image.Rect(0, 0, size, size))
		hue := uint8(random.IntN(256))
		for y := range size {
			for x := range size {
				c := color.NRGBA{uint8(x * 2), uint8(y * 2), 40, 255} // stands still
				if y >= 64 {
					c = flat
				} else if y >= 32 {
					c = color.NRGBA{hue, uint8(x + 20*n), 200, 255} // new colours in each frame
				}
				frames[n].SetNRGBA(x, y, c)
			}
		}
	}
	shown, first := image.NewNRGBA(frames[0].Rect), image.NewNRGBA(frames[0].Rect)
	for n, frame := range roundTrip(t, frames, 25, false).Image {
		if draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over); n == 0 {
			copy(first.Pix, shown.Pix)
		}
		var squares float64
		for i, got := range shown.Pix {
			y, want := i/shown.Stride, frames[n].Pix[i]
			if y < 32 && got != first.Pix[i] || y >= 64 && got != want {
				t.Fatalf("frame %d: row %d changed", n, y)
			}
			squares += (float64(got) - float64(want)) * (float64(got) - float64(want))
		}
		if rms := math.Sqrt(squares / (3 * size * size)); rms > 3 {
			t.Errorf("frame %d is off by %.1f levels", n, rms)
		}
	}
}

func TestTransparentGIFErasesEachFrame(t *testing.T) {
	frames := []*image.NRGBA{image.NewNRGBA(image.Rect(0, 0, 2, 1)), image.NewNRGBA(image.Rect(0, 0, 2, 1))}
	for i, frame := range frames {
		frame.SetNRGBA(i, 0, color.NRGBA{R: 255, A: 255})
	}
	decoded := roundTrip(t, frames, 10, true)
	for i, frame := range decoded.Image {
		red, _, _, _ := frame.At(i, 0).RGBA()
		if _, _, _, alpha := frame.At(1-i, 0).RGBA(); red != 0xffff || alpha != 0 || decoded.Disposal[i] != gif.DisposalBackground {
			t.Errorf("frame %d: red %x, alpha beside it %x, disposal %d", i, red, alpha, decoded.Disposal[i])
		}
	}
}
