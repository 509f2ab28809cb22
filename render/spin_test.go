package render_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/render"
)

// tickAngle returns the way, in the world, from the middle of a white disc to its darker pixels.
func tickAngle(p *image.NRGBA) float64 {
	var x, y float64
	for row := 20; row < 60; row++ {
		for column := 30; column < 70; column++ {
			dark := float64(255 - p.NRGBAAt(column, row).G)
			x, y = x+dark*(float64(column)-49.5), y+dark*(39.5-float64(row))
		}
	}
	return math.Atan2(y, x)
}

func TestATickAddsUpAChangingSpin(t *testing.T) {
	w := built("materials: {m: {radius: 3, color: white}}\nparticles: [{material: m, at: [0, 0], spin: 2}]")
	r := must(render.New(w, plain(2)))
	start := tickAngle(must(r.Draw()))
	for _, spin := range []float64{2, -5, 0, 4} {
		p := must(w.Particle(w.ParticleHandle(0)))
		p.Spin.Z = spin
		if err := w.SetParticle(w.ParticleHandle(0), p); err != nil {
			t.Fatal(err)
		}
		for range 30 {
			if err := w.Step(); err != nil {
				t.Fatal(err)
			}
			r.Track()
		}
		if start += spin / 2; math.Abs(math.Remainder(tickAngle(must(r.Draw()))-start, 2*math.Pi)) > 0.03 {
			t.Errorf("after half a second at %v, the tick is at %.2f; want %.2f", spin, tickAngle(must(r.Draw())), start)
		}
	}
}

func TestABandComesBackAfterAWholeTurn(t *testing.T) {
	for _, spin := range []string{"[2*pi, 0, 0]", "[0, 2*pi, 0]", "[0, 0, 2*pi]", "[1.2*pi, 0, 1.6*pi]"} {
		w := built("dimensions: 3\nmaterials: {m: {radius: 3}}\nparticles: [{material: m, at: [0, 0, 0], spin: " + spin + "}]")
		frames := readSequence(record(t, w, "%d.png", plain(3), render.Clip{Steps: 75, FPS: 4}))
		if quarter, whole := difference(frames[0], frames[1]), difference(frames[0], frames[4]); quarter < 0.5 || whole > 0.01 {
			t.Errorf("spin %s: a quarter turn changes the picture by %.3f, and a whole one by %.3f", spin, quarter, whole)
		}
	}
}

func TestSmallAndSoftBallsHaveNoMark(t *testing.T) {
	for _, look := range []string{"radius: 0.3", "radius: 3, softness: 0.5"} {
		ball := func(spin int) *mote.World {
			return built(fmt.Sprintf("materials: {m: {%s}}\nparticles: [{material: m, at: [0, 0], spin: %d}]", look, spin))
		}
		if difference(picture(ball(0), plain(2)), picture(ball(1), plain(2))) != 0 {
			t.Errorf("%s: spin changed the picture", look)
		}
	}
}
